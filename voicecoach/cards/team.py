"""The Team card: a nation's seven names, on a senior and a junior side."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from rapidfuzz import process

from voicecoach.errors import VoicecoachError
from voicecoach.languages import language_code
from voicecoach.phonetics import fold
from voicecoach.userfiles import read_toml, write_toml

FORMAT = 1
SHIRT_NUMBERS = range(1, 8)
MAX_NAME_LENGTH = 60

_SAY = re.compile(r"[(\[]\s*(?:say|said|pronounced?)\b:?([^()\[\]]*)[)\]]\s*$", re.IGNORECASE)
_NATIONS = Path(__file__).parent / "nations"


class Side(StrEnum):
    SENIOR = "senior"
    JUNIOR = "junior"


@dataclass(frozen=True)
class TeamCard:
    """Names are in shirt order. A side that the card lacks is empty.

    `pronunciations` pairs a name with a spelling that an English voice reads as it should sound.
    """

    nation: str
    senior: tuple[str, ...] = ()
    junior: tuple[str, ...] = ()
    language: str = "en"
    pronunciations: tuple[tuple[str, str], ...] = ()

    def names(self, side: Side) -> tuple[str, ...]:
        return self.senior if side == Side.SENIOR else self.junior

    def name(self, side: Side, number: int) -> str:
        return self.names(side)[number - 1]

    def pronunciation(self, name: str) -> str | None:
        return dict(self.pronunciations).get(name)

    def written(self, name: str) -> str:
        """The name as a card file has it."""
        said = self.pronunciation(name)
        return f"{name} (say {said})" if said else name

    def check_side(self, side: Side) -> None:
        if not self.names(side):
            other = Side.JUNIOR if side == Side.SENIOR else Side.SENIOR
            raise VoicecoachError(
                f"The {self.nation} card has no {side} side. Play the {other} side."
            )


def nations() -> list[str]:
    """The built-in nations, as `load_team` takes them."""
    return sorted(path.stem for path in _NATIONS.glob("*.toml"))


def load_team(card: str | Path) -> TeamCard:
    """A built-in nation by name, or a card file."""
    if isinstance(card, str) and card.strip().lower() in nations():
        return _read(_NATIONS / f"{card.strip().lower()}.toml")
    path = Path(card).expanduser()
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return _read(path)
    guess = process.extractOne(str(card).lower(), nations(), score_cutoff=70)
    hint = f" Did you mean {guess[0]}?" if guess else ""
    raise VoicecoachError(
        f"There is no nation or card file called {str(card)!r}.{hint} "
        f"The nations are {', '.join(nations())}."
    )


def save_team(card: TeamCard, path: Path) -> None:
    sides = {
        side.value: {str(n): card.written(name) for n, name in enumerate(card.names(side), 1)}
        for side in Side
        if card.names(side)
    }
    write_toml(path, {"nation": card.nation, "language": card.language, **sides}, FORMAT)


def clean_name(name: object) -> str:
    """A name without stray spaces. Raises ValueError with what is wrong with it."""
    if not isinstance(name, str):
        raise ValueError("must be text in quotes")
    name = " ".join("".join(c for c in name if unicodedata.category(c) != "Cf").split())
    if not any(letter.isalpha() for letter in name) or not fold(name):
        raise ValueError("has no letters in it" if name else "is empty")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"is longer than {MAX_NAME_LENGTH} characters")
    if not name.isprintable() or "\ufffd" in name:
        raise ValueError("has a character that cannot be shown")
    return name


def _read(path: Path) -> TeamCard:
    table = read_toml(path, ("nation", "language", *Side), FORMAT)
    try:
        if not any(table.get(side) for side in Side):
            raise ValueError("has no names: add a [senior] or [junior] section with seven of them")
        said: dict[str, str] = {}
        return TeamCard(
            nation=_labelled("the nation", table.get("nation", path.stem)),
            senior=_side(Side.SENIOR, table.get(Side.SENIOR, {}), said),
            junior=_side(Side.JUNIOR, table.get(Side.JUNIOR, {}), said),
            language=language_code(str(table.get("language", "en"))),
            pronunciations=tuple(said.items()),
        )
    except ValueError as error:
        raise VoicecoachError(f"{path}: {error}.") from error


def _side(side: Side, entries: object, said: dict[str, str]) -> tuple[str, ...]:
    if not isinstance(entries, dict):
        raise ValueError(f'{side} must be a [{side}] section with lines like 1 = "Name"')
    if not entries:
        return ()
    names: dict[int, str] = {}
    for key, entry in entries.items():
        if key.strip().lstrip("0") not in map(str, SHIRT_NUMBERS):
            raise ValueError(f"the {side} side has {key!r}, but shirt numbers run from 1 to 7")
        number = int(key)
        if number in names:
            raise ValueError(f"the {side} side has number {number} twice")
        say = _SAY.search(entry) if isinstance(entry, str) else None
        name = _labelled(f"{side} name {number}", entry[: say.start()] if say else entry)
        if say:
            said[name] = _labelled(f"the pronunciation of {name}", say[1])
        if twins := [other for other in names if fold(names[other]) == fold(name)]:
            raise ValueError(f"{side} names {twins[0]} and {number} are both {name!r}: change one")
        names[number] = name
    if missing := [str(number) for number in SHIRT_NUMBERS if number not in names]:
        raise ValueError(f"the {side} side needs a name for number {', '.join(missing)}")
    return tuple(names[number] for number in SHIRT_NUMBERS)


def _labelled(label: str, name: object) -> str:
    try:
        return clean_name(name)
    except ValueError as error:
        raise ValueError(f"{label} {error}") from None
