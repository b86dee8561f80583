"""Whole seasons: the schedule, the pools, the table, the computer player and blind play."""

from collections import Counter
from itertools import combinations, permutations
from statistics import fmean

import msgspec
import pytest

from tests.games.eurologica.league import FOUR, League
from voicecoach.games.eurologica import schedule
from voicecoach.games.eurologica.cards import AWAY_POOL, HOME_POOL, Card
from voicecoach.games.eurologica.events import Refused, Result, Reveal, Topic
from voicecoach.games.eurologica.inputs import Wish
from voicecoach.games.eurologica.lines import public_answer, public_lines
from voicecoach.games.eurologica.orders import Hand
from voicecoach.games.eurologica.report import report_text, turn_report
from voicecoach.games.eurologica.report_page import report_page
from voicecoach.games.eurologica.schedule import Pair
from voicecoach.games.eurologica.simulation import simulated
from voicecoach.games.eurologica.state import Phase, Season, Seat, Setup
from voicecoach.games.eurologica.table import Row, table_after
from voicecoach.games.eurologica.views import public_view, reveal

TEAMS = "abcdefgh"


def test_the_fixtures_are_a_double_round_robin():
    sets = schedule.fixtures(TEAMS)
    assert sorted(match for matches in sets for match in matches) == list(permutations(TEAMS, 2))
    assert all(sorted(sum(matches, ())) == list(TEAMS) for matches in sets)


def test_allocations_are_fair_whichever_teams_are_owned():
    sets = schedule.fixtures(TEAMS)
    for owned in combinations(TEAMS, 4):
        deals = schedule.fair_deals(TEAMS, owned)
        assert deals
        for rotas in deals:
            times = [Counter(sum(rota, ())) for rota in rotas]
            assert all(sorted(each.values()) == [3] * 4 + [4] * 4 for each in times)
            assert len({each[team] for each, team in zip(times, owned, strict=True)}) == 1
    for matches, allocations in zip(sets, zip(*rotas, strict=True), strict=True):
        assert sorted(home for home, _ in allocations) == sorted(home for home, _ in matches)
        assert sorted(away for _, away in allocations) == sorted(away for _, away in matches)
        assert not set(allocations) & set(matches)


def test_a_thousand_seasons_empty_every_pool_and_add_up():
    for seed in range(1000):
        season = simulated(Setup((), seed), lambda event: None)
        assert all(seat.hand == Hand(((), ()), ()) for seat in season.seats.values())
        assert sorted(r.assigned[0] for r in season.results) == sorted(HOME_POOL * 4)
        assert sorted(r.assigned[1] for r in season.results) == sorted(AWAY_POOL * 4)
        scores = {team: [] for team in season.teams}
        for result in season.results:
            scores[result.home_team].append((result.home, result.away))
            scores[result.away_team].append((result.away, result.home))
        for row in season.rows:
            own = scores[row.team]
            assert row.played == len(own) == row.won + row.drawn + row.lost == 14
            assert row.points == sum(3 if a > b else a == b for a, b in own)
            assert (row.goals_for, row.goals_against) == tuple(map(sum, zip(*own, strict=True)))
        merits = [(row.points, row.goal_difference, row.goals_for) for row in season.rows]
        assert merits == sorted(merits, reverse=True)


def test_the_computer_beats_random_orders():
    seasons = [League.begun(FOUR[:3], seed).play_randomly() for seed in range(50)]
    assert not any(isinstance(event, Refused) for each in seasons for event in each.events)
    # By luck alone, one seat in four wins.
    assert fmean(reveal(each.season).winners == ("Computer 1",) for each in seasons) > 0.6


def test_ties_go_to_goal_difference_then_goals_and_are_otherwise_shared():
    scores = {"ab": (2, 1), "cd": (1, 0), "ef": (2, 0), "gh": (2, 0)}
    results = [(Pair(*teams), score) for teams, score in scores.items()]
    rows = table_after(map(Row, TEAMS), results, win_points=2)
    assert [(row.team, row.position, row.points) for row in rows[:5]] == [
        *[("e", 1, 2), ("g", 1, 2), ("a", 3, 2), ("c", 4, 2), ("b", 5, 0)]
    ]


@pytest.mark.parametrize(("places", "winners"), [((2, 3), ("Ana",)), ((2, 2), ("Ana", "Ben"))])
def test_the_highest_owned_team_wins(places, winners):
    season = League.begun().play_randomly(1).season
    rows = (Row("unowned", 1), Row("a", places[0]), Row("b", places[1]))
    table = msgspec.structs.replace(season.tables[0], rows=rows)
    ending = Season(seats={"Ben": Seat("b"), "Ana": Seat("a")}, tables=(table,))
    assert reveal(ending).winners == winners


def test_an_injury_lasts_four_matches_even_through_a_finished_one():
    league = League.begun(FOUR)
    league.say("set 1 stretchered off on Napoli", "yes", player="Ana")
    league.say("set 2 stretchered off on Napoli", "yes", player="Ben")
    league.go_on()
    assert league.season.tables[-1].injuries == {"Napoli": (3, 4)}
    league.say("set 3 settle for a point on Napoli", "yes", player="Ana")
    for _ in range(3):
        league.go_on()
    matches = [result for result in league.season.results if "Napoli" in result.fixture]
    old = [[i for i in result.incidents if i.is_old_injury] for result in matches]
    assert [len(each) for each in old] == [0, 1, 2, 2, 2, 1, 0, 0]
    assert [sum(len(i.dice) for i in each) for each in old] == [0, 1, 0, 2, 2, 1, 0, 0]


def test_players_who_never_order_still_spend_their_whole_pools_lowest_first():
    league = League.begun(FOUR)
    for _ in range(7):
        league.go_on()
    assert [order.goals for order in league.view().played] == list(
        zip(HOME_POOL, AWAY_POOL, strict=True)
    )
    assert league.view().hand == Hand(((), ()), tuple(Card))


def everything_public(league):
    view = public_view(league.season)
    reports = [turn_report(view, turn) for turn in range(1, 7)]
    events = [event for event in league.public if not isinstance(event, Reveal)]
    return [
        msgspec.json.encode(events),
        [public_lines(event, in_full) for event in events for in_full in (False, True)],
        [public_answer(topic, view) for topic in Topic],
        [(report_text(report), report_page(report)) for report in reports],
    ]


@pytest.mark.parametrize("owned", [(3, 2, 1, 0), (4, 5, 6, 7), (7, 0, 5, 2)])
def test_public_output_is_the_same_whoever_owns_the_teams(owned):
    first = League.begun(FOUR, 7).play_randomly()
    orders = {seat.rota: seat.played for seat in first.season.seats.values()}

    drawn = League(FOUR, 7).season
    seats = {player: Seat(drawn.teams[n]) for player, n in zip(FOUR, owned, strict=True)}
    second = League.begun(
        FOUR, 7, msgspec.structs.replace(drawn, seats=seats, teams=drawn.teams[::-1])
    )
    while second.season.phase != Phase.OVER:
        for player in reversed(FOUR):
            view = second.view(player)
            for order in (orders[view.rota][number - 1] for number in view.public.sets):
                scores = tuple(zip(view.allocation(order.set), order.goals, strict=True))
                second.order(player, [Wish(order.set, scores, (order.play,) * bool(order.play))])
        second.go_on()

    assert reveal(first.season) != reveal(second.season)
    assert everything_public(first) == everything_public(second)
    assert not any(player in str(everything_public(first)[-1]) for player in FOUR)


def test_the_room_learns_no_name_until_all_are_chosen():
    league = League()
    before = public_view(league.season)
    league.say("Wombats", player="Ana")
    assert public_view(league.season) == before
    assert before.teams == before.rows == ()


def test_a_season_stopped_after_any_step_goes_on_unchanged():
    steps = []
    whole = League.begun(journal=lambda happening, events, state: steps.append(state))
    whole.play_randomly()
    between_turns = {s.turn: s for s in steps if s.phase == Phase.ORDERS and not s.attended}
    for_a_die = [state for state in steps if state.phase == Phase.MATCH_DAY]
    assert len(between_turns) == 7
    assert for_a_die
    for state in [*between_turns.values(), *for_a_die[::4]]:
        stored = msgspec.json.decode(msgspec.json.encode(state), type=Season)
        resumed = League(state=stored)
        resumed.play_randomly(7 - len(resumed.season.tables))
        assert resumed.season == whole.season
        results = tuple(event for event in resumed.events if isinstance(event, Result))
        assert state.results + results == whole.season.results


def test_a_page_keeps_names_as_text_and_charts_every_team():
    league = League()
    league.say("<b>Rock & Roll</b>", player="Ana")
    league.go_on()
    report = turn_report(public_view(league.play_randomly(3).season), 3)
    page = report_page(report)
    assert "<b>Rock" not in page
    assert "&lt;b&gt;Rock &amp; Roll" in page
    assert (page.count("<polyline"), page.count("<circle")) == (8, 24)
    assert all(report.positions[row.team][-1] == row.position for row in report.table.rows)
