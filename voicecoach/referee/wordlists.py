"""Reading word lists: one file a language, built in or the user's own. See docs/words.md."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from voicecoach.errors import VoicecoachError
from voicecoach.languages import language_code
from voicecoach.referee.tokens import keys_of
from voicecoach.referee.usage.classes import SECTIONS, Class
from voicecoach.userfiles import blaming, read_toml, write_toml

FORMAT = 1
ANY_NUMBER = "#"
ANY_ENDING = "*"
# In a phrase, "#unit" is any word of that class.
ANY_OF_A_CLASS = {ANY_NUMBER: Class.NUMBER} | {f"#{name}": each for name, each in SECTIONS.items()}
MAX_PHRASES = 20_000
MAX_PHRASE_WORDS = 8

_PHRASE_SECTIONS = (
    "pass",
    "shoot",
    "number",
    "role",
    "post",
    "direction",
    "alone",
    "legal",
    "example",
)
_SECTIONS = tuple(dict.fromkeys((*_PHRASE_SECTIONS, "everyday", *SECTIONS)))
_BUILT_IN = Path(__file__).parent / "words"
# Apart from the user's own lists, whose comments and layout a rewrite would lose.
_ALLOWED = "allowed"


@dataclass(frozen=True)
class WordLists:
    """Phrases by language and section, with their alternatives written out."""

    phrases: dict[str, dict[str, list[str]]]

    def of(self, language: str, section: str, with_stems: bool = False) -> list[str]:
        """Stems are left out unless asked for, since nobody can say one."""
        listed = self.phrases.get(language, {}).get(section, [])
        return [phrase for phrase in listed if with_stems or ANY_ENDING not in phrase]


def load_word_lists(user_folder: Path | None = None) -> WordLists:
    """The built-in lists, with any in `user_folder` added to them."""
    folders = [_BUILT_IN, *([user_folder, user_folder / _ALLOWED] if user_folder else [])]
    files = [path for folder in folders for path in sorted(folder.glob("*.toml"))]
    phrases: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path in files:
        if path.name.startswith("."):
            continue
        read = _read_once if path.parent == _BUILT_IN else _read
        try:
            language = language_code(path.stem)
            for section, listed in read(path).items():
                phrases[language][section] += listed
        except ValueError as error:
            raise VoicecoachError(f"{path}: {error}.") from error
    return WordLists(dict(phrases))


def keep_legal(user_folder: Path, language: str, phrase: str) -> None:
    """Adds a phrase to those that a table has allowed for good."""
    path = user_folder / _ALLOWED / f"{language}.toml"
    table = read_toml(path, _SECTIONS, FORMAT) if path.exists() else {}
    with blaming(path):
        legal = _expand("legal", table.get("legal", [])) + _expand("legal", [phrase.lower()])
    write_toml(path, table | {"legal": list(dict.fromkeys(legal))}, FORMAT)


@lru_cache(maxsize=16384)
def phrase_keys(phrase: str) -> tuple[str, ...]:
    return tuple(key for word in phrase.split() for key in _keys(word))


def _read(path: Path) -> dict[str, list[str]]:
    table = read_toml(path, _SECTIONS, FORMAT)
    return {section: _expand(section, entries) for section, entries in table.items()}


_read_once = cache(_read)


def _keys(word: str) -> tuple[str, ...]:
    if word in ANY_OF_A_CLASS:
        return (word,)
    keys = keys_of(word)
    return (*keys[:-1], keys[-1] + ANY_ENDING) if keys and word.endswith(ANY_ENDING) else keys


def _expand(section: str, entries: object) -> list[str]:
    if isinstance(entries, str):
        entries = entries.split("," if section in _PHRASE_SECTIONS else None)
    if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
        raise ValueError(f'{section} must be a list like ["one word", "another"]')
    patterns = [[slot.split("/") for slot in entry.split()] for entry in entries if entry.strip()]
    if sum(math.prod(map(len, slots)) for slots in patterns) > MAX_PHRASES:
        raise ValueError(f"{section} makes more than {MAX_PHRASES:,} phrases: shorten it")
    phrases = [" ".join(filter(None, words)) for slots in patterns for words in product(*slots)]
    for phrase in phrases:
        if not 0 < len(phrase_keys(phrase)) <= MAX_PHRASE_WORDS:
            raise ValueError(
                f"{phrase[:60]!r} in {section} must have 1 to {MAX_PHRASE_WORDS} words"
            )
    return phrases
