"""One match: each event, each pair that interacts, and what is said of them."""

from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.commentary import commentary
from voicecoach.games.eurologica.events import Result
from voicecoach.games.eurologica.match import DieNeeded, Side, settle


def played(score, home=(), away=(), dice=(), injuries=(0, 0), play_on=False):
    sides = [
        Side(team, goals, tuple(map(Card, cards)), injured)
        for team, goals, cards, injured in zip("HA", score, (home, away), injuries, strict=True)
    ]
    final, incidents = settle(*sides, dice, play_on)
    return Result(1, "Honved", "Ajax", *final, score, incidents)


def rolled(result):
    return [die for incident in result.incidents for die in incident.dice]


# The assigned score, the events on each team, exactly the dice that are needed, and the result.
CASES = """
rulebook's first example            | 2-0 | 2     | 9     |       | 2-0
rulebook's second example           | 1-2 | 5     | 10 7  | 2 4   | 1-1
stalemate                           | 0-2 | 1     |       |       | 0-0
stalemate needs a two               | 1-1 | 1     |       |       | 1-1
settle                              | 3-2 |       | 2     |       | 1-1
settle from goalless                | 0-0 | 2     |       |       | 1-1
dodgy ref swaps                     | 3-1 | 3     |       | 3     | 1-3
dodgy ref does not                  | 3-1 | 3     |       | 4     | 3-1
backs to the wall alone             | 1-2 | 4     |       |       | 1-2
barn door alone                     | 1-2 | 5     |       |       | 1-2
penalty scored                      | 0-0 |       | 6     | 4     | 0-1
penalty saved                       | 0-0 |       | 6     | 5     | 0-0
new injury does nothing yet         | 2-0 | 7     |       |       | 2-0
hat-trick makes three               | 0-0 | 8     |       |       | 3-0
hat-trick from two                  | 2-0 | 8     |       |       | 3-0
hat-trick adds one                  | 0-3 |       | 8     |       | 0-4
blunder when level                  | 1-1 | 9     |       |       | 1-2
blunder when one ahead              | 0-1 |       | 9     |       | 1-1
no blunder when two ahead           | 2-0 | 9     |       |       | 2-0
no blunder when behind              | 0-1 | 9     |       |       | 0-1
marching orders                     | 3-0 | 10    |       | 1 3 2 | 1-0
marching orders with no goals       | 0-1 | 10    |       |       | 0-1
wonder winner                       | 2-2 |       | 11    |       | 2-3
no wonder winner when behind        | 1-0 |       | 11    |       | 1-0
mystery time when level             | 0-0 | 12    |       |       | 1-0
mystery time when one behind        | 0-1 | 12    |       |       | 1-1
no mystery time when two behind     | 0-2 | 12    |       |       | 0-2
no mystery time when ahead          | 1-0 | 12    |       |       | 1-0
no mystery time away                | 0-0 |       | 12    |       | 0-0
two on one team cancel              | 0-0 | 8 8   |       |       | 0-0
one on each team cancel             | 0-0 | 6     | 6     |       | 0-0
four cancel                         | 0-0 | 8 8 8 | 8     |       | 0-0
of three, the team with more        | 0-0 | 8     | 8 8   |       | 0-3
three on one team count once        | 3-0 | 8 8 8 |       |       | 4-0
cancelled stalemate ends nothing    | 2-0 | 1     | 1 8   |       | 2-3
stalemate before settle             | 2-1 | 2     | 1     |       | 0-0
idle stalemate, then settle         | 1-0 | 2     | 1     |       | 1-1
idle settle ends nothing            | 2-0 | 2     | 8     |       | 2-3
barn door does not stop settle      | 0-0 | 2 5   |       |       | 1-1
barn door does not stop a swap      | 0-3 | 3 5   |       | 1     | 3-0
backs does not stop a swap          | 3-0 | 3 4   |       | 1     | 0-3
swap, then penalty                  | 2-0 | 6     | 3     | 1 4   | 1-2
swap, then hat-trick                | 3-0 | 8     | 3     | 2     | 3-3
swap, then blunder                  | 0-1 | 9     | 3     | 2     | 1-1
swap, then marching orders          | 0-2 | 10    | 3     | 1 1 6 | 1-0
swap, then mystery time             | 1-0 | 12    | 3     | 1     | 1-1
backs stops a penalty, with no die  | 0-0 | 4     | 6     |       | 0-0
backs stops a hat-trick             | 0-0 | 4     | 8     |       | 0-0
backs stops its own blunder         | 0-0 | 4 9   |       |       | 0-0
backs stops a wonder winner         | 0-0 | 4     | 11    |       | 0-0
backs stops mystery time            | 0-0 | 12    | 4     |       | 0-0
backs leaves its own team free      | 0-0 | 4 8   |       |       | 3-0
backs does not stop a decrease      | 0-1 | 4     | 10    | 1     | 0-0
barn door stops a penalty           | 0-0 | 5 6   |       |       | 0-0
barn door stops a hat-trick         | 0-0 | 5 8   |       |       | 0-0
barn door stops the other's blunder | 0-0 | 5     | 9     |       | 0-0
barn door stops a wonder winner     | 0-0 | 5 11  |       |       | 0-0
barn door stops mystery time        | 0-0 | 5 12  |       |       | 0-0
barn door leaves the other free     | 0-0 | 5 9   |       |       | 0-1
barn door does not stop a decrease  | 1-0 | 5 10  |       | 2     | 0-0
cancelled barn door stops nothing   | 0-0 | 5 5 8 |       |       | 3-0
penalty, then hat-trick             | 2-0 | 6 8   |       | 1     | 4-0
penalty, then blunder               | 1-0 | 6 9   |       | 1     | 2-0
penalty, then marching orders       | 1-0 | 6 10  |       | 1 1 3 | 1-0
penalty, then wonder winner         | 0-1 | 6 11  |       | 1     | 2-1
penalty, then mystery time          | 0-2 | 6 12  |       | 1     | 2-2
hat-trick, then blunder             | 0-2 | 8 9   |       |       | 3-3
hat-trick, then marching orders     | 0-0 | 8 10  |       | 1 2 3 | 1-0
hat-trick, then wonder winner       | 0-3 | 8     | 11    |       | 3-4
hat-trick, then mystery time        | 2-0 | 12    | 8     |       | 3-3
blunder, then marching orders       | 0-0 | 9     | 10    | 1     | 0-0
blunder, then wonder winner         | 1-0 | 9     | 11    |       | 1-2
blunder, then mystery time          | 0-0 | 9 12  |       |       | 1-1
marching orders, then wonder winner | 1-0 | 10    | 11    | 1     | 0-1
marching orders, then mystery time  | 0-2 | 12    | 10    | 1 5   | 1-1
wonder winner, then mystery time    | 0-0 | 12    | 11    |       | 1-1
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines(), ids=lambda c: c.split("|")[0].strip())
def test_events(case):
    score, home, away, dice, final = (
        tuple(map(int, cell.replace("-", " ").split())) for cell in case.split("|")[1:]
    )
    result = played(score, home, away, (*dice, 1, 1))
    assert (result.score, rolled(result)) == (final, list(dice))


@pytest.mark.parametrize(("ender", "score", "final"), [(1, (2, 1), (0, 0)), (2, (2, 1), (1, 1))])
def test_no_later_event_changes_a_finished_match_or_rolls(ender, score, final):
    for later in range(ender + 1, 13):
        assert played(score, [ender, later], injuries=(1, 1)).score == final
        assert played(score, [ender], [later]).score == final
    assert played(score, [ender, 7]).incidents[-1].is_new_injury


def test_the_house_rule_lets_events_go_on():
    assert played((2, 0), [1], [8], play_on=True).score == (0, 3)
    assert played((3, 0), [1], [2], play_on=True).score == (1, 1)


def test_old_injuries_roll_between_the_penalty_and_the_hat_trick():
    assert played((0, 0), [6], dice=[1, 6], injuries=(1, 0)).score == (0, 0)
    assert played((3, 0), [8], dice=[6], injuries=(1, 0)).score == (3, 0)
    assert played((1, 0), [5], [11], dice=[6], injuries=(1, 0)).score == (0, 1)
    assert played((1, 0), [3], dice=[1, 6], injuries=(0, 1)).score == (0, 0)


def test_injuries_stack_and_roll_home_first():
    assert played((3, 1), dice=[6, 6, 5], injuries=(2, 1)).score == (1, 1)
    assert played((0, 1), dice=[6, 5], injuries=(1, 1)).score == (0, 1)


def test_cancelled_injuries_do_not_start_but_an_old_one_still_rolls():
    result = played((1, 0), [7], [7], dice=[6], injuries=(1, 0))
    assert result.score == (0, 0)
    assert not any(incident.is_new_injury for incident in result.incidents)


def test_too_few_dice_name_the_event():
    with pytest.raises(DieNeeded) as needed:
        played((2, 0), [10], dice=[1])
    assert needed.value.card == Card.MARCHING_ORDERS


def test_in_every_pair_each_event_says_what_it_did_or_why_not():
    for pair, score, die in product(combinations(Card, 2), [(0, 0), (2, 1), (0, 3)], (1, 6)):
        for home, away in ((pair, ()), (pair[:1], pair[1:]), ((), pair)):
            _, *told, _ = commentary(played(score, home, away, [die] * 6))
            assert [card.title in line for card, line in zip(pair, told, strict=True)] == [True] * 2
            assert "None" not in " ".join(told)


def test_the_programme_of_a_busy_match():
    assert commentary(played((1, 2), [5, 8, 6], [10, 6], [5, 2, 4], injuries=(1, 0))) == [
        "It starts Honved 1, Ajax 2.",
        "Barn door for Honved. They could not hit one today. No more goals for Honved.",
        "Hotly-disputed penalty is played twice, so it cancels out.",
        "Honved still have a player injured. The die shows 5, and they manage.",
        "Hat-trick hero for Honved. No goal: Barn door rules it out.",
        "Marching orders for Ajax. Red card! The dice show 2 and 4, and it costs them. "
        "That makes it one all.",
        "Full time: Honved 1, Ajax 1.",
    ]


cards = st.lists(st.sampled_from(Card), max_size=6)


@given(
    st.tuples(st.integers(0, 4), st.integers(0, 3)),
    cards,
    cards,
    st.lists(st.integers(1, 6), min_size=20, max_size=20),
    st.tuples(st.integers(0, 2), st.integers(0, 2)),
)
def test_any_match(score, home, away, dice, injuries):
    result = played(score, home, away, dice, injuries)
    assert min(result.score) >= 0
    assert played(score, home[::-1], away[::-1], rolled(result), injuries) == result
    assert len(commentary(result)) == (len(result.incidents) + 2 if result.incidents else 1)
