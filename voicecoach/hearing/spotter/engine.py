"""The two-pass recogniser for a coach's talk in English.

The first pass streams: a network gives each voice's phones, and a search proposes words. A name
or a PASS that it is sure of is given at once. Whatever is costly, or in doubt, waits for the end
of its phrase, and is then rescored in Whisper's transcript of that voice.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import level_db, mel_power
from voicecoach.hearing.spotter.calibration import confidence
from voicecoach.hearing.spotter.lexicon import Role, entries
from voicecoach.hearing.spotter.network import SECONDS_PER_STEP, STREAMS, Network, voicing
from voicecoach.hearing.spotter.pronunciation import scores
from voicecoach.hearing.spotter.search import Search
from voicecoach.hearing.spotter.second_pass import PHRASE_GAP_STEPS, Check, SecondPass
from voicecoach.hearing.spotter.spots import Spot, spots, without_leaks
from voicecoach.hearing.spotter.streams import KEPT_STEPS, Streams
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.transcript import Transcript
from voicecoach.hearing.words import Vocabulary, Word

# The first pass settles a word whose confidence lies outside these.
_HOPELESS, _SURE = 0.1, 0.92
# In steps after a word: until it cannot be the start of a longer one, until it is rescored even
# if its phrase goes on, until its voice has stopped, and until a next word would have been heard.
_FINISHED, _LONGEST_WAIT, _SILENCE, _NEXT_WORD = 2, 12, 15, 30
_FAINT, _AUDIBLE = 0.4, 0.8
_WHISPER_IS_SURE = 0.5


class SpottingEngine:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.network = Network(folder)
        self.whisper = WhisperModel(folder, vocabulary.language, is_tuned=True)
        self.lexicon = entries(vocabulary)
        self.search = Search([entry.pronunciation for entry in self.lexicon], KEPT_STEPS)

    def decoder(self, start: float) -> "SpottingDecoder":
        return SpottingDecoder(self, start)

    def transcribe(self, samples: Samples) -> list[Word]:
        return Transcript(self.whisper, mel_power(samples)).words


class SpottingDecoder:
    def __init__(self, engine: SpottingEngine, start: float) -> None:
        self._engine, self._start, self._cut = engine, start, start
        self._streams = Streams(engine.network)
        self._second_pass = SecondPass(engine.whisper, self._streams, engine.vocabulary)
        self._settled = [engine.search.start] * STREAMS

    def hear(self, samples: Samples, is_due: bool) -> list[Word]:
        self._streams.add(samples)
        first, second = (self._spots(stream, is_due) for stream in range(STREAMS))
        voices = [[*without_leaks(first, second)], [*without_leaks(second, first)]]
        loudest_db = max((level_db(spot.power) for voice in voices for spot in voice), default=0)
        voices = [[replace(s, softer_db=loudest_db - level_db(s.power)) for s in v] for v in voices]
        words = (word for voice in voices for word in self._words(voice, is_due))
        return sorted(words, key=lambda word: word.start)

    def cut(self, seconds: float) -> None:
        self._cut = seconds

    def _spots(self, stream: int, is_due: bool) -> list[Spot]:
        search, streams, trellis = self._engine.search, self._streams, self._settled[stream]
        chances = streams.chances(stream, trellis.step, streams.steps)
        # There is often no second voice to search.
        if not trellis.arcs and (voicing(chances) < _FAINT).all():
            self._settled[stream] = replace(trellis, step=streams.settled)
            return []
        rows, settled = scores(chances), streams.settled - trellis.step
        self._settled[stream] = trellis = search.advance(trellis, rows[:settled])
        arcs = search.best(search.advance(trellis, rows[settled:]), goes_on=not is_due)
        return list(spots(arcs, self._engine.lexicon, streams, stream))

    def _words(self, voice: list[Spot], is_due: bool) -> Iterator[Word]:
        """One voice's words, up to the first that must wait."""
        for spot in (each for each in voice if self._seconds(each.stop) > self._cut):
            waited = math.inf if is_due else self._streams.steps - spot.stop
            has_paused = self._has_silence_after(voice[-1], PHRASE_GAP_STEPS)
            may_go_on = spot.entry.role == Role.PART_OF_A_NAME and not has_paused
            if waited < (_NEXT_WORD if may_go_on else _FINISHED):
                return
            word = self._first_pass(spot)
            if self._needs_rescoring(spot, word, voice):
                if waited < _LONGEST_WAIT and not has_paused:
                    return
                word = self._rescored(spot, word, voice)
            is_last = self._has_silence_after(spot, _SILENCE)
            mark = "." if is_last else "," * self._has_silence_after(spot, PHRASE_GAP_STEPS)
            # A transcript ends at a pause, and what follows one may still count: "Left, referee!"
            has_waited = self._streams.steps - spot.stop >= (_NEXT_WORD if mark else _LONGEST_WAIT)
            is_final = is_last or (has_waited and bool(word.transcript))
            yield replace(word, text=word.text + mark, is_final=is_final)

    def _first_pass(self, spot: Spot) -> Word:
        entry, times = spot.entry, map(self._seconds, (spot.first, spot.stop))
        # Other words are only context, however like a name they may be spelled.
        sure = 0 if entry.role in (Role.COMMON, Role.PHONE) else confidence(spot)
        start, end = times
        word = Word(entry.text.strip(), start, end, sure, "", spot.stream)
        return replace(word, power=spot.power, overlap=spot.overlap, rival=spot.rival)

    def _needs_rescoring(self, spot: Spot, word: Word, voice: list[Spot]) -> bool:
        if not spot.entry.is_a_game_word or word.confidence < _HOPELESS:
            return False
        # A cue among other words may be no order: "ready to pass". And a foul may be such a word.
        lead = (each for each in voice if 0 <= spot.first - each.stop + 2 < PHRASE_GAP_STEPS)
        is_in_talk = spot.entry.role == Role.CUE and (
            not all(each.entry.is_a_name or each.entry.role == Role.CUE for each in lead)
            or not self._has_silence_after(spot, _FINISHED)
        )
        return is_in_talk or word.confidence < _SURE or spot.entry.is_costly

    def _rescored(self, spot: Spot, word: Word, voice: list[Spot]) -> Word:
        check = self._check(spot, voice)
        sure, found = 0 if check.may_be_legal else confidence(spot, check), check.rescored
        if check.outscores(spot.entry) and (spot.entry.is_costly or not spot.entry.is_a_name):
            return replace(word, text=found.written, confidence=sure, transcript=found.as_written)
        # A shouted cue ends in a puff of voice, which Whisper makes more of: "shooter".
        is_last = spot is voice[-1] or self._has_silence_after(spot, _FINISHED)
        text, sentence = (
            each.up_to if is_last and spot.entry.role == Role.CUE else each.text
            for each in (found, check.sentence or found)
        )
        # A doubtful "they'll pass" must not undo a clear "now pass".
        is_clear = min(found.written_confidence, found.lead_confidence) >= _WHISPER_IS_SURE
        text *= is_clear or spot.entry.is_costly
        return replace(word, confidence=sure, transcript=text, sentence=sentence)

    def _check(self, spot: Spot, voice: list[Spot]) -> Check:
        """After any clear name, which Whisper would make words of: "Abra kack, oh shoot"."""
        earlier = enumerate(voice[: voice.index(spot)], 1)
        names = (n for n, s in earlier if s.entry.role == Role.NAME and confidence(s) >= _SURE)
        return self._second_pass.check(spot, voice[max(names, default=0) :])

    def _has_silence_after(self, spot: Spot, steps: int) -> bool:
        chances = self._streams.chances(spot.stream, spot.stop, spot.stop + steps)
        return len(chances) == steps and bool(voicing(chances).max() < _AUDIBLE)

    def _seconds(self, step: int) -> float:
        return self._start + step * SECONDS_PER_STEP
