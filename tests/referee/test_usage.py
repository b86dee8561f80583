"""A word counts for what it does: each kind of talk, in each language."""

import tomllib
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecoach import Referee, load_team
from voicecoach.referee.usage.classes import SECTIONS
from voicecoach.referee.wordlists import load_word_lists, phrase_keys

CASES = tomllib.loads(Path(__file__).with_name("usage_cases.toml").read_text("utf-8"))
LISTS = load_word_lists()
CARD = load_team("germany")


@cache
def referee(language):
    return Referee(CARD, people=["Hope"], language=language)


def ruled(text, by):
    return {str(call.rule or call.kind) for call in by.judge(text)} or {"nothing"}


def own_lists(folder, language, text):
    (folder / f"{language}.toml").write_text(f"format = 1\n{text}", "utf-8")
    return Referee(CARD, language=language, word_lists=load_word_lists(folder))


@pytest.mark.parametrize(("language", "kind"), [(a, b) for a in CASES for b in CASES[a]])
def test_each_kind_of_talk(language, kind):
    due = {
        said.strip(): {call}
        for call, phrases in CASES[language][kind].items()
        for said in phrases.split("|")
    }
    assert {said: ruled(said, referee(language)) for said in due} == due


@given(st.sampled_from(sorted(LISTS.phrases)), st.data())
def test_nothing_that_is_quoted_or_told_to_the_referee_is_a_call(language, data):
    def any_of(*sections):
        listed = [each for section in sections for each in LISTS.of(language, section)]
        return data.draw(st.sampled_from([each for each in listed if "#" not in each]))

    said = f"{any_of('quoting', 'referee')} {any_of('pass', 'shoot', 'role', 'direction')}"
    assert ruled(said, referee(language)) == {"nothing"}


@pytest.mark.parametrize("language", sorted(LISTS.phrases))
def test_a_class_lists_only_single_words(language):
    for section in SECTIONS.keys() - {"number"}:
        words = LISTS.of(language, section, with_stems=True)
        assert [word for word in words if len(phrase_keys(word)) != 1] == []


def test_accents_tell_words_apart_only_when_they_are_written():
    assert ruled("il bagno è a destra", referee("it")) == {"nothing"}
    assert ruled("Gino e a destra", referee("it")) == {"direction"}
    assert ruled("piu giu", referee("it")) == {"direction"}


def test_a_stem_takes_a_short_ending_and_no_recogniser_listens_for_it(tmp_path):
    mine = own_lists(tmp_path, "en", 'role = ["gaff*", "#article skipper"]')
    assert [ruled(said, mine) for said in ("gaffers", "my skipper")] == [{"role"}] * 2
    assert [ruled(said, mine) for said in ("gaffelschoener", "skipper")] == [{"nothing"}] * 2
    assert mine.vocabulary == Referee(CARD).vocabulary


def test_a_language_with_no_classes_is_ruled_by_its_phrases_alone(tmp_path):
    lists = 'number = ["twee/vier", "nummer #"]\nlegal = ["# stappen"]\ndirection = ["vooruit"]'
    dutch = own_lists(tmp_path, "nl", lists)
    for said in ("de vier moet hier", "number five", "nummer twee"):
        assert ruled(said, dutch) == {"number"}
    assert ruled("die was te ver vooruit", dutch) == {"direction"}
    assert ruled("twee stappen", dutch) == ruled("two squares", dutch) == {"nothing"}
