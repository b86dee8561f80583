"""The command line, with no model and no sound device."""

import doctest

import pytest

from tests.support import COMMAND, DATA, ROOT, Running, labels, run
from voicecoach.storage.settings import load_settings

TYPED = ("listen", "--team", "brazil", "--typed")


def test_bare_command_says_what_to_do():
    result = run(command=COMMAND)
    assert result.status == 0
    assert "voicecoach demo" in result.out


def test_json_has_the_documented_fields():
    result = run(*TYPED, "--json", typed="Toninho Topinho, pass!\n\nToninho! Number four!\n")
    assert (result.status, result.err) == (0, "")
    assert result.events == [
        {"kind": "name", "number": 3, "text": "Toninho Topinho", "confidence": 1.0, "line": 1},
        {"kind": "pass", "text": "pass", "confidence": 1.0, "line": 1},
        {"kind": "half_name", "text": "Toninho", "confidence": 1.0, "line": 3},
        {"kind": "foul", "rule": "number", "text": "Number four", "confidence": 1.0, "line": 3},
    ]


def test_each_line_is_answered_as_it_is_typed():
    with Running(*TYPED, "--json") as running:
        running.type("shoot")
        running.wait_for('"shoot"')
        assert running.interrupt() == 130


def test_without_a_speaker_rulings_are_printed_with_a_note():
    result = run(*TYPED, typed="pass\nAbracacao, shoot\nleft")
    assert result.status == 0
    assert "printed, not spoken" in result.err
    for ruling in ("Nobody was called", "Abracacao has the ball", '"left" is a direction'):
        assert ruling in result.out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_piped_text_in_any_common_encoding(encoding):
    result = run(*TYPED, "--json", typed="pass\r\nvorwärts\r\n".encode(encoding))
    assert [(call["text"], call["line"]) for call in result.calls()] == [
        ("pass", 1),
        ("vorwärts", 2),
    ]


def test_side_people_and_language_options():
    options = ("--side", "JUNIOR", "--people", "Ana, Ben,", "--language", "it-IT")
    result = run(*TYPED, "--json", *options, typed="Banana, Ben, tira!")
    assert labels(result.calls()) == "name:1 foul:real_name shoot"


def test_a_users_word_list_is_read_from_their_home(home):
    (home / "words").mkdir()
    (home / "words" / "fi.toml").write_text('role = ["maalivahti"]')
    assert labels(run(*TYPED, "--json", typed="maalivahti").calls()) == "foul:role"


def test_names_are_shown_as_text_not_markup(tmp_path):
    card = (ROOT / "voicecoach/cards/nations/brazil.toml").read_text(encoding="utf-8")
    (tmp_path / "card.toml").write_text(
        card.replace("Abracacao", "[red]Pie[/red]"), encoding="utf-8"
    )
    result = run("listen", "--team", tmp_path / "card.toml", "--typed", typed="red pie red")
    assert "[red]Pie[/red] (4)" in result.out


@pytest.mark.parametrize(
    ("arguments", "typed", "cause"),
    [
        (
            ("listen", "--team", "atlantis", "--typed"),
            "",
            "no nation or card file called 'atlantis'",
        ),
        (("listen", "--team", "gone.toml", "--typed"), "", "gone.toml: cannot be read"),
        (("listen", "--team", "brazil"), "", "No microphone was found"),
        (("listen", "--team", "brazil", "--engine", "vosk", "x.wav"), "", "models get vosk"),
        pytest.param((*TYPED, "--json"), "pass " * 5000, "Line 1 is over 20,000", id="long line"),
        (("models", "get", "klingon"), "", "no model called 'klingon'"),
        (("models", "remove", ".."), "", "No model called '..' is installed"),
        (("settings", "engine", "steam"), "", "not an engine"),
    ],
)
def test_bad_input_gets_one_line_and_status_1(arguments, typed, cause):
    result = run(*arguments, typed=typed)
    assert (result.status, result.out) == (1, "")
    [line] = result.err.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    "extra", [("--side", "middle"), ("--record",), ("a.wav",), ("--language", "?")]
)
def test_misuse_gets_status_2(extra):
    assert run(*TYPED, *extra).status == 2


def test_a_saved_setting_stands_in_for_its_option(home):
    assert run("settings", "language", "Italian").status == 0
    assert (home / "settings.toml").read_text() == 'format = 1\nlanguage = "it"\n'
    assert labels(run(*TYPED, "--json", typed="tira").calls()) == "shoot"
    assert run(*TYPED, "--json", "--language", "en", typed="tira").calls() == []
    run("settings", "language", "auto")
    assert run(*TYPED, "--json", typed="tira").calls() == []


def test_settings_that_were_kept_in_format_1_still_open():
    assert load_settings(DATA / "settings-1.toml") == {
        "language": "it",
        "mic": "USB",
        "accessible": "on",
        "speak": "off",
        "headphones": "4",
        "timers": "2.5",
    }


def test_newer_settings_are_never_overwritten(home):
    (home / "settings.toml").write_text("format = 2\n")
    assert "Upgrade voicecoach" in run("settings", "engine", "vosk").err
    assert (home / "settings.toml").read_text() == "format = 2\n"


def test_the_python_example_in_the_docs():
    result = doctest.testfile(str(ROOT / "docs" / "scripting.md"), module_relative=False)
    assert result.attempted
    assert not result.failed
