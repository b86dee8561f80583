"""A drill as a game for the loop: its rounds, the coach's requests, and silence."""

from dataclasses import dataclass

from voicecoach.games.die import SIDES
from voicecoach.games.drills import duel, events, repetition, shots
from voicecoach.games.drills.discipline import Discipline
from voicecoach.games.drills.events import Event
from voicecoach.games.drills.exercise import Exercise
from voicecoach.games.drills.inputs import Answer, Request, Shout, Wish
from voicecoach.games.drills.names import Names
from voicecoach.games.drills.ranks import rank
from voicecoach.games.drills.scheme import Schemes
from voicecoach.games.drills.setup import GOALS_TO_WIN, LEVELS, Drill, Setup
from voicecoach.games.drills.state import Phase, Training
from voicecoach.games.drills.turn import LUCK, Turn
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
from voicecoach.referee.calls import Kind

SILENCE_SECONDS = 15.0

_EXERCISES: dict[Drill, type[Exercise]] = {
    Drill.NAMES: Names,
    Drill.DISCIPLINE: Discipline,
    Drill.SCHEME: Schemes,
}


@dataclass(frozen=True)
class Trainer(Game[Training, Event]):
    setup: Setup

    def step(self, state: Training, happening: Input) -> tuple[Training, list[Event]]:
        if state.phase == Phase.OVER:
            return state, []
        turn = Turn(self.setup, state, happening.at)
        match happening:
            case Drawn() if state.phase == Phase.ROLLING:
                shots.roll(turn, happening.order[0])
            case Drawn():
                _shuffled(turn, happening.order)
            case Announced() if happening.receipt == state.awaited:
                _go_on(turn)
            case Shout() | Answer():
                _hear(turn, happening)
            case Request():
                _grant(turn, happening.wish)
            case TimeUp() if state.phase == Phase.LIVE:
                _time_up(turn)
            case Interrupted():
                _pause(turn, happening.reason)
            case Recovered() if state.phase == Phase.PAUSED and state.awaits_microphone:
                _resume(turn)
        return turn.state, turn.events

    def deadline(self, state: Training) -> Deadline | None:
        """What was said in time counts, however long it takes to decode."""
        if state.phase != Phase.LIVE:
            return None
        turn = Turn(self.setup, state, state.live_since)
        due = min(time for time in (_exercise(turn).due(), _silence(turn)) if time is not None)
        return Deadline(state.live_since + max(due - state.played_seconds, 0), after_speech=True)

    def is_over(self, state: Training) -> bool:
        return state.phase == Phase.OVER

    def draw(self, state: Training) -> Draw | None:
        if state.phase == Phase.ROLLING:
            return Draw("die", state.rolls, SIDES)
        # A shuffle is given up early, or what it has left would be too easy to guess.
        is_playing = state.phase not in (Phase.PAUSED, Phase.OVER)
        if is_playing and (not state.luck or state.luck_used >= LUCK // 10):
            return Draw("luck", state.shuffles, LUCK)
        return None


def _exercise(turn: Turn) -> Exercise:
    return _EXERCISES[turn.drill](turn)


def _silence(turn: Turn) -> float:
    return turn.state.quiet_since + turn.setup.allow(SILENCE_SECONDS)


def _shuffled(turn: Turn, order: tuple[int, ...]) -> None:
    state = turn.state
    state.luck, state.luck_used = order, 0
    state.shuffles += 1
    if state.shuffles == 1:
        _go_on(turn)


def _go_on(turn: Turn) -> None:
    state, plan = turn.state, turn.setup.plan
    if state.phase == Phase.TELLING:
        turn.enter(Phase.LIVE)
    elif state.shooting:
        turn.enter(Phase.ROLLING)
    elif state.round == len(plan):
        _finish(turn)
    elif state.briefed != turn.drill:
        turn.hold(events.Briefing(turn.drill, is_first=not state.briefed), Phase.BETWEEN)
        state.briefed = turn.drill
    elif turn.whole.slots and turn.whole.slots[state.round] != state.slot:
        duel.hand_over(turn, turn.whole.slots[state.round])
    else:
        _exercise(turn).begin()


def _hear(turn: Turn, speech: Shout | Answer) -> None:
    state = turn.state
    if state.phase == Phase.PAUSED:
        # Talk in the room must not restart it, but a coach who is back at work does.
        # Between a duel's turns, a name is only the last coach getting it right too late.
        if isinstance(speech, Answer) and (
            speech.typed or (_is_coaching(speech) and not state.is_handing_over)
        ):
            _resume(turn)
    elif state.is_listening and turn.at >= state.opened_at:
        state.quiet_since = turn.clock
        _exercise(turn).hear(speech)


def _is_coaching(answer: Answer) -> bool:
    return bool(answer.steers) or any(c.kind == Kind.NAME for c in answer.calls)


def _grant(turn: Turn, wish: Wish) -> None:
    state = turn.state
    if wish == Wish.QUIT:
        _finish(turn)
    elif wish == Wish.PAUSE:
        _pause(turn, "")
    elif state.phase == Phase.PAUSED:
        _resume(turn)
    elif state.is_listening:
        state.quiet_since, exercise = turn.clock, _exercise(turn)
        {Wish.HELP: exercise.help, Wish.SKIP: exercise.skip}.get(wish, exercise.repeat)()
    elif wish in (Wish.SKIP, Wish.READY):
        _go_on(turn)


def _time_up(turn: Turn) -> None:
    exercise = _exercise(turn)
    due = exercise.due()
    if due is not None and due < _silence(turn):
        exercise.time_up()
    else:
        _pause(turn, "It has gone quiet.")


def _pause(turn: Turn, reason: str) -> None:
    if turn.state.phase != Phase.PAUSED:
        turn.state.paused_between = not turn.state.is_listening
        turn.state.awaits_microphone = reason == MICROPHONE_LOST
        turn.enter(Phase.PAUSED)
        turn.tell(events.Paused(reason))


def _resume(turn: Turn) -> None:
    turn.state.is_handing_over = False
    if turn.state.paused_between:
        turn.hold(events.Resumed(), Phase.BETWEEN)
    else:
        turn.tell(events.Resumed())
        _exercise(turn).repeat()


def _finish(turn: Turn) -> None:
    state, pairs = turn.state, zip(turn.whole.coaches, turn.state.tallies, strict=True)
    summaries = {setup.coach: _summary(setup, tally) for setup, tally in pairs}
    turn.enter(Phase.OVER)
    if not state.opponent:
        turn.tell(*summaries.values())
        return
    score, is_finished = turn.score, state.round == len(turn.setup.plan)
    is_won = is_finished and state.points != state.opponent.points
    winner = max(score, key=score.__getitem__) if is_won else None
    turn.tell(events.DuelOver(score, is_finished, winner, summaries))


def _summary(setup: Setup, state: Training) -> events.Summary:
    record = setup.record
    is_decided = setup.level.rival_seconds and GOALS_TO_WIN in (state.goals, state.rival_goals)
    goes_up = has_cleared(setup, state) and record.level <= setup.level.number < len(LEVELS)
    total = record.stars + state.stars
    weakest = max(setup.card.names(setup.side), key=lambda name: state.needs.get(name, 0))
    return events.Summary(
        state.attempts,
        state.correct,
        state.stars,
        total,
        won=state.goals == GOALS_TO_WIN if is_decided else None,
        rank=rank(total) if rank(total) != rank(record.stars) else None,
        level=setup.level.number + 1 if goes_up else None,
        practise=weakest if state.needs.get(weakest, 0) > repetition.NEW else None,
        helped=state.helped,
    )


def has_cleared(setup: Setup, state: Training) -> bool:
    """Whether the coach has done what the level of the scheme drill asks."""
    return state.goals == GOALS_TO_WIN if setup.level.rival_seconds else bool(state.schemes_won)
