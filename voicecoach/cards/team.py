"""The Team card: a nation's seven names, on a senior and a junior side."""

import os
import re
import unicodedata
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from rapidfuzz import process

from voicecoach.cards.files.draft import Cell, Draft, Entry, whole_number
from voicecoach.cards.files.forms import FORMAT, read_draft
from voicecoach.errors import VoicecoachError
from voicecoach.languages import language_code
from voicecoach.phonetics import can_sound_out, fold
from voicecoach.userfiles import LineError, blaming, typed_path, write_toml

SHIRT_NUMBERS = range(1, 8)
MAX_NAME_LENGTH = 60

_SAY = re.compile(r"[(\[]\s*(?:say|said|pronounced?)\b:?([^()\[\]]*)[)\]]\s*$", re.IGNORECASE)
_STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")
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

    def audible(self, name: str) -> str:
        """The spelling for a recogniser to listen for."""
        return name if can_sound_out(name, self.language) else self.pronunciation(name) or name

    def unsayable(self) -> list[str]:
        """The names that nobody can call until the card says how they sound."""
        names = dict.fromkeys(self.senior + self.junior)
        return [name for name in names if not can_sound_out(self.audible(name), self.language)]

    def written(self, name: str) -> str:
        """The name as a card file has it."""
        said = self.pronunciation(name)
        return f"{name} (say {said})" if said else name

    def updated(self, new: "TeamCard") -> "TeamCard":
        """With each side that `new` has in place of its own."""
        senior, junior = new.senior or self.senior, new.junior or self.junior
        said = dict(self.pronunciations) | dict(new.pronunciations)
        kept = tuple(sorted(pair for pair in said.items() if pair[0] in senior + junior))
        return replace(self, senior=senior, junior=junior, pronunciations=kept)

    def check_side(self, side: Side) -> None:
        if not self.names(side):
            other = Side.JUNIOR if side == Side.SENIOR else Side.SENIOR
            raise VoicecoachError(
                f"The {self.nation} card has no {side} side. Play the {other} side."
            )


def nations() -> list[str]:
    """The built-in nations, as `load_team` takes them."""
    return sorted(path.stem for path in _NATIONS.glob("[!.]*.toml"))


def load_team(card: str | Path) -> TeamCard:
    """A built-in nation by name, or a card file."""
    if isinstance(card, str) and card.strip().lower() in nations():
        return _read(_NATIONS / f"{card.strip().lower()}.toml")
    if is_path(card):
        return _read(typed_path(card))
    guess = process.extractOne(str(card).lower(), nations(), score_cutoff=70)
    hint = f" Did you mean {guess[0]}?" if guess else ""
    raise VoicecoachError(
        f"There is no nation or card file called {str(card)!r}.{hint} "
        f"The nations are {', '.join(nations())}."
    )


def is_path(card: str | Path) -> bool:
    """ "St. Lucia" is a nation, and "lucia.txt" is a file even if there is none."""
    path = Path(card)
    return path.suffix[1:].isalnum() or len(path.parts) > 1 or os.path.isfile(path)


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
    name = unicodedata.normalize("NFC", name).translate(_STRAIGHT)
    if _SPREADSHEET_ERROR.fullmatch(name):
        raise ValueError(f"is the spreadsheet error {name}")
    if not any(letter.isalpha() for letter in name) or not fold(name):
        raise ValueError("has no letters in it" if name else "is empty")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"is longer than {MAX_NAME_LENGTH} characters")
    if not name.isprintable() or "\ufffd" in name:
        raise ValueError("has a character that cannot be shown")
    return name


def labelled_name(label: str, name: object, line: int | None = None) -> str:
    """As `clean_name`, with an error that begins with `label`, such as "the nation"."""
    try:
        return clean_name(name)
    except ValueError as error:
        raise LineError(line, f"{label} {error}") from None


def name_and_pronunciation(written: object) -> tuple[str, str | None]:
    """Parts "Xuxu (say shoo-shoo)". Raises ValueError with what is wrong."""
    say = _SAY.search(written[-3 * MAX_NAME_LENGTH :]) if isinstance(written, str) else None
    if not say:
        return clean_name(written), None
    name = clean_name(str(written).removesuffix(say[0]))
    return name, labelled_name("has a pronunciation that", say[1])


def card_from(draft: Draft, title: str, side: Side = Side.SENIOR) -> TeamCard:
    """`title` and `side` stand in where the draft is silent. Raises ValueError if it is no card."""
    if doubt := draft.possible_title:
        raise LineError(
            doubt.line,
            f"{str(doubt.name)[:MAX_NAME_LENGTH]!r} looks like a title, which leaves only six "
            "names. Is it a player? If so, number the names. If not, add the seventh",
        )
    said: dict[str, str] = {}
    senior, junior = (
        _names(face, [entry for entry in draft.entries if (entry.side or side) == face], said)
        for face in Side
    )
    if not senior + junior:
        raise ValueError("has no names: a card needs seven for its senior or junior side")
    nation = draft.nation or Cell(_nation_from(title))
    language = draft.language or Cell("en")
    try:
        code = language_code(str(language.value))
    except ValueError as error:
        raise LineError(language.line, str(error)) from None
    name = labelled_name("the nation", nation.value, nation.line)
    return TeamCard(name, senior, junior, code, tuple(sorted(said.items())))


def card_in(path: Path, draft: Draft, side: Side) -> TeamCard:
    """From a file's draft, so a fault names the file. `side` is for names that have none."""
    with blaming(path, draft.unit):
        return card_from(draft, path.stem, side)


def _read(path: Path) -> TeamCard:
    return card_in(path, read_draft(path, nations()), Side.SENIOR)


def _names(side: Side, entries: list[Entry], said: dict[str, str]) -> tuple[str, ...]:
    if all(entry.name == "" for entry in entries):
        return ()
    names: dict[int, str] = {}
    for place, entry in enumerate(entries, 1):
        number = _shirt(side, entry, place)
        if number in names:
            raise LineError(entry.line, f"the {side} side has number {number} twice")
        try:
            written = f"{entry.name} (say {entry.said})" if entry.said else entry.name
            name, say = name_and_pronunciation(written)
        except ValueError as error:
            raise LineError(entry.line, f"{side} name {number} {error}") from None
        if twins := [other for other in names if fold(names[other]) == fold(name)]:
            raise LineError(
                entry.line, f"{side} names {twins[0]} and {number} are both {name!r}: change one"
            )
        names[number] = name
        said |= {name: say} if say else {}
    if missing := [str(number) for number in SHIRT_NUMBERS if number not in names]:
        raise LineError(
            entries[-1].line,
            f"the {side} side has only {len(names)} of its 7 names, "
            f"and needs a name for number {', '.join(missing)}",
        )
    return tuple(names[number] for number in SHIRT_NUMBERS)


def _shirt(side: Side, entry: Entry, place: int) -> int:
    number = place if entry.number is None else whole_number(entry.number)
    if number is not None and number in SHIRT_NUMBERS:
        return number
    if entry.number is None:
        cause = "has more than 7 names. Number the names, or put # before a title"
    elif entry.number:
        cause = f"has {entry.number[:20]!r} for a number, but shirt numbers run from 1 to 7"
    else:
        cause = f"has no shirt number for {str(entry.name)[:MAX_NAME_LENGTH]!r}"
    raise LineError(entry.line, f"the {side} side {cause}")


def _nation_from(title: str) -> str:
    """A file may be called anything."""
    shown = "".join(filter(str.isprintable, unicodedata.normalize("NFC", title)))
    try:
        return clean_name(shown[:MAX_NAME_LENGTH])
    except ValueError:
        return f"Team {fold(shown)}"[:MAX_NAME_LENGTH]
