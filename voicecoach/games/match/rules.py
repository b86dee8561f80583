"""The match as a game for the loop."""

from dataclasses import dataclass

from voicecoach.games import die
from voicecoach.games.game import (
    MICROPHONE_LOST,
    Announced,
    Deadline,
    Draw,
    Drawn,
    Game,
    Input,
    Interrupted,
    Recovered,
    TimeUp,
)
from voicecoach.games.match import (
    events,
    moves,
    orders,
    questions,
    replays,
    shots,
    shouts,
    stoppages,
    upgrade,
)
from voicecoach.games.match.events import Event
from voicecoach.games.match.inputs import ChangeStrictness, Moved, Nonsense, Order, Shout
from voicecoach.games.match.setup import MAX_PLAYERS, Setup, Team
from voicecoach.games.match.state import UNDER_WAY, Match, Phase, Topic
from voicecoach.games.match.turn import Turn

# Receipts for announcements. A foul's receipt is its team, and a question's is its topic.
READY, REPLAYED = "ready", "replayed"


@dataclass(frozen=True)
class HysteriCoach(Game[Match, Event]):
    setup: Setup

    def step(self, state: Match, happening: Input) -> tuple[Match, list[Event]]:
        turn = Turn(self.setup, state, happening.at)
        match happening:
            case _ if replays.may_be_one(state, happening):
                pass
            case Shout():
                shouts.hear(turn, happening)
            case Moved():
                moves.move(turn, happening)
            case Order():
                orders.obey(turn, happening)
            case Nonsense():
                turn.tell(events.Refused(happening.problem))
            case ChangeStrictness():
                turn.match.strictness = happening.strictness
                turn.tell(events.StrictnessChanged(happening.strictness))
            case TimeUp() if happening.at == questions.due_at(self.setup, state):
                questions.ask_again(turn)
            case TimeUp() if state.phase == Phase.COUNTDOWN:
                stoppages.play_on(turn)
            case TimeUp():
                stoppages.end_if_due(turn)
            case Announced():
                _announced(turn, happening)
            case Interrupted():
                _interrupted(turn, happening.reason)
            case Recovered() if state.awaits_microphone:
                turn.tell(events.MicrophoneBack())
                stoppages.restart(turn)
            case Drawn():
                _drawn(turn, happening.order)
        questions.keep_up(turn)
        return turn.match, turn.events

    def deadline(self, state: Match) -> Deadline | None:
        asking = questions.due_at(self.setup, state)
        due = [
            None if asking is None else Deadline(asking, after_speech=True),
            self._whistle(state),
        ]
        return min(filter(None, due), key=lambda deadline: deadline.at, default=None)

    def _whistle(self, state: Match) -> Deadline | None:
        if state.phase == Phase.COUNTDOWN:
            return Deadline(state.restart_at)
        if state.phase == Phase.PLAY and self.setup.half_seconds:
            left = state.half * self.setup.half_seconds - state.played_seconds
            return Deadline(state.live_since + left, after_speech=True)
        return None

    def draw(self, state: Match) -> Draw | None:
        if _undealt(state):
            return Draw("shuffle", state.shuffles, MAX_PLAYERS)
        if _deck_is_low(self.setup, state):
            return Draw("shuffle", state.shuffles, len(self.setup.schemes))
        if state.phase == Phase.ROLLING and not self.setup.own_die:
            return Draw("die", state.rolls, die.SIDES)
        return None


def _undealt(match: Match) -> Team | None:
    return next(
        (t for t, squad in match.squads.items() if squad.players and not squad.holders), None
    )


def _deck_is_low(setup: Setup, match: Match) -> bool:
    """A kick-off takes a card for each team, so the discards go back under the last one."""
    return bool(setup.schemes) and len(match.deck) < len(Team)


def _drawn(turn: Turn, order: tuple[int, ...]) -> None:
    match = turn.match
    if team := _undealt(match):
        match.shuffles += 1
        squad = match.squads[team]
        squad.holders = tuple(squad.players[(place - 1) % len(squad.players)] for place in order)
        turn.tell(events.PlayerCards(team, squad.hands()))
    elif _deck_is_low(turn.setup, match):
        match.shuffles += 1
        in_use = {*match.deck, *(attack.scheme for attack in match.attacks.values())}
        match.deck += tuple(card for card in order if card not in in_use)
    elif match.shot:
        shots.roll(turn, match.shot, order[0])


def _announced(turn: Turn, announced: Announced) -> None:
    if announced.receipt in tuple(Topic):
        questions.put(turn, Topic(announced.receipt))
    elif announced.receipt == REPLAYED:
        replays.end(turn)
    elif announced.receipt != READY:
        squad = turn.match.squads[Team(announced.receipt)]
        if squad.foul_unannounced:
            squad.foul_unannounced = False
            squad.spared_until = turn.at + shouts.SPARED_SECONDS * turn.setup.timers
    elif turn.match.phase == Phase.GETTING_READY:
        (stoppages.play_on if announced.at_once else stoppages.count_down)(turn)


def _interrupted(turn: Turn, reason: str) -> None:
    match = turn.match
    upgrade.mark_what_was_read_out(match)
    match.awaits_microphone = False
    # A phone may stay lost for a whole stoppage, while the other is heard.
    if reason != MICROPHONE_LOST:
        match.to_confirm = match.last_roll = None
    for squad in match.squads.values():
        # The announcement will never come now, and breaths are counted afresh.
        squad.foul_unannounced, squad.foul_breath, squad.warned_breath = False, None, None
    if match.phase in UNDER_WAY:
        stoppages.pause(turn, reason)
        match.awaits_microphone = reason == MICROPHONE_LOST
