"""Telling whose a call was, by voiceprints of synthetic voices."""

from dataclasses import replace
from itertools import product

import pytest

from tests.support import DATA
from voicecoach.audio.files import read_whole
from voicecoach.games.match.inputs import Voice
from voicecoach.games.match.session.voices import Voices
from voicecoach.games.match.setup import Team
from voicecoach.hearing.mel import mel_power
from voicecoach.hearing.voiceprint import Utterance, voiceprint
from voicecoach.hearing.words import Word
from voicecoach.referee.calls import Kind


def heard(name, overlap=0.0):
    power = mel_power(read_whole(DATA / "attacks" / f"{name}.flac"))
    return voiceprint([Word("", power=power, overlap=overlap)])


def said(name, overlap=0.0):
    return Utterance(heard(name, overlap), heard(name, overlap))


def test_a_call_is_never_put_down_to_a_coach_whose_voice_is_unknown():
    voices = Voices()
    assert voices.identify(said("red-shoot-1"), {}, Kind.SHOOT) == (None, Voice.LIKELY_COACH)
    for number in (1, 2, 3):
        voices.learn(Team.RED, heard(f"red-name-{number}"))
    assert voices.identify(said("red-foul-1"), {}, Kind.FOUL) == (Team.RED, Voice.COACH)
    team, voice = voices.identify(said("player-shoot-1"), {}, Kind.SHOOT)
    assert (team, voice) == (Team.RED, Voice.SOMEONE_ELSE)


@pytest.mark.parametrize(("rival", "team"), [("red", Team.BLUE), ("blue", Team.RED)])
def test_a_cue_that_sounds_like_both_is_not_from_the_coach_who_was_calling_a_name(rival, team):
    voices = Voices()
    for each, number in product(Team, (1, 2)):
        voices.learn(each, heard(f"{each}-name-{number}"))
    names = [heard(f"{each}-name-{number}") for each, number in product(Team, (1, 2))]
    both = replace(heard("red-foul-1"), embedding=sum(each.embedding for each in names) / 4)
    assert voices.identify(Utterance(both, both), {}, Kind.PASS)[1] == Voice.LIKELY_COACH
    under_a_name = Utterance(both, both, heard(f"{rival}-name-3"))
    assert voices.identify(under_a_name, {}, Kind.PASS) == (team, Voice.COACH)


def test_a_players_word_is_not_sanctioned_for_following_a_coachs_name():
    voices, names = Voices(), [heard(f"red-name-{number}") for number in (1, 2, 3)]
    for name in names:
        voices.learn(Team.RED, name)
    player = heard("player-foul-1")
    after_a_name = Utterance(player, names[0])
    # Enough for the phrase to seem the coach's, as being near their phone would be.
    hints = {Team.RED: 3.2 - after_a_name.log_odds(names)}
    assert voices.identify(after_a_name, hints, Kind.SHOOT) == (Team.RED, Voice.COACH)
    assert voices.identify(after_a_name, hints, Kind.FOUL) == (Team.RED, Voice.SOMEONE_ELSE)


def test_a_foul_that_was_heard_less_clearly_needs_a_surer_voice():
    voices, names = Voices(), [heard(f"red-name-{number}") for number in (1, 2, 3)]
    for name in names:
        voices.learn(Team.RED, name)
    foul = said("red-foul-1")

    def voice(log_odds, confidence):
        hints = {Team.RED: log_odds - foul.log_odds(names)}
        return voices.identify(foul, hints, Kind.FOUL, confidence)[1]

    assert voice(3.2, 0.99) == voice(8, 0.92) == Voice.COACH
    assert voice(3.2, 0.92) == voice(8, 0.89) == Voice.SOMEONE_ELSE


def test_a_coach_who_is_in_both_streams_is_not_ruled_out_by_their_own_voice():
    voices = Voices()
    for each, number in product(Team, (1, 2)):
        voices.learn(each, heard(f"{each}-name-{number}"))
    foul, rival = heard("red-name-1"), heard("red-name-3")
    assert voices.identify(Utterance(foul, foul, rival), {}, Kind.FOUL) == (Team.RED, Voice.COACH)


def test_a_name_that_was_shouted_over_teaches_little_of_the_voice():
    foul, clear = said("blue-foul-1"), heard("red-name-1")
    assert foul.log_odds([clear, heard("blue-name-1", overlap=0.0)]) > 0
    assert foul.log_odds([clear, heard("blue-name-1", overlap=0.5)]) < 0


def test_what_is_left_of_a_coachs_voice_under_a_foul_draws_no_sanction_and_no_warning():
    voices = Voices()
    for team, number in product(Team, (1, 2, 3)):
        voices.learn(team, heard(f"{team}-name-{number}"))
    power = mel_power(read_whole(DATA / "attacks" / "red-name-4.flac"))[30:80]
    left = voiceprint([Word("", power=power / 4)])
    assert voices.identify(Utterance(left, left), {}, Kind.FOUL) == (Team.RED, Voice.COACH)
    left = replace(left, overlap=0.7)
    drowned = Utterance(left, left, rival=heard("red-name-4"))
    assert voices.identify(drowned, {}, Kind.FOUL) == (Team.RED, Voice.SOMEONE_ELSE)


def test_a_soft_foul_from_a_voice_like_the_coachs_is_not_the_coachs():
    voices = Voices()
    for team, number in product(Team, (1, 2, 3)):
        voices.learn(team, heard(f"{team}-name-{number}"))
    player = heard("player-foul-1")
    soft = replace(player, level_db=heard("blue-name-1").level_db - 7)
    assert voices.identify(Utterance(soft, soft), {}, Kind.FOUL)[1] == Voice.SOMEONE_ELSE


def test_a_foul_that_is_like_both_coaches_draws_a_warning():
    voices = Voices()
    for team, number in product(Team, (1, 2)):
        voices.learn(team, heard(f"red-name-{number}"))
    assert voices.identify(said("red-foul-1"), {}, Kind.FOUL)[1] == Voice.LIKELY_COACH
