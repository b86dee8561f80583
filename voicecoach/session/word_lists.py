"""The built-in word lists, with the user's own."""

from voicecoach import paths
from voicecoach.notes import note
from voicecoach.referee.wordlists import WordLists, load_word_lists


def word_lists(language: str) -> WordLists:
    folder = paths.word_lists()
    lists = load_word_lists(folder)
    if language not in lists.phrases:
        note(f"No {language!r} word list, so its fouls go unheard. Add {folder / language}.toml")
    return lists
