"""What a good coach would shout next."""

from collections.abc import Mapping

from voicecoach.games.drills.events import Tip
from voicecoach.games.drills.pitch import best_steer
from voicecoach.games.drills.setup import Level
from voicecoach.games.drills.state import Attack
from voicecoach.referee.calls import Kind


def tip(attack: Attack, squares: Mapping[int, str], level: Level) -> Tip:
    line, shooter = attack.line, attack.scheme.shooter
    if level.yellow_line and attack.order_so_far != line[: len(attack.order_so_far)]:
        return Tip(is_lost=True)
    waiting = [
        number
        for number in line[:-1]
        if squares[number] != attack.target(number)
        or (level.yellow_line and number not in attack.passed)
    ]
    next_up, runner = next(iter(waiting), shooter), attack.runner
    may_go_on = [next_up] if level.yellow_line else line
    if not runner or runner.number not in (*may_go_on, *attack.order_so_far):
        is_ready = attack.called == shooter and squares[shooter] == attack.target(shooter)
        return Tip(cue=Kind.SHOOT) if is_ready and not waiting else Tip(number=next_up)
    square, target = squares[runner.number], attack.target(runner.number) or ""
    if square != target:
        return Tip(steer=best_steer(runner, square, target))
    if runner.number == shooter and not waiting:
        return Tip(cue=Kind.SHOOT)
    steer = best_steer(runner, square, target) if level.guided else None
    return Tip(steer=steer) if steer else Tip(cue=Kind.PASS)
