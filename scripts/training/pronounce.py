"""Write how eSpeak says each word that the spotter knows. Run it again when a word list changes."""

import argparse
import re
from pathlib import Path
from string import ascii_lowercase

from phones import ipa, phones
from phrases import ACCENTS, common_words

from voicecoach.hearing.spotter.dictionary import COMMON_WORDS, DICTIONARY
from voicecoach.referee.wordlists import load_word_lists

_FOULS = ("number", "role", "post", "direction")
_SECOND_ACCENTS = {"es": "es-419", "pt": "pt"}
# Enough for most people's names, most words that users add, and the commands.
_WORDS, _PROPER_NOUNS = 7000, 5000
_COMMANDS = "referee overrule exonerate resume incorrect halt sideways rematch undo shoots"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    tokenizer, lists = parser.parse_args().published / "tokenizer.json", load_word_lists()
    english = [
        *common_words(tokenizer, COMMON_WORDS, "[a-z]{3,6}"),
        *(word for each in lists.phrases["en"].values() for word in " ".join(each).split()),
        *_COMMANDS.split(),
        *("didn't", "wasn't", *ascii_lowercase),
        *common_words(tokenizer, _WORDS),
        *common_words(tokenizer, _PROPER_NOUNS, "[A-Z][a-z]{2,9}"),
    ]
    wanted = [(word, accent) for word in english for accent in ("en-us", "en")]
    wanted += [
        (word, accent)
        for language, accent in (*ACCENTS.items(), *_SECOND_ACCENTS.items())
        for section in _FOULS
        for word in " ".join(lists.of(language, section)).split()
    ]
    # Short words are the likeliest near misses. A foreign foul gains no English reading from them.
    known = {word.lower() for word, _ in wanted}
    short = (word for word in common_words(tokenizer, None, "[a-z]{3,6}") if word not in known)
    wanted += [(word, accent) for word in short for accent in ("en-us", "en")]
    said: dict[str, set[str]] = {}
    for word, accent in wanted:
        if not re.search(r"[#\d,!]", word):
            way = phones(ipa(word, accent), accent).replace(" ", "")
            said.setdefault(word.lower(), set()).add(way)
            # "Anna" and "manner" rhyme in many accents, so the network may end either with an r.
            if accent == "en" and re.fullmatch(r".{2,}@", way):
                said[word.lower()].add(f"{way}r")
    rows = (" ".join([word, *sorted(filter(None, ways))]) for word, ways in said.items())
    DICTIONARY.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
