"""The lines of the scheme drill. A coach who can see the pitch is not talked over."""

from voicecoach.announcer.lines import Line, Urgency, Whistle
from voicecoach.games.drills import events
from voicecoach.games.drills.events import Cause, Event, Slip
from voicecoach.games.drills.inputs import Steer
from voicecoach.games.drills.pitch import Gait, way_to
from voicecoach.games.drills.setup import Setup
from voicecoach.games.fouls import explain
from voicecoach.referee.calls import Kind

RIVAL = "Coach Grumblebeard"

TIPS = {
    Steer.COME_HERE: '"Come here" brings him up the pitch, to you.',
    Steer.OTHER_WAY: '"The other way" turns him round.',
    Steer.ON_THE_SIDE: '"On the side" sends him across.',
    Steer.KEEP_GOING: '"Keep going" gets him moving again.',
    Steer.STOP: 'He is on his square! Shout "stop".',
}
_CUES = {
    Kind.PASS.value: 'Shout "pass" to give him the ball.',
    Kind.SHOOT.value: 'Everyone is in place. Shout "shoot"!',
}
_GAITS = {
    Gait.RUNNING: "running",
    Gait.STOPPED: "stopped, facing",
    Gait.DAYDREAMING: "daydreaming, facing",
    Gait.AT_THE_EDGE: "at the edge, facing",
}
_CHATTER = {
    Cause.CALLED: ("Who, me?", "On my way! Er, where?", "I was eating!", "Leave it to me!"),
    Cause.STEERED: ("Oh, THAT way!", "Why didn't you say so?", "Make up your mind!", "Yes, coach!"),
    Cause.WANDERED: ("Ooh, a butterfly!", "Is that ice cream?", "I'll just look over here."),
    Cause.PUZZLED: ("Huh?", "Sorry, coach?", "What does that mean?"),
    Gait.STOPPED: ("Here?", "Like a statue!", "Phew!"),
    Gait.DAYDREAMING: ("What was I doing?", "That cloud looks like a sausage.", "Am I there yet?"),
    Gait.AT_THE_EDGE: ("Ouch! Who put that fence there?", "I've run out of grass!"),
}
_RIVAL_PROGRESS = {3: "makes his first pass", 2: "is halfway there", 1: "is about to shoot"}


def lines(event: Event, setup: Setup) -> list[Line]:
    aside = Urgency.SWEEPING if setup.narrated else Urgency.SILENT
    match event:
        case events.NewScheme():
            return _new_scheme(event, setup)
        case events.Player(cause=Cause.PUZZLED) if setup.narrated:
            return [Line("He looks puzzled. Say it another way.", Urgency.SWEEPING)]
        case events.Player() if setup.narrated or event.cause == Cause.ASKED:
            return [Line(_whereabouts(event, setup), Urgency.SWEEPING)]
        case events.Player():
            return [Line(_chatter(event, setup), Urgency.SILENT)]
        case events.Tip():
            # When narrated, it must wait its turn behind the news that it is about.
            return [
                Line(_tip(event, setup), Urgency.NORMAL if setup.narrated else Urgency.SWEEPING)
            ]
        case events.Pass():
            remark = "." if event.in_place else ", who is not on a square of the scheme."
            return [Line(f"Pass to {setup.name(event.number)}{remark}", aside)]
        case events.Reminder():
            return [_reminder(event)]
        case events.RivalPass():
            urgency = Urgency.NORMAL if setup.narrated or event.to_go == 1 else Urgency.SILENT
            return [Line(f"{RIVAL} {_RIVAL_PROGRESS[event.to_go]}!", urgency)]
        case events.RivalShot():
            muddle = "" if event.allowed else " But his players are all over the place. No shot!"
            return [Line(f"{RIVAL} shoots!{muddle}", Urgency.SWEEPING, Whistle.DOUBLE)]
        case events.Roll():
            return _roll(event, setup)
    raise NotImplementedError(event)


def _new_scheme(event: events.NewScheme, setup: Setup) -> list[Line]:
    scheme = event.scheme
    said = [f"Your scheme: {scheme.title}."]
    if setup.narrated:
        said += [
            f"{setup.name(move.number)} goes from {event.squares[move.number]} to {move.square}."
            for move in scheme.moves
        ]
        said += [f"{setup.name(scheme.shooter)} shoots."]
    return list(map(Line, said))


def _whereabouts(player: events.Player, setup: Setup) -> str:
    """A plain stride is told in a few words, since there are so many."""
    where = f"{player.square}, {_GAITS[player.gait]} {player.heading}."
    if player.cause == Cause.STRIDE and player.gait == Gait.RUNNING:
        where = f"{player.square}."
    elif player.cause in (Cause.CALLED, Cause.ASKED):
        where = f"{setup.name(player.number)} is on {where}"
    if not player.target:
        return f"{where} He is not in this scheme."
    way = way_to(player.square, player.target)
    to_go = ", ".join(f"{squares} {heading}" for heading, squares in way.items())
    target = f"Target {player.target}" if player.cause in (Cause.CALLED, Cause.ASKED) else "Target"
    return f"{where} {target}: {to_go}." if way else f"On target! {where}"


def _chatter(player: events.Player, setup: Setup) -> str:
    """Nothing, for a plain stride."""
    is_news = player.gait == Gait.RUNNING or player.cause == Cause.PUZZLED
    choices = _CHATTER.get(player.cause if is_news else player.gait)
    if not choices:
        return ""
    choice = choices[(player.number + sum(player.square.encode())) % len(choices)]
    return f'{setup.name(player.number)}: "{choice}"'


def _tip(tip: events.Tip, setup: Setup) -> str:
    if tip.is_lost:
        return 'The passes have left the yellow line. Say "skip" for a new card.'
    if tip.number:
        return f"Call {setup.name(tip.number)}!"
    if tip.steer:
        return TIPS[tip.steer]
    return _CUES[tip.cue] if tip.cue else "He is heading for his square. Let him run."


def _reminder(event: events.Reminder) -> Line:
    if event.rule:
        warning = f"Careful! {explain(event.rule, event.heard)} That would cost you the scheme."
        return Line(warning, Urgency.SWEEPING, Whistle.SHORT)
    text = {
        Slip.HALF_NAME: "He only answers to his whole name.",
        Slip.NOBODY_CALLED: "Call a player by name first.",
        Slip.TOO_SOON: "No shot yet: the scheme is not finished.",
    }[event.slip]
    return Line(text, Urgency.SWEEPING)


def _roll(roll: events.Roll, setup: Setup) -> list[Line]:
    if roll.goal:
        outcome = "He scores." if roll.by_rival else "GOAL!"
    else:
        outcome = "Off the post, and it bounces back!" if roll.rebound else "Just wide!"
    who = "He needs" if roll.by_rival else "You need"
    said = [f"{who} {roll.needed} or more. The die says {roll.roll}.", outcome]
    if roll.goal and setup.level.rival_seconds:
        said += [f"You {roll.goals}, {RIVAL} {roll.rival_goals}."]
    return list(map(Line, said))
