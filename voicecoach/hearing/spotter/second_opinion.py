"""Putting together what the spotter and Whisper each made of a doubtful sound.

Odds are log odds. The values were chosen on labelled clips (docs/accuracy.md).
"""

import math
from dataclasses import dataclass, replace
from statistics import fmean

from voicecoach.hearing.spotter.lexicon import is_pronounced
from voicecoach.hearing.spotter.spots import Spot, Spotting
from voicecoach.hearing.whisper import Hearing
from voicecoach.hearing.whisper_evidence import Role, chance_of, odds_of
from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.referee.tokens import keys_of

# By role: how far the spotter's support moves a word of Whisper's, and the log support that
# leaves it as it was. Names move most, because the prompt makes Whisper hear them everywhere.
_REWEIGHING = {Role.NAME: (1.2, -2.3), Role.CUE: (0.6, -2.5), Role.WATCHED: (0.5, -1.0)}
_LEAST_SUPPORT = math.exp(-6)
# What it costs a spot that Whisper is certain of something else in its place.
_CONTRADICTION = 3.8
# A name that only the spotter heard may call a player sooner than it costs a wrong-side foul.
_NAME_CAUTION = 1.3
_SAME_PLACE = 0.4
_OPENING_SHARE = 0.4
_LONE_CUE, _LONE_FOUL = 1.7, 1.8


@dataclass(frozen=True)
class _Said:
    """Whisper's words have a `log_prob`."""

    word: Word
    role: Role
    log_prob: float | None = None

    @property
    def is_believed(self) -> bool:
        return self.role != Role.OTHER and self.word.confidence > 0.5


def agreed_words(spotting: Spotting, hearing: Hearing, vocabulary: Vocabulary) -> list[Word]:
    said = [
        _Said(_reweighed(h.word, h.evidence.role, spotting), h.evidence.role, h.evidence.log_prob)
        for h in hearing.words
    ]
    for spot in spotting.spots:
        if spot.matters and not spotting.needs_grammar(spot):
            said = _with(spot, said)
    is_unexplained = spotting.is_one_word and not any(each.is_believed for each in said)
    if is_unexplained and (word := _lone_word(spotting, hearing, vocabulary)):
        return [word]
    return [each.word for each in said]


def _reweighed(word: Word, role: Role, spotting: Spotting) -> Word:
    if role == Role.OTHER or (support := spotting.support(word.text)) is None:
        return word
    share, neutral = _REWEIGHING[role]
    shift = share * (math.log(max(support, _LEAST_SUPPORT)) - neutral)
    return replace(word, confidence=chance_of(odds_of(word.confidence) + shift))


def _with(spot: Spot, said: list[_Said]) -> list[_Said]:
    """With the spot in place of what Whisper has there, unless that is believed."""
    assert spot.role
    whispers = [each for each in said if each.log_prob is not None]
    keys, odds = set(keys_of(spot.word.text)), spot.odds
    if replaced := [each for each in whispers if keys.intersection(keys_of(each.word.text))]:
        if all(each.word.confidence > 0.5 for each in replaced):
            return said
    elif replaced := [each for each in whispers if _overlap(each.word, spot.word) > _SAME_PLACE]:
        odds -= _CONTRADICTION * math.exp(fmean(each.log_prob or 0 for each in replaced))
        if any(each.is_believed for each in replaced):
            return said
    if odds <= 0:
        return said
    odds -= _NAME_CAUTION * (spot.role == Role.NAME)
    kept = [each for each in said if each not in replaced]
    middle = spot.word.start + spot.word.end
    place = sum(each.word.start + each.word.end <= middle for each in kept)
    spotted = _Said(replace(spot.word, confidence=chance_of(odds)), spot.role)
    return [*kept[:place], spotted, *kept[place:]]


def _lone_word(spotting: Spotting, hearing: Hearing, vocabulary: Vocabulary) -> Word | None:
    """A short shout that was the first choice of neither, but high among the choices of both."""
    options = []
    for phrase, log_prob in hearing.openings.items():
        is_likely = is_pronounced(phrase) and phrase not in vocabulary.foreign
        if is_likely and (support := spotting.support(phrase)):
            head_start = _LONE_CUE if phrase in vocabulary.cues else _LONE_FOUL
            options.append((head_start + math.log(support) + _OPENING_SHARE * log_prob, phrase))
    odds, phrase = max(options, default=(0, ""))
    if odds <= 0:
        return None
    words = [spot.word for spot in spotting.spots] or [each.word for each in hearing.words]
    return Word(phrase, words[0].start, words[-1].end, chance_of(odds))


def _overlap(first: Word, second: Word) -> float:
    """As a share of the shorter."""
    shared = min(first.end, second.end) - max(first.start, second.start)
    return shared / max(min(first.end - first.start, second.end - second.start), 0.04)
