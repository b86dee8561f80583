"""Finding the teams, events, numbers and key words in a line, however they are spelled or heard."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.events import Fault, Refusal
from voicecoach.number_words import NUMBERS, OTHER_ZEROS
from voicecoach.phonetics import fold, likeness, sounds

# Lower would take a stranger's name for a team; higher would refuse ordinary slips.
_ALIKE = 0.72
_TOO_CLOSE_TO_CALL = 0.03
# Low, because there are only five scores and the guess is read back.
_ALIKE_SCORE = 0.5
_SCORES = {"nil": 0, "zero": 0, "wun": 1, "too": 2, "three": 3, "for": 4}
_SHORTEST_FUZZY = 4
_LONGEST_NAME_WORDS = 8


class Kind(StrEnum):
    """One letter each, so that the grammar of an order can be a regular expression."""

    TEAM = "T"
    CARD = "C"
    NUMBER = "N"
    SET = "S"
    TURN = "R"
    NTH = "1"
    EVENT = "E"
    NONE = "0"
    VENUE = "V"
    ON = "o"
    FOR = "f"
    VERSUS = "v"
    NOT = "x"
    FILLER = "_"
    UNKNOWN = "u"


@dataclass(frozen=True)
class Mention:
    """`value` is a number, a card, a venue, or a team's place among those listened for.

    `after` has the spaces and punctuation that follow it.
    """

    kind: Kind
    text: str
    value: int = 0
    after: str = ""
    likeness: float = 1.0


_NUMBERS = NUMBERS | OTHER_ZEROS | {"nothing": 0, "won": 1}
_FILLERS = (
    "a an the and then also please i id ill im we my me is are be will would like want it its as "
    "at in of with by give gives given get gets got put play plays use assign score scores scored "
    "goal goals team teams number card this that order orders change make um er uh ok okay"
)
_KEY_WORDS: dict[str, tuple[Kind, int]] = {
    word: (kind, value)
    for kind, groups in {
        Kind.FILLER: _FILLERS,
        Kind.SET: "set sets",
        Kind.TURN: "turn",
        Kind.NTH: "first 1st|second 2nd",
        Kind.EVENT: "event events",
        Kind.NONE: "no none without",
        Kind.VENUE: "home h|away",
        Kind.ON: "on onto upon",
        # These stand for the number that they sound like.
        Kind.FOR: "||to too||for",
        Kind.VERSUS: "v vs versus",
        Kind.NOT: "not dont never instead except if unless or",
    }.items()
    for value, words in enumerate(groups.split("|"))
    for word in words.split()
} | {word: (Kind.NUMBER, number) for word, number in _NUMBERS.items()}
_NICKNAMES = {
    Card.SETTLE_FOR_A_POINT: ("settle",),
    Card.DODGY_REF: ("dodgy", "dodgy referee"),
    Card.BACKS_TO_THE_WALL: ("backs",),
    Card.BARN_DOOR: ("barn",),
    Card.PENALTY: ("penalty", "disputed penalty"),
    Card.STRETCHERED_OFF: ("stretchered", "stretcher", "injury"),
    Card.HAT_TRICK_HERO: ("hat-trick",),
    Card.DEFENSIVE_BLUNDER: ("blunder",),
    Card.MARCHING_ORDERS: ("marching", "red card"),
    Card.WONDER_WINNER: ("wonder",),
    Card.MYSTERY_TIME: ("mystery",),
}
# A spreadsheet may write 2 as 2.0. Any other fraction stays whole, to be refused.
_WORD = re.compile(r"(?:(\d+)(?:\.0+(?!\d))|(\d+\.\d+|1st|2nd|\d+|(?:[^\W\d_]|['’])+))([\W_]*)")
_STOP = re.compile(r"[,;:!?\t|]")


@dataclass(frozen=True)
class _Word:
    text: str
    key: str
    after: str

    @property
    def ends_phrase(self) -> bool:
        return bool(_STOP.search(self.after))


@dataclass(frozen=True)
class _Name:
    kind: Kind
    value: int
    title: str
    key: str
    sounds: str


@dataclass(frozen=True)
class _Find:
    first: int
    stop: int
    name: _Name
    likeness: float

    @property
    def weight(self) -> float:
        """A long name nearly right beats a piece of it exactly right."""
        return (2 * self.likeness - 1) * len(self.name.key)


def mentions(text: str, teams: tuple[str, ...]) -> list[Mention]:
    """In the order of the line, without its filler words."""
    return [mention for mention in every_mention(text, teams) if mention.kind != Kind.FILLER]


def every_mention(text: str, teams: tuple[str, ...]) -> list[Mention]:
    words = _words(text)
    found = dict(enumerate(map(_plain_mention, words)))
    finds = sorted(_finds(words, _names(teams)), key=lambda find: -find.weight)
    rivals = defaultdict[tuple[int, int], list[_Find]](list)
    for find in finds:
        rivals[find.first, find.stop].append(find)
    taken: set[int] = set()
    for find in finds:
        span = range(find.first, find.stop)
        if taken.isdisjoint(span):
            said = " ".join(words[index].text for index in span)
            _check_clear(find, rivals[find.first, find.stop], said)
            taken.update(span)
            for index in span[1:]:
                del found[index]
            name, after = find.name, words[span[-1]].after
            found[find.first] = Mention(name.kind, said, name.value, after, find.likeness)
    return list(found.values())


def as_score(mention: Mention) -> Mention:
    """A word heard where a score belongs, as the score that it sounds most like, if any."""
    said = sounds(mention.text)
    alike, goals = max((likeness(said, sounds(word)), goals) for word, goals in _SCORES.items())
    return Mention(Kind.NUMBER, mention.text, goals) if alike >= _ALIKE_SCORE else mention


def as_on_team(mention: Mention, teams: tuple[str, ...]) -> Mention:
    """A word heard after an event, as a team that its "on" has been run into: "Unjuventus"."""
    rest = re.fullmatch(r"(?i)[aou]n(.+)", mention.text)
    named = [each for each in mentions(rest[1], teams) if each.kind == Kind.TEAM] if rest else []
    return named[0] if named else mention


def are_alike(first: str, second: str, least: float = _ALIKE) -> bool:
    return _likeness(fold(first), sounds(first), fold(second), sounds(second)) >= least


def _words(text: str) -> list[_Word]:
    return [
        _Word(whole or other, key, after)
        for whole, other, after in _WORD.findall(unicodedata.normalize("NFKC", text))
        if (key := other if "." in other else fold(whole or other))
    ]


def _plain_mention(word: _Word) -> Mention:
    if word.key.isdigit() and len(word.key) <= 3:
        return Mention(Kind.NUMBER, word.text, int(word.key), word.after)
    kind, value = _KEY_WORDS.get(word.key, (Kind.UNKNOWN, 0))
    return Mention(kind, word.text, value, word.after)


@lru_cache(maxsize=16)
def _names(teams: tuple[str, ...]) -> list[_Name]:
    spellings = [
        (Kind.CARD, card.number, card.title, spelling)
        for card in Card
        for spelling in (card.title, *_NICKNAMES.get(card, ()))
    ]
    spellings += [(Kind.TEAM, index, team, team) for index, team in enumerate(teams)]
    # One word will do for a team, such as "Milan", unless it could mean something else.
    uses = Counter(key for *_, whole in spellings for key in {w.key for w in _words(whole)})
    spellings += [
        (Kind.TEAM, index, team, word.text)
        for index, team in enumerate(teams)
        for word in _words(team)
        if uses[word.key] == 1 and len(word.key) > 2 and _plain_mention(word).kind == Kind.UNKNOWN
    ]
    return [
        _Name(kind, value, title, fold(spelling), sounds(spelling))
        for kind, value, title, spelling in dict.fromkeys(spellings)
    ]


def _finds(words: Sequence[_Word], names: Sequence[_Name]) -> Iterator[_Find]:
    for first in range(len(words)):
        for stop in range(first + 1, min(first + _LONGEST_NAME_WORDS, len(words)) + 1):
            span = words[first:stop]
            key = "".join(word.key for word in span)
            must_be_exact = (
                len(key) < _SHORTEST_FUZZY
                or any(word.key.isdigit() for word in span)
                or all(word.key in _KEY_WORDS for word in span)
                or any(word.ends_phrase for word in span[:-1])
            )
            said = "" if must_be_exact else sounds(" ".join(word.text for word in span))
            for name in names:
                if name.key == key:
                    yield _Find(first, stop, name, 1.0)
                elif (
                    said
                    and len(name.key) >= _SHORTEST_FUZZY
                    and 0.6 < len(key) / len(name.key) < 1.6
                ):
                    alike = _likeness(key, said, name.key, name.sounds)
                    if alike >= _ALIKE:
                        # Short of 1, so that the very spelling wins over one that sounds the same.
                        yield _Find(first, stop, name, min(alike, 0.95))


def _likeness(key: str, said: str, other_key: str, other_said: str) -> float:
    return max(OSA.normalized_similarity(key, other_key), likeness(said, other_said))


def _check_clear(best: _Find, rivals: Sequence[_Find], said: str) -> None:
    for other in rivals:
        if (
            other.name.title != best.name.title
            and best.likeness - other.likeness < _TOO_CLOSE_TO_CALL
        ):
            reason = f'"{said}" could be {best.name.title} or {other.name.title}. Give it in full.'
            raise Refusal(Fault.UNCLEAR, reason)
