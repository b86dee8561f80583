"""Overruling, by example and over random matches."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.match.typed_match import BLUE, BRAZIL, ITALY, RED, Table, goal, in_play, kind
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.games.match.inputs import Command, MatchInput, Order, Verb
from voicecoach.games.match.lines import lines
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.setup import Bench, Strictness, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.loop import Tick

SCHEMES = built_in_schemes()
BENCHES = {RED: Bench(BRAZIL, coach="A", players=("B", "C")), BLUE: Bench(ITALY)}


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


def test_a_foul_is_taken_back_whole_after_a_kick_off_was_undone():
    table = in_play(schemes=SCHEMES)
    table.play("red: Abracacao, pass", *goal(BLUE), "kick off", "overrule", "roll 1")
    before = table.match.attacks
    assert table.play("foul against red", "overrule").endswith("overruled scheme_restored")
    assert table.match.attacks == before


def test_a_coach_is_sent_back_to_a_card_from_the_box_though_nobody_had_been_called():
    assert in_play().play("red: left", "undo").endswith("overruled scheme_restored")


@pytest.mark.parametrize(("ending", "shots"), [((), 1), (("play on", "penalty against blue"), 0)])
def test_a_shot_that_an_overruled_foul_voided_is_counted(ending, shots):
    table = in_play(goals=1)
    table.play("red: Abracacao number four shoot", "overrule", *ending, "correct", "roll 6")
    assert table.last("full_time").reports[RED].shots == shots


def test_a_shot_on_the_whistle_comes_back_with_the_foul_that_voided_it():
    table = in_play(half_seconds=10)
    table.play(Tick(10.5, heard_until=9))
    table.shout("shoot", RED, at=9.9)
    assert table.play("correct", "foul against red", "wait 1").endswith("half_time")
    assert table.play("overrule").endswith("roll_needed")


def test_a_foul_voids_a_shot_that_is_waiting_its_turn():
    table = in_play()
    table.play("red: shoot", "wrong", "blue: shoot", "overrule", "foul against blue")
    assert table.match.shot_in_waiting is None
    assert table.play("overrule", "roll 1").endswith("shoot verification")


def test_an_exoneration_is_taken_back_and_not_the_goal_before_it():
    table = in_play(benches=BENCHES)
    table.play(*goal(RED))
    before = table.match.squads
    assert table.play("exonerate red", "overrule").endswith("overruled player_cards")
    assert (table.match.squads, table.score) == (before, (1, 0))
    assert "red's coach is not exonerated" in table.said("overruled")
    table.play("overrule")
    assert "red's goal is taken back" in table.said("overruled")


def test_one_teams_goal_is_taken_back_and_the_others_later_one_stands():
    table = in_play(schemes=SCHEMES)
    table.play(*goal(RED), "kick off", *goal(BLUE), "overrule red")
    assert (table.score, table.match.shot.team) == ((0, 1), RED)
    assert table.play("roll 1") == "miss new_scheme status"
    assert table.match.phase == Phase.KICK_OFF
    table.play("overrule blue")
    assert table.score == (0, 0)


def test_a_penalty_takes_its_goal_with_it():
    table = in_play()
    table.play("penalty against red", "roll 6", "overrule red")
    assert (table.score, table.match.rulings, table.match.phase) == ((0, 0), (), Phase.PLAY)


def test_that_was_not_a_foul_passes_over_other_rulings():
    table = in_play()
    table.play("red: left", *goal(BLUE), "that wasn't a foul")
    assert (table.last("overruled").verdict, table.score) == ("foul", (0, 1))
    assert table.play("no foul") == "refused"


def test_a_ruling_is_taken_back_by_name():
    table = in_play()
    table.play("penalty against red", "roll 6", "kick off", "red: left")
    assert table.play("undo red's goal", "undo the exoneration") == "refused refused"
    table.play("undo blue's goal")
    assert (table.score, table.match.rulings[-1].verdict) == ((0, 0), "foul")


@pytest.mark.parametrize("slip", ["go north", "go north, shoot"])
def test_overruling_an_allowance_brings_back_its_foul(slip):
    table = in_play(schemes=SCHEMES)
    table.play("red: Abracacao, pass", f"red: {slip}")
    fouled, shots = table.match.attacks[RED].scheme, table.match.squads[RED].shots
    assert table.play("allow that", "undo").count("overruled foul new_scheme") == 1
    assert '"go north" is forbidden again' in table.said("overruled")
    match = table.match
    assert (match.attacks[RED].scheme, match.squads[RED].shots) == (fouled, shots)
    assert (match.phase, match.allowed, len(match.rulings)) == (Phase.PLAY, (), 1)


def test_overruling_an_allowance_costs_no_later_scheme():
    table = in_play()
    table.play("red: go north", "allow that", "no", *goal(BLUE), "kick off")
    assert table.play("overrule red") == "overruled"
    assert table.play("red: go north") == "foul new_scheme"


def test_a_spoken_overrule_undoes_what_it_read_back_whatever_came_since():
    table = in_play()
    table.play("red: left", Order(0, Command(Verb.OVERRULE), spoken=True), "blue: left")
    assert table.said("confirm") == "Overrule the foul against red: yes, or no?"
    table.play("yes")
    assert [ruling.team for ruling in table.match.rulings] == [BLUE]


SHOUTS = ["pass", "shoot", "left", "left, shoot", "yes", "no, it's a five"]
LINES = [f"red: {shout}" for shout in (*SHOUTS, "Abracacao", "Toninho Topinho, pass", "Toninho")]
LINES += [f"blue: {shout}" for shout in (*SHOUTS, "Pomodoro Traversoni", "Ravioli")]
LINES += [
    f"{verb} {team}"
    for verb in ("foul against", "penalty against", "exonerate", "overrule")
    for team in ("red", "blue")
]
LINES += ["kick off", "correct", "roll 6"] * 3
LINES += ["wrong", "roll 1", "roll 2", "overrule", "pause", "play on", "score", "wait 4", "wait 25"]
LINES += ["check", "play on", "red shoots", "no foul", "why", "allow that", "undo the goal"]

scripts = st.lists(st.sampled_from(LINES), min_size=30, max_size=90)
tables = st.builds(
    Table,
    benches=st.just(BENCHES),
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
            may_roll = event.team if event.verdict == "roll" else may_roll
        assert event.score == score
        assert event.clock_seconds <= 2 * (table.setup.half_seconds or 1e9)
    for _, _, match in table.entries:
        assert bool(match.shot) == (match.phase in (Phase.VERIFYING, Phase.ROLLING))
        goals = [ruling for ruling in match.rulings if match.scorer(ruling)]
        for team, squad in match.squads.items():
            assert match.score[team] == sum(match.scorer(each) == team for each in goals)
            assert squad.shots >= sum(bool(each.shot_by(team)) for each in goals)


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


def visible(table):
    match = table.match
    squads = [(each.coach, each.holders, each.shots) for each in match.squads.values()]
    shots = [shot and (shot.team, shot.is_penalty) for shot in (match.shot, match.shot_in_waiting)]
    clock = match.clock(table.loop.now)
    return match.score, match.attacks, match.rolls, match.rulings, match.phase, squads, shots, clock


@given(tables, scripts)
def test_any_ruling_followed_by_overrule_restores_what_the_table_can_see(table, script):
    table.play("kick off")
    for line in script:
        before, rulings = visible(table), len(table.match.rulings)
        happened = table.play(line)
        # Overruling a refusal or a foul goes on to the shot that it stopped: see the examples.
        is_undone_whole = not {"no_shot", "overruled"} & set(happened.split()) or "against" in line
        if len(table.match.rulings) == rulings + 1 and is_undone_whole:
            table.play("overrule")
            assert visible(table) == before, happened
            table.play(line)


@given(tables, st.permutations(["red", "blue"] * 3), st.permutations(["red", "blue"] * 3))
def test_rulings_can_be_taken_back_in_any_order(table, offenders, forgiven):
    def side(team):
        return table.match.attacks[team], table.match.squads[team].holders

    table.play("kick off", "red: Abracacao, pass", "blue: Pomodoro Traversoni")
    earlier = {"red": [], "blue": []}
    for number, team in enumerate(offenders):
        earlier[team].append(side(team))
        table.play(f"{'foul against' if number % 3 else 'exonerate'} {team}")
    for team in forgiven:
        other = side(Team(team).other)
        table.play(f"overrule {team}")
        assert (side(team), side(Team(team).other)) == (earlier[team].pop(), other)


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
    read_out = set()
    for _, events, match in table.entries:
        checks = (each for each in events if kind(each) == "verification" and each.check)
        read_out |= {match.attacks[each.team].scheme for each in checks}
        # Once it has been shuffled back, nobody knows who holds it.
        read_out -= set(match.deck[2:])
        if match.phase == Phase.PLAY:
            assert read_out.isdisjoint(attack.scheme for attack in match.attacks.values())


def test_old_rulings_cannot_be_overruled_but_still_count_in_the_report():
    table = in_play(goals=1)
    table.play("penalty against red", "roll 1", *["foul against red"] * 60, *goal("blue"))
    report = table.last("full_time").reports[RED]
    assert (report.fouls, report.penalties_conceded) == ({"reported": 60}, 1)
    assert len(table.match.rulings) == 50
