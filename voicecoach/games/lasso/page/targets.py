"""What each command rests on, so that one aimed at an earlier moment can be refused."""

from voicecoach.games.game import Input
from voicecoach.games.lasso.inputs import (
    REPORTS,
    BareNumber,
    Command,
    Correction,
    Order,
    Playing,
    Verb,
)
from voicecoach.games.lasso.state import State

_OF_THE_PHASE = (Verb.START, Verb.PAUSE, Verb.RESUME, Verb.DONE, Verb.TIMER, Verb.NEXT_ROUND)


def target(state: State, told: Input) -> object:
    """None for a question, which is fair at any time."""
    stage = (state.round, state.phase)
    match told:
        case Playing():
            return stage, state.seat, state.hands
        case Correction():
            return stage, state.reports
        case BareNumber(number=number):
            return stage, _reports_like(state, Command(Verb.ROLL, number))
        case Order(command=command) if command.verb in REPORTS:
            return stage, _reports_like(state, command)
        case Order(command=Command(verb=Verb.SELF_CARE)):
            return stage, state.self_care
        case Order(command=Command(verb=Verb.NEXT_STEP)):
            return stage, state.guide_step
        case Order(command=Command(verb=Verb.OVERRULE)):
            return stage, state.rulings[-1:]
        case Order(command=command) if command.verb in _OF_THE_PHASE:
            return stage
    return None


def _reports_like(state: State, report: Command) -> list[Command]:
    """Two phones may send different reports at once. A score may have been taken as a roll."""
    if report.number is None:
        return [each for each in state.reports if each == report]
    return [each for each in state.reports if each.number == report.number]
