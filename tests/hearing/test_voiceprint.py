"""Which words a voice is judged by. Whole matches test how well it is told."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from voicecoach.hearing.voiceprint import phrase_round
from voicecoach.hearing.words import Word


@given(st.lists(st.tuples(st.floats(0, 0.6), st.floats(0.1, 1)), min_size=1, max_size=9), st.data())
def test_a_words_phrase_is_a_run_of_words_round_it_with_no_pause(timings, data):
    voice, now = [], 0.0
    for gap, length in timings:
        voice.append(Word("la", now + gap, now := now + gap + length))
    word = data.draw(st.sampled_from(voice))
    phrase = phrase_round([word], voice)
    assert word in phrase
    assert phrase == voice[voice.index(phrase[0]) :][: len(phrase)]
    assert all(after.start - before.end < 0.3 for before, after in pairwise(phrase))


def test_a_phrase_takes_in_the_words_on_both_sides():
    voice = [Word("oh", 0, 0.3), Word("go", 0.8, 1), Word("left", 1, 1.4), Word("now", 1.5, 1.8)]
    assert phrase_round(voice[2:3], voice) == voice[1:]
