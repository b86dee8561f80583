"""Text as IPA, and IPA as the spotter's phones."""

import re
import unicodedata
from functools import cache

from piper.phonemize_espeak import EspeakPhonemizer

# IPA, longest first, then the phones that it counts as.
_PHONES = dict(
    pair.split(">")
    for pair in re.findall(
        r"\S+",
        """
        tʃ>C dʒ>J tɕ>C aɪ>ai eɪ>ei ɔɪ>oi aʊ>au oʊ>ou əʊ>ou ɔø>oi ɚ>@r ɲ>ny ʎ>ly
        p>p b>b β>b t>t ʔ>t d>d ð>d k>k ɡ>g g>g ɣ>g f>f v>v ʋ>v θ>T s>s z>z ʃ>S ɕ>S ʂ>S ʒ>J ʐ>J ʑ>J
        m>m n>n ŋ>n l>l ɫ>l ɭ>l ɬ>l r>r ɹ>r ɾ>r ʁ>r ʀ>r h>h x>h χ>h w>w ɥ>w j>y ʝ>y
        a>a ɑ>a ʌ>V æ>A e>e ɛ>e i>i ɪ>I ᵻ>I ɨ>I o>o ɔ>o ɒ>o ɵ>o u>u ʊ>u y>u ʏ>u
        ə>@ ɐ>@ ɜ>@ ø>@ œ>@
        """,
    )
)
_SYMBOL = re.compile("|".join(_PHONES))
# eSpeak's Russian is not quite IPA. And a soft consonant glides into a stressed vowel: "nyet".
_RUSSIAN = {"y": "ɨ", r"ɪ\^": "ʲ", "ˈɪ": "ˈi", "ʲʌ": "ʲɪ", "(?<![ʃɕ])ʲ(?=ˈ[^i])": "j"}


@cache
def _espeak() -> EspeakPhonemizer:
    return EspeakPhonemizer()


@cache
def ipa(text: str, accent: str) -> str:
    sentences = _espeak().phonemize(accent, text)
    said = " ".join("".join(sentence) for sentence in sentences).strip()
    for written, heard in _RUSSIAN.items() if accent == "ru" else ():
        said = re.sub(written, heard, said)
    return said


@cache
def phones(said: str, accent: str) -> str:
    """Each word ends with a space."""
    said = unicodedata.normalize("NFC", said).replace("ç", "x")
    said = unicodedata.normalize("NFD", said)
    if accent.startswith("en"):
        said = said.replace("ɾ", "d")
    words = ("".join(_PHONES[symbol] for symbol in _SYMBOL.findall(w)) for w in said.split())
    return "".join(re.sub(r"(.)\1+", r"\1", word) + " " for word in words if word)
