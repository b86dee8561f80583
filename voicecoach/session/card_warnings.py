"""The names on Team cards that a table might mishear, by its own word lists."""

from collections.abc import Sequence

from voicecoach import paths
from voicecoach.cards.confusions import Confusion, confusions
from voicecoach.cards.team import TeamCard
from voicecoach.referee.calls import Kind
from voicecoach.referee.lexicon import Lexicon
from voicecoach.referee.wordlists import WordLists, load_word_lists


def card_warnings(cards: Sequence[TeamCard], language: str) -> list[Confusion]:
    """Within and between `cards`, for a table that speaks `language`."""
    lists = load_word_lists(paths.word_lists())
    spoken = WordLists({language: lists.phrases.get(language, {}), **_cues(lists, language)})
    return confusions(cards, _words(spoken, language), _words(lists, language))


def _cues(lists: WordLists, language: str) -> dict[str, dict[str, list[str]]]:
    """The English PASS and SHOOT count at every table."""
    cues = {kind.value: lists.of("en", kind) for kind in (Kind.PASS, Kind.SHOOT)}
    return {} if language == "en" else {"en": cues}


def _words(lists: WordLists, language: str) -> dict[str, str]:
    return {
        word: f"which is a {meaning.rule}" if meaning.rule else f"the call to {meaning.kind}"
        for word, meaning in Lexicon(lists, language, frozenset()).spellings.items()
    }
