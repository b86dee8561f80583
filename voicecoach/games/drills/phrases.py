"""The legal talk that steers a player, and the words that run a drill."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from voicecoach.games.drills.inputs import Steer, Wish
from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.phonetics import likeness, sounds, squeeze
from voicecoach.referee.tokens import Token, keys_of, tokenise

WAYS_TO_STEER = {
    Steer.COME_HERE: "come here, come hear, over here, to me, towards me, toward me, "
    "this way, come closer",
    Steer.OTHER_WAY: "the other way, other way, other side, the other one, wrong way, "
    "not that way, not this way, turn around, turn round",
    Steer.ON_THE_SIDE: "on the side, to the side, sideways, across",
    Steer.KEEP_GOING: "keep going, keep moving, keep running, go on, carry on, further, "
    "one more, a bit more, don't stop, do not stop",
    Steer.STOP: "stop, wait, stay, halt, freeze, hold it, stand still, right there",
}
_WAYS_TO_WISH = {
    Wish.HELP: "help, help me, hint, say it, say the name, i don't know",
    Wish.REPEAT: "repeat, again, say again, say that again, where, where is he",
    Wish.SKIP: "skip, skip it, next",
    Wish.PAUSE: "pause, time out",
    Wish.READY: "ready, i'm ready, play, play on, continue, resume",
    Wish.QUIT: "quit, exit, goodbye, i quit",
}
_HESITATIONS = frozenset({"um", "uh", "er", "erm", "hm", "m", "ah", "oh"})
_POLITE = _HESITATIONS | {"please", "referee", "ok", "okay"}
_SURE_ENOUGH = 0.3
# "Keep goin" is the phrase all the same. A short one has too many neighbours: "stop", "step".
_SOUNDS_ALIKE = 0.85
_FEWEST_SOUNDS = 5

_STEERS = {keys_of(way): steer for steer, ways in WAYS_TO_STEER.items() for way in ways.split(",")}
_WISHES = {keys_of(way): wish for wish, ways in _WAYS_TO_WISH.items() for way in ways.split(",")}
_LONGEST = max(map(len, _STEERS))
DRILL_WORDS = frozenset(key for keys in _STEERS for key in keys) | _POLITE


@dataclass(frozen=True)
class Steering:
    steer: Steer
    start: float
    end: float


def with_drill_talk(vocabulary: Vocabulary) -> Vocabulary:
    """For the engine, which hears best what it has been told to expect."""
    return replace(
        vocabulary,
        cues=(*vocabulary.cues, *map(str, Steer), *map(str, Wish)),
        everyday=(*vocabulary.everyday, *sorted(DRILL_WORDS)),
    )


def steerings(words: Sequence[Word]) -> Iterator[Steering]:
    """In the order said. The longest phrase wins, so that "don't stop" is not "stop"."""
    tokens, first = tokenise(words), 0
    while first < len(tokens):
        spans = [tokens[first : first + size] for size in range(_LONGEST, 0, -1)]
        span, steer = next(((s, found) for s in spans if (found := _steer(s))), (spans[-1], None))
        if steer and _is_sure(span):
            yield Steering(steer, span[0].word.start, span[-1].word.end)
        first += len(span)


def wish_in(words: Sequence[Word]) -> Wish | None:
    """Only a breath with nothing else in it: "quit messing about" is meant for a player."""
    tokens = [token for token in tokenise(words) if token.key not in _POLITE]
    wish = _WISHES.get(tuple(dict.fromkeys(token.key for token in tokens)))
    return wish if wish and _is_sure(tokens) else None


def is_hesitation(words: Sequence[Word]) -> bool:
    return all(squeeze(token.key) in _HESITATIONS for token in tokenise(words))


def _steer(span: list[Token]) -> Steer | None:
    keys = tuple(token.key for token in span)
    if keys in _STEERS:
        return _STEERS[keys]
    heard = sounds(" ".join(keys))
    alike = (steer for steer in Steer if likeness(heard, sounds(steer)) >= _SOUNDS_ALIKE)
    return next(alike, None) if len(heard) >= _FEWEST_SOUNDS else None


def _is_sure(span: list[Token]) -> bool:
    return fmean(token.word.confidence for token in span) >= _SURE_ENOUGH
