"""Steering as people say it. The phrases are in orders.toml."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import fmean

from voicecoach.games.drills.inputs import Steer
from voicecoach.hearing.words import Word
from voicecoach.phonetics import squeeze
from voicecoach.referee.tokens import Token, tokenise

# Words heard less surely than this give no order.
SURE_ENOUGH = 0.3

_LONGEST_PHRASE = 10
_APOSTROPHES = str.maketrans("", "", "'’‘`")
# What a denied order means. A player who is told where not to go turns round.
_OPPOSITES = {
    Steer.STOP: Steer.KEEP_GOING,
    Steer.KEEP_GOING: Steer.STOP,
    Steer.OTHER_WAY: Steer.KEEP_GOING,
}

_Patterns = Sequence[tuple[Steer, re.Pattern[str]]]


@dataclass(frozen=True)
class Steering:
    steer: Steer
    start: float
    end: float


@dataclass(frozen=True)
class _Grammar:
    """Its patterns match keys that each have a space after them."""

    orders: _Patterns
    hints: _Patterns
    denial: re.Pattern[str]
    aside: re.Pattern[str]
    padding: frozenset[str]
    spellings: Mapping[str, str]


def steerings(words: Sequence[Word], *, with_hints: bool = True) -> list[Steering]:
    """In the order said. "Wrong way, turn round!" is one order, and not two turns."""
    clauses = [each for each in _clauses(words) if not _grammar().aside.match(_keys(each))]
    found = [each for clause in clauses for each in _orders_in(clause)]
    if with_hints and not found:
        found = _hint_in(clauses)
    return [each for n, each in enumerate(found) if not n or each.steer != found[n - 1].steer]


def gist(steers: Sequence[Steer]) -> Steer | None:
    """What a player who obeys them all ends up doing."""
    last = None
    for steer in steers:
        if steer != Steer.KEEP_GOING or last in (None, Steer.STOP):
            last = steer
    return last


def _clauses(words: Sequence[Word]) -> Iterator[list[Token]]:
    spellings, clause = _grammar().spellings, []
    for token in tokenise(replace(w, text=w.text.translate(_APOSTROPHES)) for w in words):
        key = squeeze(token.key)
        clause.append(replace(token, key=spellings.get(key, key)))
        if token.ends_phrase:
            yield clause
            clause = []
    if clause:
        yield clause


def _orders_in(clause: list[Token]) -> Iterator[Steering]:
    first = 0
    while first < len(clause):
        size, steer = _longest(_grammar().orders, clause[first:])
        # "Don't go" is an order, but "don't go that way" denies a longer one.
        later = (_longest(_grammar().orders, clause[first + n :])[0] + n for n in range(1, size))
        if steer and max(later, default=0) <= size:
            yield from _steering(steer, clause, first, first + size)
            first += size
        else:
            first += 1


def _hint_in(clauses: list[list[Token]]) -> list[Steering]:
    """The last one. A hint that is also padding, as "no" is, opens all sorts of talk."""
    found = [each for clause in clauses for each in _hints_in(clause, is_padding=False)]
    # A hint may be said over again, as in "yes, yes".
    everything = [token for clause in clauses for token in clause]
    for is_padding in (False, True):
        found = found or list(_hints_in(everything, is_padding=is_padding))
    return found[-1:]


def _hints_in(clause: list[Token], is_padding: bool) -> Iterator[Steering]:
    grammar, spans, first = _grammar(), [], 0
    while first < len(clause):
        size, steer = _longest(grammar.hints, clause[first:])
        span = clause[first : first + (size or 1)]
        if steer and (is_padding or size > 1 or not _is_padding(span)):
            spans.append((steer, first, first + size))
        # The last word may be anything that the coach calls the player: "come on slowcoach".
        elif first + 1 < len(clause) and not (
            _is_padding(span) or grammar.denial.search(_keys(clause[: first + 1]))
        ):
            return
        first += len(span)
    for steer, first, stop in spans[-1:]:
        yield from _steering(steer, clause, first, stop)


def _steering(steer: Steer, clause: list[Token], first: int, stop: int) -> Iterator[Steering]:
    span = clause[first:stop]
    if _grammar().denial.search(_keys(clause[:first])):
        steer = _OPPOSITES.get(steer, Steer.OTHER_WAY)
    if fmean(token.word.confidence for token in span) >= SURE_ENOUGH:
        yield Steering(steer, span[0].word.start, span[-1].word.end)


def _longest(patterns: _Patterns, tokens: list[Token]) -> tuple[int, Steer | None]:
    """How many of the first tokens make a phrase, and its meaning."""
    text = _keys(tokens[:_LONGEST_PHRASE])
    found = ((m[0].count(" "), steer) for steer, each in patterns if (m := each.match(text)))
    return max(found, key=lambda pair: pair[0], default=(0, None))


def _is_padding(tokens: list[Token]) -> bool:
    return all(token.key in _grammar().padding for token in tokens)


def _keys(tokens: list[Token]) -> str:
    return "".join(f"{token.key} " for token in tokens)


@cache
def _grammar() -> _Grammar:
    text = Path(__file__).with_name("orders.toml").read_text(encoding="utf-8")
    lists = tomllib.loads(text)

    def patterns(section: str) -> _Patterns:
        return [
            (Steer(steer), re.compile(_pattern(phrase, lists["words"])))
            for steer, phrases in lists[section].items()
            for phrase in phrases
        ]

    denials = "|".join(_pattern(phrase, {}) for phrase in lists["denials"])
    between = _pattern("/".join(lists["denied"].split()), {})
    # As in "keep goin".
    spellings = {word[:-1]: word for word in re.findall(r"\w\w+ing\b", text)}
    spellings |= {o: word for word, others in lists["spellings"].items() for o in others.split()}
    return _Grammar(
        patterns("orders"),
        patterns("hints"),
        re.compile(rf"\b(?:{denials})(?:{between})*$"),
        re.compile("|".join(_pattern(phrase, {}) for phrase in lists["asides"])),
        frozenset(map(squeeze, lists["padding"].split())),
        {squeeze(other): squeeze(word) for other, word in spellings.items()},
    )


def _pattern(phrase: str, lists: Mapping[str, list[str]]) -> str:
    def choice(word: str) -> str:
        if word.startswith("$"):
            return "|".join(_pattern(each, lists) for each in lists[word[1:]])
        return r"\w+ " if word == "*" else f"{squeeze(word)} "

    return "".join(
        f"(?:{'|'.join(map(choice, place.rstrip('?').split('/')))}){'?' * place.endswith('?')}"
        for place in phrase.split()
    )
