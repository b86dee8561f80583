"""The timer, and the bookkeeping for the boxed game."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.lasso.typed_game import Table, grammar
from voicecoach.announcer.lines import Urgency, Whistle
from voicecoach.games.game import MICROPHONE_LOST, Announced, Interrupted, Recovered
from voicecoach.games.lasso import events
from voicecoach.games.lasso.inputs import Opened
from voicecoach.games.lasso.lines import lines
from voicecoach.games.lasso.state import Phase
from voicecoach.games.lasso.view import view


def after(reports, morale=0):
    """A table whose second round timed out with these reports, and was closed."""
    table = Table().play(f"start; done; score {morale}; next round; start; wait 120")
    return table.play(f"{reports}; next round")


def test_the_time_is_called_and_the_whistle_goes_at_two_minutes():
    table = Table(0).play("start; wait 119.999")
    assert [call.seconds_left for call in table.of(events.TimeCall)] == [60, 30, *range(10, 0, -1)]
    assert not table.of(events.TimeUp)
    [time_up] = table.play("wait 0.001").fresh
    [line] = lines(time_up, table.setup)
    assert (line.whistle, line.urgency) == (Whistle.FINAL, Urgency.SWEEPING)


def test_a_short_timer_calls_only_the_times_that_it_passes():
    table = Table(0, seconds=30).play("start; wait 21")
    assert [call.seconds_left for call in table.of(events.TimeCall)] == [10, 9]


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 9000)), max_size=4))
def test_pauses_neither_add_nor_lose_time(spells):
    table = Table().play("start")
    for run, rest in spells:
        table.play(f"wait {run / 11}; pause; wait {rest / 7}; resume")
    table.play(f"wait {120 - sum(run / 11 for run, _ in spells) - 0.01}")
    assert table.state.phase == Phase.PLAYING
    assert table.play("wait 0.01").of(events.TimeUp)
    assert sum(isinstance(event, events.TimeCall) for event in table.events) == 12


def test_time_left_and_done():
    table = Table().play("start; wait 45; time left")
    assert table.said.endswith("1 minute 15 seconds left.")
    assert "1 minute 15 seconds to spare" in table.play("done").said
    assert not table.play("wait 500").fresh


def test_the_timer_is_adjusted_for_one_round():
    table = Table().play("timer 1 minute 30")
    assert table.left == 90
    assert table.play("start; done; next round").left == 120


def test_the_timer_alone_goes_again_and_keeps_no_score():
    table = Table(0).play("timer 20; start; wait 20")
    table.refuses("score 7", "only the timer")
    assert table.play("start").left == 20


def test_a_spoken_start_runs_from_the_whistle():
    table = Table(silent=False)
    [started] = table.take(grammar(None).spoken("start", 5)).fresh
    table.take(Announced(7, started.receipt))
    assert table.play("wait 10").left == 110


def test_a_spoken_pause_counts_from_when_it_was_said():
    table = Table().play("start; wait 22")
    assert table.take(grammar(None).spoken("pause", 20)).left == 100


def test_a_lost_microphone_pauses_until_it_is_back_but_a_chosen_pause_stays():
    table = Table().play("start").take(Interrupted(10, MICROPHONE_LOST))
    assert table.take(Recovered(50)).play("wait 5").left == 105
    table.play("pause").take(Interrupted(60, MICROPHONE_LOST)).take(Recovered(70))
    assert table.state.phase == Phase.PAUSED


def test_a_resumed_game_is_paused_and_says_where_it_stands():
    table = Table().play("start; wait 20").take(Opened(20))
    assert (table.state.phase, table.left) == (Phase.PAUSED, 100)
    assert "Round 1 of 4. Morale is 0" in table.said


@pytest.mark.parametrize(
    ("players", "shares"),
    [(2, [12] * 2), (3, [8] * 3), (4, [6] * 4), (5, [5, 5, 5, 5, 4]), (6, [4] * 6)],
)
def test_the_24_cards_divide_as_evenly_as_they_can(players, shares):
    [ready] = Table(players).of(events.RoundReady)
    assert list(ready.shares.values()) == shares


def test_the_deal_passes_on_and_an_event_may_change_its_size():
    table = Table(5).play("start; done; next round")
    assert "Bo deals 24 cards, 5 each, but 4 for Ana." in table.said
    assert table.play("deal 22").said == "22 cards: 5 each, but 4 for Ana, Di and Ed."


def test_set_up_is_told_a_step_at_a_time_with_no_refill_in_the_first_round():
    table = Table()
    spoken = [line for e in table.fresh for line in lines(e, table.setup) if line.urgency > 0]
    assert "location mats" in spoken[-1].text
    steps = [table.play("next step").said for _ in range(11)]
    wanted = ["stack 4", "Biscuit Box", "turns up twice", "Training Pitch", "top event", "6 each"]
    assert all(words in step for words, step in zip(wanted, steps, strict=False))
    assert '"start"' in steps[-1]
    assert "empty location" not in " ".join(steps)
    assert "empty location" in table.play("start; done; next round").said


def test_playing_without_events():
    table = Table(events=False)
    assert "without events" in table.said
    said = table.play("start; done; next round").said
    assert "There is no event." in said
    assert "Discard" not in said


def test_the_end_of_a_round_is_told_in_the_rulebooks_order():
    table = Table().play("start; wait 120")
    in_short, in_full = table.said, table.play("; ".join(["next step"] * 8)).said
    for said in (in_short, in_full):
        steps = ["gains a", "sixth tile", "Take off", "Self Care", '"score"', "cards left"]
        assert sorted(steps, key=said.index) == steps
    assert "cards left" not in table.play("next round; start; done").said.split("Go!")[1]


@pytest.mark.parametrize(
    ("morale", "reports", "then"),
    [
        (10, "sixth tile; sixth tile", 8),
        (10, "score 7; score 7; bonus 2", 26),
        (10, "cards left", 7),
        (10, "morale -2; morale +3", 11),
        (0, "sixth tile; score 7", 7),
        (2, "cards left", 0),
        (1, "morale -5; score 2", 0),
        (1, "sixth tile; sixth tile; score 7; morale -2; cards left", 2),
        (42, "score 3; cards left; morale -2", 45),
        (42, "score 3; sixth tile; cards left", 41),
        (40, "score 7; score 3", 50),
    ],
)
def test_reports_apply_in_the_rulebooks_order_however_they_are_told(morale, reports, then):
    for order in set(permutations(reports.split("; "))):
        table = after("; ".join(order), morale)
        assert table.of(events.RoundClosed)[0].morale == then
        assert [over.won for over in table.of(events.GameOver)] == [True] * (then >= 45)


def test_morale_waits_for_the_close_but_the_view_looks_ahead():
    table = Table().play("start; done; score 7")
    seen = view(table.setup, table.state, 0)
    assert (seen.morale, seen.morale_to_be) == (0, 7)


def test_a_red_one_scores_and_rolls_again_as_often_as_it_comes():
    table = Table().play("start; done; footballs 2; roll 3; red one; roll a red 1")
    table.refuses("next round", "1 roll to go")
    assert table.play("roll 1; next round").state.morale == 3 + 1 + 1 + 1


@pytest.mark.parametrize("reroll", ["4", "score 4", "roll 4", "sixth tile; score 4"])
def test_after_a_red_one_the_next_number_is_the_reroll(reroll):
    table = Table().play(f"start; done; red one; {reroll}")
    assert (table.state.tally.scored, table.state.tally.rolls_owed) == (5, 0)
    assert table.play("score 4").of(events.Scored)


def test_a_number_alone_is_only_ever_a_roll_that_is_owed():
    table = Table().play("start; done")
    table.refuses("4", "what the number is for")
    table.play("red one").refuses("12", "has no 12")
    assert table.play("score 12").state.tally.rolls_owed == 1


def test_any_report_can_be_changed_or_cancelled_and_that_can_be_overruled():
    table = Table().play("start; wait 120; score 7; red one; 3; cards left; morale -2")
    table.play("change score 7 to 9; cancel cards left; change morale -2 to bonus 2")
    assert table.play("reports").said.endswith("score 9, red one, roll 3, bonus 2.")
    assert table.play("cancel roll 3").said.endswith("Morale 12. 1 more to roll.")
    table.refuses("cancel score 7", 'I have no "score 7"')
    assert table.play("overrule; next round").state.morale == 15
    assert table.state.reports == ()


def test_a_correction_obeys_the_rules_of_reports():
    table = Table().play("start; done; score 7")
    table.refuses("change score 7 to cards left", "timer ran out")
    for line in ("change score 7", "change score 7 to start", "cancel", "cancel score"):
        table.refuses(line, "Name the report")


TOLD = st.sampled_from(["bonus 2", "roll 3", "red one", "footballs 2", "sixth tile", "morale -4"])


@given(st.lists(TOLD, max_size=4), TOLD | st.none(), st.lists(TOLD, max_size=4))
def test_a_corrected_round_counts_as_if_it_had_been_told_right(before, right, after):
    def told(*reports):
        return Table().play("; ".join(["start; done", *before, *filter(None, reports), *after]))

    corrected = told("roll 5").play(f"change roll 5 to {right}" if right else "cancel roll 5")
    wanted = told(right).state
    assert (corrected.state.tally, corrected.state.reports) == (wanted.tally, wanted.reports)


def test_a_tally_that_was_saved_without_its_reports_outlasts_a_correction():
    table = Table().play("start; done; score 7")
    table.state.reports = ()
    assert table.play("bonus 2; cancel bonus 2; next round").state.morale == 7


def test_self_care_is_five_cards_a_tile():
    assert "remove 2 tiles, and keep 1" in Table().play("start; done; self care 11").said


def test_cards_left_cost_only_at_the_whistle_and_only_once():
    Table().play("start; done").refuses("cards left", "timer ran out")
    Table().play("start; wait 120; cards left").refuses("cards left", "once a round")


def test_44_after_four_rounds_is_a_loss():
    table = Table().play("; ".join(["start; done; score 11; next round"] * 4))
    assert [closed.morale for closed in table.of(events.RoundClosed)] == [11, 22, 33, 44]
    assert [(over.won, over.morale) for over in table.of(events.GameOver)] == [(False, 44)]


REPORTS = ["score 7", "sixth tile", "cards left", "morale -2", "roll 3", "next round"]


@pytest.mark.parametrize(
    ("script", "out_of_place"),
    [
        ("status", ["pause", "resume", "done", "overrule", "hand", *REPORTS]),
        ("start", ["start", "resume", "timer 30", "next step", "two to self care", *REPORTS]),
        ("start; pause", ["start", "pause", *REPORTS]),
        ("start; wait 120", ["start", "pause", "resume", "done", "overrule"]),
        ("start; done", ["score -1", "score 2.5", "score x", "score 1 2", "roll", "done 3", "?"]),
        ("start; done; score 45; next round", ["start", "done", *REPORTS]),
    ],
)
def test_anything_out_of_place_is_answered_and_changes_nothing(script, out_of_place):
    table = Table().play(script)
    for line in out_of_place:
        table.refuses(line)


def test_overrule_goes_back_a_report_at_a_time_even_after_the_game():
    table = Table().play("start; done; score 4; score 44; next round; overrule; overrule")
    assert table.said.endswith('Overruled: "score 44" is taken back.')
    assert table.play("next round").state.morale == 4


def test_an_overruled_done_gives_the_time_back_paused():
    table = Table().play("start; wait 50; done; wait 30; overrule")
    assert (table.state.phase, table.left) == (Phase.PAUSED, 70)


def test_an_overruled_start_resets_the_timer():
    table = Table().play("start; wait 70; overrule; wait 200")
    assert (table.state.phase, table.left) == (Phase.READY, 120)
