"""The two-pass recogniser: its search, its lexicon, and what it hears. The voices are synthetic."""

import hashlib
import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import DATA, clip, labels, silence
from voicecoach import Referee, Side, TeamCard, load_team
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import RATE
from voicecoach.hearing.catalogue import find_offer
from voicecoach.hearing.engines import start_engine
from voicecoach.hearing.mel import mel_power
from voicecoach.hearing.segmenter import Segmenter
from voicecoach.hearing.spotter import calibration, lexicon, second_pass
from voicecoach.hearing.spotter.convert import FIRST_PASS, SECOND_PASS
from voicecoach.hearing.spotter.dictionary import dictionary, near_misses
from voicecoach.hearing.spotter.network import PHONES
from voicecoach.hearing.spotter.pronunciation import scores
from voicecoach.hearing.spotter.search import Pronunciation, Search
from voicecoach.hearing.spotter.second_pass import Check
from voicecoach.hearing.spotter.spots import Spot, without_leaks
from voicecoach.hearing.spotter.streams import KEPT_STEPS
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.transcript import Rescored, Transcript
from voicecoach.referee.caller import Caller
from voicecoach.referee.calls import Kind
from voicecoach.referee.referee import SURE_ENOUGH
from voicecoach.session.calls import spoken_calls

BRAZIL = Referee(load_team("brazil"))
WITH_PEOPLE = Referee(load_team("brazil"), people=["Mark", "Kate"])
WORDS = [
    Pronunciation("", (0,), 0, 0.0),
    Pronunciation("a", (1, 2), 0, -1.0),
    Pronunciation("b", (2, 3, 1), 0, -0.5),
    Pronunciation("c", (3,), 0, -2.0),
]
SEARCH = Search(WORDS, longest=50)


def best_by_trying_everything(scores):
    def along(word, rows):
        paths = (
            path
            for path in product(range(4), repeat=len(rows))
            if re.fullmatch("0*".join(f"{c}+" for c in word.columns), "".join(map(str, path)))
        )
        totals = [rows[np.arange(len(rows)), path].sum() for path in paths]
        return word.log_prior + max(totals, default=-np.inf)

    best = [0.0]
    for stop in range(1, len(scores) + 1):
        best.append(max(best[i] + along(w, scores[i:stop]) for i in range(stop) for w in WORDS))
    return best[-1]


def random_scores(seed, steps):
    return np.log(np.random.default_rng(seed).dirichlet([0.3] * 4, steps) + 1e-6, dtype="float32")


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_the_search_finds_the_likeliest_words(seed, steps):
    scores = random_scores(seed, steps)
    arcs = SEARCH.best(SEARCH.advance(SEARCH.start, scores))
    assert [arc.first for arc in arcs] == [0, *(arc.stop for arc in arcs[:-1])]
    found = sum(arc.score + WORDS[arc.index].log_prior for arc in arcs)
    assert found == pytest.approx(best_by_trying_everything(scores), abs=2e-3)


@given(st.integers(0, 10**6), st.integers(0, 30))
def test_a_search_can_be_taken_up_again_from_any_step(seed, split):
    scores = random_scores(seed, 30)
    so_far = SEARCH.advance(SEARCH.start, scores[:split])
    SEARCH.advance(so_far, random_scores(seed + 1, 5))
    whole = SEARCH.advance(SEARCH.start, scores)
    assert SEARCH.best(SEARCH.advance(so_far, scores[split:])) == SEARCH.best(whole)


def test_a_word_that_is_still_being_said_is_left_out():
    trellis = SEARCH.advance(SEARCH.start, np.log(np.eye(4, dtype="f")[[1, 2, 0, 2, 3]] + 1e-4))
    assert [arc.index for arc in SEARCH.best(trellis, goes_on=True) if arc.index] == [1]


@pytest.mark.parametrize(("rival_is_a_foul", "is_in_doubt"), [(False, True), (True, False)])
def test_a_foul_is_not_in_doubt_for_sounding_like_another_foul(rival_is_a_foul, is_in_doubt):
    fouls = [
        Pronunciation("a", (1, 2), 0, 0, True),
        Pronunciation("b", (1, 3), 0, 0, rival_is_a_foul),
    ]
    search, chances = Search([*WORDS[:1], WORDS[3], *fouls], 50), [[0, 1, 0, 0], [0, 0, 0.51, 0.49]]
    [arc] = search.best(search.advance(search.start, np.log(np.float32(chances) + 1e-4)))
    assert (arc.index, arc.margin < 1) == (2, is_in_doubt)


def test_the_weights_are_those_that_their_folder_was_named_for():
    digest = hashlib.sha256(FIRST_PASS.read_bytes() + SECOND_PASS.read_bytes()).hexdigest()[:12]
    assert (find_offer("whisper").folder, digest) == ("whisper-base.en-spotter6", "7f00d924a413")


def test_every_built_in_word_has_a_pronunciation():
    heard = BRAZIL.vocabulary
    words = " ".join((*heard.cues, *heard.watched, *heard.idioms, *heard.everyday)).split()
    missing = {word for word in words if word not in dictionary() and not word.isdigit()}
    assert not missing, "Run scripts/training/pronounce.py"


def clearly_said(phones):
    chances = np.full((2 * len(phones) + 4, len(PHONES)), 1e-4, np.float32)
    chances[:, 0] = 1
    for step, phone in enumerate(phones, 1):
        chances[2 * step, [0, PHONES.index(phone)]] = 1e-4, 1
    return chances


def entry_for(text, referee=WITH_PEOPLE):
    entries = lexicon.entries(replace(referee.vocabulary, commands=("referee kick off",)))
    return [entry for entry in entries if entry.text == text][-1]


def advantage_over(rivals, text, chances):
    return second_pass.advantage(entry_for(text), rivals, chances, slice(0, len(chances)))


def spot_of(text, chances):
    sound = np.ones((32, 80), np.float32)
    return Spot(entry_for(text), 0, 0, len(chances), 5, 5, 4, chances, 0, sound, sound)


def proposed(phones, referee=BRAZIL):
    entries = lexicon.entries(referee.vocabulary)
    search = Search([entry.pronunciation for entry in entries], KEPT_STEPS)
    arcs = search.best(search.advance(search.start, scores(clearly_said(phones))))
    return " ".join(entries[arc.index].text for arc in arcs if entries[arc.index].is_a_game_word)


@pytest.mark.parametrize(
    ("phones", "words"),
    [
        ("Sut ", "shoot"),
        ("abrakakau pAs ", "Abracacao pass"),
        ("kVm hIr ", ""),
        ("lait ", ""),
        ("Sud ", ""),
        ("zIgzAg ", ""),
    ],
)
def test_ordinary_talk_is_a_rival_to_the_games_words(phones, words):
    assert proposed(phones) == words


@pytest.mark.parametrize(
    ("phones", "proposal", "written", "stands"),
    [
        ("Sut ", "shoot", "shoulder", True),
        ("brait ", "right", "bright", False),
        ("tu slou ", "two", "too", False),
        ("lIft ", "left", "lift", False),
        ("rait ", "right", "rise", True),
        ("rait ", "right", "", True),
        ("dIfend ", "defender", "defend", False),
        ("nVmb@r for ", "number four", "four", True),
        ("ref@ri kIk of ", "referee kick off", "free kick off", True),
    ],
)
def test_what_whisper_wrote_wins_unless_the_phones_fit_the_proposal_better(
    phones, proposal, written, stands
):
    chances = clearly_said(phones)
    advantage = advantage_over([written], proposal, chances)
    found = Rescored(proposal, proposal, written, written, 0.5, 6.0, -7.0, 1.0, 1.0)
    assert Check(found, advantage, False).outscores(entry_for(proposal)) != stands


@pytest.mark.parametrize(
    ("proposal", "phones", "written", "ending", "stands"),
    [
        ("shoot", "Sut ", "shoes", "z", False),
        ("right", "rait ", "rise", "z", False),
        ("Kate", "keit ", "case", "s", True),
    ],
)
def test_a_game_word_whose_ending_is_in_doubt_gives_way_even_to_an_unsure_whisper(
    proposal, phones, written, ending, stands
):
    chances = clearly_said(phones)
    chances[2 * len(phones) - 2, [PHONES.index("t"), PHONES.index(ending)]] = 0.9, 0.1
    advantage = advantage_over([written], proposal, chances)
    found = Rescored(proposal, proposal, written, written, 0.5, 1.0, -2.0, 0.4, 1.0)
    assert Check(found, advantage, True).outscores(entry_for(proposal)) != stands


@pytest.mark.parametrize(
    ("proposal", "written", "gives_way"),
    [
        ("strikers", "Strykers", False),
        ("striker", "strike-o", False),
        ("esquerda", "Iskerda", False),
        ("droite", "Adwatt", False),
        ("right", "bright", True),
        ("Mark", "mark", True),
    ],
)
def test_a_word_gives_way_to_another_word_but_not_to_a_misspelling(proposal, written, gives_way):
    found = Rescored(proposal, proposal, written, written, 0.8, 6.0, -7.0, 1.0, 1.0)
    assert Check(found, 0, True).outscores(entry_for(proposal)) == gives_way


@pytest.mark.parametrize(
    ("text", "near", "not_near"),
    [
        ("five", {"hive", "fine"}, {"five"}),
        ("two", {"do", "tool"}, {"to", "too"}),
        ("tres", {"trace"}, {"tre"}),
        ("number four", {"number more"}, {"more", "number for"}),
        ("Plim", {"plum"}, set()),
    ],
)
def test_a_near_miss_is_harmless_and_sounds_different(text, near, not_near):
    found = set(near_misses(text, BRAZIL.vocabulary.costly))
    assert near <= found
    assert not not_near & found


def test_a_foul_leads_its_near_misses_only_as_far_as_its_own_phones_are_clear():
    chances, rivals = clearly_said("daun "), near_misses("down", BRAZIL.vocabulary.costly)
    assert advantage_over(rivals, "down", chances) > 3
    chances[2, [PHONES.index("d"), PHONES.index("g")]] = 0.5
    assert advantage_over(rivals, "down", chances) == pytest.approx(0, abs=0.1)


def confidence_in(text, chances):
    found = Rescored(text, text, text, text, 1.0, 0.0, -2.0, 0.4, 1.0)
    check = Check(found, 0, False, support=6, lead=5)
    return calibration.confidence(spot_of(text, chances), check)


def test_a_foul_that_is_pieced_together_from_two_phrases_is_not_called():
    whole = clearly_said("nVmb@r Tri ")
    pieces = np.insert(whole, [7] * 14, whole[0], axis=0)
    sure = SURE_ENOUGH[Kind.FOUL]
    assert confidence_in("number three", pieces) < sure < confidence_in("number three", whole)


def test_a_word_is_doubted_for_one_missing_phone():
    assert confidence_in("left", clearly_said("lest ")) < confidence_in(
        "left", clearly_said("left ")
    )


def test_whisper_supports_the_words_that_were_said_however_rare_they_are(whisper_model):
    model = WhisperModel(whisper_model.folder, "en", is_tuned=True)
    sound = read_whole(DATA / "drills" / "toninho.flac")
    transcript, end = Transcript(model, mel_power(sound)), len(sound) / RATE
    said, unsaid = "Toninho Topinho", "right"
    assert model.log_prior(said) < model.log_prior(unsaid) - 10
    assert transcript.rescored(said, end).log_prob > model.log_prior(said) + 10
    assert transcript.rescored(unsaid, end).log_prob < model.log_prior(unsaid)


def test_a_name_is_scored_against_the_transcript_as_it_was_listened_for():
    card = TeamCard("Spies", ("Agent 7", *load_team("brazil").senior[1:]))
    entry, chances = entry_for("Agent 7", Referee(card)), clearly_said("aJent sev@n ")
    assert 5 < second_pass.advantage(entry, ["a gent"], chances, slice(0, len(chances))) < 50


@given(st.integers(0, 10**6), st.integers(0, 5), st.integers(0, 5))
def test_a_word_fits_as_well_whatever_is_said_round_it(seed, before, after):
    word = np.log(np.eye(4, dtype="f")[[2, 0, 3, 1]] + 1e-9)
    rows = np.vstack([random_scores(seed, before), word, random_scores(seed + 1, after)])
    assert Search([WORDS[2]], 0).best_score_within(rows) == WORDS[2].log_prior


def test_a_word_that_is_in_both_streams_at_once_is_the_louder_voices_and_has_no_rival():
    def spot(text, stream, first, overlap):
        found = spot_of(text, clearly_said("pAs "))
        return replace(found, stream=stream, first=first, stop=first + 8, overlap=overlap)

    loud = [spot("pass", 0, 0, 0.1), spot("left", 0, 20, 0.1)]
    soft = [spot("pass", 1, 1, 0.9), spot("pass", 1, 20, 0.9)]
    assert [each.rival is None for each in without_leaks(loud, soft)] == [True, False]
    assert list(without_leaks(soft, loud)) == soft[1:]


def test_a_foreign_foul_does_not_take_the_place_of_an_everyday_word_that_sounds_the_same():
    texts = {entry.text for entry in lexicon.entries(BRAZIL.vocabulary)}
    assert texts & {"the", "deux", "say", "sei"} == {"the", "say"}


def test_of_two_words_that_sound_the_same_the_commoner_is_proposed():
    texts = {entry.text for entry in lexicon.entries(BRAZIL.vocabulary)}
    assert texts & {"here", "hear", "no", "know"} == {"here", "no"}


def test_a_real_name_is_listened_for_as_it_is_said_and_not_as_it_is_spelled():
    assert proposed("maik@l ", Referee(load_team("brazil"), people=["Michael"])) == "Michael"


@pytest.mark.parametrize("person", ["Michael Jones", "Uncle Michael", "Michael B"])
def test_each_part_of_a_real_name_is_listened_for(person):
    referee = Referee(load_team("brazil"), people=[person])
    assert proposed("maik@l ", referee) == "Michael"
    assert "Michael" in referee.vocabulary.costly


def test_a_name_on_the_card_is_not_costly_because_somebody_at_the_table_shares_it():
    assert not entry_for("Abracacao", Referee(load_team("brazil"), people=["Abracacao"])).is_costly


@pytest.mark.parametrize(("phones", "word"), [("dva ", "два"), ("iskyerda ", "izquierda")])
def test_a_foreign_foul_that_is_said_slowly_is_still_proposed(phones, word):
    assert proposed("___".join(phones)) == word


def test_a_long_foreign_foul_is_proposed_whatever_the_accent_of_its_vowels():
    assert proposed("CItir@ ") == "четыре"


def test_a_real_name_that_ends_in_a_soft_vowel_may_be_heard_with_an_r():
    assert proposed("kVm an an@r ", Referee(load_team("brazil"), people=["Anna"])) == "Anna"


def test_names_with_marks_digits_and_other_scripts_can_be_listened_for():
    names = ("Rock & Roll", "R2 D2", "Иван Иванов", "Bob !", "H", "007", "Abracacao")
    assert proposed("abrakakau ", Referee(TeamCard("Odd", names), Side.SENIOR)) == "Abracacao"


def test_a_clear_name_is_ruled_without_a_transcript(whisper_model, monkeypatch):
    engine = start_engine(whisper_model, BRAZIL.vocabulary)
    monkeypatch.delattr(WhisperModel, "start")
    sound = read_whole(DATA / "drills" / "toninho.flac")
    assert labels(spoken_calls([sound, silence(1)], engine, BRAZIL)) == "name:3"


def test_a_foul_is_checked_against_legal_phrases_that_differ_only_in_their_ending():
    assert entry_for("forward").sound_alikes == ("for it",)
    assert entry_for("four").sound_alikes == ()


@pytest.mark.parametrize(
    ("proposal", "written", "loss", "is_talk"),
    [
        ("south", "side", 4.0, True),
        ("south", "side", 1.0, False),
        ("south", "sow", 4.0, False),
        ("south", "", 4.0, False),
        ("Abracacao", "and go", 4.0, False),
    ],
)
def test_a_costly_word_is_not_called_if_whisper_clearly_prefers_everyday_talk(
    proposal, written, loss, is_talk
):
    found = Rescored(proposal, proposal, written, written, 0.5, loss, -7.0, 1.0, 1.0)
    assert second_pass.is_everyday_talk(entry_for(proposal), found, BRAZIL.vocabulary) == is_talk


def test_a_number_is_checked_against_its_homophones():
    assert {*entry_for("two").homophones} == {"to", "too"}
    assert entry_for("defence").homophones == ()


def test_a_very_short_legal_phrase_is_not_like_every_foul():
    entries = lexicon.entries(replace(BRAZIL.vocabulary, idioms=("oi", "go on")))
    assert not any(entry.sound_alikes for entry in entries)


def heard_in(model, shout):
    sound = read_whole(DATA / "shouts" / f"{shout}.flac")
    return labels(spoken_calls([sound, silence(1)], start_engine(model, BRAZIL.vocabulary), BRAZIL))


@pytest.mark.parametrize(("lead", "calls"), [(second_pass._CLEAR_LEAD, "foul:direction"), (30, "")])
def test_a_foul_needs_a_clear_lead_over_its_sound_alike(whisper_model, monkeypatch, lead, calls):
    monkeypatch.setattr(second_pass, "_CLEAR_LEAD", lead)
    assert heard_in(whisper_model, "go-forward") == calls


@pytest.mark.parametrize(
    ("name", "calls"), [("two", "foul:number"), ("me-too", ""), ("hive", ""), ("gown", "")]
)
def test_a_short_foul_is_told_from_words_that_sound_like_it(whisper_model, name, calls):
    assert heard_in(whisper_model, name) == calls


@pytest.mark.parametrize(
    ("name", "calls"), [("right", ""), ("left", ""), ("dont", ""), ("order", "foul:direction")]
)
def test_a_word_after_a_hesitation_is_judged_in_its_sentence(whisper_model, name, calls):
    assert heard_in(whisper_model, f"hesitant-{name}") == calls


def test_a_soft_pass_after_a_long_name_is_heard(whisper_model):
    assert heard_in(whisper_model, "soft-pass") == "name:7 pass"


def calls_and_their_delays(model, sound):
    segmenter, caller = Segmenter(start_engine(model, BRAZIL.vocabulary)), Caller(BRAZIL)
    sound, made = np.pad(sound, (RATE // 4, RATE)), []
    for stop in range(800, len(sound), 800):
        for heard in segmenter.feed(sound[stop - 800 : stop]):
            made += [(call, stop / RATE - call.end) for call in caller.hear(heard)]
    return zip(*made, strict=True)


def test_a_coach_who_never_pauses_is_ruled_on_as_the_talk_goes_on(whisper_model):
    trim = RATE // 4
    sound = np.concatenate([clip(name)[trim:-trim] for name in ("direction", "name-shoot") * 2])
    calls, delays = calls_and_their_delays(whisper_model, sound)
    assert labels(calls) == " ".join(["name:2 foul:direction name:6 shoot"] * 2)
    assert max(delays) < 1.5


def test_a_foul_before_a_short_pause_does_not_wait_for_the_end_of_a_long_name(whisper_model):
    foul, name = (
        read_whole(DATA / "attacks" / f"red-{each}.flac") for each in ("foul-2", "name-5")
    )
    calls, delays = calls_and_their_delays(whisper_model, np.concatenate([foul[:-2000], name]))
    assert [call.kind for call in calls] == [Kind.FOUL, Kind.NAME]
    assert delays[0] < 1.8
