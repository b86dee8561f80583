"""The question that the referee is waiting on: when it is open, and when it is asked again."""

from msgspec.structs import replace

from voicecoach.games.match import events
from voicecoach.games.match.events import Event
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.setup import Setup
from voicecoach.games.match.state import Match, Phase, Question, Ruling, Topic
from voicecoach.games.match.turn import Turn
from voicecoach.games.match.wording import wording

CONFIRM_SECONDS = 15.0
# How long each asking waits for its answer. After the last, the table has gone to do something
# else, and its talk is no answer.
_WAITS = (15.0, 30.0, 60.0)
_CONFIRMATION_WAITS = (6.0, 6.0)
# In live play the coaches shout "yes" and "no" at their players.
_LIVE_PLAY_SECONDS = 4.0

_BY_PHASE = {Phase.WHOSE_SHOT: Topic.WHOSE_SHOT, Phase.VERIFYING: Topic.VERDICT}
_BY_PHASE |= {Phase.ROLLING: Topic.ROLL}
_ANSWERS = {
    Topic.WHOSE_SHOT: (Verb.SHOT_BY, Verb.SHOOTS, Verb.PLAY_ON),
    Topic.VERDICT: (Verb.YES, Verb.NO, Verb.CORRECT, Verb.WRONG, Verb.CHECK, Verb.PLAY_ON),
    Topic.ROLL: (Verb.ROLL, Verb.ROLL_WAS),
    Topic.CONFIRMATION: (Verb.YES, Verb.NO, Verb.CORRECT, Verb.WRONG, Verb.KEEP, Verb.CANCEL),
}
# "No!" is how a miss is greeted, and a lone number is how a countdown goes.
_CORRECTIONS = (Verb.ROLL_WAS, Verb.WRONG)


def topic_of(event: Event) -> Topic | None:
    """What the event asks, if anything."""
    match event:
        case events.WhoseShot():
            return Topic.WHOSE_SHOT
        case events.Verification():
            return Topic.VERDICT
        case events.RollNeeded():
            return Topic.ROLL
        case events.Confirm():
            return Topic.CONFIRMATION
        case events.AskedAgain(topic):
            return topic
        case events.Status(phase):
            return _BY_PHASE.get(phase)
    return None


def to_confirm(match: Match, now: float) -> Command | None:
    return match.to_confirm if now <= match.confirm_by else None


def ask_to_confirm(turn: Turn, command: Command) -> None:
    match = turn.match
    match.to_confirm, match.confirm_by = command, turn.at + CONFIRM_SECONDS * turn.setup.timers
    turn.tell(events.Confirm(wording(command, match)))


def roll_to_correct(match: Match, now: float) -> Ruling | None:
    """The table's own roll, while it is fresh and nothing has been played or ruled since."""
    roll, last = match.last_roll, match.rulings[-1] if match.rulings else None
    is_fresh = roll and last and last.serial == roll.serial and now <= roll.until
    has_gone_on = match.shot or (match.phase == Phase.PLAY and now > match.live_since)
    return last if is_fresh and not has_gone_on else None


def is_open(setup: Setup, match: Match, now: float) -> bool:
    """Whether words with no wake word may be an answer."""
    return bool(_open_topic(setup, match, now) or roll_to_correct(match, now))


def is_answered_by(turn: Turn, order: Order) -> bool:
    verb, match = order.command.verb, turn.match
    if topic := _open_topic(turn.setup, match, turn.at):
        return verb in _ANSWERS[topic]
    return verb in _CORRECTIONS and not match.question and bool(roll_to_correct(match, turn.at))


def keep_up(turn: Turn) -> None:
    """Call after every step. A question that another had put off is asked again."""
    match = turn.match
    asked = [topic_of(event) for event in turn.events if not isinstance(event, events.Status)]
    latest = next(filter(None, reversed(asked)), Topic.CONFIRMATION)
    if latest != Topic.CONFIRMATION or turn.at >= match.confirm_by:
        match.to_confirm = None
    topic, question = _topic(turn.setup, match), match.question
    if topic is None:
        match.question = None
    elif topic in map(topic_of, turn.events):
        is_fresh = not question or question.topic != topic or question.put_at is not None
        match.question = Question(topic) if is_fresh else question
    elif not question or question.topic != topic or (turn.events and _has_lapsed(turn, question)):
        match.question = Question(topic)
        turn.tell(events.AskedAgain(topic))


def put(turn: Turn, topic: Topic) -> None:
    """It has been asked aloud. Until now, a "yes!" was only a cheer."""
    match = turn.match
    if (question := match.question) and question.topic == topic:
        match.question = replace(question, put_at=turn.at)
        if match.to_confirm:
            match.confirm_by = max(match.confirm_by, turn.at + _wait(turn.setup, question))


def due_at(setup: Setup, match: Match) -> float | None:
    """When the question is to be asked again, or a confirmation given up."""
    question, lapse = match.question, match.confirm_by if match.to_confirm else None
    if not question or question.put_at is None or question.times == len(_waits(question)):
        return lapse
    again = question.put_at + _wait(setup, question)
    return again if lapse is None else min(again, lapse)


def ask_again(turn: Turn) -> None:
    match, question = turn.match, turn.match.question
    if match.to_confirm and turn.at >= match.confirm_by:
        turn.tell(events.Cancelled(wording(match.to_confirm, match)))
    elif question:
        match.question = Question(question.topic, question.times + 1)
        if match.to_confirm:
            turn.tell(events.Confirm(wording(match.to_confirm, match)))
        else:
            turn.tell(events.AskedAgain(question.topic))


def _topic(setup: Setup, match: Match) -> Topic | None:
    if match.to_confirm:
        return Topic.CONFIRMATION
    return (
        None if match.phase == Phase.ROLLING and not setup.own_die else _BY_PHASE.get(match.phase)
    )


def _open_topic(setup: Setup, match: Match, now: float) -> Topic | None:
    question = match.question
    if not question or question.put_at is None:
        return None
    wait = (
        _LIVE_PLAY_SECONDS * setup.timers if match.phase == Phase.PLAY else _wait(setup, question)
    )
    return question.topic if 0 <= now - question.put_at <= wait else None


def _has_lapsed(turn: Turn, question: Question) -> bool:
    is_last = question.topic != Topic.CONFIRMATION and question.times == len(_WAITS)
    return is_last and turn.at > (question.put_at or turn.at) + _wait(turn.setup, question)


def _waits(question: Question) -> tuple[float, ...]:
    return _CONFIRMATION_WAITS if question.topic == Topic.CONFIRMATION else _WAITS


def _wait(setup: Setup, question: Question) -> float:
    return _waits(question)[question.times - 1] * setup.timers
