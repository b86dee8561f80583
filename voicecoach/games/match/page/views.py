"""What every seat may see of a match: no live scheme, and no called name's shirt number."""

import math

from msgspec import Struct
from msgspec.structs import replace

from voicecoach.cards.schemes import Move
from voicecoach.games.match.events import Report
from voicecoach.games.match.lines import WAITING_FOR, lines
from voicecoach.games.match.page.commentary import Commentary, Entry, Headline
from voicecoach.games.match.questions import to_confirm
from voicecoach.games.match.session.prompts import what_to_say
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.games.match.wording import as_sentence, wording

_PASSES_SHOWN = 3


class TeamView(Struct):
    """`passed` is who had the ball last, in order, and `on_the_move` who has been called since.

    `names` go with the Player cards in `hands`, from number 1, until the first kick-off.
    """

    nation: str
    goals: int
    coach: str | None
    players: tuple[str, ...]
    hands: dict[str, list[int]]
    names: tuple[str, ...]
    passes: int
    passed: list[str]
    on_the_move: str | None
    warmed_up: list[str]


class Spot(Struct):
    name: str
    square: str
    column: int
    row: int


class Check(Struct):
    """A shot for the table to verify. It has `spots` once the table has asked for the squares."""

    team: Team
    text: str
    spots: list[Spot]
    has_squares_to_show: bool


class Result(Struct):
    winner: Team | None
    reports: dict[Team, Report]


class MatchView(Struct):
    phase: Phase
    has_begun: bool
    clock: int
    period: str
    countdown: int | None
    columns: int
    rows: int
    teams: dict[Team, TeamView]
    headline: Headline | None
    prompt: str | None
    to_say: str | None
    is_confirming: bool
    feed: list[Entry]
    check: Check | None
    result: Result | None


def public_view(setup: Setup, match: Match, commentary: Commentary, now: float) -> MatchView:
    phase, pending, ended = match.phase, to_confirm(match, now), commentary.full_time
    question = pending and f"{as_sentence(wording(pending, match))}: yes, or no?"
    return MatchView(
        phase,
        has_begun=match.kick_offs > 0,
        clock=int(_clock(setup, match, now)),
        period=_period(setup, match),
        countdown=max(math.ceil(match.restart_at - now), 1) if phase == Phase.COUNTDOWN else None,
        columns=setup.board.columns,
        rows=setup.board.rows,
        teams={team: _team(setup, match, team, commentary) for team in Team},
        headline=commentary.headline(phase == Phase.PLAY, now),
        prompt=question or WAITING_FOR.get(phase),
        to_say=what_to_say(setup, match, now),
        is_confirming=bool(pending),
        feed=list(commentary.feed),
        check=_check(setup, commentary) if phase == Phase.VERIFYING else None,
        result=Result(ended.winner, ended.reports) if ended and phase == Phase.FULL_TIME else None,
    )


def _clock(setup: Setup, match: Match, now: float) -> float:
    """The whistle may wait for speech that began in time, but the clock does not run over."""
    return min(match.clock(now) + 1e-6, match.half * (setup.half_seconds or math.inf))


def _period(setup: Setup, match: Match) -> str:
    if not setup.half_seconds:
        return f"First to {setup.goals}"
    return f"{'1st' if match.half == 1 else '2nd'} half · {setup.half_seconds / 60:g} min"


def _team(setup: Setup, match: Match, team: Team, commentary: Commentary) -> TeamView:
    bench, squad, attack = setup.benches[team], match.squads[team], match.attacks[team]
    is_over = match.phase in (Phase.KICK_OFF, Phase.FULL_TIME)
    passed, moving = ((), None) if is_over else (attack.passed, attack.on_the_move)
    return TeamView(
        bench.card.nation,
        match.score[team],
        squad.coach,
        squad.players,
        squad.hands(),
        bench.card.names(bench.side) if squad.holders and not match.kick_offs else (),
        len(passed),
        [bench.name(number) for number in passed[-_PASSES_SHOWN:]],
        bench.name(moving) if moving else None,
        commentary.warmed_up[team],
    )


def _check(setup: Setup, commentary: Commentary) -> Check | None:
    if not (event := commentary.verification):
        return None
    spots = []
    for name, square in event.check.squares if event.check else ():
        place = Move(0, square)
        spots.append(Spot(name, square, place.column, place.row))
    # The squares are listed apart, and the closing question is the prompt.
    unlisted = replace(event, check=event.check and replace(event.check, squares=()))
    said = [line.text.removesuffix(" .") for line in lines(unlisted, setup)[:-1]]
    return Check(event.team, " ".join(said), spots, bool(setup.schemes and not spots))
