"""The words that run a drill, and what the recogniser is told to expect."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from voicecoach.games.drills.inputs import TAUGHT, Wish
from voicecoach.games.drills.orders import SURE_ENOUGH
from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.phonetics import squeeze
from voicecoach.referee.tokens import keys_of, tokenise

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
# The commonest words of orders.toml.
_STEERING = """
across almost along around aside away bit budge carry closer come do don edge enough far faster
freeze further go going halt hang hear here hold hurry it keep me more move moving nearer nearly not
on one opposite other over past right round run running scoot side sideways spin stand stay step
still stop t that the there this to too toward towards turn wait way whoa wide wrong
"""

_WISHES = {keys_of(way): wish for wish, ways in _WAYS_TO_WISH.items() for way in ways.split(",")}
DRILL_WORDS = frozenset(_STEERING.split()) | _POLITE


def with_drill_talk(vocabulary: Vocabulary) -> Vocabulary:
    """For the engine, which hears best what it has been told to expect."""
    return replace(
        vocabulary,
        cues=(*vocabulary.cues, *map(str, TAUGHT), *map(str, Wish)),
        everyday=(*vocabulary.everyday, *sorted(DRILL_WORDS)),
    )


def wish_in(words: Sequence[Word]) -> Wish | None:
    """Only a breath with nothing else in it: "quit messing about" is meant for a player."""
    # The sound of drawing breath is heard as a stray letter.
    said = (token for token in tokenise(words) if token.word.confidence or len(token.key) > 1)
    tokens = [token for token in said if token.key not in _POLITE]
    wish = _WISHES.get(tuple(dict.fromkeys(token.key for token in tokens)))
    return wish if wish and fmean(t.word.confidence for t in tokens) >= SURE_ENOUGH else None


def is_hesitation(words: Sequence[Word]) -> bool:
    return all(squeeze(token.key) in _HESITATIONS for token in tokenise(words))
