"""Finding names, and parts of names, by sound as well as spelling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from voicecoach.cards.team import Side, TeamCard
from voicecoach.phonetics import likeness, likeness_inside, sounds, squeeze
from voicecoach.referee.calls import Kind, Meaning, Rule
from voicecoach.referee.tokens import Match, Token, keys_of, stands_alone

# A recogniser may break a name into this many more words than it has.
_EXTRA_TOKENS = 4
# A junior name this like a stretch of a senior one may be that name cut short.
_INSIDE_SENIOR = 0.8
# A piece of a word counts from this many sounds: shorter ones are everywhere in ordinary talk.
_SHORTEST_PIECE = 5
# Charged on every match, so that a whole name outweighs its two halves.
_CHARGE = 1.5

# Added to the likeness that a match needs. The more a mistake would cost, the higher.
_CAUTION = {Kind.NAME: 0.0, Kind.HALF_NAME: 0.06, Kind.FOUL: 0.08}


@dataclass(frozen=True)
class _Target:
    meaning: Meaning
    spelling: str
    words: int
    readings: frozenset[str]
    needed: float
    only_alone: bool = False


class Names:
    """Listens for both sides of each Team card and for the real names of the people there."""

    def __init__(
        self,
        coaches: Sequence[tuple[TeamCard, Side]],
        people: Sequence[str],
        everyday: frozenset[str],
    ) -> None:
        self._everyday = everyday
        self._targets: list[_Target] = []
        for card, side in coaches:
            self._add_card(card, side)
        on_a_card = {reading for target in self._targets for reading in target.readings}
        real = dict.fromkeys(name for person in people for name in (person, *_parts(person)))
        self.real = tuple(name for name in real if sounds(name) not in on_a_card)
        for name in self.real:
            self._add(name, "en", Meaning(Kind.FOUL, Rule.REAL_NAME))
        # Each partial result has most of the last one's words.
        self._likenesses = lru_cache(maxsize=1024)(self._compare)
        self._longest = _EXTRA_TOKENS + max(target.words for target in self._targets)

    def matches(self, tokens: list[Token]) -> Iterator[Match]:
        for first in range(len(tokens)):
            for stop in range(first + 1, min(first + self._longest, len(tokens)) + 1):
                yield from self._matches_of(tokens, first, stop)

    def _matches_of(self, tokens: list[Token], first: int, stop: int) -> Iterator[Match]:
        texts = tuple((token.text, token.key) for token in tokens[first:stop])
        for target, match in self._likenesses(texts):
            if not target.only_alone or stands_alone(tokens, first, stop):
                yield replace(match, first=first, stop=stop)

    def _compare(self, texts: tuple[tuple[str, str], ...]) -> list[tuple[_Target, Match]]:
        spelling, found = "".join(key for _, key in texts), []
        heard = squeeze("".join(sounds(text) for text, _ in texts))
        # "Come on" is not a mangled name, however like one it sounds.
        ordinary = all(key in self._everyday for _, key in texts)
        for target in self._targets:
            if len(heard) > 3 * len(target.spelling):
                continue
            spelled = Levenshtein.normalized_similarity(spelling, target.spelling)
            sounded, size = max((likeness(heard, said), len(said)) for said in target.readings)
            alike = max(spelled, sounded)
            if spelled == 1 or (alike >= target.needed and not ordinary):
                # A near tie goes to a whole name, then to the closer spelling.
                bonus = (spelled == 1) / 2 + (target.meaning.kind == Kind.NAME) * 0.7 + spelled / 10
                found.append((target, _match(target.meaning, alike, size, bonus)))
            if target.meaning.kind == Kind.NAME and not ordinary and _is_piece(heard, target):
                piece = replace(target.meaning, kind=Kind.HALF_NAME)
                found.append((target, _match(piece, 1.0, len(heard), bonus=0)))
        return found

    def _add_card(self, card: TeamCard, side: Side) -> None:
        for face in Side:
            for number, name in enumerate(card.names(face), 1):
                whole = Meaning(Kind.NAME, number=number, nation=card.nation)
                too_easy = face == Side.JUNIOR and side == Side.SENIOR
                meaning = _from_a_senior(card, name) if too_easy else whole
                self._add(name, card.language, meaning, card.pronunciation(name))
                for part in _parts(name):
                    self._add(part, card.language, replace(whole, kind=Kind.HALF_NAME))

    def _add(self, name: str, language: str, meaning: Meaning, said: str | None = None) -> None:
        keys, readings = keys_of(name), _readings(name, language)
        readings |= {sounds(said)} if said else set()
        needed = _needed_likeness(min(map(len, readings))) + _CAUTION[meaning.kind]
        # Somebody called Will is not being named in "will you move".
        only_alone = meaning.kind != Kind.NAME and self._everyday.issuperset(keys)
        self._targets.append(
            _Target(meaning, "".join(keys), len(keys), readings, needed, only_alone)
        )


def _from_a_senior(card: TeamCard, junior_name: str) -> Meaning:
    """What a junior name is from a senior coach."""
    inside, number = max(
        (likeness_inside(part, whole), number)
        for number, senior_name in enumerate(card.senior, 1)
        for whole in _readings(senior_name, card.language)
        for part in _readings(junior_name, card.language)
    )
    if inside >= _INSIDE_SENIOR:
        return Meaning(Kind.HALF_NAME, number=number, nation=card.nation)
    return Meaning(Kind.FOUL, Rule.WRONG_SIDE, nation=card.nation)


def _readings(name: str, language: str) -> frozenset[str]:
    """Coaches read a name the English way or its own."""
    return frozenset({sounds(name), sounds(name, language)})


def _needed_likeness(size: int) -> float:
    """A long name survives a lot of mangling; a short one is easily met by chance."""
    return max(0.68, 0.94 - 0.022 * size)


def _match(meaning: Meaning, alike: float, size: int, bonus: float) -> Match:
    # Sounds that agree, less those that differ.
    weight = max((2 * alike - 1) * size - _CHARGE, 0.1) + bonus
    return Match(0, 0, meaning, weight, alike, may_change=meaning.kind == Kind.HALF_NAME)


def _parts(name: str) -> list[str]:
    """The words of a name of several, without particles such as "de" and "O"."""
    words = name.replace("-", " ").split()
    return [word for word in words if len(words) > 1 and len("".join(keys_of(word))) > 2]


def _is_piece(heard: str, target: _Target) -> bool:
    """Whether `heard` is the name with at least a syllable missing."""
    shortest = min(map(len, target.readings))
    fits = _SHORTEST_PIECE <= len(heard) <= shortest - 2
    return fits and any(heard in reading for reading in target.readings)
