"""Whisper base with the spotter in front of it, which settles clear shouts by itself."""

from dataclasses import replace

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.spotter.network import Network, inputs, window_seconds
from voicecoach.hearing.spotter.second_opinion import agreed_words
from voicecoach.hearing.spotter.spots import Spotting
from voicecoach.hearing.spotter.spotter import Spotter
from voicecoach.hearing.whisper import WhisperEngine
from voicecoach.hearing.whisper_evidence import Role
from voicecoach.hearing.whisper_model import WhisperModel
from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.phonetics import fold

_SHORTEST = RATE // 5
# Everyday words share their chance with many neighbours, which says little against them.
_LEAST_CONFIDENCE = 0.6
# In talk that goes on, a word this near the end may be the start of a longer one.
_UNFINISHED_SECONDS = 0.3
_JOINED_SECONDS = 0.1
# If the spotter has even this much of a call, hearing it all again is not worth the time.
_FAINT_ODDS = -3.0
# A name this long and this likely is not part of another word.
_WHOLE_PHONES = 8
_WHOLE_NAME_ODDS = 0.5


class SpottingEngine:
    def __init__(self, model: WhisperModel, vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, vocabulary
        self._network, self._spotter = Network(), Spotter(vocabulary)
        self._whisper = WhisperEngine(model, vocabulary)
        self._wake_words = {fold(command.split()[0]) for command in vocabulary.commands}

    def transcribe(self, samples: Samples) -> list[Word]:
        if len(samples) < _SHORTEST:
            return []
        spotting = self._spot(samples)
        if spotting.is_settled:
            return [_believed(spot.word) for spot in spotting.spots]
        return self._with_whisper(samples, spotting)

    def glance(self, samples: Samples) -> list[Word]:
        """Whisper is not asked: once a second, it would never keep up."""
        spotting = self._spot(samples)
        spots, edge = spotting.spots, len(samples) / RATE - _UNFINISHED_SECONDS
        if any(fold(spot.word.text) in self._wake_words for spot in spots):
            return []
        return [
            _believed(spot.word) if _stands(spotting, index) else replace(spot.word, confidence=0)
            for index, spot in enumerate(spots)
            if spot.word.end < edge
        ]

    def _spot(self, samples: Samples) -> Spotting:
        encoded = self._model.encode(samples, window_seconds(samples))
        return self._spotter.spot(self._network.chances(inputs(samples, encoded.rows)))

    def _with_whisper(self, samples: Samples, spotting: Spotting) -> list[Word]:
        odds = [spot.odds for spot in spotting.spots if spot.matters]
        if max(odds, default=_FAINT_ODDS) > _FAINT_ODDS:
            hearing = self._whisper.hear_once(samples, try_words=min(odds) <= 0)
        else:
            hearing = self._whisper.hear(samples)
        words = [each.word for each in hearing.words]
        # The spotter knows commands only by their spelling, and might make a PASS of "pause".
        if any(fold(word.text) in self._wake_words for word in words):
            return words
        return agreed_words(spotting, hearing, self._vocabulary)


def _stands(spotting: Spotting, index: int) -> bool:
    """Whether a spot is sure whatever the doubtful words round it turn out to be."""
    spot = spotting.spots[index]
    if spot.role == Role.NAME and spot.size >= _WHOLE_PHONES and not spot.is_ambiguous:
        return spot.odds > _WHOLE_NAME_ODDS
    # "Left" may be the end of "time left", and "Samba" the start of "Sambalanço".
    joined = (
        other
        for other in spotting.spots[max(index - 1, 0) : index + 2]
        if other.word.start < spot.word.end + _JOINED_SECONDS
        and spot.word.start < other.word.end + _JOINED_SECONDS
    )
    return spotting.is_sure_of(spot) and (spot.role == Role.CUE or all(o.is_sure for o in joined))


def _believed(word: Word) -> Word:
    return replace(word, confidence=max(word.confidence, _LEAST_CONFIDENCE))
