"""A match for people who cannot see the screen or the coach. The voices are synthetic."""

import numpy as np
import pytest
from msgspec.structs import replace

from tests.games.match.typed_match import BLUE, BRAZIL, ITALY, RED, SETUP, Table, in_play
from tests.support import (
    DATA,
    Running,
    Terminal,
    clip,
    has_fallen_silent,
    run,
    save,
    says,
    until,
)
from voicecoach.announcer.lines import Urgency
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import RATE
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.games.game import MICROPHONE_LOST, Interrupted, Recovered
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.lines import lines
from voicecoach.games.match.readings import in_full, readings
from voicecoach.games.match.setup import Bench
from voicecoach.session.live.talk_key import TalkKey

MATCH = ("match", "--red", "brazil", "--blue", "italy", "--seed", "1", "--goals", "1")
RED_MAY_DIRECT = SETUP.benches | {RED: replace(SETUP.benches[RED], may_direct=True)}


@pytest.mark.parametrize(
    "talk",
    [
        "go left",
        "to B3",
        "see five",
        "row two, column C",
        "up two",
        "two to your right",
        "G 10 back",
    ],
)
def test_the_house_rule_frees_one_coach_and_not_the_other(talk):
    table = in_play(benches=RED_MAY_DIRECT)
    assert table.play(f"red: {talk}") == ""
    assert table.play(f"blue: {talk}").startswith("foul")


@pytest.mark.parametrize("talk", ["move two", "one, two, three, stop"])
def test_counted_steps_are_legal(talk):
    assert in_play(benches=RED_MAY_DIRECT).play(f"red: {talk}") == ""


@pytest.mark.parametrize("talk", ["four, go left", "number four left", "goalie, up"])
def test_the_house_rule_leaves_numbers_and_roles_forbidden(talk):
    assert in_play(benches=RED_MAY_DIRECT).play(f"red: {talk}") == "foul new_scheme"


@pytest.mark.parametrize("question", ["who is number four", "who is 4", "names for red"])
def test_asking_for_a_card_is_no_foul(question):
    table = in_play()
    assert set(table.play(f"red: referee, {question}").split()) == {"card_read"}
    said = [line.text for event in table.events for line in readings(event, table.setup)]
    assert any("Number 4: Abracacao." in text for text in said)


def test_every_change_is_spoken():
    table = Table(schemes=built_in_schemes())
    table.play("red: Abracacao", "kick off", "red: Toninho", "red: pass", "red: Abracacao, pass")
    table.play("roll 3", "blue: left", "red: shoot", "correct", "roll 6", "overrule")
    said = [line for e in table.events for line in in_full(e, lines(e, table.setup))]
    assert {line.text for line in said if line.urgency < Urgency.NORMAL} == {"Red calls Abracacao."}
    assert min(line.urgency for line in said) == Urgency.ASIDE


@pytest.mark.parametrize(("timers", "answer"), [(1, "refused"), (2, "foul new_scheme")])
def test_longer_timers_wait_longer_for_a_yes(timers, answer):
    table = in_play(timers=timers)
    table.play(Order(0, Command(Verb.FOUL, BLUE), spoken=True))
    assert table.play("wait 25", "yes").endswith(answer)


def test_longer_timers_lengthen_the_countdown():
    table = in_play(timers=3, live=True)
    table.play("red: shoot", "wrong")
    table.finish_announcing()
    assert table.said("countdown") == "Play in 9 seconds."
    assert (table.play("wait 8.9"), table.play("wait 0.2")) == ("", "play_on")


def test_only_a_pause_that_the_microphone_caused_ends_when_it_is_back():
    lost, back = Interrupted(1, MICROPHONE_LOST), Recovered(9)
    table = in_play()
    assert table.play(lost, back) == "paused microphone_back get_ready play_on"
    assert table.match.clock(9) == 1
    assert in_play().play("pause", lost, back) == "paused"
    assert in_play().play(lost, Interrupted(2, "Asleep."), back) == "paused"
    assert in_play().play(lost, "play on", "pause", back) == "paused play_on paused"


def test_a_tap_of_the_talk_key_lasts_until_something_is_understood():
    now = 0
    key = TalkKey(lambda: now)
    assert not key.is_open
    key.press()
    now = 3
    assert key.is_open
    key.understood()
    assert not key.is_open
    key.press()
    key.understood()
    assert key.is_open, "it is being held"


def test_a_whole_match_by_voice_alone(whisper, tmp_path):
    warm_up = clip("mono-match")[: round(7.6 * RATE)]
    sound = np.append(warm_up, read_whole(DATA / "accessible/match.flac"))
    file = save(tmp_path / "match.wav", sound)
    result = run("--accessible", *MATCH, "--directions", "red", "--no-speak", file)
    told = iter(result.out.replace("to the left", "left").splitlines())
    for line in (
        "House rule: red's coach may use directions and square names.",
        "Number 7: Churrasquildo Farofino.",
        "Kick-off! New schemes.",
        "Red, pass to Toninho Topinho.",
        "Red. Number 4: Abracacao.",
        *['Foul, blue! "left" is a direction.'] * 2,
        "Stop! Red shoots.",
        "Full time! Brazil win! Red 1, blue 0.",
    ):
        assert line in told, result.out
    assert result.out.count("Foul") == 2
    assert "Careful" not in result.out


def test_the_saved_switch_gives_plain_lines_and_keeps_a_secret_off_the_screen(pulse, whisper):
    run("settings", "speak", "off")
    assert run("settings", "accessible", "on").out == "accessible: on\n"
    with Terminal(*MATCH, "--mic", "mic_a") as terminal:
        terminal.wait_for("For help")
        terminal.press("kvrs")
        terminal.wait_for("Red's ball is with Feijoaldo Luvagrande.")
        terminal.press("q")
        assert terminal.finish() == 0
    assert "I have no headphones" in terminal.shown
    assert "square" not in terminal.shown
    assert terminal.shown.isascii()
    assert "\x1b[?" not in terminal.shown, "no second screen, and no hidden cursor"


def test_a_scheme_is_read_in_the_headphones_and_never_to_the_room(pulse, whisper_model):
    devices = ("--speaker", "spk_a", "--headphones", "spk_b")
    with (
        pulse.overhear("a") as room,
        pulse.overhear("b") as ears,
        Running(*MATCH, "--typed", "--accessible", *devices) as running,
    ):
        until(lambda: has_fallen_silent(room()))
        start = len(room())
        running.type("scheme for red")
        running.wait_for("Red's scheme is in the headphones.")
        until(lambda: (abs(ears()) > 0.01).sum() > 80_000)
        assert says(ears(), "behind the other team", whisper_model)
        assert has_fallen_silent(room()[start:], speech_seconds=0.5)
        assert says(room()[start:], "in the headphones", whisper_model)
        assert not says(room()[start:], "behind the other team", whisper_model)
        assert "square" not in "".join(running.lines)


def test_the_rooms_speaker_is_refused_as_headphones(pulse):
    result = run(*MATCH, "--typed", "--speaker", "spk_a", "--headphones", "spk_a")
    assert result.status == 1
    assert "cannot be the headphones" in result.err


def test_a_fault_is_spoken(pulse, whisper_model):
    with pulse.overhear("b") as room:
        result = run(
            *MATCH, "--accessible", "--speaker", "spk_b", "--mic", "mic_a", "--mic", "mic_a"
        )
        assert result.status == 1
        assert says(room(), "microphones", whisper_model)


@pytest.mark.parametrize(
    ("question", "players"),
    [
        ("my cards", "Ana Ben José"),
        ("which tokens do I have?", "Ana Ben José"),
        ("read my card, please", "Ana Ben José"),
        ("cards for Ben", "Ben"),
        ("Ana's cards", "Ana"),
        ("I'm Jose, what are my cards?", "José"),
    ],
)
def test_my_cards_tells_a_player_their_tokens_and_names(question, players):
    red, blue = Bench(BRAZIL, players=("Ana", "Ben")), Bench(ITALY, players=("José",))
    table = in_play(benches={RED: red, BLUE: blue})
    start = len(table.events)
    assert set(table.play(f"referee, {question}").split()) == {"card_read"}
    lines_said = (line.text for e in table.events[start:] for line in readings(e, table.setup))
    said = {text.split()[0]: text for text in lines_said}
    assert list(said) == players.split()
    for team, squad in table.match.squads.items():
        for number, holder in enumerate(squad.holders, 2):
            token = f"token {number}, {table.setup.benches[team].name(number)}"
            assert [who for who in said if token in said[who]] == [holder] * (holder in said)


def test_my_cards_admits_that_it_did_not_deal_them():
    table = in_play()
    assert table.play("referee, my cards") == "refused"
    assert "You dealt the Player cards" in table.said("refused")
