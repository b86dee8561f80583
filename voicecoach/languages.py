"""Language codes, as people write them."""

import re

_BY_NAME = {
    "english": "en",
    "french": "fr",
    "german": "de",
    "italian": "it",
    "portuguese": "pt",
    "russian": "ru",
    "spanish": "es",
}


def language_code(text: str) -> str:
    """`pt` for "pt", "PT", "pt-BR" or "Portuguese". Raises ValueError for anything else."""
    written = text.strip().lower()
    if match := re.fullmatch(r"([a-z]{2,3})([-_][a-z0-9]{2,4})?", _BY_NAME.get(written, written)):
        return match[1]
    raise ValueError(f"{text!r} is not a language code such as en, it or pt")
