"""`voicecoach read`, as people and scripts run it."""

import json
import wave

import pytest
from click.testing import CliRunner

from tests.support import DATA, Terminal, run
from voicecoach import VoicecoachError
from voicecoach.games.reader.terminal import printer
from voicecoach.games.reader.terminal.command import read


def printed(*arguments):
    result = CliRunner().invoke(read, ["--no-speak", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.stderr if result.exit_code else result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("team brazil --side junior", "Brazil, junior side.\nNumber 1: Banana.\n"),
        ("team Brazil 4 --spell", "Number 4: Abracacao. A, B, R, A, C, A, C, A, O.\n"),
        ("--side junior team brazil --number 4", "Number 4: Limonada.\n"),
        ("team", "The Team cards are Brazil, England"),
        (
            "player 3 --team brazil",
            "Player card 3: you move token 3.\nYour coach will call you To",
        ),
        ("scheme pancake --from own-goal", "Scheme 1: The Pancake Flip.\nYou are at your own goal"),
        ("lasso biscuits", "Believe card: Biscuits.\n"),
        ("lasso events", "Event: "),
        ("eurologica hat trick hero", "Event 8: Hat-trick hero.\n"),
        ("rules lasso", "How to play Ted Lasso.\n"),
    ],
)
def test_each_kind_of_card(arguments, words):
    status, output = printed(*arguments.split())
    assert status == 0
    assert output.startswith(words)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("team brasil", "Did you mean brazil?"),
        ("team brazil 0", "1 to 7"),
        ("player 1", "goalie has no Player card"),
        ("player 8", "from 2 to 7"),
        ("scheme 26", "from 1 to 25"),
        ("rules chess", "Choose from: HysteriCoach, Ted Lasso, Eurologica."),
    ],
)
def test_a_card_that_is_not_there(arguments, cause):
    status, output = printed(*arguments.split())
    assert (status, output.count("\n")) == (1, 1)
    assert cause in output


@pytest.mark.parametrize(("name", "cause"), [("card.toml", "WAV"), ("no/card.wav", "no folder")])
def test_a_bad_place_to_save_is_refused_before_anything_is_read(tmp_path, name, cause):
    with pytest.raises(VoicecoachError, match=cause):
        printed("team", "brazil", "--save", tmp_path / name)


@pytest.mark.parametrize(
    ("option", "answer", "is_replaced"),
    [([], "", False), ([], "n\n", False), ([], "y\n", True), (["--yes"], "", True)],
)
def test_saving_asks_before_replacing_a_file(tmp_path, monkeypatch, option, answer, is_replaced):
    monkeypatch.setattr(printer, "chosen_voice", lambda *_: printer.Voice())
    monkeypatch.setattr(printer, "save_speech", lambda path, *_: path.write_text("new"))
    (file := tmp_path / "song.wav").write_text("old")
    result = CliRunner().invoke(read, [*option, "team", "--save", str(file)], input=answer)
    assert file.read_text() == ("new" if is_replaced else "old")
    assert ("add --yes" in str(result.exception)) != is_replaced


@pytest.mark.usefixtures("whisper")
def test_the_recogniser_hears_the_names_back_from_a_card_that_was_read_aloud(tmp_path):
    file = tmp_path / "brazil.wav"
    status, output = printed("team", "brazil", "--json", "--save", file)
    card, saved = map(json.loads, output.splitlines())
    assert (status, card["kind"], card["sentences"][4]) == (0, "card", "Number 4: Abracacao.")
    with wave.open(str(file)) as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(
            saved["seconds"], abs=0.01
        )
    assert names_heard("brazil", file) == {1, 2, 3, 4, 5, 6, 7}
    printed("team", "england", "--save", file := tmp_path / "england.wav")
    assert names_heard("england", file) == {1, 2, 3, 4, 5, 6, 7}


def names_heard(nation, file):
    calls = run("listen", "--team", nation, "--json", file).calls()
    return {call["number"] for call in calls if call["kind"] == "name"}


def test_the_typed_browser_has_the_owners_cards_and_leaves_out_a_broken_one(home):
    (home / "cards").mkdir()
    (home / "cards" / "korea.toml").write_bytes((DATA / "korea.toml").read_bytes())
    (home / "cards" / "torn.toml").write_text("[senior")
    result = run("read", "--typed", "--json", typed="back\nfaster\nquit\nnext\n")
    assert [event["kind"] for event in result.events] == ["card", "card", "card", "stopped"]
    assert (result.events[2]["title"], result.events[2]["speed"]) == ("Korea", 1.25)
    assert "torn.toml" in result.err


@pytest.mark.usefixtures("whisper")
def test_the_browser_is_driven_by_voice():
    status, output = printed("--json", "--recording", DATA / "reader" / "browsing.flac")
    _, _, *readings = map(json.loads, output.splitlines())
    firsts = [reading["sentences"][0] for reading in readings]
    assert (status, firsts) == (0, ["England, senior side.", "Number 4: Piccalilli Nutmegson."])


def test_a_scheme_goes_to_the_headphones_and_never_to_the_room(pulse, home):
    (home / "settings.toml").write_text('speaker = "spk_a"\nheadphones = "spk_b"\nspeed = "3"')
    with pulse.overhear("a") as room, pulse.overhear("b") as headphones:
        assert run("read", "scheme", "1").status == 0
        assert headphones().any()
        (home / "settings.toml").write_text('speaker = "spk_a"\nheadphones = "unplugged"')
        assert "will not be spoken" in run("read", "scheme", "1").err
        assert not room().any()


def test_keys_will_do_when_there_is_no_microphone():
    with Terminal("read", "--accessible") as terminal:
        terminal.wait_for("Use the arrow keys")
        terminal.press("\x1b[C")
        terminal.wait_for("England, senior side.")
        terminal.press("t2s")
        terminal.wait_for("Custard. C, U, S, T, A, R, D.")
        terminal.press("q")
        assert terminal.finish() == 0
