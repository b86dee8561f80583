"""Finding the names in a line, and choosing how each is read.

Left alone, an English voice mangles a foreign name, spells out one in capitals, and reads another
alphabet letter by letter.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from anyascii import anyascii

from voicecoach.cards.team import TeamCard

ENGLISH = "en"

# Languages whose voices read only their own script, and which script that is.
_SCRIPTS = {
    "ARABIC": "ar fa ur",
    "CYRILLIC": "be bg kk mk ru sr uk",
    "DEVANAGARI": "hi mr ne",
    "GREEK": "el",
    "HANGUL": "ko",
    # Too many voices name these letters instead of reading them, so they are always romanised.
    "": "am bn he hy ja ka ta th zh",
}
_SCRIPT_OF = {code: script for script, codes in _SCRIPTS.items() for code in codes.split()}
# Windows obeys <tags>; macOS, eSpeak and Piper obey [[commands]] and control characters.
# A file's name may hold surrogates, which no voice can take.
_MARKUP = re.compile(r"[<>\[\]\x00-\x1f\ud800-\udfff]")
_SHOUTED = re.compile(r"[^\W\d_]{2,}")


@dataclass(frozen=True)
class Phrase:
    """Words for a voice to read as a speaker of `language` would."""

    text: str
    language: str = ENGLISH


class Names:
    def __init__(self) -> None:
        self._readings: dict[str, Phrase] = {}

    def learn(self, cards: Iterable[TeamCard]) -> None:
        learnt = {
            name: _reading(name, card) for card in cards for name in card.senior + card.junior
        }
        # Replaced whole, because the announcer's thread may be reading it.
        self._readings = self._readings | learnt

    def phrases(self, text: str) -> tuple[Phrase, ...]:
        """`text`, cut wherever the language changes. No markup is left in it."""
        readings, phrases = self._readings, list[Phrase]()
        names = "|".join(map(re.escape, sorted(readings, key=len, reverse=True)))
        pieces = re.split(rf"(?<!\w)({names})(?!\w)((?:['’]s\b)?\W*)", text) if names else [text]
        for place, piece in enumerate(pieces):
            if not piece:
                continue
            if place % 3 == 0:
                phrase = Phrase(romanised(piece))
            elif place % 3 == 1:
                phrase = readings[piece]
            else:
                # Punctuation stays with its name: alone, a voice would say "dot".
                phrase = Phrase(piece, phrases[-1].language)
            if phrases and phrases[-1].language == phrase.language:
                phrase = Phrase(phrases.pop().text + phrase.text, phrase.language)
            phrases.append(phrase)
        return tuple(
            Phrase(" ".join(_MARKUP.sub(" ", phrase.text).split()), phrase.language)
            for phrase in phrases
            if any(map(str.isalnum, phrase.text))
        )


def romanised(text: str) -> str:
    """Words of other scripts in Latin letters. A capital by itself is being spelled, and stays."""

    def word(found: re.Match[str]) -> str:
        is_spelled = len(found[0]) == 1 and found[0].isupper()
        if is_spelled or _scripts(found[0]) <= {"LATIN"}:
            return found[0]
        return anyascii(found[0]).replace("'", "").replace("`", "").title()

    return re.sub(r"\w[^\s,.:;!?]*", word, text)


def _reading(name: str, card: TeamCard) -> Phrase:
    if respelling := card.pronunciation(name):
        return Phrase(romanised(respelling).lower())
    name = _SHOUTED.sub(lambda word: word[0].title() if word[0].isupper() else word[0], name)
    if _scripts(name) == {_SCRIPT_OF.get(card.language, "LATIN")}:
        return Phrase(name, card.language)
    return Phrase(romanised(name))


def _scripts(text: str) -> set[str]:
    return {unicodedata.name(c, "?").split()[0] for c in text if c.isalpha()}
