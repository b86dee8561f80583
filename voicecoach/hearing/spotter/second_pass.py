"""Checking a proposed word against Whisper's transcript of the phrase that it is part of.

Whisper gets no prompt, because it would hear whatever that listed.
"""

import math
import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import product

from voicecoach.audio.sound import Samples
from voicecoach.hearing.spotter.dictionary import are_known_words, near_misses, words_of
from voicecoach.hearing.spotter.lexicon import LOG_PRIORS, Entry, Role
from voicecoach.hearing.spotter.network import SECONDS_PER_STEP, WORD_END, voiced_steps
from voicecoach.hearing.spotter.pronunciation import pronunciations, scores
from voicecoach.hearing.spotter.search import Search
from voicecoach.hearing.spotter.spots import Spot
from voicecoach.hearing.spotter.streams import Streams
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.transcript import Rescored, Transcript
from voicecoach.hearing.words import Vocabulary
from voicecoach.phonetics import fold

# In steps: the gap that parts two phrases, the most of one that is heard on each side of a word,
# and the sound round it that is heard too.
PHRASE_GAP_STEPS = 7
_MOST_BEFORE, _MOST_AFTER, _MARGIN = 40, 30, 5
# A child, or anybody who is thinking, pauses inside a sentence: "this time I was... right".
_SENTENCE_STEPS = 60
# The partial results move a word by up to this many steps.
_SAME_WORD = 3
# Fewer steps than this round a word hold no other.
_SHORTEST_WORD = 3
# What Whisper wrote may reach this many steps past the proposal: "wonderful" for "one".
_REACH = 12
# In nats, about ten times as likely. A foul needs it over a legal phrase that sounds like it.
_CLEAR_LEAD = 2.3
# Whisper's score is partly for how common a word is, so it counts for less than the phones'.
_WHISPER_WEIGHT = 0.5
# In nats: training is full of the cues and the English fouls, so the network leans towards them.
_LEANING = 3.0


@dataclass(frozen=True)
class Check:
    """Each pass scores the other's word.

    In nats, `advantage` is how much better the phones fit the proposal than what Whisper wrote.
    For a costly word, `lead` is the same over any near miss in the dictionary, and `support` is how
    much likelier Whisper finds it in the sound than in silence. The word `is_alone` if it is its
    whole phrase, and `may_be_legal` if everyday talk or a sound-alike fits too. If a foul or a
    SHOOT stands, and there was talk just before its phrase, `sentence` has that as well.
    """

    rescored: Rescored
    advantage: float
    is_alone: bool
    may_be_legal: bool = False
    support: float = 0.0
    lead: float = 0.0
    sentence: Rescored | None = None

    def outscores(self, entry: Entry) -> bool:
        """Whether what Whisper wrote wins on both passes' scores. A non-word is a misspelling."""
        found = self.rescored
        is_familiar = entry.role in (Role.CUE, Role.WATCHED) and entry.text.islower()
        leaning = _LEANING * (is_familiar and fold(found.written) != fold(entry.text))
        is_better = self.advantage - leaning < _WHISPER_WEIGHT * found.loss
        return is_better and are_known_words(found.written)


class SecondPass:
    """Each word is checked once, however many partial results it is in."""

    def __init__(self, whisper: WhisperModel, streams: Streams, vocabulary: Vocabulary) -> None:
        self._whisper, self._streams, self._vocabulary = whisper, streams, vocabulary
        self._done = deque[tuple[Spot, Check]](maxlen=40)
        # A phrase's and its sentence's, either of which the next word may share.
        self._transcript = lru_cache(2)(partial(_transcript, whisper, streams))

    def check(self, spot: Spot, voice: Sequence[Spot]) -> Check:
        for earlier, check in self._done:
            is_same = (earlier.entry.text, earlier.stream) == (spot.entry.text, spot.stream)
            if is_same and abs(earlier.stop - spot.stop) <= _SAME_WORD:
                return check
        first, stop = self._phrase(spot, voice)
        check = self._weigh(spot, first, stop, opens=spot is voice[0])
        since = next(each.first for each in voice if each.first >= spot.first - _SENTENCE_STEPS)
        is_a_call = spot.entry.is_costly and spot.entry.role != Role.COMMAND
        if is_a_call and since < first and not (check.may_be_legal or check.outscores(spot.entry)):
            # Its own phrase shows best whether it was said, and its sentence what was meant.
            check = replace(check, sentence=self._rescorer(spot, since, stop)(spot.entry.text))
        self._done.append((spot, check))
        return check

    def _weigh(self, spot: Spot, first: int, stop: int, opens: bool) -> Check:
        rescored = self._rescorer(spot, first, stop)
        found = rescored(spot.entry.text)
        is_alone = spot.first - first + stop - spot.stop < _SHORTEST_WORD
        is_in_talk = not is_alone and is_everyday_talk(spot.entry, found, self._vocabulary)
        may_be_legal = is_in_talk or any(
            rescored(text).loss <= found.loss + lead
            for text, lead in _legal_readings(spot.entry, found).items()
        )
        if is_alone and opens and fold(found.written) in spot.entry.homophones:
            # Only its neighbours could make it "to", and nobody shouts that by itself.
            log_prob = found.log_prob + found.loss
            found = replace(found, written=spot.entry.text, likeness=1, loss=0, log_prob=log_prob)
        check = Check(found, self._advantage(spot, [found.written]), is_alone, may_be_legal)
        if spot.entry.is_costly:
            # A rare foul is not doubted for being rare. But half of a long name would get as much.
            support = found.log_prob - self._whisper.log_prior(spot.entry.text)
            lead = self._advantage(spot, near_misses(spot.entry.text, self._vocabulary.costly))
            return replace(check, support=support, lead=lead)
        return check

    def _advantage(self, spot: Spot, rivals: list[str]) -> float:
        before = len(self._streams.chances(spot.stream, spot.first - _REACH, spot.first))
        near = self._streams.chances(spot.stream, spot.first - _REACH, spot.stop + _REACH)
        own = slice(before, before + spot.stop - spot.first)
        return advantage(spot.entry, rivals, near, own)

    def _phrase(self, spot: Spot, voice: Sequence[Spot]) -> tuple[int, int]:
        """It starts with a whole word. Its last may be unfinished, and so only phones as yet."""
        first, stop = spot.first, spot.stop
        for other in reversed(voice):
            if spot.first - _MOST_BEFORE <= other.first < first < other.stop + PHRASE_GAP_STEPS:
                first = other.first
        later = self._streams.chances(spot.stream, stop, stop + _MOST_AFTER)
        for step in voiced_steps(later):
            if spot.stop + step <= stop + PHRASE_GAP_STEPS:
                stop = spot.stop + step + 2
        return first, stop

    def _rescorer(self, spot: Spot, first: int, stop: int) -> Callable[[str], Rescored]:
        """Puts any text in the word's place, in a transcript of these steps of its voice."""
        first = max(first - _MARGIN, 0)
        transcript = self._transcript(spot.stream, first, stop + _MARGIN)
        return partial(transcript.rescored, end=(spot.stop - first) * SECONDS_PER_STEP)


def _transcript(
    whisper: WhisperModel, streams: Streams, stream: int, first: int, stop: int
) -> Transcript:
    """Only the other voice is taken out: Whisper copes with noise better than its removal."""
    gains = 1 - streams.masks(first, stop)[1 - stream]
    return Transcript(whisper, streams.power(first, stop) * gains)


def advantage(entry: Entry, rivals: list[str], chances: Samples, own: slice) -> float:
    """In nats, how much better `entry` fits than the best of its `rivals`, each where it fits best.

    As in the search, each phone that a word leaves out of the entry's `own` steps is charged for.
    """
    if fold(entry.text) in map(fold, rivals):
        return 0.0
    charged = chances.copy()
    charged[own, WORD_END + 1 :] *= math.exp(LOG_PRIORS[Role.PHONE])
    rows = scores(chances / charged.max(axis=1, keepdims=True))
    others = [way for text in rivals for way in pronunciations(text, 0)]
    fit, rival = (
        Search(ways, 0).best_score_within(rows) if ways else -math.inf
        for ways in ([replace(entry.pronunciation, log_prior=0)], others)
    )
    return fit - rival


def is_everyday_talk(entry: Entry, found: Rescored, vocabulary: Vocabulary) -> bool:
    """Whisper clearly prefers words that coaches say all the time: "on the side" to "south"."""
    words = set(words_of(found.written))
    is_everyday = bool(words) and words.issubset(vocabulary.everyday)
    return entry.is_costly and is_everyday and found.loss > _CLEAR_LEAD


def _legal_readings(entry: Entry, found: Rescored) -> dict[str, float]:
    """Each with the lead that the word needs over it.

    A homophone is one if it runs on into the next word, as "too slow" is for "Two, slow".
    """
    following = re.findall(r"[\w']+", found.text.removeprefix(found.up_to))[:1]
    run_on = map(" ".join, product(entry.homophones, following))
    return dict.fromkeys(entry.sound_alikes, _CLEAR_LEAD) | dict.fromkeys(run_on, 0.0)
