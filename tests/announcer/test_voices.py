"""How names are pronounced, and the voices that say them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ROOT, labels
from voicecoach import Referee, Side, TeamCard, VoicecoachError, load_team
from voicecoach.announcer.lines import Line
from voicecoach.announcer.names import Names, Phrase
from voicecoach.announcer.piper import Piper, anglicised
from voicecoach.announcer.piper_voices import voice_offers
from voicecoach.announcer.system_voice import system_voice
from voicecoach.announcer.voice import Voice
from voicecoach.audio.sound import RATE
from voicecoach.hearing.engines import start_engine
from voicecoach.session.calls import spoken_calls
from voicecoach.session.voices import chosen_voice


@pytest.fixture(scope="module")
def piper_model():
    return voice_offers()["piper"].get(ROOT / ".cache" / "test-models", lambda _: None)


@pytest.fixture(scope="module")
def piper(piper_model):
    return Piper(piper_model)


def phrases(text, *cards):
    names = Names()
    names.learn(cards)
    return [(phrase.text, phrase.language) for phrase in names.phrases(text)]


def test_a_name_is_read_in_its_cards_language_with_its_punctuation():
    cards = load_team("brazil"), load_team("france")
    assert phrases("Pass to Toninho Topinho, Banana! Not Bonbon's Bananas.", *cards) == [
        ("Pass to", "en"),
        ("Toninho Topinho, Banana!", "pt"),
        ("Not", "en"),
        ("Bonbon's", "fr"),
        ("Bananas.", "en"),
    ]


@pytest.mark.parametrize(
    ("name", "language", "reading"),
    [
        ("ZÉ O'HARA", "pt", ("Zé O'Hara", "pt")),
        ("Пельмени", "ru", ("Пельмени", "ru")),
        ("Пельмени", "en", ("Pelmeni", "en")),
        ("Pelmeni", "ru", ("Pelmeni", "en")),
        ("Okonomiyaki", "ja", ("Okonomiyaki", "en")),
        ("すし", "ja", ("Sushi", "en")),
        ("Pie (.*) [[x]]", "it", ("Pie (.*) x", "it")),
    ],
)
def test_no_voice_is_given_a_name_that_it_would_spell_out(name, language, reading):
    assert phrases(name, TeamCard("Ours", (name,), language=language)) == [reading]


def test_a_card_can_say_how():
    card = TeamCard("Ours", ("Siobhán",), language="ga", pronunciations=(("Siobhán", "shiv-AWN"),))
    assert phrases("Red calls Siobhán.", card) == [("Red calls shiv-awn.", "en")]


@given(st.text(min_size=1, max_size=20), st.text(max_size=20))
def test_any_name_in_any_line_leaves_no_markup(name, rest):
    for text, _ in phrases(f"{rest} {name} {rest}", TeamCard("Ours", (name,), language="it")):
        assert text
        assert not set(text) & set("<>[]\x01")


def test_the_system_uses_the_languages_voice_and_english_if_it_has_none():
    readings = Phrase("Pelmeni", "fr"), Phrase("Pelmeni", "zz"), Phrase("Пельмени", "zz")
    french, unknown, romanised = (system_voice((phrase,)) for phrase in readings)
    assert np.array_equal(unknown, romanised)
    assert not np.array_equal(unknown, french)


def test_piper_is_given_only_english_sounds():
    assert anglicised("tˌonˈiɲʊ kʁwasˈɑ̃ faxˈita") == "tˌəʊnˈiːnjʊ kɹwasˈɑːn fahˈiːta"


@pytest.mark.parametrize("speed", [0.5, 2, 3])
def test_speed_sets_the_length(speed):
    line = Line("Each coach takes a Team card, and their players take its twin.")
    usual, changed = (len(Voice(speed=each).sound(line)) - RATE // 5 for each in (1, speed))
    assert changed == pytest.approx(usual / speed, rel=0.05)


@pytest.mark.parametrize("text", ["", "...", "\N{SOCCER BALL}"])
def test_a_line_with_no_words_is_silence(piper, text):
    for voice in (Voice(), Voice(piper)):
        assert not len(voice.sound(Line(text, brisk=True)))


def test_piper_acknowledges_a_pass_in_under_half_a_second(piper):
    assert RATE / 5 < len(Voice(piper).sound(Line("Blue, pass", brisk=True))) < RATE / 2


def test_the_recogniser_hears_the_names_that_piper_says(piper, whisper_model):
    card, voice = load_team("italy"), Voice(piper)
    voice.names.learn([card])
    referee = Referee(card, Side.SENIOR)
    sound = [np.pad(voice.sound(Line(f"{name}.")), RATE // 2) for name in card.senior[:4:3]]
    calls = spoken_calls(sound, start_engine(whisper_model, referee.vocabulary), referee)
    assert labels(calls) == "name:1 name:4"


def test_a_damaged_voice_is_an_error_when_asked_for_and_a_note_when_only_saved(
    home, models, caplog
):
    (models / "piper").mkdir()
    (models / "piper" / "voice.onnx").write_text("half a download")
    with pytest.raises(VoicecoachError, match="models remove piper"):
        chosen_voice("piper")
    (home / "settings.toml").write_text('voice = "piper"\nspeed = "1.5"')
    assert chosen_voice().speed == 1.5
    assert "Using the computer's own voice" in caplog.text
