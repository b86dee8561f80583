"""What hearing is asked to listen for, and what it gives back."""

from dataclasses import dataclass, field
from typing import Protocol

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import level_db

_AS_LOUD_DB = 6


@dataclass(frozen=True)
class Vocabulary:
    """An engine may lean towards `names` and `cues`, but not towards a `watched` phrase.

    `idioms` and `everyday` words are the likely alternatives. `accents` are the languages in
    which the names may be read, and `example` is a line of the kind of talk to expect.
    `foreign` holds the watched phrases of other languages, which are rarer.
    `costly` holds whatever could cost a card or halt play, which is checked in a transcript.
    """

    language: str
    names: tuple[str, ...]
    accents: tuple[str, ...]
    cues: tuple[str, ...]
    watched: tuple[str, ...]
    idioms: tuple[str, ...]
    everyday: tuple[str, ...]
    commands: tuple[str, ...]
    example: str
    foreign: frozenset[str] = frozenset()
    costly: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Word:
    """One that was typed needs only its text.

    `transcript` is its whole phrase as a second hearing wrote it, or empty if it had none.
    `sentence` may reach further back, across a hesitation.
    Voices that overlap have a `stream` each. A word `is_final` if it need not wait for the next:
    its voice fell silent, or its transcript has what followed.
    `power` is the mel spectrogram of its voice alone, and another had a share `overlap` of it.
    If that one was talking too, `rival` is its spectrogram for a second or so round the word.
    """

    text: str
    start: float = 0.0
    end: float = 0.0
    confidence: float = 1.0
    transcript: str | None = None
    stream: int = 0
    is_final: bool = False
    power: Samples | None = field(default=None, compare=False, repr=False)
    overlap: float = 0.0
    rival: Samples | None = field(default=None, compare=False, repr=False)
    sentence: str = ""

    @property
    def is_shouted_over(self) -> bool:
        if self.power is None or self.rival is None:
            return False
        return level_db(self.rival) > level_db(self.power) - _AS_LOUD_DB


@dataclass(frozen=True)
class Heard:
    """A breath so far. It replaces any earlier hearing of the same breath.

    A breath ends `finished`, in silence, or with `cut_at` when the talk runs on into the next.
    """

    breath: int
    words: tuple[Word, ...]
    finished: bool = False
    cut_at: float | None = None


class Decoder(Protocol):
    """Follows one stretch of talk. Times are seconds on the source's clock."""

    def hear(self, samples: Samples, is_due: bool) -> list[Word] | None:
        """Takes more sound, and gives the words since the last cut, or None if it has no news.

        Words that more sound could still change are left out, unless a result `is_due`.
        """

    def cut(self, seconds: float) -> None:
        """The words that end by then are final, and are not given again."""


class Engine(Protocol):
    """A recogniser that has been told what to listen for. Many sources can share it."""

    def decoder(self, start: float) -> Decoder: ...

    def transcribe(self, samples: Samples) -> list[Word]:
        """Every word in a few seconds of sound, and not only those that it listens for."""
