"""The rules of the game on the built-in deck."""

from collections import Counter
from itertools import combinations, product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from scripts.simulate_lasso import careless, good, play_game
from tests.games.lasso.typed_game import DECK, Table, cards, inventory, person, rigged, tiles
from voicecoach.games.game import Announced
from voicecoach.games.lasso import events
from voicecoach.games.lasso.cards import BISCUIT, RED_ONE, Colour, EventCard
from voicecoach.games.lasso.inputs import Play, Playing, Use
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import Phase, State
from voicecoach.games.lasso.tiles import removable
from voicecoach.games.lasso.view import view

EVERYTHING = Counter((*DECK.believe, *DECK.tiles, *DECK.characters))
PLAIN = [colour for colour in Colour if colour != BISCUIT]


def with_event(seconds_a_round=120, **effects):
    deck = replace(DECK, events=(EventCard("Test", **effects),) * 4)
    return Table(4, deck, seconds=seconds_a_round)


def test_setting_up():
    for seed in range(20):
        state = Table(5, DECK, seed=seed).state
        assert len({spot.character.name for spot in state.spots}) == 5
        extra = state.event.extra_tiles
        assert all(len(s.tiles) == min(s.character.tiles + extra, 5) for s in state.spots)
        assert len(state.events) == 4
        assert sum(map(len, state.hands)) == 24 + state.event.cards
        assert max(map(len, state.hands)) - min(map(len, state.hands)) <= 1
    places = view(Setup(("",) * 5, DECK), state, 0).places
    starts = [(place.location, *place.coaches) for place in places if place.coaches]
    assert starts == [("Coach's Office", "Lasso"), ("Training Pitch", "Beard")]


def test_someone_already_on_the_board_goes_under_the_deck():
    table = rigged("r/", person("Captain"))
    twin, others = person("Captain")[0], [person(name)[0] for name in "ABCDE"]
    table.state.characters = (twin, *others)
    table.play("red to self care; next round")
    assert [spot.character.name for spot in table.state.spots] == ["Captain", *"ABCD"]
    assert table.state.characters == (others[-1], twin)


def test_with_nobody_left_to_draw_a_location_stays_empty():
    table = Table(2, replace(DECK, characters=DECK.characters[:2]))
    assert [bool(spot.character) for spot in table.state.spots] == [True] + [False] * 4


def test_a_short_deck_deals_what_there_is():
    table = Table(2, replace(DECK, believe=cards("r" * 24)), events=False)
    table.play("start; red to self care; wait 120")
    table.play("next round")
    assert list(map(len, table.state.hands)) == [6, 6]
    table.play("start; red to self care; red to self care; next round")
    assert table.play("start").state.phase == Phase.ROUND_OVER


def test_hands_stay_face_down_until_the_start_and_the_dealer_leads():
    table = Table(3, DECK, events=False)
    assert [hand.cards for hand in view(table.setup, table.state, 0).hands] == [None] * 3
    table.refuses("all hands")
    assert table.play("start").of(events.ToPlay)[0].player == "Ana"
    assert table.play("wait 120; next round; start").of(events.ToPlay)[0].player == "Bo"


def test_each_card_of_a_set_may_have_its_own_use():
    table = rigged("rrrb/y", person("Captain"), person("Doctor"), person("Owner"))
    state = table.play("red, move Beard to owner, one to owner, one to self care").state
    assert state.hands == (cards("b"), cards("y"))
    assert (state.moves, state.spots[2].cards, state.self_care) == (cards("r"),) * 3
    assert state.coaches == (0, 2)


@pytest.mark.parametrize(
    ("play", "given_away", "kept"),
    [
        ("red to captain", "rr", "b**"),
        ("red and biscuits to captain", "rr**", "b"),
        ("red and a biscuit to captain", "rr*", "b*"),
        ("biscuits to captain", "**", "rrb"),
        ("red to self care, one biscuit to captain", "*", "b*"),
        ("red and biscuits, three to captain, rest to self care", "rr*", "b"),
    ],
)
def test_biscuits_go_along_or_alone(play, given_away, kept):
    state = rigged("rrb**/y").play(play).state
    assert (state.spots[0].cards, state.hands[0]) == (cards(given_away), cards(kept))


@pytest.mark.parametrize(
    ("play", "because"),
    [
        ("yellow to captain", "Ana has no yellow cards"),
        ("one red to captain", "Every card of the set must be used"),
        ("three red to captain", "more cards than the set has"),
        ("red to captain, blue to doctor", "one colour a turn"),
        ("red and two biscuits to captain", "Ana has 1 Biscuit"),
        ("red to owner", "No coach is with Owner"),
        ("one red to owner, move Lasso to owner", "No coach is with Owner"),
        ("red, move Lasso to owner, rest to captain", "No coach is with Captain"),
        ("red, move Lasso to pub, rest to pub", "Nobody is at Crown & Anchor"),
        ("blue, move Lasso to captain", "already"),
        ("red to mascot", "Mascot is not on the board"),
        ("rest to captain", "Which colour?"),
        ("done", "still cards to play"),
        ("score 7", "scoring myself"),
    ],
)
def test_an_illegal_play_is_refused_with_its_reason(play, because):
    rigged("rrb*/y", person("Captain"), person("Doctor"), person("Owner")).refuses(play, because)


def test_a_play_that_leaves_cards_over_can_be_finished():
    table = rigged("rrrb/y").type("two red to captain")
    assert table.state.hands[0] == cards("rrrb")
    state = table.play("rest to self care").state
    assert (state.spots[0].cards, state.self_care, state.seat) == (cards("rr"), cards("r"), 1)


def test_no_play_while_paused_or_after_the_whistle():
    rigged("r/y").play("pause").refuses("red to captain", "paused")
    rigged("r/y").play("wait 120").refuses("red to captain", "round is over")


def test_empty_hands_are_skipped_and_the_last_card_ends_the_round():
    table = rigged("rb//y").play("red to captain")
    assert [(e.player, e.skipped) for e in table.of(events.ToPlay)] == [("Cy", ("Bo",))]
    table.play("yellow to self care; blue to captain")
    assert table.of(events.Done)
    assert table.play("next round").state.morale == 4


def test_the_clock_stops_while_the_host_speaks():
    table = rigged("rb/y", silent=False)
    table.take(Announced(9, table.fresh[-1].receipt))
    play = table.play("wait 10; red to captain").fresh[-1].receipt
    refusal = table.type("wait 3; nonsense").fresh[-1].receipt
    assert table.take(Announced(25, play)).play("wait 500").left == 110
    assert table.take(Announced(table.loop.now, refusal)).play("wait 110").of(events.TimeUp)


def test_only_a_character_with_no_cards_gains_a_tile():
    table = rigged("y/", person("Captain"), person("Doctor")).play("yellow to captain")
    assert [len(spot.tiles) for spot in table.state.spots[:2]] == [1, 2]


def test_a_sixth_tile_costs_morale_instead():
    table = rigged("y/", person(troubles="rb " * 5), morale=5).play("yellow to self care")
    assert len(table.state.spots[0].tiles) == 5
    assert table.play("next round").state.morale == 4


def most_by_brute_force(troubles, hand, wild):
    """Every pair of cards against every tile."""
    if not troubles:
        return 0
    (first, second), *others = troubles
    best = most_by_brute_force(others, hand, wild)
    pairs = {(hand[i], hand[j]) for i, j in combinations(range(len(hand)), 2)}
    for pair in pairs:
        if any(a in {first, *wild} and b in {second, *wild} for a, b in (pair, pair[::-1])):
            rest = list((Counter(hand) - Counter(pair)).elements())
            best = max(best, 1 + most_by_brute_force(others, rest, wild))
    return best


@settings(max_examples=300)
@given(
    st.lists(st.tuples(*[st.sampled_from(PLAIN)] * 2), min_size=1, max_size=5),
    st.lists(st.sampled_from(Colour), min_size=2, max_size=10),
    st.sampled_from(Colour),
)
def test_tile_removal_agrees_with_brute_force(troubles, hand, also_wild):
    wild = {BISCUIT, also_wild}
    removed = removable(troubles, hand, wild)
    assert len(removed) == most_by_brute_force(troubles, hand, wild)
    assert most_by_brute_force(removed, hand, wild) == len(removed)
    assert not Counter(removed) - Counter(troubles)


def test_the_first_tile_that_fits_is_passed_over_when_two_others_can_go():
    table = rigged("rry/b", person(troubles="rr rb ry"))
    table.play("red to captain; blue to captain; yellow to captain")
    assert table.state.spots[0].tiles == tiles("rr")


def test_self_care_removes_any_tile_for_five_cards_and_the_rest_stay():
    table = rigged("y/", person(troubles="rb pp rr"), self_care="b" * 11)
    table.refuses("self care captain", "timer is running")
    table.play("yellow to captain; self care captain purple")
    assert table.state.spots[0].tiles == tiles("rb rr")
    table.refuses("self care captain yellow", "no yellow tile")
    table.play("self care").refuses("self care", "you have 1")
    assert table.play("next round").state.self_care == cards("b")


def test_a_character_scores_once_untroubled_and_leaves_the_game():
    table = rigged("r/b", person(morale=6), person("Doctor"))
    state = table.play("red to captain; blue to captain; next round").state
    assert (state.morale, [card.name for card in state.cheered_up]) == (6, ["Captain"])
    assert all(spot.character and not spot.cards for spot in state.spots)
    assert state.spots[1].character.name == "Doctor"


def test_a_footballer_rolls_once_a_football_and_again_on_each_red_one():
    deck = replace(DECK, die=(RED_ONE,) * 4 + (3, 3))
    table = rigged("**/", person(footballs=3), deck=deck).play("biscuits to captain; next round")
    faces = Counter(roll.face for roll in table.of(events.Rolled))
    assert faces[3] == 3
    assert table.state.morale == 9 + faces[RED_ONE] > 10


def test_cards_left_at_the_whistle_cost_three_unless_the_game_is_won():
    for before, then in [(10, 11), (41, 45)]:
        table = rigged("**/yy/b", morale=before).play("biscuits to captain; wait 120; next round")
        assert table.state.morale == then
        assert bool(table.of(events.GameOver)) == (then == 45)


@pytest.mark.parametrize(
    ("card", "event", "play", "because"),
    [
        ({"listens_to": "Beard"}, {}, "red to captain", "listens only to Beard"),
        ({"refuses": BISCUIT}, {}, "red and biscuits to captain", "takes no Biscuits"),
        ({}, {"banned": Colour.RED}, "red to captain", "nobody takes red cards"),
        ({}, {"stuck": "Beard"}, "red, move Beard to captain", "Beard cannot move"),
    ],
)
def test_effects_that_forbid(card, event, play, because):
    rigged("r*/y").play(play)
    rigged("r*/y", person(**card), **event).refuses(play, because)


@pytest.mark.parametrize(
    ("card", "event", "tiles_then"),
    [({"neglect_tiles": 2}, {}, 3), ({"neglect_tiles": 0}, {}, 1), ({}, {"no_neglect": True}, 1)],
)
def test_effects_on_neglect(card, event, tiles_then):
    table = rigged("r/", person(**card), **event).play("red to self care")
    assert len(table.state.spots[0].tiles) == tiles_then


def test_effects_on_self_care():
    table = rigged("r/", person(no_self_care=True), self_care="yyyyy").play("red to captain")
    table.refuses("self care captain", "does not help")
    table = rigged("r/", self_care="yyy", self_care_cost=-2).play("red to captain; self care")
    assert not table.state.spots[0].tiles


@pytest.mark.parametrize(
    ("card", "event", "ending", "morale"),
    [
        ({"bonus_with_coach": 2}, {}, "yellow to self care", 10),
        ({"bonus_with_coach": 2}, {}, "yellow, move Lasso to pub", 8),
        ({"bonus_per_other": 3}, {}, "yellow to self care", 11),
        ({"footballs": 1}, {"staff_morale": 2}, "yellow to self care", 3 + 6),
        ({"footballs": 1}, {"footballer_morale": -5}, "yellow to self care", 0 + 4),
        ({"footballs": 2}, {"footballer_morale": 2}, "yellow to self care", 8 + 4),
    ],
)
def test_effects_on_scores(card, event, ending, morale):
    deck = replace(DECK, die=(3,) * 6)
    table = rigged("****/y", person(**card), person("Doctor"), deck=deck, **event)
    table.play(f"biscuits, two to captain, two to doctor; {ending}; next round")
    assert table.state.morale == morale


def test_bonuses_of_cards_and_time():
    table = rigged("**/", person(bonus_self_care=2, bonus_seconds=15))
    table.play("biscuits to captain; next round")
    assert (len(table.state.self_care), table.left) == (2, 135)
    assert table.play("start; wait 135; next round").left == 120


def test_a_wild_colour():
    assert not rigged("yy/", wild=Colour.YELLOW).play("yellow to captain").state.spots[0].tiles


def test_events_on_the_timer_the_deal_and_the_tiles():
    assert with_event(seconds=-20).left == 100
    assert with_event(360, seconds=-20).left == 300
    assert list(map(len, with_event(cards=4).state.hands)) == [7] * 4
    spots = with_event(extra_tiles=1).state.spots
    assert [len(spot.tiles) for spot in spots] == [min(s.character.tiles + 1, 5) for s in spots]


def test_each_round_has_its_own_event_unless_they_are_left_out():
    for with_events, count in [(True, 4), (False, 0)]:
        table = Table(2, DECK, events=with_events)
        table.play("; ".join(["start; wait 200; next round"] * 4))
        assert len({e.name for e in table.events if isinstance(e, events.EventTurned)}) == count


def test_overrule_takes_a_play_back_with_its_time_even_after_the_round():
    table = rigged("r/b").play("wait 5; red to captain; wait 9; overrule; wait 1")
    assert (table.state.hands, table.state.seat, table.left) == ((cards("r"), cards("b")), 0, 114)
    table.play("red to captain; blue to captain; overrule")
    assert (table.state.phase, table.state.spots[0].tiles) == (Phase.PAUSED, tiles("rb"))


def test_overruling_buys_no_new_roll_or_deal():
    table = rigged("**/", person(footballs=3)).play("biscuits to captain")
    first = table.play("next round").fresh
    assert table.play("overrule").play("next round").fresh == first


def test_everything_on_the_screen_can_be_asked_for():
    table = rigged("rr*/y", person(troubles="rb bb", refuses=Colour.PURPLE), seconds=5)
    table.play("red and biscuits to captain")
    assert table.play("captain").said == (
        "Captain at Coach's Office, with Lasso, needs 3 blue, less 1 wild card. "
        "Tiles: red-blue, blue-blue. Worth 4 Morale. Takes no purple cards."
    )
    assert "Training Pitch, with Beard, is empty." in table.play("board").said
    assert table.play("all hands").said == "Ana: no cards. Bo: 1 yellow."
    assert table.play("hand; event").said == "Bo: 1 yellow. Test. You have 5 more seconds."


@pytest.mark.parametrize(("player", "wins"), [(good, range(11, 20)), (careless, range(2))])
def test_good_play_mostly_wins_and_no_card_is_ever_lost_or_duplicated(player, wins):
    def check(happening, happened, state):
        if happened:
            assert inventory(state) == EVERYTHING
            assert all(len(spot.tiles) <= 5 for spot in state.spots)

    ends = [play_game(DECK, 2 + seed % 5, player, seed, check) for seed in range(20)]
    assert sum(state.morale >= 45 for state in ends) in wins
    assert msgspec.json.decode(msgspec.json.encode(ends), type=list[State]) == ends


@settings(max_examples=25)
@given(st.randoms(use_true_random=False), st.integers(0, 999))
def test_no_card_is_lost_in_a_muddle_of_commands(chance, seed):
    table = Table(3, DECK, seed=seed)
    places = ["self care", "self care", *DECK.locations]
    orders = ["start", "overrule", "next round", "self care", "wait 50", "pause", "resume"]
    for _ in range(20):
        colour, place = chance.choice(list(Colour)), chance.choice(places)
        table.type(f"{chance.choice(orders)}; {colour}, Lasso to {place}, rest to {place}")
        table.type(f"{colour} and biscuits to {place}; {colour} to self care")
        assert inventory(table.state) == EVERYTHING


@pytest.mark.parametrize("card", [{}, {"listens_to": "Beard"}, {"refuses": Colour.RED}])
@pytest.mark.parametrize("event", [{}, {"banned": Colour.PINK}, {"stuck": "Beard"}])
def test_the_view_offers_just_what_the_rules_allow(card, event):
    for colour, coach, at in product("r*", (None, *DECK.coaches), range(3)):
        table = rigged(f"{colour * 2}/b", person(**card), **event)
        seen = view(table.setup, table.state, 0)
        place, [held] = seen.places[at], cards(colour)
        if coach:
            is_offered = coach != seen.stuck and coach not in place.coaches
        else:
            is_offered = held in place.takes and bool({*place.coaches} & {*place.listens_to})
        table.take(Playing(0, Play(held, (Use(place.location, coach, 1), Use()))))
        assert is_offered == bool(table.of(events.Played))
