"""The words that a Vosk model knows, and spelling an invented name in them."""

import struct
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from voicecoach.phonetics import blur, likeness, sounds_of_each

_FST_MAGIC = 2125659606
_FST_HAS_SYMBOLS = 3
# Spelling in few, long words keeps a name's rhythm; leaving a sound out is the last resort.
_COST_OF_A_WORD = 0.6
_COST_OF_A_GAP = 1.5


def known_words(folder: Path) -> list[str]:
    """From words.txt, or from the grammar file, which is all that the small models have."""
    for graph in (folder / "graph", folder):
        if (graph / "words.txt").is_file():
            lines = (graph / "words.txt").read_text(encoding="utf-8").splitlines()
            return [line.split()[0] for line in lines if line.strip()]
        if (graph / "Gr.fst").is_file():
            with (graph / "Gr.fst").open("rb") as file:
                return _fst_symbols(file)
    return []


class Speller:
    def __init__(self, words: Iterable[str], language: str) -> None:
        words = [word for word in words if word.isalpha()]
        self._by_blur: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for word, said in zip(words, sounds_of_each(words, language), strict=False):
            if len(said) > 1:
                self._by_blur[blur(said)].append((word, said))

    def spell(self, said: str) -> list[str]:
        """The run of known words that comes closest to these sounds."""
        best: list[tuple[float, list[str]]] = [(0.0, [])]
        for stop in range(1, len(said) + 1):
            options = [(best[-1][0] + _COST_OF_A_GAP, best[-1][1])]
            for start in range(stop):
                piece, (cost, words) = said[start:stop], best[start]
                for word, sound in self._by_blur.get(blur(piece), []):
                    differences = (1 - likeness(piece, sound)) * len(piece)
                    # Of words that look alike in sound, the shortest has fewest silent surprises.
                    options.append(
                        (cost + _COST_OF_A_WORD + differences + len(word) / 100, [*words, word])
                    )
            best.append(min(options))
        return best[-1][1]


def _fst_symbols(file: BinaryIO) -> list[str]:
    """The symbol table that follows an OpenFst header."""

    def number(code: str) -> int:
        return int(struct.unpack(f"<{code}", file.read(struct.calcsize(code)))[0])

    def text() -> str:
        return file.read(number("i")).decode("utf-8", errors="replace")

    if number("i") != _FST_MAGIC:
        return []
    _fst_type, _arc_type, _version, flags = text(), text(), number("i"), number("i")
    if not flags & _FST_HAS_SYMBOLS:
        return []
    file.seek(4 * 8, 1)  # Properties, start state, and counts of states and arcs.
    _magic, _name, _next_key, size = number("i"), text(), number("q"), number("q")
    return [word for word, _key in ((text(), number("q")) for _ in range(size))]
