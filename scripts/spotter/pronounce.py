"""Write how eSpeak says each built-in word. Run it again when a word list changes."""

import re

from phones import ipa, phones
from phrases import ACCENTS

from voicecoach.hearing.spotter.lexicon import PRONUNCIATIONS
from voicecoach.referee.wordlists import load_word_lists

_FOULS = ("number", "role", "direction")


def main() -> None:
    lists = load_word_lists()
    wanted = [
        (word, accent)
        for section in ("pass", "shoot", "legal", "everyday", *_FOULS)
        for word in " ".join(lists.of("en", section)).split()
        for accent in ("en-us", "en")
    ]
    wanted += [
        (word, accent)
        for language, accent in ACCENTS.items()
        for section in _FOULS
        for word in " ".join(lists.of(language, section)).split()
    ]
    said: dict[str, set[str]] = {}
    for word, accent in wanted:
        if not re.search(r"[#\d]", word):
            said.setdefault(word, set()).add(phones(ipa(word, accent), accent).replace(" ", ""))
    rows = (" ".join([word, *sorted(filter(None, ways))]) for word, ways in sorted(said.items()))
    PRONUNCIATIONS.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
