"""How alike two spellings sound.

Recognisers spell an invented name however they please, so text is reduced to rough sounds, one
character each. The capitals stand for what the alphabet lacks: S(h), C(h) and J (as in "jam").
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz.distance import Levenshtein

# Each language's own spellings, applied before the common ones.
_NATIVE = {
    "de": "tsch>C sch>S ^s(?=[pt])>S ei>ai eu>oi ie>i v>f w>v z>ts j>i",
    "es": "ll>i g(?=[ei])>h j>h gu(?=[ei])>g qu>k z>s v>b",
    "fr": "eaux?|au>o oi>ua ou>u ch>S gn>ni ill>i qu>k gu(?=[ei])>g g(?=[ei])>J (?<=...)[estx]$>",
    "it": "sci?(?=[aeou])(?<=i)|sc(?=[ei])>S ch>k gh>g c+i(?=[aou])|c+(?=[ei])>C "
    "g+i(?=[aou])|g+(?=[ei])>J gli>li gn>ni z+>ts",
    "nl": "sch>sk ij>ai oe>u ui>au j>i w>v",
    "pt": "nh>ni lh>li ch|x>S qu(?=[ei])>k gu(?=[ei])>g g(?=[ei])>J o$>u",
}
_COMMON = (
    "t?sch|t?ch|cz>C sh>S zh|dg|dj|j>J ph>f ck|q>k x>ks c(?=[eiy])>s c>k igh>ai gh>g "
    "oa>o oo|ou|ew>u ee|ea|ey$|ie$|y>i w>u h>"
)
# Sounds that a loud room makes one.
_BLUR = str.maketrans("bdgvzSCJmeiou", "ptkfssssnaaaa")
_RUNS = re.compile(r"(.)\1+")
_AND = {"de": "und", "es": "y", "fr": "et", "it": "e", "nl": "en", "pt": "e", "ru": "i"}
_IN_FULL = {
    **{"mr": "mister", "mrs": "missus", "ms": "miz", "dr": "doctor", "st": "saint"},
    **{"jr": "junior", "jnr": "junior", "sr": "senior", "snr": "senior"},
    **{"capt": "captain", "sgt": "sergeant", "lt": "lieutenant", "mt": "mount"},
}
# The scripts that write their vowels out. Others leave them to the reader, or write meanings.
_SPELLED_AS_SAID = (
    *("LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "GEORGIAN", "MODIFIER"),
    *("HIRAGANA", "KATAKANA", "HANGUL"),
)


def fold(text: str) -> str:
    """Lower-case Latin letters and digits only: the form in which spellings are compared."""
    return re.sub(r"[^a-z0-9]", "", anyascii(unicodedata.normalize("NFKC", text)).lower())


def squeeze(text: str) -> str:
    """Each run of a letter cut to one."""
    return _RUNS.sub(r"\1", text)


@lru_cache(maxsize=4096)
def sounds(text: str, language: str = "en") -> str:
    """`text` as a speaker of `language` would read it."""
    text = re.sub("[&+]", f" {_AND.get(language, 'and')} ", text.replace("-", " "))
    words = (_IN_FULL.get(fold(word), word) for word in re.sub(r"\.(?=\w\w)", " ", text).split())
    return squeeze("".join(sounds_of_each(words, language)))


def can_sound_out(text: str, language: str) -> bool:
    """Whether `sounds` is right about it. Chinese characters are only ever read as Mandarin."""
    scripts = (*_SPELLED_AS_SAID, *["CJK"] * (language == "zh"))
    signs = filter(str.isalnum, unicodedata.normalize("NFKC", text))
    return all(unicodedata.name(sign, "").startswith(scripts) for sign in signs)


def sounds_of_each(words: Iterable[str], language: str) -> list[str]:
    """The sounds of single words. One pass over them all is fast enough for a dictionary."""
    return squeeze(_read("\n".join(map(_plain, words)), language)).split("\n")


def blur(heard: str) -> str:
    return heard.translate(_BLUR)


def likeness(first: str, second: str) -> float:
    """From 0 to 1 for two results of `sounds`. An easy confusion costs half a plain difference."""
    sharp = Levenshtein.normalized_similarity(first, second)
    blurred = Levenshtein.normalized_similarity(blur(first), blur(second))
    return (sharp + blurred) / 2


def likeness_inside(part: str, whole: str) -> float:
    """The likeness of `part` to the stretch of `whole` that suits it best."""
    return max(
        likeness(part, whole[start : start + size])
        for size in (len(part), len(part) + 1)
        for start in range(max(len(whole) - size, 0) + 1)
    )


def _plain(word: str) -> str:
    return fold(word.lower().replace("ç", "s").replace("ñ", "ni"))


def _read(lines: str, language: str) -> str:
    for pattern, sound in _rules(language):
        lines = pattern.sub(sound, lines)
    return lines


@lru_cache
def _rules(language: str) -> list[tuple[re.Pattern[str], str]]:
    pairs = (rule.split(">") for rule in f"{_NATIVE.get(language, '')} {_COMMON}".split())
    return [(re.compile(pattern, re.MULTILINE), sound) for pattern, sound in pairs]
