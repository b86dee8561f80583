"""What the table reports after a round. Each report is listed, and can be changed or cancelled."""

from voicecoach.games.lasso import events, morale
from voicecoach.games.lasso.cards import RED_ONE
from voicecoach.games.lasso.inputs import DIE_NUMBERS, Command, Correction, Verb
from voicecoach.games.lasso.state import Phase, State
from voicecoach.games.lasso.turn import Illegal, Turn
from voicecoach.games.lasso.wording import report_in_words

# Far more than five characters can need. It bounds the list that every page is sent.
_MOST_REPORTS = 100


def take(turn: Turn, report: Command) -> None:
    state = turn.state
    if report.verb == Verb.SCORE and report.number in DIE_NUMBERS and _awaits_reroll(state):
        report = Command(Verb.ROLL, report.number)
    _check_is_wanted(turn, report)
    if len(state.reports) >= _MOST_REPORTS:
        raise Illegal(f"That is over {_MOST_REPORTS} reports for one round. Cancel one first.")
    turn.remember(f'"{report_in_words(report)}"')
    if not state.reports:
        state.unreported = state.tally
    state.reports += (report,)
    _count(turn, report)


def take_number(turn: Turn, number: int) -> None:
    """A number by itself is the roll that is owed."""
    turn.require_morale()
    if not turn.state.tally.rolls_owed:
        example = Verb.MORALE if turn.setup.deck else Verb.SCORE
        raise Illegal(f'Tell me what the number is for, like "{example} 2".')
    if number not in DIE_NUMBERS:
        raise Illegal(f"The Football die has no {number}. Tell me the roll.")
    take(turn, Command(Verb.ROLL, number))


def _awaits_reroll(state: State) -> bool:
    rolls = [report.verb for report in state.reports if report.verb in (Verb.ROLL, Verb.RED_ONE)]
    return rolls[-1:] == [Verb.RED_ONE]


def correct(turn: Turn, correction: Correction) -> None:
    """The round is counted again from its reports, so the rolls that are owed stay right."""
    state, old, new = turn.state, correction.old, correction.new
    _check_is_wanted(turn, new or old)
    indices = [
        index
        for index, report in enumerate(state.reports)
        if report == old and correction.index in (None, index)
    ]
    if not indices:
        raise Illegal(f'I have no "{report_in_words(old)}". {in_words(state)}')
    turn.remember(f'the correction of "{report_in_words(old)}"')
    before, after = state.reports[: indices[-1]], state.reports[indices[-1] + 1 :]
    state.reports = (*before, *([new] if new else []), *after)
    recount = Turn(turn.setup, state, turn.at)
    recount.state.tally = state.unreported
    for report in state.reports:
        _count(recount, report)
    state.tally = recount.state.tally
    turn.tell(
        events.Corrected(
            report_in_words(old),
            report_in_words(new) if new else None,
            morale.to_be(state),
            state.tally.rolls_owed,
        )
    )


def in_words(state: State) -> str:
    told = ", ".join(map(report_in_words, state.reports))
    return f"This round's reports: {told}." if told else "There are no reports this round."


def _check_is_wanted(turn: Turn, report: Command) -> None:
    turn.require_morale()
    # An owner's deck may have an effect that only the table knows.
    if turn.setup.deck and report.verb != Verb.MORALE:
        raise Illegal("With the built-in cards I do the scoring myself.")
    turn.require(Phase.ROUND_OVER)


def _count(turn: Turn, report: Command) -> None:
    number = report.number or 0
    match report.verb:
        case Verb.SIXTH_TILE:
            morale.sixth_tile(turn)
        case Verb.SCORE | Verb.BONUS:
            morale.score(turn, number, is_bonus=report.verb == Verb.BONUS)
        case Verb.FOOTBALLS:
            morale.footballs(turn, number)
        case Verb.ROLL:
            morale.roll(turn, number)
        case Verb.RED_ONE:
            morale.roll(turn, RED_ONE)
        case Verb.CARDS_LEFT:
            morale.cards_left(turn)
        case Verb.MORALE:
            morale.card_effect(turn, number)
