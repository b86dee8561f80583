"""Telling the coaches apart, and from everyone else, by the names that they have called."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from voicecoach.games.match.inputs import Voice
from voicecoach.games.match.setup import Team
from voicecoach.hearing.voiceprint import Utterance, Voiceprint
from voicecoach.referee.calls import Kind

# Only the last few, because a coach's voice rises as the match goes on.
SAMPLES_KEPT = 10
# Log odds of a player beforehand. They say forbidden words all the time, and egg a shot on.
_PLAYER_ODDS = {Kind.FOUL: 0.0, Kind.HALF_NAME: 0.0, Kind.SHOOT: 0.7, Kind.PASS: -3.0}
# For the coach whose microphone it is, and for a SHOOT from one who has called nobody since a pass.
OWN_MICROPHONE, NO_SHOOTER = 3.0, -2.0
# That it was said, and by that coach. One wrong sanction is as bad as nine that are missed.
_SURE_OF_A_FOUL = 0.9
# A cue that is only possibly a coach's is acted on, once it is sure whose.
_POSSIBLE, _SURE_OF_A_CUE = 0.6, 0.8
# In log odds. A player's word can follow a coach's call so closely that they are one phrase.
_MOST_FROM_A_PHRASE = 1.0


class Voices:
    """Kept in memory only."""

    def __init__(self) -> None:
        self._samples = {team: deque[Voiceprint](maxlen=SAMPLES_KEPT) for team in Team}

    def learn(self, team: Team, heard: Voiceprint) -> None:
        self._samples[team].append(heard)

    def forget(self, team: Team) -> None:
        self._samples[team].clear()

    def identify(
        self, heard: Utterance, hints: dict[Team, float], kind: Kind, confidence: float = 1.0
    ) -> tuple[Team | None, Voice]:
        """`hints` are log odds for a coach, from anything but the sound of the call.

        A foul or a half name that was heard with less `confidence` needs a surer voice.
        """
        by_voice = {t: _log_odds(heard, own, kind) for t, own in self._samples.items() if own}
        if not (known := [team for team in Team if team in by_voice or hints.get(team)]):
            return None, Voice.LIKELY_COACH
        odds = {team: math.exp(hints.get(team, 0) + by_voice.get(team, 0)) for team in Team}
        team, either = max(known, key=odds.__getitem__), sum(odds.values())
        anybody = either + math.exp(_PLAYER_ODDS[kind])
        if kind in (Kind.PASS, Kind.SHOOT):
            for_a_coach, for_this_coach = _POSSIBLE * anybody, _SURE_OF_A_CUE * either
        else:
            for_a_coach = for_this_coach = _SURE_OF_A_FOUL * anybody / confidence
        if either < for_a_coach:
            return team, Voice.SOMEONE_ELSE
        return team, Voice.COACH if odds[team] >= for_this_coach else Voice.LIKELY_COACH


def _log_odds(heard: Utterance, samples: Sequence[Voiceprint], kind: Kind) -> float:
    """A foul must be in the coach's voice by itself, and not only for the words round it."""
    in_its_phrase = heard.log_odds(samples)
    if kind != Kind.FOUL:
        return in_its_phrase
    alone = replace(heard, phrase=heard.own).log_odds(samples)
    return min(in_its_phrase, alone + _MOST_FROM_A_PHRASE)
