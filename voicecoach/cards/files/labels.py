"""The words with which people head their columns and lists."""

import re

from voicecoach.cards.files.draft import JUNIOR, SENIOR, SIDES, Cell, Draft, Row
from voicecoach.phonetics import fold

NUMBER, NAME, SIDE, SAY, NATION, LANGUAGE = "number", "name", "side", "say", "nation", "language"
FIRST, MIDDLE, LAST = NAME_PARTS = "first", "middle", "last"

# Beside any other heading, as in "Team name", this word says nothing of its own.
_ANY_NAME = "any name"
# Of the meanings in one heading, the earliest here is taken.
_SPELLINGS = {
    SAY: "say said pronounce pronounced pronunciation",
    FIRST: "first firstname given forename vorname prenom voornaam",
    MIDDLE: "middle middlename otchestvo",
    LAST: "last lastname surname surnames second family familyname famille nachname familienname "
    "cognome apellido apellidos sobrenome apelido achternaam familiya",
    SENIOR: "senior seniors",
    JUNIOR: "junior juniors",
    NUMBER: "number numbers no nr num n shirt jersey numero nummer nomer",
    NAME: "player players fullname playername",
    SIDE: "side",
    NATION: "nation country team teamname",
    LANGUAGE: "language",
    _ANY_NAME: "name names nome nom nombre naam imya",
}
_MEANINGS = {word: meaning for meaning, words in _SPELLINGS.items() for word in words.split()}
_LONGEST_LABEL = 40
# Words that a heading may have beside one of those above, as in "Player's full name".
_SPARE = ("full", "christian", "s", "of", "de")
_DETAIL = re.compile(r"(nation|country|team|language)(?: name)? ?[:=] ?(.+)", re.IGNORECASE)


def label(text: str) -> str | None:
    """What a heading stands for: "senior" for "Senior names:", "say junior" for "Junior (say)"."""
    if text in ("#", "№", "N°", "n°"):
        return NUMBER
    if len(text) > _LONGEST_LABEL or any(character.isdigit() for character in text):
        return None
    # Anything may be said in brackets after it, as in "Junior (for children)".
    heading = _meanings(text.partition("(")[0]) or _meanings(text)
    words = heading | (_meanings(text) & {SAY, *SIDES})
    if None in heading or words >= {*SIDES}:
        return None
    # "Name (first)" is a part of the name, and "Name (first and last)" all of it.
    if len(parts := _meanings(text) & {*NAME_PARTS}) == 1 and words & {NAME, _ANY_NAME}:
        words |= parts
    elif len(parts) > 1:
        words = words - parts | {NAME}
    meaning = next((each for each in _SPELLINGS if each in words), None)
    if meaning in (SAY, *NAME_PARTS):
        return f"{meaning} {next((side for side in SIDES if side in words), NAME)}"
    return NAME if meaning == _ANY_NAME else meaning


def is_name_part(heading: str | None) -> bool:
    """For a result of `label`."""
    return (heading or "").startswith(NAME_PARTS)


def side_in(title: str) -> str | None:
    """The one side that a title such as "Brazil (junior)" mentions."""
    sides = [side for side in SIDES if side in _meanings(title)]
    return sides[0] if len(sides) == 1 else None


def _meanings(text: str) -> set[str | None]:
    keys = map(fold, re.findall(r"[^\W_]+", text))
    return {_MEANINGS.get(key) for key in keys if key not in _SPARE}


def take_detail(row: Row, draft: Draft) -> bool:
    """Whether the row reads like "Nation: Brazil". If so, the draft now has that."""
    cells = row.filled
    found = _DETAIL.fullmatch(f"{cells[0].rstrip(':')}:{cells[1]}" if cells[1:] else cells[0])
    if not found or len(cells) > 2 or label(found[2]):
        return False
    setattr(draft, _MEANINGS[fold(found[1])], Cell(found[2].strip("\"' "), row.line))
    return True
