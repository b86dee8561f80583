"""A match's sound, from one microphone or one for each coach, as shouts and orders."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.leak import LeakFilter
from voicecoach.audio.sound import RATE, Samples, decibels
from voicecoach.games.game import Input
from voicecoach.games.match.commands import order_from, team_called
from voicecoach.games.match.inputs import Nonsense, Order, Shout, Voice
from voicecoach.games.match.session.voices import NO_SHOOTER, OWN_MICROPHONE, Voices
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match
from voicecoach.hearing.voiceprint import utterance, voiceprint
from voicecoach.hearing.words import Engine
from voicecoach.referee.caller import Spoken
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee
from voicecoach.session.calls import CallListener

_KEPT = 8 * RATE
# If so much of a call was taken out as the other coach's voice, the rest is theirs too.
_LEAK_DB = 8.0
# One command reaches both microphones within this.
_SAME_COMMAND_SECONDS = 1.0
_SWAPPED = "Each coach is being heard on the other's microphone. Swap them over."
# One microphone is failing the table when this many of the last calls were unclear.
_UNCLEAR_CALLS, _LAST_CALLS, _CLEAR = 8, 20, 0.8
_FAILING = "One microphone is not enough for this table. Give each coach a phone, or take turns."


@dataclass
class _Channel:
    team: Team | None
    first_names_were_own: list[bool] = field(default_factory=list)


class Touchline(CallListener):
    """Finds whose each call was, from its microphone and its voice.

    `match` gives the match as it now stands.
    """

    def __init__(
        self,
        setup: Setup,
        referee: Referee,
        engine: Engine,
        echoes: Sequence[EchoFilter | None],
        warn: Callable[[str], None],
        voices: Voices,
        match: Callable[[], Match],
    ) -> None:
        super().__init__(engine, referee, echoes)
        self.voices = voices
        self._setup, self._warn, self._match = setup, warn, match
        teams = list(Team) if len(echoes) == 2 else [None]
        self._channels = [_Channel(team) for team in teams]
        self._leak = LeakFilter() if len(echoes) == 2 else None
        self._raw = self._own = np.zeros((len(echoes), 0), np.float32)
        self._own_end = 0
        self._last_command: Call | None = None
        self._were_unclear = deque[bool](maxlen=_LAST_CALLS)
        self._has_warned = False

    def realigned(self) -> None:
        if self._leak:
            self._leak.forget_balance()
        for channel in self._channels:
            channel.first_names_were_own.clear()

    def _prepared(self, step: Samples) -> Samples:
        own = self._leak.separate(step) if self._leak else step
        self._raw = _kept(self._raw, step)
        self._own, self._own_end = _kept(self._own, own), self._own_end + own.shape[1]
        return own

    def _input(self, channel: int, spoken: Spoken) -> Input | None:
        return self._order(spoken.call) if spoken.call.command else self._shout(channel, spoken)

    def _order(self, call: Call) -> Order | Nonsense | None:
        last, self._last_command = self._last_command, call
        if last and last.command == call.command and call.end - last.end < _SAME_COMMAND_SECONDS:
            return None
        return order_from(call.command or "", self.zero + call.end, self._setup, spoken=True)

    def _shout(self, index: int, spoken: Spoken) -> Shout | None:
        channel, call = self._channels[index], spoken.call
        own = _during(call, self._own[index], self._own_end)
        raw = _during(call, self._raw[index], self._position)
        if decibels(own) < decibels(raw) - _LEAK_DB:
            return None
        team = team_called(call.nation, self._setup) if call.nation else None
        voice = Voice.COACH
        if call.kind == Kind.NAME and team:
            self._check_microphone(channel, team)
            if channel.team in (team, None):
                self.voices.learn(team, voiceprint(spoken.words))
        else:
            named, heard = team, utterance(spoken.words, spoken.voice)
            hints = self._hints(channel, call)
            team, voice = self.voices.identify(heard, hints, call.kind, call.confidence)
            if named and team != named:
                team, voice = named, Voice.SOMEONE_ELSE if team else Voice.LIKELY_COACH
        if channel.team and team != channel.team:
            return None
        if not channel.team and voice != Voice.SOMEONE_ELSE:
            self._check_clarity(voice != Voice.COACH or call.confidence < _CLEAR)
        return Shout(
            self.zero + call.start, replace(call, breath=2 * call.breath + index), team, voice
        )

    def _hints(self, channel: _Channel, call: Call) -> dict[Team, float]:
        hints = {team: OWN_MICROPHONE * (team == channel.team) for team in Team}
        if call.kind == Kind.SHOOT:
            for team, attack in self._match().attacks.items():
                hints[team] += NO_SHOOTER * attack.has_just_passed
        return hints

    def _check_clarity(self, was_unclear: bool) -> None:
        self._were_unclear.append(was_unclear)
        if sum(self._were_unclear) >= _UNCLEAR_CALLS and not self._has_warned:
            self._has_warned = True
            self._warn(_FAILING)

    def _check_microphone(self, channel: _Channel, team: Team) -> None:
        if channel.team and len(channel.first_names_were_own) < 2:
            channel.first_names_were_own.append(team == channel.team)
            if channel.first_names_were_own == [False, False]:
                self._warn(_SWAPPED)


def _kept(old: Samples, new: Samples) -> Samples:
    return np.concatenate([old[:, -_KEPT:], new], axis=1)


def _during(call: Call, samples: Samples, end: int) -> Samples:
    origin = end - len(samples)
    return samples[
        max(round(call.start * RATE) - origin, 0) : max(round(call.end * RATE) - origin, 1)
    ]
