"""What a coach may say: each house rule, typed."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import labels
from voicecoach import Kind, Referee, Side, TeamCard, load_team, nations
from voicecoach.hearing.words import Word
from voicecoach.referee.wordlists import load_word_lists

CARD = TeamCard(
    "Testland",
    senior=(
        "Feijoaldo Luvagrande",
        "Seven Samosas",
        "Toninho Topinho",
        "Abracacao",
        "Gnocchino Ciabattone",
        "Oscar de la Paella",
        "Сметанников",
    ),
    junior=("Banana", "Coco Loco", "Toninho", "Cacao", "Waffle", "Oscar", "Блины"),
    language="it",
)
SENIOR = Referee(CARD, people=("Jennifer Okafor", "Will", "Oscar"))
JUNIOR = Referee(CARD, Side.JUNIOR)
BRAZIL = Referee(load_team("brazil"))


def judged(text, referee=BRAZIL):
    return labels(referee.judge(text))


def test_the_headline_shout():
    assert judged("Toninho Topinho, come here... pass! Number four!") == "name:3 pass foul:number"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("TONINHO TOPINHO", "name:3"),
        ("Tonino Topeenyo", "name:3"),
        ("toe ninyo toe pinyo", "name:3"),
        ("Toninho... Topinho", "name:3"),
        ("Toninho-Topinho", "name:3"),
        ("Abra cacow", "name:4"),
        ("Ábràcacão", "name:4"),
        ("Abracacaaaaao", "name:4"),
        ("Nyokino Chabatoney", "name:5"),
        ("Oscar de la Paella", "name:6"),
        ("Smetannikov", "name:7"),
        ("сметанников", "name:7"),
        ("Abracacao Abracacao", "name:4 name:4"),
        ("Abracacao pass Toninho Topinho shoot", "name:4 pass name:3 shoot"),
    ],
)
def test_a_whole_name_however_it_is_spelled(text, expected):
    assert judged(text, SENIOR) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Feijoaldo", "half_name"),
        ("Topinho, come here", "half_name"),
        ("Abraca", "half_name"),
        ("Toninho Topi", "half_name"),
        ("Toninho Toninho", "half_name half_name"),
        ("Feijoaldo Topinho", "half_name half_name"),
        ("Feijoaldo, pass", "half_name pass"),
        ("Toninho, Toninho Topinho", "name:3"),
        ("Toninho! Toninho! Toninho Topinho!", "name:3"),
        ("Toninho, come here, Toninho Topinho", "half_name name:3"),
        ("Feijoaldo, Toninho Topinho", "half_name name:3"),
    ],
)
def test_part_of_a_name_does_not_call_the_player(text, expected):
    assert judged(text, SENIOR) == expected


@pytest.mark.parametrize(
    ("text", "senior", "junior"),
    [
        ("Banana", "foul:wrong_side", "name:1"),
        ("Coco Loco", "foul:wrong_side", "name:2"),
        ("Toninho", "half_name", "name:3"),
        ("Cacao", "half_name", "name:4"),
        ("Toninho Topinho", "name:3", "name:3"),
        ("Abracacao", "name:4", "name:4"),
    ],
)
def test_each_side_of_the_card(text, senior, junior):
    assert (judged(text, SENIOR), judged(text, JUNIOR)) == (senior, junior)


CALLS = {
    "pass": ["PASS", "pass it", "paaaass!", "passss"],
    "shoot": ["Shoot!", "shoooooot", "now shoot"],
    "foul:number": [
        *(
            "four",
            "Number four",
            "not you, seven",
            "one!",
            "4",
            "#4",
            "no. 4",
            "number4",
            "No, one!",
        ),
        *("number two step aside", "Seven, step aside", "number for", "fooour", "quattro", "cinco"),
        *("três", "trois", "fünf", "четыре", "chetyre", "numero due", "nummer sieben"),
    ],
    "foul:role": [
        *("goalie", "keeper", "goal keeper", "the defender", "midfielder", "winger", "striker"),
        *("left back", "centre-forward", "portiere", "delantero", "goleiro", "l'attaquant"),
        *("Torwart", "вратарь", "vratar"),
    ],
    "foul:direction": [
        *("go left over there", "go right then stop", "just right a bit", "go ahead two squares"),
        *("forward", "backward", "go back", "left", "right", "up", "down", "ahead", "north-east"),
        *(
            "leeeeft",
            "two squares left",
            "turn right now",
            "go right. There!",
            "to the right there",
        ),
        *("a sinistra", "all'indietro", "izquierda", "esquerda", "à gauche", "nach links"),
        *("vorwärts", "vorwaerts", "налево", "nalevo", "вперёд", "vperyod", "vpered"),
    ],
}


@pytest.mark.parametrize(("expected", "text"), [(k, text) for k in CALLS for text in CALLS[k]])
def test_cues_and_fouls(expected, text):
    assert judged(text) == expected


LEGAL = [
    *("right in the corner", "right next to him", "wait up", "we are behind", "one goal down"),
    *("two spots", "one closer", "two to go", "you have one job", "drei Kästchen", "altre due"),
    *("the other one", "that one", "not that one, this one", "two more squares", "one step"),
    *("one... more step", "two or three squares", "go for it", "too far", "eight", "number nine"),
    *(
        "twenty-one",
        "17",
        "4.5",
        "the 14th",
        "keep going",
        "come here",
        "on the side",
        "over there",
    ),
    *("the other way", "that's right", "that’s right", "all right", "right there", "wake up"),
    *("calm down", "no time left", "two minutes left", "the right one", "nice shot", "don't shoot"),
    *("um", "due care", "the links", "a tree", "passport", "someone", "bright", "due passi"),
]


@pytest.mark.parametrize("text", LEGAL)
def test_legal_talk(text):
    assert judged(text) == ""


@pytest.mark.parametrize(
    ("word", "transcript", "expected"),
    [
        ("left", "Go left!", "foul:direction"),
        ("left", "Lift it!", ""),
        ("left", "I left it there.", ""),
        ("left", "", ""),
        ("shoot", "Nice shoes.", ""),
        ("pass", "", "pass"),
        ("pass", "Pass me that.", ""),
    ],
)
def test_what_is_costly_must_stand_in_its_phrases_transcript(word, transcript, expected):
    reading = BRAZIL.read([Word(word, transcript=transcript)])
    assert labels(reading.settled + reading.waiting) == expected


@pytest.mark.parametrize(
    ("transcript", "sentence", "stands"),
    [
        ("Right.", "Hurry up. Right.", True),
        ("Right.", "This time I was right.", False),
        ("I was right.", "Go left! I was right.", False),
    ],
)
def test_earlier_talk_can_excuse_a_foul_but_cannot_make_one(transcript, sentence, stands):
    reading = BRAZIL.read([Word("right", transcript=transcript, sentence=sentence)])
    assert bool(reading.settled + reading.waiting) == stands


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("it", "due", "foul:number"),
        ("it", "sei lento", ""),
        ("it", "Sei! Vieni qui", "foul:number"),
        ("it", "numero sei", "foul:number"),
        ("it", "ho sete", ""),
        ("it", "passa! tira!", "pass shoot"),
        ("it", "pass, left", "pass foul:direction"),
        ("es", "dos pasos", ""),
        ("es", "dos", "foul:number"),
        ("pt", "dos outros", ""),
        ("pt", "um pouco", ""),
        ("fr", "très bien, là-bas", ""),
        ("fr", "en bas", "foul:direction"),
        ("de", "links", "foul:direction"),
        ("de", "pass auf", ""),
        ("ru", "два шага", ""),
        ("ru", "пас", "pass"),
        ("en", "tira", ""),
    ],
)
def test_the_tables_language(language, text, expected):
    assert judged(text, Referee(load_team("italy"), language=language)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("come on, Jennifer", "foul:real_name"),
        ("Jenifer Okafor", "foul:real_name"),
        ("Will! Over there", "foul:real_name"),
        ("will you move", ""),
        ("Oscar", "half_name"),
    ],
)
def test_real_names(text, expected):
    assert judged(text, SENIOR) == expected


def test_real_names_count_only_when_given():
    assert judged("come on, Jennifer", JUNIOR) == ""


def test_a_forbidden_word_in_a_name_is_no_foul():
    assert judged("Seven Samosas", SENIOR) == "name:2"
    assert judged("Seven!", SENIOR) == "half_name"
    assert judged("Six!", SENIOR) == "foul:number"


def test_a_doubtful_hearing_is_no_foul_but_may_be_a_name():
    words = [Word("Abracacao", confidence=0.47), Word("left", confidence=0.47)]
    assert labels(BRAZIL.read(words).settled) == "name:4"


@pytest.mark.parametrize(
    ("text", "settled", "waiting"),
    [
        ("pass, one", "pass", "foul:number"),
        ("right", "", "foul:direction"),
        ("Toninho", "", "half_name"),
        ("Toninho come", "half_name", ""),
        ("number four", "foul:number", ""),
        ("backwards", "foul:direction", ""),
    ],
)
def test_what_the_next_word_could_change_waits(text, settled, waiting):
    reading = BRAZIL.read([Word(text)])
    assert (labels(reading.settled), labels(reading.waiting)) == (settled, waiting)


@pytest.mark.parametrize("language", sorted(load_word_lists().phrases))
def test_every_listed_word_is_ruled_as_listed(language):
    lists, referee = load_word_lists(), Referee(load_team("japan"), language=language)
    for section in ("number", "role", "direction", "pass", "shoot"):
        expected = section if section in ("pass", "shoot") else f"foul:{section}"
        for phrase in lists.of(language, section):
            if not re.search(r"#\w", phrase):
                assert judged(phrase.replace("#", "4"), referee) == expected, phrase
    for phrase in lists.of(language, "everyday") + lists.of(language, "example"):
        assert judged(phrase, referee) == "", phrase


REFEREES = {(n, side): Referee(load_team(n), side) for n in nations() for side in Side}


@given(st.sampled_from(sorted(REFEREES)), st.data())
def test_phrases_keep_their_calls_when_run_together(coach, data):
    names = load_team(coach[0]).names(coach[1])
    phrases = [(name, f"name:{number}") for number, name in enumerate(names, 1)]
    phrases += [(text, call) for call in CALLS for text in CALLS[call]] + [
        (text, "") for text in LEGAL
    ]
    said = data.draw(st.lists(st.sampled_from(phrases), max_size=6))
    expected = " ".join(call for _, call in said if call)
    assert judged("! ".join(text for text, _ in said), REFEREES[coach]) == expected


@given(st.text(max_size=80))
def test_any_text_gives_well_formed_calls(text):
    for call in SENIOR.judge(f"{text} Abracacao {text}"):
        assert 0 < call.confidence <= 1
        assert (call.rule is not None) == (call.kind == Kind.FOUL)
        assert call.kind != Kind.NAME or call.number in range(1, 8)
