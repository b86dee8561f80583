"""Carrying out the table's commands."""

from msgspec.structs import replace

from voicecoach.games.lasso import answers, events, morale, reports, round_end, scoring, timing
from voicecoach.games.lasso.guide import guide
from voicecoach.games.lasso.inputs import REPORTS, Command, Verb
from voicecoach.games.lasso.state import Phase
from voicecoach.games.lasso.turn import Illegal, Turn

TIMER_VERBS = (
    *(Verb.START, Verb.PAUSE, Verb.RESUME, Verb.DONE, Verb.TIME_LEFT, Verb.TIMER),
    *(Verb.STATUS, Verb.OVERRULE, Verb.REPEAT, Verb.HELP),
)


def obey(turn: Turn, command: Command) -> None:
    if command.verb not in TIMER_VERBS:
        turn.require_morale()
    match command.verb:
        case Verb.START:
            timing.start(turn)
        case Verb.PAUSE:
            timing.pause(turn)
        case Verb.RESUME:
            timing.resume(turn)
        case Verb.DONE:
            timing.done(turn)
        case Verb.TIMER if command.number:
            timing.set_timer(turn, command.number)
        case Verb.TIME_LEFT:
            turn.tell(events.TimeLeft())
        case Verb.NEXT_STEP:
            _next_step(turn)
        case Verb.SELF_CARE if turn.setup.deck and command.number is None:
            round_end.spend_self_care(turn, command.place, command.colours)
        case Verb.NEXT_ROUND:
            _next_round(turn)
        case Verb.OVERRULE:
            _overrule(turn)
        case Verb.REPEAT:
            turn.tell(events.Repeat())
        case verb if verb in REPORTS:
            reports.take(turn, command)
        case _:
            turn.tell(events.Answer(answers.answer(turn, command)))


def _next_round(turn: Turn) -> None:
    turn.require(Phase.ROUND_OVER)
    morale.check_nothing_owed(turn)
    turn.remember(f"the close of round {turn.state.round}")
    if turn.setup.deck:
        scoring.begin(turn)
    else:
        morale.close_round(turn)


def _next_step(turn: Turn) -> None:
    turn.require(Phase.READY, Phase.ROUND_OVER)
    state = turn.state
    steps = guide(turn.setup, state)
    turn.tell(events.Guided(steps[min(state.guide_step, len(steps) - 1)]))
    state.guide_step += 1


def _overrule(turn: Turn) -> None:
    """The clock goes back too. It runs on only if it was running."""
    now = turn.state
    if not now.rulings:
        raise Illegal("There is nothing to overrule.")
    ruling = now.rulings[-1]
    state = turn.state = replace(ruling.before, rulings=now.rulings[:-1], receipts=now.receipts)
    turn.tell(events.Overruled(ruling.what))
    if state.phase == Phase.PLAYING and now.phase != Phase.PLAYING:
        timing.pause(turn)
    elif state.phase == Phase.PLAYING:
        state.clock = state.clock.running(turn.at)
    if turn.setup.deck and state.phase in (Phase.PLAYING, Phase.PAUSED):
        turn.tell(events.ToPlay(turn.setup.players[state.seat], state.hands[state.seat]))
