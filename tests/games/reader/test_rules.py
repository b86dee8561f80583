"""The spoken browser's rules, by typed commands."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecoach.cards.spoken import Edge
from voicecoach.cards.team import Side, load_team
from voicecoach.games.reader.events import Card, Refused
from voicecoach.games.reader.library import DECKS, GAME_DECKS, named, player_pages
from voicecoach.games.reader.requests import KEYS, PHRASES, Request, Verb
from voicecoach.games.reader.rules import Browser, Place
from voicecoach.games.reader.session.cards import open_library
from voicecoach.games.reader.session.interpreter import BrowserInterpreter
from voicecoach.hearing.words import Word
from voicecoach.session.listener import Breath

LIBRARY = open_library(None, "builtin", None, Edge.FAR_GOAL)
BROWSER = Browser(LIBRARY)
INTERPRETER = BrowserInterpreter(BROWSER)


def browse(commands, browser=BROWSER):
    """What is read for each command. They are separated by semicolons."""
    place, _ = browser.step(Place(), Request(0, Verb.WELCOME))
    readings = []
    for command in commands.split(";"):
        for request in INTERPRETER.typed(command.strip(), 0):
            place, [reading] = browser.step(place, request)
            readings.append(reading)
    return readings


def said_aloud(text, finished=True):
    words = tuple(Word(word, n, n + 1, 1.0) for n, word in enumerate(text.split()))
    return list(BrowserInterpreter(BROWSER).heard(Breath(1, words, finished, None)))


@pytest.mark.parametrize(
    ("commands", "beginning"),
    [
        ("next", "England, senior side. Number 1: Crumpet"),
        ("next; next; back", "England, senior side."),
        ("back", "Round to the last card. Russia, senior side."),
        ("Who is number four?", "Number 4: Abracacao."),
        ("referee, who’s number 4", "Number 4: Abracacao."),
        ("junior; 4; spell", "Number 4: Limonada. L, I, M, O, N, A, D, A."),
        ("turn over; spell", "Brazil, junior side. Number 1: Banana. B, A, N, A, N, A."),
        ("who is 4; next line", "Number 5: Mandioquinha"),
        ("next line; next line; previous line; spell", "Number 1: Feijoaldo Luvagrande. F, E"),
        ("previous line", "That is the top of this card."),
        ("who is number nine", "The shirts are numbered from 1 to 7."),
        ("number 4; bananarama; stop; repeat", "Number 4: Abracacao."),
        ("itally; player three", "Player card 3: you move token 3. Your coach will call you Fett"),
        ("team japan; scheme twenty five; teams", "Here are the Team cards. Japan"),
        ("scheme 1; junior; next line; next line", "Number 2, Coco Loco: square B3, 3rd row"),
        ("scheme 26", "The Scheme cards go from 1 to 25."),
        ("scheme 0", "The Scheme cards go from 1 to 25."),
        ("read dodgy ref", "Event 3: Dodgy ref."),
        ("event 12; where am I", "You are in the Eurologica events, at 12 of 12."),
        ("Ted Lasso", f"Here are the Ted Lasso cards. {GAME_DECKS['lasso'].disclaimer} Character:"),
        ("rules; list", "These are the rules. Card 1 is HysteriCoach. Card 2 is Ted Lasso."),
        ("ted lasso rules", "How to play Ted Lasso."),
        ("read the rules of Eurologica", "How to play Eurologica."),
        ("how do we play hystericoach?", "How to play HysteriCoach."),
        ("brazil junior", "Brazil, junior side."),
        ("scheme 2; junior Italy", "Italy, junior side."),
        ("junior; Japan's senior side", "Japan, senior side."),
        ("rules; card 2", "How to play Ted Lasso."),
        ("rules eurologica; next deck", "Here are the Team cards. Brazil"),
    ],
)
def test_the_last_answer(commands, beginning):
    assert " ".join(browse(commands)[-1].sentences).startswith(beginning)


def test_a_change_of_speed_reads_the_last_thing_again_and_lasts():
    _, _, slower, following = browse("number 4; slower; slower; next")
    assert slower.sentences == ("My speed is 0.65.", "Number 4: Abracacao.")
    assert {line.speed for line in slower.lines() + following.lines()} == {0.65}
    assert browse(";".join(["faster"] * 6))[-1].sentences == ("This is as fast as I go.",)


def test_the_next_line_is_after_the_one_that_the_voice_had_reached():
    _, [reading] = BROWSER.step(Place(), Request(0, Verb.NEXT_LINE, line=3))
    assert reading.sentences == ("Number 4: Abracacao.",)
    stopped, _ = BROWSER.step(Place(), Request(0, Verb.STOP, line=3))
    assert stopped.line == 3


def test_a_card_with_one_side_is_read_on_that_side():
    browser = Browser(replace(LIBRARY, teams=(replace(load_team("brazil"), senior=()),)))
    shirt, refusal = browse("number 1; turn over", browser)
    assert shirt.sentences == ("Number 1: Banana.",)
    assert refusal.sentences == ("The Brazil card has no senior side.",)


def test_next_reaches_every_card_of_every_deck():
    for steps, deck in enumerate(DECKS):
        pages = LIBRARY.pages(deck, LIBRARY.teams[0], Side.SENIOR)
        readings = browse(";".join(["next deck"] * steps + ["next"] * len(pages)))[steps:]
        assert [each.title for each in readings] == [page.title for page in [*pages[1:], pages[0]]]


COMMANDS = [phrase.format(number=3, nation="Italy", title="Hot Potato") for phrase in PHRASES]


@pytest.mark.parametrize("command", [*COMMANDS, *sorted(set(KEYS.values()))])
def test_every_command_is_understood(command):
    assert not isinstance(browse(f"scheme 2; next line; {command}")[-1], Refused)


@given(st.lists(st.sampled_from(COMMANDS) | st.text(max_size=12), max_size=12))
def test_whatever_is_asked_a_square_is_secret_and_no_other_card_is(commands):
    for reading in browse(";".join(commands)):
        if any(": square " in sentence for sentence in reading.sentences):
            assert reading.secret
        elif isinstance(reading, Card):
            assert not reading.secret


def test_a_number_is_never_taken_for_a_misspelling():
    assert named(player_pages(None, Side.SENIOR), "player 9") == []


@pytest.mark.parametrize("talk", ["give it back", "who is next", "I said stop that", "not Italy"])
def test_table_talk_is_no_command(talk):
    assert said_aloud(talk) == []


def test_a_spoken_command_waits_for_the_end_of_the_breath():
    assert said_aloud("Back", finished=False) == []
    assert [request.verb for request in said_aloud("Referee, back, please.")] == [Verb.BACK]


def test_the_reader_never_says_one_of_its_own_commands():
    readings = browse("help; keys; slower; list; where am i; spell; bananarama; back; number 3")
    firsts = [LIBRARY.pages(deck, LIBRARY.teams[0], Side.SENIOR)[0] for deck in DECKS]
    sentences = {sentence for each in [*readings, *firsts] for sentence in each.sentences}
    short = [each for each in sentences if len(each.split()) < 7]
    assert [sentence for sentence in short if said_aloud(sentence)] == []
