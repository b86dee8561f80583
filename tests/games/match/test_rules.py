"""Each rule of the match, and each house rule."""

from dataclasses import replace

import pytest

from tests.games.match.typed_match import BLUE, BRAZIL, ITALY, RED, Table, goal, in_play, kind
from voicecoach import Side
from voicecoach.cards.schemes import BUILT_IN_BOARD, built_in_schemes
from voicecoach.games.game import Draw, Interrupted
from voicecoach.games.match.inputs import Command, Order, Verb, Voice
from voicecoach.games.match.setup import Bench, Strictness
from voicecoach.games.match.state import Phase
from voicecoach.loop import Tick, shuffled

SCHEMES = built_in_schemes()
MISS = ("red: shoot", "correct", "roll 1")


def test_the_deck_of_schemes():
    assert len({scheme.moves for scheme in SCHEMES}) == 25
    assert any(scheme.moves[0].number == 1 for scheme in SCHEMES), "some move the goalie"
    assert {scheme.shooter for scheme in SCHEMES} == {2, 3, 4, 5, 6, 7}
    for scheme in SCHEMES:
        assert len({m.number for m in scheme.moves}) == len({m.square for m in scheme.moves}) == 4
        assert all(m.square[0] in BUILT_IN_BOARD.letters for m in scheme.moves)
        assert all(1 <= int(m.square[1:]) <= BUILT_IN_BOARD.rows for m in scheme.moves)


def test_every_scheme_is_dealt_before_any_comes_again():
    table = in_play(schemes=SCHEMES)
    for _ in range(60):
        table.play("foul against red")
        assert table.match.attacks[RED].scheme != table.match.attacks[BLUE].scheme
    dealt = [event.scheme.number for event in table.events if kind(event) == "scheme_shown"]
    assert sorted(dealt[:25]) == list(range(1, 26))


@pytest.mark.parametrize("count", range(1, 7))
def test_player_cards_are_dealt_evenly(count):
    bench = Bench(BRAZIL, players=tuple("abcdef"[:count]))
    hands = Table(benches={RED: bench, BLUE: Bench(ITALY)}).last("player_cards").hands.values()
    assert sorted(card for hand in hands for card in hand) == [2, 3, 4, 5, 6, 7]
    assert max(map(len, hands)) - min(map(len, hands)) <= 1


def test_the_die_is_fair():
    rolls = [shuffled(7, Draw("die", index, 6))[0] for index in range(3000)]
    assert all(430 < rolls.count(face) < 570 for face in range(1, 7))


def test_nothing_counts_before_the_kick_off():
    table = Table()
    assert table.play("red: left! pass! shoot!") == ""
    assert table.play("kick off") == "kick_off new_scheme new_scheme"


def test_pass_gives_the_ball_to_the_player_called():
    table = in_play()
    assert table.match.attacks[RED].ball() == 1
    assert table.play("red: Abracacao, pass! Pass!") == "name pass"
    assert table.match.attacks[RED].ball() == 4
    assert table.play("red: Abracacao, pass!") == "name pass"


def test_a_pass_to_nobody_is_queried_once():
    assert in_play().play("red: pass, pass!") == "pass_queried"


def test_each_coach_has_their_own_side_and_card():
    benches = {RED: Bench(BRAZIL, Side.JUNIOR), BLUE: Bench(ITALY)}
    table = in_play(benches=benches)
    assert table.play("red: Banana", "blue: Banana", "blue: Ravioli") == "name foul new_scheme"


def test_the_first_shoot_halts_both_teams():
    table = in_play()
    assert table.play("red: Abracacao, shoot, shoot!") == "name shoot verification"
    assert table.play("blue: shoot! Left!", "wait 10") == ""


def test_verification_with_the_box_claims_only_what_was_heard():
    table = in_play(yellow_line=True)
    table.play("red: Toninho Topinho, pass! Abracacao, shoot!")
    assert table.said("verification") == (
        "I heard Toninho Topinho and Abracacao called. The ball went to Toninho Topinho. "
        "Blue coach, check their Scheme card and the order. Correct?"
    )


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ((0, 1, 2, 3), ("The order was right", "check the squares.")),
        ((1, 0, 2, 3), ("check the squares and the order",)),
        ((0, 1, 3, 2), ("But the scheme's shooter is", "and the order")),
        ((1, 2, 3), ("I did not hear", "and the order")),
    ],
)
def test_verification_of_a_built_in_scheme(order, expected):
    table = in_play(schemes=SCHEMES, yellow_line=True)
    moves = SCHEMES[table.match.attacks[RED].scheme - 1].moves
    names = [BRAZIL.senior[move.number - 1] for move in moves]
    table.play(f"red: {', pass! '.join(names[index] for index in order)}, shoot!", "check")
    squares = (f"{name} on {move.square}" for name, move in zip(names, moves, strict=True))
    assert all(words in table.said("verification") for words in (*expected, *squares))
    assert table.play("correct") == "roll_needed", "the table decides, whatever was heard"
    assert table.last("roll_needed").shooter == names[-1]


def test_the_holder_of_the_shooters_card_rolls():
    table = in_play(benches={RED: Bench(BRAZIL, players=("A", "B", "C")), BLUE: Bench(ITALY)})
    table.play("red: Abracacao, shoot", "correct")
    assert 4 in table.last("player_cards").hands[table.last("roll_needed").holder]


@pytest.mark.parametrize(("goals", "lowest"), [(0, 2), (1, 2), (2, 3), (4, 5), (5, 6), (7, 6)])
@pytest.mark.parametrize("chance", [("red: shoot", "correct"), ("penalty against blue",)])
def test_the_roll_must_beat_the_teams_own_goals(goals, lowest, chance):
    table = in_play(goals=99)
    table.play(*(*goal(RED), "kick off") * goals, *goal(BLUE), "kick off")
    assert "miss" in table.play(*chance, f"roll {lowest - 1}")
    assert table.play(*chance, f"roll {lowest}").endswith("goal")
    assert table.score == (goals + 1, 1)


def test_after_a_goal_both_draw_at_the_kick_off():
    table = in_play()
    table.play("blue: Pomodoro Traversoni, pass", *goal(RED))
    assert table.play("blue: left") == ""
    assert table.play("kick off") == "kick_off new_scheme new_scheme"
    assert table.match.attacks[BLUE].ball() == 1


@pytest.mark.parametrize(("ending", "event"), [(MISS[1:], "miss"), (("wrong",), "no_shot")])
def test_after_a_miss_or_a_wrong_scheme_only_the_shooter_draws(ending, event):
    table = in_play(schemes=SCHEMES)
    table.play("blue: Pomodoro Traversoni, pass", "red: Abracacao, pass, shoot")
    before = table.match.attacks
    assert table.play(*ending).endswith(f"{event} new_scheme get_ready play_on")
    assert table.match.attacks[BLUE] == before[BLUE]
    assert table.match.attacks[RED].scheme != before[RED].scheme
    assert table.match.attacks[RED].ball() == 1


def test_a_countdown_follows_the_announcement():
    table = in_play(live=True)
    table.play(*MISS)
    assert table.play("wait 20", "blue: left") == ""
    assert table.finish_announcing() == "countdown"
    assert (table.play("wait 2.9"), table.play("wait 0.2")) == ("", "play_on")


def test_a_missed_penalty_leaves_both_schemes():
    table = in_play(schemes=SCHEMES)
    before = table.match.attacks
    assert table.play("penalty against blue") == "penalty roll_needed"
    assert table.last("penalty").team == RED
    assert table.play("roll 1") == "miss get_ready play_on"
    assert table.match.attacks == before


def test_a_minor_infraction_costs_the_scheme_and_halts_nobody():
    table = in_play()
    assert table.play("blue: to the left", "red: Abracacao") == "foul new_scheme name"
    assert table.play("foul against red") == "foul new_scheme"


def test_no_second_foul_until_announced_and_three_seconds_on():
    table = in_play(live=True)
    assert table.play("blue: left", "wait 10", "blue: left") == "foul new_scheme let_go"
    table.finish_announcing()
    assert table.play("wait 2.5", "blue: left", "red: left") == "let_go foul new_scheme"
    assert table.play("wait 0.5", "blue: left") == "foul new_scheme"


def test_a_foul_in_the_same_breath_voids_the_shot():
    table = in_play()
    assert table.play("red: go left, shoot!") == "foul new_scheme no_shot"
    assert table.play("red: shoot") == "shoot verification"


def test_rolling_for_a_mate_voids_the_shot():
    table = in_play()
    table.play("red: shoot", "correct")
    assert table.play("foul against red") == "foul new_scheme no_shot get_ready play_on"


def test_lenient_warns_once_a_scheme():
    table = in_play(strictness=Strictness.LENIENT)
    assert table.play("red: left, left!") == "warned let_go"
    assert table.play("red: left", "wait 3", "red: left") == "foul new_scheme warned"


def test_half_a_name_is_a_reminder_unless_strict():
    table = in_play()
    assert table.play("red: Toninho, pass") == "half_name pass_queried"
    assert table.play("pause") == "paused reminder"
    assert in_play(strictness=Strictness.STRICT).play("red: Toninho") == "foul new_scheme"


def test_first_to_n():
    table = in_play(goals=2)
    table.play("blue: left", *goal(RED), "kick off", *goal(BLUE), "kick off")
    assert table.play(*goal(RED)).endswith("goal full_time")
    assert table.last("full_time").winner == RED
    assert "Blue coach: 1 shot and 1 direction foul." in table.said("full_time")


def test_timed_halves_with_the_clock_stopped_for_stoppages():
    table = Table(half_seconds=60)
    table.play("wait 99", "kick off", "wait 20", "pause", "wait 99", "play on", "wait 20")
    table.play("red: shoot", "wait 99", "wrong")
    assert (table.play("wait 19.9"), table.play("wait 0.1")) == ("", "half_time")
    assert (
        table.play("wait 99", "kick off", "wait 60") == "kick_off new_scheme new_scheme full_time"
    )
    assert table.last("full_time").winner is None


def test_a_shot_said_before_time_ran_out_is_played_to_its_end():
    table = in_play(half_seconds=60)
    assert table.play(Tick(60.6, heard_until=59.5)) == ""
    assert table.shout("shoot", RED, at=59.8) == "shoot verification"
    table.play("correct", "roll 6")
    assert table.score == (1, 0)


def test_calls_are_judged_by_when_they_were_said():
    table = Table()
    table.play("wait 10", "kick off")
    assert table.shout("left", BLUE, at=9.5) == ""
    table.play("wait 10", "red: shoot", "wait 1")
    assert table.shout("shoot", BLUE, at=19) == "", "a late call reverses nothing"
    assert table.shout("left", BLUE, at=20.5) == ""
    assert table.shout("left", BLUE, at=19) == "foul new_scheme"


def test_words_in_a_command_are_no_foul():
    table = in_play()
    assert table.play("red: referee, roll four") == "refused"
    assert table.play("red: Referee, are you blind?", "red: referee, foul!") == "refused refused"
    assert table.play("red: referee, pause") == "paused"


@pytest.mark.parametrize("roll", ["nine", "seven", "zero", "7"])
def test_a_roll_that_cannot_be_is_neither_a_roll_nor_a_foul(roll):
    table = in_play()
    assert table.play(f"red: referee, roll {roll}") == "refused"
    assert table.play("red: shoot", "correct", f"red: referee, roll {roll}").endswith("refused")


@pytest.mark.parametrize(
    ("verdict", "result"),
    [
        ("incorrect", "no_shot"),
        ("not correct", "no_shot"),
        ("wronged", "no_shot"),
        ("never correct", "refused"),
    ],
)
def test_a_verdict_is_never_turned_into_its_opposite(verdict, result):
    table = in_play()
    table.play("red: shoot")
    assert table.play(f"blue: referee, {verdict}").partition(" ")[0] == result


def test_a_team_is_known_by_its_nation_whatever_that_is_called():
    card = replace(BRAZIL, nation="Play for Fun")
    table = in_play(benches={RED: Bench(card), BLUE: Bench(ITALY)})
    assert (
        table.play("foul against play for fun", "Italy: left") == "foul new_scheme foul new_scheme"
    )


def test_it_remarks_that_a_goalie_never_shoots():
    table = in_play()
    table.play("red: Feijoaldo Luvagrande, shoot")
    assert "a goalie never shoots" in table.said("verification")


def test_exoneration_swaps_the_coach_and_deals_again():
    table = in_play(
        benches={RED: Bench(BRAZIL, coach="Ana", players=("Bo", "Cy")), BLUE: Bench(ITALY)}
    )
    assert table.play("exonerate red for Zed") == "refused"
    assert table.play("exonerate red for cy") == "exonerated player_cards"
    assert table.last("exonerated").coach == "Cy"
    assert set(table.last("player_cards").hands) == {"Ana", "Bo"}


def spoken(table, verb, team=None):
    return table.play(Order(table.loop.now, Command(verb, team), spoken=True))


def test_drastic_spoken_commands_are_read_back():
    table = in_play()
    assert spoken(table, Verb.FOUL, RED) == "confirm"
    assert spoken(table, Verb.NO) == "cancelled"
    assert spoken(table, Verb.PENALTY, RED) == "confirm"
    table.play("wait 16")
    assert spoken(table, Verb.YES) == "refused"
    assert spoken(table, Verb.PENALTY, RED) == "confirm"
    assert spoken(table, Verb.YES) == "penalty roll_needed"


@pytest.mark.parametrize(
    "line",
    [
        *("roll 9", "roll 4", "roll -4", "roll 4.5", "kick off", "correct", "wrong", "overrule"),
        *("yes", "red", "penalty red", "foul against green", "dance", "green: pass", "wait -1"),
        *("wait", "table:", "play on", "show red"),
    ],
)
def test_a_command_that_makes_no_sense_is_answered_and_changes_nothing(line):
    table = in_play()
    before = table.match
    assert table.play(line) == "refused"
    assert table.match == before


def test_a_doubtful_pass_goes_to_the_team_on_the_move_and_is_never_asked_about():
    table = in_play()
    assert table.shout("pass", RED, Voice.LIKELY_COACH) == "let_go"
    table.play("blue: Pomodoro Traversoni")
    assert table.shout("pass", RED, Voice.LIKELY_COACH) == "pass"
    assert table.last("pass").team == BLUE


def test_a_doubtful_shoot_halts_play_and_asks():
    table = in_play()
    table.play("red: Abracacao", "blue: Pomodoro Traversoni")
    assert table.shout("shoot", RED, Voice.LIKELY_COACH) == "whose_shot"
    assert table.play("nobody") == "play_on"
    assert table.shout("shoot", None, Voice.LIKELY_COACH) == "whose_shot"
    assert table.play("blue") == "shoot verification"
    assert table.last("verification").shooter == "Pomodoro Traversoni"


def test_a_doubtful_foul_is_a_warning_to_both_and_a_players_is_nothing():
    table = in_play()
    assert table.shout("left", RED, Voice.SOMEONE_ELSE) == "let_go"
    assert table.shout("left", RED, Voice.LIKELY_COACH) == "warned"
    assert table.said("warned").startswith("Careful, coaches!")
    assert table.shout("left", RED, Voice.LIKELY_COACH) == "let_go"


def test_a_doubtful_foul_that_follows_a_sanction_draws_no_warning_as_well():
    table = in_play()
    table.shout("forward", RED, Voice.COACH)
    assert table.shout("forward", RED, Voice.LIKELY_COACH) == "let_go"
    assert table.shout("forward", BLUE, Voice.LIKELY_COACH) == "warned"


def test_an_interruption_pauses_and_the_kick_off_then_deals_nothing():
    table = in_play()
    assert table.play(Interrupted(0, "Asleep.")) == "paused"
    assert (table.play("kick off"), table.match.phase) == ("play_on", Phase.PLAY)


def test_a_coach_can_study_the_scheme_that_the_kick_off_will_bring():
    table = Table(schemes=SCHEMES)
    table.play("show blue")
    seen = table.last("scheme_shown").scheme.number
    table.play("kick off")
    assert table.match.attacks[BLUE].scheme == seen
    assert table.last("new_scheme").card is None
    printed = in_play(schemes=SCHEMES, printed_schemes=True)
    assert f"take scheme {printed.match.attacks[BLUE].scheme}" in printed.said("new_scheme")
