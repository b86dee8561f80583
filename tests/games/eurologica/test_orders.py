"""Orders as people type, say and save them, and the hand-over of the keyboard."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.eurologica.league import League
from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.checking import granted
from voicecoach.games.eurologica.clubs import CLUBS
from voicecoach.games.eurologica.events import (
    Fault,
    NotEveryone,
    ReadBack,
    Refusal,
    Refused,
    Secret,
    TeamNamed,
    Waiting,
)
from voicecoach.games.eurologica.forms import order_form
from voicecoach.games.eurologica.letters import read_letter, team_in
from voicecoach.games.eurologica.mentions import Kind, are_alike, mentions
from voicecoach.games.eurologica.orders import Order, Play
from voicecoach.games.eurologica.private_lines import private_lines
from voicecoach.games.game import Interrupted

FIRST = Order(1, (2, 0), Play(Card.HAT_TRICK_HERO, "Juventus"))
SECOND = Order(2, (1, 3), Play(Card.BARN_DOOR, "AC Milan"))


def only(events, kind):
    [event] = [event for event in events if isinstance(event, kind)]
    return event


def answer(*lines, spoken=False):
    """What Ana is told of the last of these lines."""
    league = League.begun()
    league.say(*lines[:-1], player="Ana")
    return only(league.say(lines[-1], player="Ana", spoken=spoken), ReadBack | Refused)


@pytest.mark.parametrize(
    "line",
    [
        "Legia Warsaw 2, Napoli 0, Hat-trick hero on Juventus",
        "legia 2 napoli 0 hattrick juventus",
        "Leiga Warsw two; Napli nil; hat trik hero for Juventos",
        "LÉGIA 2 - 0 NAPOLI, event 8 on Juventus",
        "2-0, 8 on Juventus",
        "home 2 away 0 event 8 Juventus",
        "Set 1: 2 for Warsaw, 0 to Napoli, and Juventus get Hat-trick hero please",
        "8. Hat-trick hero -> Juventus, Napoli (away) = 0, Legia Warsaw (home) = 2",
        "Legia Warsaw (v Juventus) 2, Napoli 0, Hat-trick hero (8) on Juventus in the first set",
        "1,Legia Warsaw,2.0,Napoli,0,Hat-trick hero,Juventus",
    ],
)
def test_ways_to_type_an_order(line):
    assert answer(line).orders == (FIRST,)


@pytest.mark.parametrize(
    "heard",
    [
        "Legia Warsaw too Napoli Nile Hat trick hero on Juventus",
        "Leggier Warsaw to Napoli zero hat trick hero for you ventus",
        "Legia Warsaw two, Napoli nil, Hat-trick hero, Unjivantis.",
    ],
)
def test_ways_to_be_heard(heard):
    assert answer(heard, spoken=True).orders == (FIRST,)


def test_every_club_and_event_is_found_as_itself():
    assert not any(are_alike(*pair) for pair in combinations(CLUBS, 2))
    for teams in zip(*[iter(CLUBS)] * 8, strict=True):
        for card, team in zip(Card, teams * 2, strict=False):
            found = mentions(f"{team} two {card.title} on {team}", teams)
            assert "".join(each.kind for each in found) == "TNCoT"
            assert (found[2].value, teams[found[0].value]) == (card, team)


def test_a_number_in_a_name_is_no_score():
    found = mentions("Schalke 04 2, 1860 Munich 0, schalke 4", ("Schalke 04", "1860 Munich"))
    assert [each.value for each in found if each.kind == Kind.NUMBER] == [2, 0, 4]


@pytest.mark.parametrize(
    ("lines", "fault", "reason"),
    [
        (["Napoli 4"], Fault.SPENT_SCORE, "no 4 left for an away team"),
        (["home 4", "yes", "set 2 home 4"], Fault.SPENT_SCORE, "last home 4 is in set 1"),
        (["penalty on Napoli", "set 2 penalty on Milan"], Fault.USED_EVENT, "in set 1"),
        (["penalty on Napoli, barn door on Milan"], Fault.TWO_EVENTS, "one event a set"),
        (["Napoli 1, Napoli 2"], Fault.TWO_SCORES, "both 1 and 2"),
        (["Hamburg 1"], Fault.WRONG_TEAM, "Legia Warsaw and Napoli, not to Hamburg"),
        (["Everton 1"], Fault.WRONG_TEAM, '"Everton" is not a team'),
        (["penalty on Everton"], Fault.WRONG_TEAM, '"Everton" is not a team'),
        (["set 3 Napoli 1"], Fault.WRONG_SET, "sets 1 and 2"),
        (["turn 2"], Fault.WRONG_SET, "this is turn 1"),
        (["Napoli 1, offside on Milan"], Fault.UNCLEAR, '"offside" is not one of the twelve'),
        (["event 13 on Milan"], Fault.UNCLEAR, "no event 13"),
        (["event 5 penalty on Milan"], Fault.UNCLEAR, "is event 6, not 5"),
        (["Napoli 1, penalty"], Fault.UNCLEAR, "Which team gets Hotly-disputed penalty"),
        (["2 on Napoli"], Fault.UNCLEAR, "a score or an event"),
        (["don't play barn door on Milan"], Fault.UNCLEAR, "don't"),
        (["Napoli 1.5"], Fault.UNCLEAR, "1.5"),
        (["Napoli -1"], Fault.UNCLEAR, "-1"),
        (["Napoli " * 100], Fault.UNCLEAR, "over 500"),
    ],
)
def test_a_refusal_has_its_reason_and_costs_nothing(lines, fault, reason):
    league = League.begun()
    league.say(*lines[:-1], player="Ana")
    before = league.season
    refused = only(league.say(lines[-1], player="Ana"), Refused)
    assert (refused.fault, reason in refused.reason) == (fault, True), refused.reason
    assert league.season == before


def test_what_an_earlier_turn_spent_is_refused():
    league = League.begun()
    league.say("4-3, barn door on Milan", "yes", player="Ana")
    league.go_on()
    for line, fault in (("home 4", Fault.SPENT_SCORE), ("barn door on Napoli", Fault.USED_EVENT)):
        assert only(league.say(line, player="Ana"), Refused).fault == fault


def test_an_order_counts_only_after_a_yes():
    league = League.begun()
    league.say("Ana", "4-3", "no", "3-2, penalty on Milan")
    league.go_on()
    assert league.view().played == (Order(1, (0, 0), None, True), Order(2, (0, 0), None, True))


def test_orders_come_in_parts_and_can_be_changed_until_played():
    league = League.begun()
    league.say("Ana", "Legia 4", "Napoli 0", "penalty on Milan", "yes", "1-3", "", "")
    league.say("Ana", "set 1")
    read_back = only(league.say("Legia 2, hat-trick on Juventus"), ReadBack)
    assert "you get Hotly-disputed penalty back" in private_lines(read_back, league.view())[0]
    league.say("yes", "set 2 dodgy ref on Milan", "no event", "barn door on Milan", "y", "done")
    league.go_on()
    assert league.view().played == (FIRST, SECOND)
    assert 4 in league.view().hand.pools[0]


def test_a_score_can_move_between_sets_in_one_line():
    assert answer("set 2 home 4", "yes", "set 1 home 4 set 2 home 1").orders == (
        Order(1, (4, None)),
        Order(2, (1, None)),
    )


def test_a_default_leaves_the_score_that_the_next_set_needs():
    league = League.begun()
    league.say("set 1 0-0 set 2 0-0", "yes", player="Ana")
    league.go_on()
    league.say("set 3 0-0 set 4 1-0", "yes", player="Ana")
    league.go_on()
    league.say("set 6 0-0", "yes", player="Ana")
    league.go_on()
    assert league.view().played[4:] == (Order(5, (1, 1), defaulted=True), Order(6, (0, 0)))


def test_the_room_hears_nothing_of_a_go():
    league = League.begun()
    league.say("Ana")
    events = league.say("4-3", "yes", "Hamburg 1", "sheet", "events", "table", "repeat", "play")
    assert {event.player if isinstance(event, Secret) else None for event in events} == {"Ana"}


def test_a_spare_enter_opens_no_screen_and_play_waits_for_everyone():
    league = League.begun()
    assert league.say("Ana", "", "", "")[-1] == Waiting(("Ben",), 1)
    assert league.season.at_keyboard is None
    assert league.say("play") == [NotEveryone(("Ben",), 1)]
    assert league.say("play anyway")[-1] == Waiting(("Ana", "Ben"), 2)


def test_a_laptop_that_slept_closes_the_private_screen():
    league = League.begun()
    league.say("Ana", "4-3")
    league.take(Interrupted(0, "The computer was asleep."))
    assert (league.season.at_keyboard, league.view().draft) == (None, None)


@pytest.mark.parametrize(
    ("typed", "team", "is_listed"),
    [
        ("  honvéd ", "Honved", True),
        ("My team is barcellona", "Barcelona", True),
        ("wombat wanderers", "Wombat Wanderers", False),
        ("Спартак", "Спартак", False),
    ],
)
def test_naming_a_team(typed, team, is_listed):
    league = League()
    assert only(league.say(typed, player="Ana"), TeamNamed) == TeamNamed("Ana", team, is_listed)
    league.go_on()
    assert only(league.say(f"penalty on {team}", player="Ana"), ReadBack).orders[0].play[1] == team


@pytest.mark.parametrize("typed", ["napoli", "Barn door", "Home", "123", "x" * 31, "Ajax\x1b[2J"])
def test_names_that_would_not_work(typed):
    assert only(League().say(typed, player="Ana"), Refused).fault == Fault.BAD_NAME


LETTERS = {
    "lines": "Legia 2, Napoli 0, hat-trick on Juventus\nSunderland 1, Legia 3, barn door on Milan",
    "email": """From: Ana <ana@example.org>
        Date: 12 March 2026 18:05
        Subject: Re: Eurologica turn 1

        Hi Sam,
        Sorry these are late, and what a week it has been for Napoli!
        SET ONE:
        1. Legia Warsaw - 2
        2. Napoli - 0
        3. Hat-trick hero on Juventus

        ## Set 2
        * Sunderland: 1
        * Legia Warsaw: 3
        * Event: Barn door
          Team: AC Milan
        Cheers,
        Ana
        Sent from my iPhone 12
        On 11 March, Sam wrote:
        > Napoli 4""",
    "wide": """Eurologica orders;;;;;;
        Set;Home team;Home score;Away team;Away score;Event;Event team;Notes
        1;Legia Warsaw;2;Napoli;0;8;Juventus;not 3
        ;;;;;;
        2;Sunderland;1;Legia Warsaw;3;"Barn door";AC Milan;""",
    "columns moved": "On\tEvent\tAway\tHome\tSet\nJuventus\t8\t0\t2\t1\nMilan\t5\t3\t1\t2",
    "long": """set,team,score,event
        1,Legia Warsaw,2,
        1,Napoli,0,
        1,Juventus,,Hat-trick hero
        2,Sunderland,1,
        2,Legia Warsaw,3,
        2,AC Milan,,5""",
    "markdown": """| Set | Home | Away | Event | Team |
        |---|---|---|---|---|
        | 1 | Legia 2 | Napoli 0 | Hat-trick hero | Juventus |
        | 2 | Sunderland 1 | Legia 3 | 5 | Milan |""",
}


@pytest.mark.parametrize("name", LETTERS)
def test_files_as_people_write_them(name):
    view = League.begun().view()
    text = "\n".join(line.strip(" ") for line in LETTERS[name].splitlines())
    assert granted(read_letter([text], view).wishes, view) == (FIRST, SECOND)


def test_a_sheet_filled_in_and_sent_back():
    view = League.begun().view()
    form = order_form(view)
    for blank, filling in zip(
        ["(home):", "(away):", "Event:", "On:"] * 2,
        ["2", "0", "8", "Juventus", "1", "3", "barn door", "milan"],
        strict=True,
    ):
        form = form.replace(f"{blank}\n", f"{blank} {filling}\n", 1)
    assert granted(read_letter([form], view).wishes, view) == (FIRST, SECOND)
    assert team_in([order_form(League().view())], "Ana") == "Juventus"


def test_a_new_file_replaces_only_the_sets_in_it():
    league = League.begun()
    league.order("Ana", read_letter([LETTERS["lines"]], league.view()).wishes)
    league.order("Ana", read_letter(["Set 2\n0-0"], league.view()).wishes)
    assert league.view().orders == (FIRST, Order(2, (0, 0)))


@pytest.mark.parametrize(
    ("text", "line", "fault"),
    [
        ("Set 1\nLegia 2\nNpl 0", 3, Fault.WRONG_TEAM),
        ("Set 1\nLegia 2\nNapoli 0\nSunderland 1", 4, Fault.WRONG_TEAM),
        ("Set 1\npenalty on Milan\n\nbarn door on Napoli", 4, Fault.TWO_EVENTS),
        ("Legia 2\nI would love a big penalty somewhere nice", None, None),
        ("Turn 2\nLegia 2", 1, Fault.WRONG_SET),
        ("Set,Home,Away\n#N/A,2,0\n2,1,1", 2, Fault.UNCLEAR),
        ("Legia 2\nEvent: offside", 2, Fault.UNCLEAR),
        ("Set B\n2-0", 1, Fault.UNCLEAR),
        ("Hello!", None, Fault.UNCLEAR),
        ("Legia 2\n" * 3000, None, Fault.UNCLEAR),
    ],
    ids=range(10),
)
def test_a_bad_file_names_its_line_and_talk_is_reported(text, line, fault):
    view = League.begun().view()
    if fault is None:
        assert read_letter([text], view).passed_over == ((text.splitlines()[1],),)
        return
    with pytest.raises(Refusal) as refusal:
        granted(read_letter([text], view).wishes, view)
    assert (refusal.value.line, refusal.value.fault) == (line, fault)


WORDS = ["Napoli", "Legia", "set", "sets", "2", "0", "1", "penalty", "on", "event", "no", "home"]
scraps = st.lists(st.sampled_from([*WORDS, "to", "first", "\n", ",", "yes"]) | st.text(max_size=4))


@given(scraps, st.booleans())
def test_no_text_breaks_the_reader_or_the_pools(words, spoken):
    league, text = League.begun(), " ".join(words)
    league.say(text, "yes", player="Ana", spoken=spoken)
    try:
        league.order("Ana", read_letter([text], league.view()).wishes)
    except Refusal as refusal:
        assert refusal.reason  # noqa: PT017 - either outcome will do
    league.go_on()
    assert [len(pool) for pool in league.view().hand.pools] == [12, 12]
