"""Telling the coaches apart, and from everyone else, by the names that they have called."""

import math
from collections import deque
from statistics import NormalDist, median

from voicecoach.games.match.inputs import Voice
from voicecoach.games.match.setup import Team
from voicecoach.hearing.voiceprint import Voiceprint
from voicecoach.referee.calls import Kind

# Only the last few, because a coach's voice rises as the match goes on.
_SAMPLES_KEPT = 10
# How loud a word is against a coach's names, in dB. Players are further off, or less excited.
_COACH_DB, _OTHER_DB, _LOUD_ENOUGH_DB = NormalDist(-1, 3.5), NormalDist(-5, 5), 2
# Voices at one table share a room and a microphone, so they are more alike than strangers' are.
_SAME_ROOM = -2.5
# Log odds of a player beforehand. They say forbidden words all the time, and egg a shot on.
_PLAYER_ODDS = {Kind.FOUL: 0.7, Kind.HALF_NAME: 0.7, Kind.SHOOT: 0.0, Kind.PASS: -3.0}
# For the coach whose microphone it is, and at most for one whose talk runs straight on into a call.
OWN_MICROPHONE, _RUNS_ON = 3.0, 1.5
# For a SHOOT from a coach who has passed and called nobody since.
NO_SHOOTER = -2.0
# After a gap this long, anybody may be next to speak.
_TURN_SECONDS = 0.6
# The chance that two streams are one voice, split in two.
_SPLIT = 0.01
# Two voices at once are very like both, so a foul must also be unlike the other coach. In log odds.
_MOST_PROOF = 4.5
# How sure it must be of a coach: to sanction or warn, to act on a cue, and to ask about a cue.
_SURE_OF_A_FOUL, _SURE_OF_A_CUE, _POSSIBLE = 0.9, 0.8, 0.6


class Voices:
    """Kept in memory only."""

    def __init__(self) -> None:
        self._samples = {team: deque[Voiceprint](maxlen=_SAMPLES_KEPT) for team in Team}

    def learn(self, team: Team, heard: Voiceprint) -> None:
        self._samples[team].append(heard)

    def forget(self, team: Team) -> None:
        self._samples[team].clear()

    def run_on(self, lead: Voiceprint, gap_seconds: float) -> dict[Team, float]:
        """Log odds from the words before a call, which may be too short to tell by.

        They speak for a coach against a stranger. They cannot choose between the coaches, because
        a stream can pass from one to the other while both shout.
        """
        known = [team for team in Team if self._samples[team]]
        odds = sum(math.exp(self._log_odds(lead, team)) for team in known)
        nearness = min(max(1 - gap_seconds / _TURN_SECONDS, 0), 1)
        return {team: _RUNS_ON * nearness * odds / (1 + odds) * (team in known) for team in Team}

    def identify(
        self,
        heard: Voiceprint,
        hints: dict[Team, float],
        kind: Kind,
        rival: Voiceprint | None = None,
    ) -> tuple[Team | None, Voice]:
        """`hints` are log odds for a coach, from anything but the voice and its `rival`."""
        is_a_cue = kind in (Kind.PASS, Kind.SHOOT)
        # What is left of a louder voice, once it has been taken out, is still like that voice.
        most = math.inf if is_a_cue else _MOST_PROOF * (1 - heard.overlap**2)
        ruled_out = self._ruled_out(rival) if rival else {}
        by_voice = {t: self._log_odds(heard, t) + ruled_out.get(t, 0) for t in Team}
        odds = {t: math.exp(hints.get(t, 0) + min(by_voice[t], most)) for t in Team}
        if not (known := [team for team in Team if self._samples[team] or hints.get(team)]):
            return None, Voice.LIKELY_COACH
        team, either = max(known, key=odds.__getitem__), sum(odds.values())
        anybody = either + math.exp(_PLAYER_ODDS[kind])
        if either / anybody < (_POSSIBLE if is_a_cue else _SURE_OF_A_FOUL):
            return team, Voice.SOMEONE_ELSE
        # A cue that may be a coach's is acted on, so only the team is in question.
        least = _SURE_OF_A_CUE * either if is_a_cue else _SURE_OF_A_FOUL * anybody
        return team, Voice.COACH if odds[team] >= least else Voice.LIKELY_COACH

    def _ruled_out(self, rival: Voiceprint) -> dict[Team, float]:
        """Log odds from the other voice that was talking, since nobody says two things at once."""
        odds = {t: math.exp(self._log_odds(rival, t)) for t in Team if self._samples[t]}
        return {t: math.log(max(1 - odds[t] / (1 + sum(odds.values())), _SPLIT)) for t in odds}

    def _log_odds(self, heard: Voiceprint, team: Team) -> float:
        """That it is this coach, and not just anybody."""
        if not (samples := self._samples[team]):
            return 0.0
        # Players echo names too, so the samples least like the rest are left out.
        typical = sorted(samples, key=lambda each: -each.log_odds(samples))
        typical = typical[: math.ceil(0.75 * len(typical))]
        softer = heard.level_db - median(each.level_db for each in typical)
        softer = min(max(softer, -20), _LOUD_ENOUGH_DB)
        by_level = math.log(_COACH_DB.pdf(softer) / _OTHER_DB.pdf(softer))
        return heard.log_odds(typical) + _SAME_ROOM + by_level
