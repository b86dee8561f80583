"""Reading a Ted Lasso deck from a file. What the file leaves out comes from the built-in deck."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from voicecoach.cards.team import labelled_name
from voicecoach.errors import VoicecoachError
from voicecoach.games.lasso.cards import (
    BISCUIT,
    MOST_TILES,
    RED_ONE,
    SELF_CARE_COST,
    Character,
    Colour,
    Deck,
    EventCard,
    Face,
    Tile,
)
from voicecoach.phonetics import fold
from voicecoach.userfiles import read_toml, typed_path

FORMAT = 1
BUILT_IN = Path(__file__).with_name("deck.toml")

COLOUR_WORDS = {
    word.lower(): colour for colour in Colour for word in (colour, colour.card, colour.emotion)
} | {"biscuit": BISCUIT, "sceptical": Colour.YELLOW}

_MOST_CARDS = 500
_LONGEST_STORY = 400
_LOCATIONS, _COACHES, _EVENTS_IN_A_GAME, _FACES = 5, 2, 4, 6
_SCORE = range(46)
_RANGES = {
    "tiles": range(1, MOST_TILES + 1),
    "morale": _SCORE,
    "footballs": range(7),
    "neglect_tiles": range(MOST_TILES + 1),
    "bonus_with_coach": _SCORE,
    "bonus_per_other": _SCORE,
    "bonus_self_care": range(11),
    "bonus_seconds": range(121),
    "seconds": range(-110, 601),
    "cards": range(-18, 31),
    "self_care_cost": range(1 - SELF_CARE_COST, 11),
    "extra_tiles": range(MOST_TILES),
    "footballer_morale": range(-10, 11),
    "staff_morale": range(-10, 11),
}

Card = TypeVar("Card", Character, EventCard)


def load_deck(path: Path | None = None) -> Deck:
    parts = read_toml(BUILT_IN, Deck.__struct_fields__, FORMAT)
    if path:
        own = read_toml(typed_path(path), Deck.__struct_fields__, FORMAT)
        if not own:
            raise VoicecoachError(f"{path}: has no cards. 'voicecoach lasso deck' shows the form.")
        parts |= own
    try:
        coaches = _names("coaches", parts["coaches"], _COACHES)
        deck = Deck(
            believe=_believe(parts["believe"]),
            tiles=_tiles(parts["tiles"]),
            characters=_cards(Character, "characters", parts["characters"], coaches, 1),
            events=_cards(EventCard, "events", parts["events"], coaches, _EVENTS_IN_A_GAME),
            locations=_names("locations", parts["locations"], _LOCATIONS),
            coaches=coaches,
            die=_die(parts["die"]),
        )
        people = {fold(card.name): card.name for card in deck.characters}
        _check_distinct([*deck.coaches, *deck.locations, *people.values()])
    except ValueError as error:
        raise VoicecoachError(f"{path or BUILT_IN}: {error}.") from error
    return deck


def _believe(table: object) -> tuple[Colour, ...]:
    counts = _counts("believe", table, least=24)
    return tuple(_colour(key) for key, count in counts.items() for _ in range(count))


def _tiles(table: object) -> tuple[Tile, ...]:
    tiles: list[Tile] = []
    # With fewer, a character could arrive with no troubles and score for nothing.
    for key, count in _counts("tiles", table, least=_LOCATIONS * MOST_TILES).items():
        colours = [_colour(word) for word in re.findall(r"[^\W_]+", key) if word != "and"]
        if len(colours) != 2 or BISCUIT in colours:
            raise ValueError(f'the tile {key!r} must be two colours, like "red blue", and not pink')
        tiles += [(colours[0], colours[1])] * count
    return tuple(tiles)


def _die(faces: object) -> tuple[Face, ...]:
    if not isinstance(faces, list) or len(faces) != _FACES:
        raise ValueError(f'die must be a list of {_FACES} faces, like ["{RED_ONE}", 2, 2, 3, 3, 4]')
    die: tuple[Face, ...] = tuple(
        RED_ONE
        if str(face).lower().split() == RED_ONE.split()
        else _number(f'a face of the die that is not "{RED_ONE}"', face, range(10))
        for face in faces
    )
    if set(die) == {RED_ONE}:
        raise ValueError("the die needs a face that is not red, or it would be rolled for ever")
    return die


def _counts(part: str, table: object, least: int) -> dict[str, int]:
    entries = _table(f"[{part}]", table)
    counts = {key: _number(f"{part}: {key}", entries[key], range(_MOST_CARDS)) for key in entries}
    _check_size(part, sum(counts.values()), least)
    return counts


def _cards(
    shape: type[Card], part: str, entries: object, coaches: tuple[str, ...], least: int
) -> tuple[Card, ...]:
    if not isinstance(entries, list):
        raise ValueError(f"each of the {part} must begin with a line [[{part}]]")
    _check_size(part, len(entries), least)
    cards = []
    for number, entry in enumerate(entries, 1):
        try:
            cards.append(_card(shape, _table("it", entry), coaches))
        except ValueError as error:
            raise ValueError(f"{part}, card {number}: {error}") from None
    return tuple(cards)


def _card(shape: type[Card], entry: dict[str, Any], coaches: tuple[str, ...]) -> Card:
    fields = msgspec.structs.fields(shape)
    for field in fields:
        if field.required and field.name not in entry:
            raise ValueError(f"{field.name} is missing")
    values = {key.replace(" ", "_"): value for key, value in entry.items()}
    for key, value in values.items():
        if key not in shape.__struct_fields__:
            raise ValueError(
                f"{key!r} means nothing here. Use {', '.join(shape.__struct_fields__)}"
            )
        values[key] = _value(key, value, coaches)
    card = shape(**values)
    if isinstance(card, Character) and bool(card.morale) == bool(card.footballs):
        raise ValueError(f"{card.name} needs either morale or footballs")
    return card


def _value(key: str, value: object, coaches: tuple[str, ...]) -> object:
    if key in _RANGES:
        return _number(key, value, _RANGES[key])
    if key in ("refuses", "wild", "banned"):
        return _colour(str(value))
    if key in ("listens_to", "stuck"):
        for coach in coaches:
            if fold(str(value)) in (fold(coach), fold(f"coach {coach}")):
                return coach
        raise ValueError(f"{key} is {value!r}, but the coaches are {' and '.join(coaches)}")
    if key == "name":
        return labelled_name("the name", value)
    if key == "story":
        story = " ".join(str(value).split())
        if len(story) > _LONGEST_STORY or not story.isprintable():
            raise ValueError(f"the story must be plain text of up to {_LONGEST_STORY} characters")
        return story
    if (answer := str(value).strip().lower()) not in ("true", "yes", "false", "no"):
        raise ValueError(f"{key} must be true or false")
    return answer in ("true", "yes")


def _table(label: str, table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(f"{label} must be a section with lines like key = value")
    lowered = {" ".join(key.lower().split()): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise ValueError(f"{label} has a line twice")
    return lowered


def _number(label: str, value: object, allowed: range) -> int:
    whole = re.fullmatch(r"([+-]?[0-9]{1,9})(?:\.0*)?", str(value).strip())
    if not whole or int(whole[1]) not in allowed:
        raise ValueError(f"{label} must be a whole number from {allowed[0]} to {allowed[-1]}")
    return int(whole[1])


def _colour(word: str) -> Colour:
    if colour := COLOUR_WORDS.get(" ".join(word.lower().split())):
        return colour
    raise ValueError(f"{word!r} is no colour. Use yellow, red, blue, purple or biscuits")


def _names(part: str, names: object, count: int) -> tuple[str, ...]:
    if not isinstance(names, list) or len(names) != count:
        raise ValueError(f'{part} must be a list of {count} names, like ["One", "Two"]')
    return tuple(labelled_name(f"one of the {part}", name) for name in names)


def _check_size(part: str, size: int, least: int) -> None:
    if not least <= size <= _MOST_CARDS:
        raise ValueError(f"{part} has {size} in all, and needs {least} to {_MOST_CARDS}")


def _check_distinct(names: Iterable[str]) -> None:
    taken = set(map(fold, COLOUR_WORDS))
    for name in names:
        if fold(name) in taken:
            raise ValueError(f"{name!r} already names a colour, a coach or a place. Change it")
        taken.add(fold(name))
