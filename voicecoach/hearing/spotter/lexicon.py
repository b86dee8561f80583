"""What the search listens for: each word, and how likely it is at this table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice

from voicecoach.hearing.spotter.dictionary import COMMON_WORDS, dictionary, rarity
from voicecoach.hearing.spotter.network import PHONES, WORD_END
from voicecoach.hearing.spotter.pronunciation import SILENCE, in_any_accent, pronunciations
from voicecoach.hearing.spotter.search import Pronunciation
from voicecoach.hearing.words import Vocabulary
from voicecoach.phonetics import sounds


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
LOG_PRIORS = {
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
# Fewer sounds than this in common make no sound-alike.
_STEM = 3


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


def entries(vocabulary: Vocabulary) -> list[Entry]:
    """Silence, then single phones for words that are not listed, then words."""
    found = [Entry("", Role.PHONE, Pronunciation("", (SILENCE,), 0, 0.0))]
    for column, phone in list(enumerate(PHONES))[WORD_END + 1 :]:
        for text, columns in ((phone, (column,)), (f"{phone} ", (column, WORD_END))):
            found += [
                Entry(text, Role.PHONE, Pronunciation("", columns, 0, LOG_PRIORS[Role.PHONE]))
            ]
    # Of words that sound the same, only the likeliest can win. A transcript tells them apart.
    by_sound: dict[tuple[int, ...], Entry] = {}
    for entry in sorted(_words(vocabulary), key=lambda entry: -entry.pronunciation.log_prior):
        first = by_sound.setdefault(entry.pronunciation.columns, entry)
        if first.is_costly and entry.role == Role.EVERYDAY and not entry.is_costly:
            homophones = (*first.homophones, entry.text)
            by_sound[entry.pronunciation.columns] = replace(first, homophones=homophones)
    return [*found, *by_sound.values()]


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
        Role.EVERYDAY: sorted(dict.fromkeys(talk.split()), key=rarity),
        Role.COMMON: list(islice(dictionary(), COMMON_WORDS)),
    }
    legal = {i: sounds(i) for i in vocabulary.idioms if vocabulary.costly.isdisjoint(i.split())}
    for role, texts in listed.items():
        for text in texts:
            is_a_name, accents = role in _NAMES, ("en", *vocabulary.accents)
            log_prior = LOG_PRIORS[role] + _FURTHER_WORD * text.count(" ") * (not is_a_name)
            alikes = _sound_alikes(text, legal) if role == Role.WATCHED else ()
            ways = [*pronunciations(text, log_prior, accents, is_a_name)]
            for pronunciation in in_any_accent(ways) if role == Role.FOREIGN else ways:
                marked = replace(pronunciation, is_a_foul=role in (Role.WATCHED, Role.FOREIGN))
                yield Entry(text, role, marked, text in vocabulary.costly, alikes)


def _sound_alikes(text: str, legal: dict[str, str]) -> tuple[str, ...]:
    """Phrases that differ from it only in an ending, which noise can cover: "for it"."""
    said = sounds(text)
    stems = ((k, v[: max(len(v) - 2, _STEM)]) for k, v in legal.items() if len(v) <= len(said))
    return tuple(phrase for phrase, stem in stems if said.startswith(stem))
