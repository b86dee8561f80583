"""Team cards and word lists: the built-in ones, and files as people save them."""

import unicodedata
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import labels
from voicecoach import Referee, Side, VoicecoachError, load_team, nations
from voicecoach.phonetics import likeness, sounds
from voicecoach.referee.wordlists import load_word_lists

NAMES = ("Crème Brûlée", "O'Pie", "Jalapeño", "Dumpling", "Strudel", "Kebab", "Falafel")
CARD = 'nation = "Café"\n\n[senior]\n' + "".join(f'{n} = "{x}"\n' for n, x in enumerate(NAMES, 1))


def saved(tmp_path, content, name="card.toml"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return tmp_path / name


def test_nine_nations_with_the_two_published_names():
    assert len(nations()) == 9
    assert "russia" in nations()
    assert load_team("Brazil").senior[2:4] == ("Toninho Topinho", "Abracacao")


def test_built_in_names_are_far_apart_even_across_nations():
    names = [
        name for nation in nations() for side in Side for name in load_team(nation).names(side)
    ]
    assert len(names) == 9 * 14
    assert [pair for pair in combinations(names, 2) if likeness(*map(sounds, pair)) > 0.62] == []


@pytest.mark.parametrize("nation", nations())
def test_a_nation_hears_its_own_names_and_no_others(nation):
    card = load_team(nation)
    senior, junior = Referee(card), Referee(card, Side.JUNIOR)
    for number in range(1, 8):
        assert labels(senior.judge(card.name(Side.SENIOR, number))) == f"name:{number}"
        assert labels(junior.judge(card.name(Side.JUNIOR, number))) == f"name:{number}"
        assert labels(senior.judge(card.name(Side.JUNIOR, number))) == "foul:wrong_side"
    for other in map(load_team, set(nations()) - {nation}):
        assert [name for name in other.senior + other.junior if senior.judge(name)] == []


@pytest.mark.parametrize(
    "content",
    [
        CARD.encode("utf-8-sig"),
        CARD.encode("utf-16"),
        CARD.encode("cp1252"),
        CARD.replace("\n", "\r\n"),
        CARD.replace("\n", "\r"),
        unicodedata.normalize("NFD", CARD),
        CARD.replace('= "', "= “").replace('"\n', "”\n"),
        CARD.replace("[senior]", "[Senior]").replace("nation", "NATION"),
        CARD.replace('= "', '=\xa0"  '),
        CARD.replace("4 =", "04 ="),
    ],
)
def test_a_card_as_people_save_it(tmp_path, content):
    card = load_team(saved(tmp_path, content))
    assert (card.nation, card.senior, card.junior) == ("Café", NAMES, ())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no names"),
        (CARD.replace('7 = "Falafel"', ""), "needs a name for number 7"),
        (CARD.replace("7 =", "8 ="), "shirt numbers run from 1 to 7"),
        (CARD.replace("7 =", "6 ="), "line 10"),
        (CARD.replace("Falafel", "kebab"), "names 6 and 7 are both"),
        (CARD.replace("Falafel", " "), "senior name 7 is empty"),
        (CARD.replace("Falafel", "!?"), "has no letters"),
        (CARD.replace("Falafel", "x" * 61), "longer than 60"),
        (CARD.replace("Falafel", "Fa\\u001b[2J"), "cannot be shown"),
        (CARD.replace('"Falafel"', "7"), "must be text"),
        (CARD.replace('"Falafel"', "Falafel"), "line 10"),
        (CARD.replace("senior", "seniour"), "'seniour' means nothing"),
        ("format = 2\n" + CARD, "Upgrade voicecoach"),
        ('language = "klingon"\n' + CARD, "not a language code"),
        (b"\x89PNG\0\0", "not a text file"),
        pytest.param("#" * 1_000_001, "over 1,000,000 bytes", id="huge"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_card_is_refused_with_its_file_and_cause(tmp_path, content, cause):
    with pytest.raises(VoicecoachError, match=cause) as raised:
        load_team(saved(tmp_path, content))
    assert "card.toml" in str(raised.value)
    assert "\n" not in str(raised.value)


@given(st.integers(0, len(CARD)), st.integers(0, 8), st.text(max_size=6))
def test_a_mangled_card_is_whole_or_refused(tmp_path_factory, start, length, text):
    path = saved(tmp_path_factory.getbasetemp(), CARD[:start] + text + CARD[start + length :])
    try:
        card = load_team(path)
    except VoicecoachError:
        return
    assert len(set(card.senior)) == 7


def test_an_unknown_nation_gets_a_suggestion():
    with pytest.raises(VoicecoachError, match="Did you mean brazil"):
        load_team("brasil")


def test_a_missing_side_is_named(tmp_path):
    with pytest.raises(VoicecoachError, match="no junior side"):
        Referee(load_team(saved(tmp_path, CARD)), Side.JUNIOR)


def test_users_add_languages_and_extend_built_in_ones(tmp_path):
    saved(tmp_path, 'direction = ["vasemmalle/oikealle"]'.encode("utf-16"), "fi.toml")
    saved(tmp_path, 'legal = ["back of the net"]', "en.toml")
    referee = Referee(load_team("italy"), word_lists=load_word_lists(tmp_path))
    assert (
        labels(referee.judge("Oikealle! Back of the net! Left!")) == "foul:direction foul:direction"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("role = 3", "must be a list"),
        ('roles = ["x"]', "'roles' means nothing"),
        ('role = ["?"]', "must have 1 to 8 words"),
        ('role = ["' + "a/b/c/d/e/f/g/h/i/j " * 8 + '"]', "more than 20,000 phrases"),
    ],
)
def test_a_bad_word_list_is_refused(tmp_path, content, cause):
    saved(tmp_path, content, "fi.toml")
    with pytest.raises(VoicecoachError, match=f"fi.toml.*{cause}"):
        load_word_lists(tmp_path)
