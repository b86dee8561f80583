"""The table's answers, and its commands in its own words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.match.typed_match import BLUE, RED, SETUP, goal, in_play
from voicecoach.announcer.lines import Urgency
from voicecoach.announcer.voice import Voice
from voicecoach.announcer.whistle import blow
from voicecoach.audio.sound import RATE
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.games.game import MICROPHONE_LOST, Interrupted
from voicecoach.games.match.commands import answer_from, order_from, spoken_commands
from voicecoach.games.match.inputs import Command, Nonsense, Order, Subject, Verb
from voicecoach.games.match.lines import lines
from voicecoach.games.match.readings import in_full
from voicecoach.games.match.session.keys import Keyboard
from voicecoach.games.match.state import Phase

SCHEMES = built_in_schemes()
WORDINGS = {
    Command(Verb.SCORE): "What's the score?|can you tell us the score please|who's winning"
    "|remind me of the score|check the score|how much time have we got left",
    Command(Verb.PAUSE): "Stop!|hang on a second|stop the clock, referee|wait, wait"
    "|we need a break|stop, someone's at the door",
    Command(Verb.PLAY_ON): "carry on|no, he didn't shoot|nobody|resume the match"
    "|false alarm, play on|cancel the shot",
    Command(Verb.PLAY_ON, RED): "Brazil didn't shoot|undo red's shot",
    Command(Verb.CANCEL): "cancel|cancel that|never mind|no, just for today",
    Command(Verb.OVERRULE): "undo|undo that|take that back|over rule|reverse that last call",
    Command(Verb.OVERRULE, subject=Subject.GOAL): "undo the goal|that goal doesn't count",
    Command(Verb.OVERRULE, RED, subject=Subject.PENALTY): "cancel the penalty against red",
    Command(Verb.NO_FOUL, RED): "no foul against red|take back red's foul|red didn't foul",
    Command(Verb.FOUL, RED): "no, foul against red|red fouled|that's a foul by Brazil"
    "|foul against red, he pointed|call a foul on red for pointing",
    Command(Verb.ALLOW): "we'll allow that|let that one go|that should be legal",
    Command(Verb.OVERRULE, RED): "overrule red|undo Brazil's",
    Command(Verb.NO_FOUL): "That wasn’t a foul!|no foul|I never said that|it wasn't me"
    "|I don't think that was a foul|that's not even a foul, I said lift|I didn't say a number",
    Command(Verb.NO_FOUL, denied="left"): "I didn't say left|nobody said left",
    Command(Verb.SHOOTS, BLUE): "blue shoots|Italy said shoot|blue has just shot",
    Command(Verb.PENALTY, RED): "penalty against red|penalty to blue|give blue a penalty",
    Command(
        Verb.WHY
    ): "Why?|why was that a foul|what did I say|what was that for|how is that a foul",
    Command(Verb.REPLAY): "replay|can we have a replay|play it back",
    Command(Verb.REMATCH): "rematch|let's play again|can we have another game",
    Command(Verb.SHOW, RED): "show red|scheme for red|show me red's scheme",
    Command(Verb.WHO, number=4): "who is 4|who's number four",
    Command(Verb.SHOT_BY, RED): "red|it was red|shot by red|not blue, red|it was the reds",
    Command(Verb.CORRECT): "all correct|yes, that's right|no, it's fine|looks good"
    "|they're all in the right place|nothing's wrong|sadly, it matches",
    Command(Verb.WRONG): "no, that's wrong|that isn't right|not quite right|yes, it's wrong"
    "|Abracacao is on the wrong square|doesn't match|no, one's out of place"
    "|number four is wrong|no, he's one square off",
    Command(Verb.NO): "absolutely not|I'm afraid not|that's no good",
    Command(Verb.ROLL, number=5): "5|a five|rolled a 5|we got a five|it landed on five|that's five",
    Command(Verb.ROLL_WAS, number=5): "it's a five|no, five|I said five, not four"
    "|not four, five|oops, I meant five",
    None: "don't stop|no replay|did red shoot|red will shoot|undo red's penalty|is that correct"
    "|foul against red, I mean blue|stop if I say so|red shoots too often|red shoots, I hope",
}


def test_commands_take_their_natural_forms():
    due = {text: command for command, texts in WORDINGS.items() for text in texts.split("|")}
    assert {text: getattr(order_from(text, 0, SETUP), "command", None) for text in due} == due


def test_all_that_is_listened_for_is_understood_but_an_impossible_roll():
    orders = {text: order_from(text, 0, SETUP) for text in spoken_commands(SETUP)}
    unknown = {text.split()[0] for text, order in orders.items() if isinstance(order, Nonsense)}
    assert unknown == {"roll"}


WORDS = " ".join(WORDINGS.values()).replace("|", " ").split()


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6))
def test_anything_said_to_the_referee_is_answered_and_other_talk_needs_a_question(words):
    text, table = " ".join(words), in_play()
    before = table.match
    if answer := answer_from(text, 0, SETUP):
        assert (table.play(answer), table.match) == ("", before)
    assert table.play(order_from(text, 0, SETUP, spoken=True))


@pytest.mark.parametrize(
    "talk",
    ["no idea", "correct me if I'm wrong", "check your ears", "now", "never mind", "keep it"],
)
def test_talk_that_only_begins_like_a_command_decides_nothing(talk):
    table = in_play(schemes=SCHEMES)
    assert table.play("red: shoot", f"blue: referee, {talk}") == "shoot verification refused"


def test_talk_that_only_begins_like_a_halt_halts_nothing():
    talk = "blue: referee, stop talking", "blue: referee, red shoots too often"
    assert in_play().play(*talk) == "refused refused"


def test_one_teams_denial_leaves_the_others_shot_alone():
    table = in_play()
    table.play("red: shoot")
    assert table.play("blue: blue didn't shoot", "red: red didn't shoot") == "refused play_on"


def test_a_denial_takes_back_the_foul_that_had_that_word():
    table = in_play()
    table.play("red: number 4", "blue: go left")
    assert table.play("I never said right") == "refused"
    table.play("I never said four")
    assert [ruling.team for ruling in table.match.rulings] == [BLUE]
    assert table.play("foul against red", "I never said up").endswith("overruled scheme_restored")


@pytest.mark.parametrize("answer", ["never mind", "keep it"])
def test_a_read_back_can_be_waved_away_but_a_roll_cannot(answer):
    table = in_play()
    table.play("red: shoot", "correct", "roll 6", Order(0, Command(Verb.OVERRULE), spoken=True))
    assert table.play(f"red: {answer}", f"red: referee, {answer}") == "cancelled refused"
    assert table.score == (1, 0)


def test_the_wake_word_may_come_last_unless_it_is_talked_about():
    table = in_play()
    assert table.play("red: what's the score referee", "red: ask the referee") == "status"


def test_a_coach_cannot_pass_their_own_shot_but_may_give_it_up_and_nobody_is_stuck():
    table = in_play()
    table.play("red: shoot")
    assert table.play("red: yes", "red: all correct") == "refused refused"
    assert table.play("red: referee, correct", "overrule").startswith("roll_needed")
    assert table.play("red: no").startswith("no_shot")


def test_a_goal_takes_two_short_answers():
    table = in_play()
    assert table.play("red: shoot", "blue: yes", "red: it's a five").endswith("roll_needed goal")
    assert table.said("goal").startswith("A 5.")


@pytest.mark.parametrize(
    "talk",
    [
        *("no idea", "is that right?", "correct?", "all right", "oh no", "yes I want tea", "five"),
        *("right, right", "you're wrong", "not sure", "isn't it right", "if it's wrong we win"),
        *("Abracacao is right", "that's the right square", "they know", "keep it", "the squares"),
    ],
)
def test_other_talk_is_no_verdict(talk):
    table = in_play()
    table.play("red: shoot")
    assert table.play(f"blue: {talk}") == ""


def test_talk_about_the_die_is_no_roll():
    table = in_play()
    table.play("red: shoot", "correct")
    talk = "roll a six", "six! six! six!", "we need a two", "the red one", "we won", "one goal"
    talk += "six, please", "make it a six", "wait one", "we only have one", "yes, that's the one"
    assert table.play(*(f"red: {each}" for each in talk)) == ""


def test_a_cheer_before_the_question_is_no_answer():
    table = in_play(live=True)
    assert table.play("red: shoot", "red: yes!") == "shoot verification"
    table.finish_announcing()
    assert table.play("blue: no") == "no_shot new_scheme get_ready"


def test_a_question_is_asked_again_and_then_needs_the_wake_word():
    table = in_play()
    table.play("red: shoot")
    assert table.play("wait 15") == "asked_again"
    assert table.play("wait 3600", "blue: yes") == "asked_again"
    assert table.play("blue: referee, are you there?") == "refused asked_again"
    assert table.play("blue: yes") == "roll_needed"


def test_in_live_play_a_read_back_is_open_only_for_a_moment():
    table = in_play()
    table.play(Order(0, Command(Verb.FOUL, RED), spoken=True))
    assert table.play("wait 5", "blue: yes", "wait 1") == "confirm"
    assert table.play("blue: yes") == "foul new_scheme"


def test_a_question_that_a_read_back_put_off_comes_back():
    table = in_play()
    table.play("red: shoot", Order(0, Command(Verb.FOUL, RED), spoken=True))
    assert table.play(Interrupted(0, MICROPHONE_LOST), "blue: no") == "cancelled asked_again"


def test_a_roll_can_be_put_right_but_a_groan_or_a_countdown_changes_nothing():
    table = in_play(live=True)
    table.play("red: shoot", "correct", "roll 1")
    assert table.play("red: no!", "red: three", "red: it's a one", "yes") == ""
    assert table.play("red: that's not good", "blue: that's two!") == ""
    assert table.play("red: no, it's a five") == "overruled scheme_restored goal"
    assert table.play("blue: that's wrong") == "overruled roll_needed"
    assert table.play("roll 6", "wait 16", "blue: no, it's a one") == "goal"


def test_a_shot_that_was_missed_can_be_claimed():
    table = in_play()
    assert table.play("red: referee, red") == "refused"
    assert table.play("blue: referee, red shoots") == "shoot verification"


def test_a_scheme_is_given_away_only_on_request_and_is_then_never_played_on_with():
    table = in_play(schemes=SCHEMES)
    before = table.match.attacks
    assert table.play("red: shoot", "why", "play on").endswith("verification play_on")
    assert (table.last("verification").check, table.match.attacks) == (None, before)
    table.play("red: shoot", "blue: check")
    assert table.play("play on") == "given_away new_scheme get_ready play_on"
    assert table.match.attacks[RED].scheme != before[RED].scheme


def test_allowing_a_phrase_leaves_its_forbidden_word_forbidden():
    table = in_play()
    table.play("red: Abracacao there and back again pass")
    assert table.play("allow that") == "overruled allowed scheme_restored confirm"
    assert table.last("allowed").phrase == "there and back again"
    assert table.play("no", "blue: Quick, there and back again!") == "cancelled"
    assert table.play("blue: go back") == "foul new_scheme"


def test_a_rematch_starts_afresh_with_new_cards():
    table = in_play(goals=1, schemes=SCHEMES)
    first = table.match.attacks[RED].scheme
    assert table.play("rematch") == "refused"
    table.play("blue: left", *goal(RED), "rematch")
    assert (table.score, table.match.phase, table.match.rulings) == ((0, 0), Phase.KICK_OFF, ())
    table.play("kick off")
    assert table.match.attacks[RED].scheme != first


@pytest.mark.parametrize(("answer", "later"), [("keep it", ""), ("no", "foul new_scheme")])
def test_a_rematch_allows_only_what_was_kept_for_good(answer, later):
    table = in_play(goals=1)
    table.play("red: go north", "allow that", f"red: {answer}", *goal(RED), "rematch", "kick off")
    assert table.play("blue: go north") == later


def test_the_new_commands_have_keys():
    keyboard = Keyboard()
    orders = [keyboard.order(key, 0) for key in "jrubdl?iz"]
    assert [(order.command.verb, order.command.team) for order in orders if order] == [
        *((Verb.SHOOTS, RED), (Verb.OVERRULE, BLUE)),
        *((verb, None) for verb in (Verb.CHECK, Verb.ALLOW, Verb.WHY, Verb.REPLAY, Verb.REMATCH)),
    ]


def aloud(table, *script):
    start = len(table.events)
    table.play(*script)
    said = (line for event in table.events[start:] for line in lines(event, table.setup))
    return [line for line in said if line.spoken and line.urgency > Urgency.ASIDE]


@pytest.mark.parametrize("schemes", [(), SCHEMES])
def test_a_shot_is_put_to_the_table_in_fifteen_words(schemes):
    table = in_play(schemes=schemes, yellow_line=True)
    said = aloud(table, "red: Toninho Topinho, pass! Abracacao, shoot!")
    assert len(" ".join(line.spoken for line in said).split()) <= 15
    event = table.last("verification")
    assert "Toninho Topinho" in in_full(event, lines(event, table.setup))[0].spoken


@pytest.mark.parametrize("word", ["number seven", "the guy in the goal"])
def test_a_foul_is_announced_in_under_three_seconds(word):
    said = aloud(in_play(schemes=SCHEMES, printed_schemes=True), f"blue: {word}")
    samples = len(blow(said[0].whistle)) + sum(len(Voice().sound(line)) for line in said)
    assert samples < 3 * RATE
