"""Overruling, by example and over random matches."""

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from tests.games.match.typed_match import BLUE, BRAZIL, ITALY, RED, Table, goal, in_play, kind
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.games.match.inputs import MatchInput
from voicecoach.games.match.lines import lines
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.setup import Bench, Strictness
from voicecoach.games.match.state import Match, Phase

SCHEMES = built_in_schemes()


def test_overruling_a_foul_leaves_the_other_teams_play_alone():
    table = in_play(schemes=SCHEMES)
    table.play("red: Abracacao, pass")
    before = table.match.attacks[RED]
    table.play("red: left", "blue: Pomodoro Traversoni, pass", "wait 30")
    assert table.play("overrule") == "overruled scheme_restored"
    assert "foul against red is taken back" in table.said("overruled")
    assert table.match.attacks[RED] == before
    assert table.match.attacks[BLUE].passed == (1,)
    assert table.match.clock(table.loop.now) == 30


def test_overruling_a_refusal_allows_the_shot():
    table = in_play()
    table.play("red: shoot", "wrong", "overrule", "roll 6")
    assert table.score == (1, 0)


def test_a_restored_shot_has_the_ball_with_its_shooter():
    table = in_play()
    table.play("red: Toninho Topinho, pass! Abracacao, shoot", "wrong", "overrule")
    assert table.last("scheme_restored").ball == "Abracacao"


def test_the_other_teams_shot_waits_for_the_one_brought_back():
    table = in_play()
    table.play("red: shoot", "wrong", "blue: Pomodoro Traversoni, shoot", "overrule")
    assert table.play("roll 1") == "miss new_scheme shoot verification"
    table.play("correct", "roll 6")
    assert table.score == (0, 1)


def test_overruling_a_foul_brings_back_the_shot_that_it_voided():
    table = in_play()
    table.play("red: Abracacao, left, shoot", "overrule", "correct")
    assert table.last("roll_needed").shooter == "Abracacao"


def test_said_again_it_goes_further_back_even_after_full_time():
    table = in_play(goals=1)
    table.play("blue: left", *goal(RED))
    phases = [(table.play("overrule").split()[0], table.match.phase) for _ in range(4)]
    assert phases == [
        ("overruled", Phase.ROLLING),
        ("overruled", Phase.VERIFYING),
        ("overruled", Phase.VERIFYING),
        ("refused", Phase.VERIFYING),
    ]
    assert table.score == (0, 0)


def test_overruling_a_goal_after_the_kick_off_brings_back_both_schemes():
    table = in_play(schemes=SCHEMES)
    before, deck = table.match.attacks, table.match.deck
    table.play(*goal(RED), "kick off", "overrule")
    assert (table.match.attacks, table.match.deck) == (before, deck)


def test_overruling_a_penalty_restarts_play():
    table = in_play()
    assert table.play("penalty against red", "overrule").endswith("overruled get_ready play_on")


def test_overruling_after_the_final_whistle_replays_no_time():
    table = in_play(half_seconds=10)
    table.play("wait 10", "kick off", *goal(RED), "kick off", "wait 10")
    assert table.play("overrule", "roll 1").endswith("full_time")
    assert table.last("full_time").winner is None


def test_overruling_never_buys_a_new_roll():
    for seed in range(6):
        table = in_play(own_die=False, seed=seed)
        table.play("red: shoot", "correct", "overrule", "correct")
        first, second = (event for event in table.events if kind(event) in ("goal", "miss"))
        assert first.roll == second.roll


SHOUTS = ["pass", "shoot", "left", "left, shoot", "come here"]
LINES = [f"red: {shout}" for shout in (*SHOUTS, "Abracacao", "Toninho Topinho, pass", "Toninho")]
LINES += [f"blue: {shout}" for shout in (*SHOUTS, "Pomodoro Traversoni", "Ravioli")]
LINES += [
    f"{verb} {team}"
    for verb in ("foul against", "penalty against", "exonerate")
    for team in ("red", "blue")
]
LINES += ["kick off", "correct", "roll 6"] * 3
LINES += ["wrong", "roll 1", "roll 2", "overrule", "pause", "play on", "score", "wait 4", "wait 25"]

scripts = st.lists(st.sampled_from(LINES), min_size=30, max_size=90)
tables = st.builds(
    Table,
    benches=st.just({RED: Bench(BRAZIL, coach="A", players=("B", "C")), BLUE: Bench(ITALY)}),
    half_seconds=st.sampled_from([None, 40]),
    schemes=st.sampled_from([(), SCHEMES]),
    own_die=st.booleans(),
    strictness=st.sampled_from(Strictness),
    seed=st.integers(0, 99),
)


@given(tables, scripts)
def test_the_score_moves_only_by_the_book(table, script):
    table.play("kick off", *script)
    score, may_roll = {RED: 0, BLUE: 0}, None
    for event in table.events:
        if kind(event) == "roll_needed":
            may_roll = event.team
        elif kind(event) in ("goal", "miss"):
            scores = event.roll == 6 or (event.roll != 1 and event.roll > score[event.team])
            assert (event.team, kind(event)) == (may_roll, "goal" if scores else "miss")
            score[event.team] += scores
            may_roll = None
        elif kind(event) == "overruled":
            assert sum(score.values()) - sum(event.score.values()) in (0, 1)
            assert all(event.score[team] <= score[team] for team in score)
            score = dict(event.score)
        assert event.score == score
        assert event.clock_seconds <= 2 * (table.setup.half_seconds or 1e9)


@given(tables, scripts)
def test_replaying_the_inputs_gives_the_same_events_and_state(table, script):
    table.play("kick off", *script)
    game, state = HysteriCoach(table.setup), Match.before_kick_off(table.setup)
    for happening, events, stored in table.entries:
        state, again = game.step(
            state, msgspec.json.decode(msgspec.json.encode(happening), type=MatchInput)
        )
        assert (again, state) == (events, stored)
        state = msgspec.json.decode(msgspec.json.encode(state), type=Match)


@given(tables, scripts)
def test_an_overrule_restores_the_state_before_the_ruling(table, script):
    def position():
        match = table.match
        return match.score, match.attacks, match.rolls, match.rulings, match.clock(table.loop.now)

    table.play("kick off")
    for line in script:
        before, rulings = position(), len(table.match.rulings)
        happened = table.play(line)
        # Overruling "wrong" goes on to allow the shot, which is tested by example.
        if len(table.match.rulings) == rulings + 1 and line not in ("wrong", "overrule"):
            table.play("overrule")
            assert position() == before, happened
            table.play(line)


@given(tables, scripts)
def test_nothing_public_gives_away_a_scheme_or_orders_the_referee_about(table, script):
    table.play("kick off", *script)
    for event in table.events:
        if not event.audience:
            fields = msgspec.to_builtins(event)
            assert not {"scheme", "number"} & set(fields)
            assert fields.get("card") is None
            said = " ".join(line.text for line in lines(event, table.setup))
            assert table.setup.wake_word not in said.lower()


def test_old_rulings_cannot_be_overruled_but_still_count_in_the_report():
    table = in_play(goals=1)
    table.play("penalty against red", "roll 1", *["foul against red"] * 60, *goal("blue"))
    report = table.last("full_time").reports[RED]
    assert (report.fouls, report.penalties_conceded) == ({"reported": 60}, 1)
    assert len(table.match.rulings) == 50
