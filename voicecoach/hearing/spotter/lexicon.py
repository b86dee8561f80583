"""What the search listens for: each word's pronunciations, and how likely it is at this table."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import islice, product
from pathlib import Path

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.spotter.network import PHONES
from voicecoach.hearing.spotter.search import Pronunciation, Search
from voicecoach.hearing.words import Vocabulary
from voicecoach.phonetics import fold, sounds

DICTIONARY = Path(__file__).with_name("pronunciations.txt")
# The dictionary begins with this many short, common words, which are the game's words' rivals.
COMMON_WORDS = 1500


class Role(Enum):
    NAME = auto()
    WRONG_SIDE = auto()
    PART_OF_A_NAME = auto()
    COMMAND = auto()
    CUE = auto()
    WATCHED = auto()
    FOREIGN = auto()
    EVERYDAY = auto()
    COMMON = auto()
    PHONE = auto()


# In nats. They are generous to the game's words, since the search only proposes.
_LOG_PRIORS = {
    Role.NAME: 1.0,
    Role.WRONG_SIDE: -3.5,
    Role.PART_OF_A_NAME: -5.0,
    Role.COMMAND: -1.0,
    Role.CUE: -1.0,
    Role.WATCHED: -2.5,
    Role.EVERYDAY: -5.5,
    # Just below, or "the" would be French "deux", and "say" Italian "sei".
    Role.FOREIGN: -5.6,
    Role.COMMON: -7.5,
    Role.PHONE: -4.3,
}
_NAMES = (Role.NAME, Role.WRONG_SIDE, Role.PART_OF_A_NAME)
_FURTHER_WORD = -2.0
# In nats: training is full of PASS and SHOOT, so the network leans this far towards them.
_LEANING_TO_A_CUE = 3.0
_MOST_WAYS = 4
# Fewer sounds than this in common make no sound-alike.
_STEM = 3
# For each blank step inside a word, or one could be made of phones that are seconds apart.
_WORD_GOES_ON = 0.75

# An invented word has only its spelling. Each rough sound is surely the first phones, or the rest.
_SPELLED = {
    "a": ("aAV@", "eoI"),
    "e": ("eI@i", "AV"),
    "i": ("iIy@", "ea"),
    "o": ("oa@", "uV"),
    "u": ("uwV@", "oy"),
    "p": ("p", "btkf"),
    "b": ("b", "pvdg"),
    "t": ("tT", "dpkC"),
    "d": ("d", "tbgJ"),
    "k": ("k", "gtp"),
    "g": ("g", "kdbJ"),
    "f": ("f", "vTps"),
    "v": ("v", "bfw"),
    "s": ("sz", "STC"),
    "z": ("zs", "Jt"),
    "S": ("S", "CsJ"),
    "C": ("C", "SJtk"),
    "J": ("J", "CSzyd"),
    "m": ("m", "nb"),
    "n": ("n", "ml"),
    "l": ("l", "rnwu"),
    "r": ("r", "ld@h"),
}
_MAYBE = 0.2
# The chance given to a sound that is missing, or is heard where the spelling has none.
_SLIP = 0.015
# A rough sound fits several phones, so it proves less than a phone does. In nats.
_VAGUE = -0.3
_LIKELY_SLIPS = "hiuyrw@"
_SPELLED_BLANK = len(PHONES) + len(_SPELLED)
_BLANK, _SILENCE = _SPELLED_BLANK + 1, _SPELLED_BLANK + 2
_WORD_END = PHONES.index(" ")


@dataclass(frozen=True)
class Entry:
    text: str
    role: Role
    pronunciation: Pronunciation
    is_costly: bool = False
    sound_alikes: tuple[str, ...] = ()
    homophones: tuple[str, ...] = ()

    @property
    def is_a_game_word(self) -> bool:
        return self.role not in (Role.EVERYDAY, Role.COMMON, Role.PHONE)

    @property
    def is_a_name(self) -> bool:
        return self.role in _NAMES

    @property
    def size(self) -> int:
        """In phones. A first word such as "referee" or "number" says little of what follows."""
        columns = self.pronunciation.columns[:-1]
        if _WORD_END in columns and not (self.is_a_name or self.role == Role.CUE):
            columns = columns[columns.index(_WORD_END) + 1 :]
        return len(columns)

    @property
    def is_spelled(self) -> bool:
        return self.pronunciation.blank == _SPELLED_BLANK


def entries(vocabulary: Vocabulary) -> list[Entry]:
    """Silence, then single phones for words that are not listed, then words."""
    found = [Entry("", Role.PHONE, Pronunciation("", (_SILENCE,), 0, 0.0))]
    for column, phone in list(enumerate(PHONES))[_WORD_END + 1 :]:
        for text, columns in ((phone, (column,)), (f"{phone} ", (column, _WORD_END))):
            found += [
                Entry(text, Role.PHONE, Pronunciation("", columns, 0, _LOG_PRIORS[Role.PHONE]))
            ]
    # Of words that sound the same, only the likeliest can win. A transcript tells them apart.
    by_sound: dict[tuple[int, ...], Entry] = {}
    for entry in sorted(_words(vocabulary), key=lambda entry: -entry.pronunciation.log_prior):
        first = by_sound.setdefault(entry.pronunciation.columns, entry)
        if first.is_costly and entry.role == Role.EVERYDAY and not entry.is_costly:
            homophones = (*first.homophones, entry.text)
            by_sound[entry.pronunciation.columns] = replace(first, homophones=homophones)
    return [*found, *by_sound.values()]


def scores(chances: Samples) -> Samples:
    """Log chances with a column for each phone, each rough sound, two blanks, and silence."""
    return np.asarray(np.log(np.vecdot(chances[:, None], _columns()) + 1e-6), np.float32)


def advantage(entry: Entry, text: str, chances: Samples, own: slice) -> float:
    """In nats, how much better `entry` fits than `text` does, each wherever it fits best.

    As in the search, each phone that a word leaves out of the entry's `own` steps is charged for.
    """
    if fold(text) == fold(entry.text):
        return 0.0
    charged = chances.copy()
    charged[own, _WORD_END + 1 :] *= math.exp(_LOG_PRIORS[Role.PHONE])
    rows = scores(chances / charged.max(axis=1, keepdims=True))
    fit, rival = (
        Search(ways, 0).best_score_within(rows) if ways else -math.inf
        for ways in ([replace(entry.pronunciation, log_prior=0)], [*_pronunciations(text, 0)])
    )
    return fit - rival - _LEANING_TO_A_CUE * (entry.role == Role.CUE)


def are_known_words(text: str) -> bool:
    return all(word in dictionary() for word in re.findall(r"[^\W_]+", text.lower()))


@cache
def dictionary() -> dict[str, list[str]]:
    rows = map(str.split, DICTIONARY.read_text(encoding="utf-8").splitlines())
    return {word: ways for word, *ways in rows}


def _words(vocabulary: Vocabulary) -> Iterator[Entry]:
    talk = " ".join((*vocabulary.everyday, *vocabulary.idioms, *vocabulary.commands))
    listed = {
        Role.NAME: [each for each in vocabulary.names if each not in vocabulary.costly],
        Role.WRONG_SIDE: [each for each in vocabulary.names if each in vocabulary.costly],
        Role.PART_OF_A_NAME: [
            part for name in vocabulary.names for part in name.split() if part != name
        ],
        Role.COMMAND: [each for each in vocabulary.commands if not each[-1].isdigit()],
        Role.CUE: vocabulary.cues,
        Role.WATCHED: [each for each in vocabulary.watched if each not in vocabulary.foreign],
        Role.FOREIGN: sorted(vocabulary.foreign),
        Role.EVERYDAY: sorted(dict.fromkeys(talk.split()), key=_rarity),
        Role.COMMON: list(islice(dictionary(), COMMON_WORDS)),
    }
    legal = {i: sounds(i) for i in vocabulary.idioms if vocabulary.costly.isdisjoint(i.split())}
    for role, texts in listed.items():
        for text in texts:
            is_a_name, accents = role in _NAMES, ("en", *vocabulary.accents)
            log_prior = _LOG_PRIORS[role] + _FURTHER_WORD * text.count(" ") * (not is_a_name)
            alikes = _sound_alikes(text, legal) if role == Role.WATCHED else ()
            for pronunciation in _pronunciations(text, log_prior, accents, is_a_name):
                marked = replace(pronunciation, is_a_foul=role in (Role.WATCHED, Role.FOREIGN))
                yield Entry(text, role, marked, text in vocabulary.costly, alikes)


def _sound_alikes(text: str, legal: dict[str, str]) -> tuple[str, ...]:
    """Phrases that differ from it only in an ending, which noise can cover: "for it"."""
    said = sounds(text)
    stems = ((k, v[: max(len(v) - 2, _STEM)]) for k, v in legal.items() if len(v) <= len(said))
    return tuple(phrase for phrase, stem in stems if said.startswith(stem))


def _rarity(word: str) -> int:
    """So that "here" is proposed, and not "hear". The dictionary does not rank the shortest."""
    return _ranks().get(word, len(_ranks())) * (len(word) > 2)


@cache
def _ranks() -> dict[str, int]:
    return {word: rank for rank, word in enumerate(dictionary())}


def _pronunciations(
    text: str, log_prior: float, accents: tuple[str, ...] = ("en",), is_a_name: bool = False
) -> Iterator[Pronunciation]:
    words = [word for word in text.lower().split() if fold(word)]
    if not words or (not is_a_name and any(word.isdigit() for word in words)):
        return
    last = fold(words[-1])
    ways = list(islice(product(*(dictionary().get(word, []) for word in words)), _MOST_WAYS))
    for way in ways:
        yield Pronunciation(last, tuple(map(PHONES.index, " ".join(way) + " ")), _BLANK, log_prior)
    # People read a name in all sorts of ways, whatever the dictionary says.
    if is_a_name or not ways:
        letters = list(_SPELLED)
        for said in sorted({sounds(text, accent) for accent in accents}):
            if columns := [len(PHONES) + letters.index(each) for each in said if each in _SPELLED]:
                vague = log_prior + _VAGUE * (len(columns) + 1)
                yield Pronunciation(last, (*columns, _WORD_END), _SPELLED_BLANK, vague)


@cache
def _columns() -> Samples:
    def column(sure: str, maybe: str, slip: float = _SLIP) -> list[float]:
        return [1 if p in sure else _MAYBE if p in maybe else slip for p in PHONES]

    rough = [column(*phones) for phones in (*_SPELLED.values(), ("_ ", _LIKELY_SLIPS))]
    blanks = column("_", "", slip=0), column("_ ", "", slip=0)
    columns = np.vstack([np.eye(len(PHONES)), rough, *blanks], dtype=np.float32)
    columns[[_BLANK, _SPELLED_BLANK]] *= _WORD_GOES_ON
    return columns
