"""Two coaches and their players round one microphone, as the engine hears them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from corpus import Clip
from rapidfuzz import fuzz
from rooms import Rooms
from scipy.signal import fftconvolve
from talkers import Talker, Talkers, level

from voicecoach import Referee, load_team
from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.mel import FRAMES_PER_SECOND, mel_power
from voicecoach.hearing.segmenter import Segmenter
from voicecoach.hearing.spotter.dictionary import dictionary
from voicecoach.hearing.spotter.engine import SpottingEngine
from voicecoach.hearing.words import Word

COACHES, _PEOPLE = 2, 5
_WARM_UP_SECONDS, _SECONDS, _FEWEST_CLIPS = 10, 40, 8
_SHORTEST_NAME, _LONGEST_NAME = round(0.8 * RATE), round(1.4 * RATE)
_ALIKE = 65


@dataclass(frozen=True)
class Said:
    """`who` is a coach's number, or a player's after them."""

    who: int
    start: float
    clip: Clip
    is_a_name: bool

    @property
    def end(self) -> float:
        return self.start + len(self.clip.sound) / RATE

    def holds(self, word: Word) -> bool:
        return self.start < (word.start + word.end) / 2 < self.end

    def phones_during(self, word: Word) -> str:
        timed = zip(self.clip.phones, self.start + self.clip.times, strict=True)
        return "".join(phone for phone, at in timed if word.start < at < word.end).replace(" ", "")


@dataclass(frozen=True)
class Table:
    """All the `words` that were heard, and those of them that made up each coach's `names`."""

    said: list[Said]
    words: list[Word]
    names: list[tuple[int, list[Word]]]

    def speaker(self, word: Word) -> int | None:
        """Whoever said its phones at that time, however softly.

        Loose phones are never a call, and a word of a name would be its own sample.
        """
        if any(word in name for _, name in self.names):
            return None
        ways = dictionary().get(word.text.strip(".,"), [])
        said = [(each.who, each.phones_during(word)) for each in self.said if not each.is_a_name]
        like = {who for who, phones in said for way in ways if fuzz.ratio(phones, way) >= _ALIKE}
        return like.pop() if len(like) == 1 and len(ways[0]) > 1 else None


class Tables:
    """Everybody at one is from the same corpus, or their microphones would tell them apart."""

    def __init__(self, model: Path, aligned: Path, chance: np.random.Generator) -> None:
        self._chance, self._talkers = chance, Talkers(aligned, chance, kept_apart=True)
        self._rooms = Rooms(self._talkers, chance, crowds=(20, 25, 30))
        vocabulary = Referee(load_team("brazil")).vocabulary
        # With no game words, there is nothing for the second pass to check.
        talk = vocabulary.everyday + vocabulary.cues + vocabulary.watched
        plain = replace(
            vocabulary, names=(), cues=(), watched=(), foreign=frozenset(), everyday=talk
        )
        self._engine = SpottingEngine(model, plain)
        by_corpus = defaultdict(list)
        for name, clips in self._talkers.speakers.items():
            if len(clips) >= _FEWEST_CLIPS:
                by_corpus[re.sub(r"-.*|(?<=kokoro).*", "", name)].append(clips)
        self._groups = [group for group in by_corpus.values() if len(group) >= _PEOPLE]

    def table(self) -> Table:
        chance, group = self._chance, self._groups[self._chance.integers(len(self._groups))]
        people = [group[number] for number in chance.permutation(len(group))[:_PEOPLE]]
        talk = [list(self._talk(who, clips)) for who, clips in enumerate(people)]
        room = self._rooms.response(chance.uniform(-16, -7))
        voices = [self._voice(own, room) for own in talk]
        sound = sum(voices) + self._rooms.noise(len(voices[0])) / 10 ** chance.uniform(0.8, 1.3)
        segmenter = Segmenter(self._engine)
        hearings = [*segmenter.feed(np.float32(self._rooms.overloaded(sound / 8)))]
        hearings += segmenter.finish()
        words = [word for each in hearings if each.finished or each.cut_at for word in each.words]
        said, powers = [each for own in talk for each in own], [*map(mel_power, voices[:COACHES])]
        names = ((s.who, _heard_as(s, words, powers[s.who])) for s in said if s.is_a_name)
        return Table(said, words, [(who, name) for who, name in names if name])

    def _talk(self, who: int, clips: list[Clip]) -> Iterator[Said]:
        """Each coach calls three names alone, and then everybody shouts at once."""
        chance, is_a_coach = self._chance, who < COACHES
        names, rest = Talker(clips[::2], 1), Talker(clips[1::2], 1)
        for turn in range(3 * is_a_coach):
            yield Said(who, 0.3 + (3 * who + turn) * 1.6, self._name(names), True)
        at = _WARM_UP_SECONDS + chance.uniform(0, 2 if is_a_coach else 6)
        while at < _SECONDS - 1:
            is_a_name = is_a_coach and chance.random() < 0.25
            clip = self._name(names) if is_a_name else self._talkers.phrase(rest, shouting=0.1)
            yield (said := Said(who, at, clip, is_a_name))
            at = said.end + (chance.uniform(0.3, 2) if is_a_coach else chance.uniform(1, 10))

    def _name(self, talker: Talker) -> Clip:
        """Any words will do, if they are as long as one."""
        sound = np.zeros(0, np.float32)
        while len(sound) < _SHORTEST_NAME:
            clip = self._talkers.phrase(talker, shouting=0.1)
            sound = np.concatenate([sound, clip.sound])
        return replace(clip, sound=sound[:_LONGEST_NAME])

    def _voice(self, talk: list[Said], room: Samples) -> Samples:
        """A player may be as near the microphone as a coach, but is seldom as loud."""
        chance, sound = self._chance, np.zeros(_SECONDS * RATE, np.float32)
        decibels = chance.uniform(-2, 2) if talk[0].who < COACHES else chance.uniform(-9, 0)
        for said in talk:
            heard = fftconvolve(said.clip.sound, room)
            part = sound[round(said.start * RATE) :][: len(heard)]
            gain = 10 ** ((decibels + chance.uniform(-3, 3)) / 20) / level(heard)
            part += heard[: len(part)] * gain
        return sound


def _heard_as(said: Said, words: list[Word], power: Samples) -> list[Word]:
    """The words of whichever stream has more of that voice's `power`."""

    def share(word: Word) -> float:
        own = power[round(word.start * FRAMES_PER_SECOND) :]
        return float(np.sqrt(own[: len(word.power)] * word.power[: len(own)]).sum())

    streams = [[w for w in words if w.stream == stream and said.holds(w)] for stream in range(2)]
    return max(streams, key=lambda stream: sum(map(share, stream)))
