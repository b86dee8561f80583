"""The words of commands, and the deck file."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.games.lasso.typed_game import DECK, Table, grammar
from tests.support import DATA
from voicecoach.errors import VoicecoachError
from voicecoach.games.lasso import events
from voicecoach.games.lasso.cards import RED_ONE, Character, Colour
from voicecoach.games.lasso.deck_file import BUILT_IN, load_deck
from voicecoach.games.lasso.inputs import Nonsense
from voicecoach.games.lasso.session.interpreter import LassoInterpreter
from voicecoach.games.lasso.setup import Setup
from voicecoach.hearing.words import Word
from voicecoach.session.listener import Breath

OWN_DECK = DATA / "lasso" / "deck-1.toml"


def heard(text, deck=None, finished=True):
    """What the table is taken to have said, in one breath."""
    words = tuple(Word(word, at, at + 1) for at, word in enumerate(text.split()))
    told = LassoInterpreter(Setup(("Ana", "Bo"), deck), lambda: None).heard(
        Breath(0, words, finished)
    )
    return [meaning(each) for each in told]


def meaning(told):
    return getattr(told, "command", None) or getattr(told, "problem", None) or replace(told, at=0)


def typed(text, deck=None):
    told = grammar(deck).typed(text, 0)
    assert not isinstance(told, Nonsense), told
    return meaning(told)


@pytest.mark.parametrize(
    ("variant", "plain"),
    [
        ("  Referee, SCORE Seven. ", "score 7"),
        ("table: next  round", "next round"),
        ("morale −2", "morale minus two"),
        ("morale +2", "morale 2"),
        ("6th tile", "sixth tile"),
        ("score twenty-one", "score 21"),
        ("2 footballs", "footballs 2"),
        ("self-care 7", "self care 7"),
        ("timer 3 minutes", "timer 180"),
    ],
)
def test_typed_variants(variant, plain):
    assert typed(variant) == typed(plain)


@pytest.mark.parametrize(
    ("variant", "plain"),
    [
        ("red cap", "play red to the Captain"),
        ("Jokes to Rebecca's", "blue to Rebecca’s Office"),
        ("red to pub", "red to Crown & Anchor"),
        ("red, Beard doc, rest doc", "red: move Coach Beard to the doctor, the rest to the doctor"),
    ],
)
def test_typed_plays(variant, plain):
    assert typed(variant, DECK) == typed(plain, DECK)


@pytest.mark.parametrize(
    ("said", "deck", "meant"),
    [
        ("oh come on referee paws", None, "pause"),
        ("referee score for", None, "score 4"),
        ("referee score to", None, "score 2"),
        ("referee score seven and a biscuit for me", None, "score 7"),
        ("referee moral -2", None, "morale -2"),
        ("referee read one", None, "red one"),
        ("referee for", None, "4"),
        ("referee to", None, "2"),
        ("referee change score to to to", None, "change score 2 to 2"),
        ("referee change score seven to for hurry up", None, "change score 7 to 4"),
        ("referee remove the sixth tile", None, "cancel sixth tile"),
        ("referee next around", None, "next round"),
        ("referee sixth style", None, "sixth tile"),
        ("referee over rule", None, "overrule"),
        ("referee read to the goal keeper", DECK, "red to goalkeeper"),
        ("referee blew to coaches office", DECK, "blue to Coach's Office"),
        ("referee red to to captain rest to selfcare", DECK, "red, 2 to captain, rest self care"),
        ("referee red to captain hurry up everyone", DECK, "red to captain"),
        ("referee self care doctor", DECK, "self care doctor"),
    ],
)
def test_what_recognisers_write(said, deck, meant):
    assert heard(said, deck) == [typed(meant, deck)]


@pytest.mark.parametrize("deck", [None, DECK])
@pytest.mark.parametrize(
    "talk",
    [
        "start pause done score seven red to captain",
        "the referee is blind",
        "the referee started it",
        "ask the referee",
        "when does the referee start",
        "I think referee's done for",
        "referee don't start",
        "referee not done",
        "I prefer a pause",
        "referee one moment",
        "the referee and the captain are friends",
    ],
)
def test_table_talk_sets_nothing_off(talk, deck):
    assert heard(talk, deck) == []


def test_a_play_with_a_word_missed_is_not_guessed_at():
    [answer] = heard("referee red to captain umpteen to doctor", DECK)
    assert "did not catch" in answer


def test_a_command_waits_for_its_end_but_not_for_a_silence():
    assert heard("referee pause", finished=False) == [typed("pause")]
    assert heard("referee score twenty", finished=False) == []
    assert heard("referee score twenty who wants crisps", finished=False) == [typed("score 20")]


@given(st.lists(st.sampled_from([*grammar(DECK).glossary.phrases, "-", "0", "3", "é"]), max_size=8))
def test_any_jumble_of_known_words_is_answered(words):
    table = Table(2, DECK).play("start")
    assert table.type(" ".join(words)).said
    grammar(DECK).spoken(" ".join(words), 0)


@given(st.text(max_size=30))
def test_any_text_is_answered(text):
    table = Table()
    assert table.take(grammar(None).typed(text, 0)).said


def test_a_name_never_takes_over_a_command():
    deck = replace(DECK, characters=(Character("Start", 1, morale=1),))
    assert Table(2, deck).play("start").of(events.Started)


def test_the_built_in_deck_has_the_rulebooks_counts():
    parts = (DECK.believe, DECK.tiles, DECK.characters, DECK.events, DECK.locations, DECK.coaches)
    assert list(map(len, parts)) == [54, 32, 14, 12, 5, 2]
    assert all(card.name and card.text for card in DECK.cards)
    assert all(event.effect for event in DECK.events)


def test_a_kept_deck_in_format_1_opens_and_plays():
    deck = load_deck(OWN_DECK)
    assert Counter(deck.believe) == {Colour.RED: 20, Colour.PINK: 10}
    assert (deck.tiles, deck.events, deck.die[0]) == (DECK.tiles, DECK.events, RED_ONE)
    assert deck.characters[1].text == "2 Trouble tiles. Worth 2 footballs. Listens only to Beard."
    table = Table(2, deck, events=False).play("start; zoe; read uncle bob")
    assert "Zoë at" in table.said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_deck_as_people_save_it(encoding, tmp_path):
    text = OWN_DECK.read_text("utf-8").replace("tiles = 2", 'Tiles = "2"').replace("\n", "\r\n")
    (path := tmp_path / "deck.toml").write_bytes(text.replace("red =", "RED =").encode(encoding))
    assert load_deck(path) == load_deck(OWN_DECK)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "Upgrade"),
        ("tiles = 4", "tiles = 6", "characters, card 1: tiles must be a whole number from 1 to 5"),
        ("footballs = 2", "footbals = 2", "'footbals' means nothing"),
        ("footballs = 2", "", "either morale or footballs"),
        ('name = "Mascot"', "", "name is missing"),
        ('name = "Mascot"', 'name = "Beard"', "already names"),
        ('stuck = "Beard"', 'stuck = "Roy"', "coaches are Lasso and Beard"),
        ("yellow = 12", "green = 12", "no colour"),
        ("yellow = 12", "yellow = 99999999", "from 0 to"),
        ('"red red"', '"red pink"', "two colours"),
        ("2, 2, 3, 3, 4", ", ".join(['"red 1"'] * 5), "for ever"),
        ('"Locker Room", ', "", "list of 5"),
    ],
)
def test_a_bad_deck_is_refused_with_its_cause(old, new, cause, tmp_path):
    (path := tmp_path / "deck.toml").write_text(BUILT_IN.read_text().replace(old, new, 1))
    with pytest.raises(VoicecoachError, match=cause):
        Table(2, load_deck(path))
