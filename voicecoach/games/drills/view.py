"""A drill as any screen should show it: plain data, with nothing about how it is drawn."""

from msgspec import Struct

from voicecoach.cards.schemes import Board
from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.games.drills.events import Roll
from voicecoach.games.drills.lines import challenge
from voicecoach.games.drills.names import stars_for
from voicecoach.games.drills.pitch import Gait, Heading
from voicecoach.games.drills.ranks import rank
from voicecoach.games.drills.setup import Drill, Setup
from voicecoach.games.drills.shots import RIVAL_PLAYERS
from voicecoach.games.drills.state import Attack, Phase, Question, Training


class QuestionView(Struct, frozen=True):
    """`stars` is what a right name would earn now. `named` is for a player who has been called."""

    number: int
    situation: str | None
    stars: int
    named: bool


class MoveView(Struct, frozen=True):
    number: int
    square: str
    in_place: bool


class RunnerView(Struct, frozen=True):
    number: int
    heading: Heading
    gait: Gait
    target: str | None
    is_puzzled: bool


class PitchView(Struct, frozen=True):
    title: str
    board: Board
    moves: tuple[MoveView, ...]
    squares: dict[int, str]
    ball: int
    passes: int
    runner: RunnerView | None
    yellow_line: bool


class RaceView(Struct, frozen=True):
    """`progress` is the rival's with his scheme, from 0 to 1."""

    goals: int
    rival_goals: int
    progress: float


class DuelView(Struct, frozen=True):
    """`score` has each coach and their goals. `challenge` is what scores in this turn."""

    score: tuple[tuple[str, int], ...]
    challenge: str
    is_handing_over: bool


class View(Struct, frozen=True):
    """`seconds` are those of the round. Between rounds there is no `question` or `pitch`."""

    coach: str
    rank: str
    nation: str
    names: dict[int, str]
    drill: Drill
    title: str
    round: int
    rounds: int
    stars: int
    streak: int
    seconds: float
    is_paused: bool
    question: QuestionView | None
    pitch: PitchView | None
    race: RaceView | None
    roll: Roll | None
    duel: DuelView | None


def view(whole: Setup, state: Training, now: float) -> View:
    setup = whole.coaches[state.coach]
    index = min(state.round, len(setup.plan) - 1)
    drill = state.briefed or setup.plan[index]
    seconds = max(state.clock(now) - state.began, 0)
    title = setup.level.title if drill == Drill.SCHEME else drill.title()
    return View(
        coach=setup.coach,
        rank=rank(setup.record.stars + state.stars),
        nation=setup.card.nation,
        names={number: setup.name(number) for number in SHIRT_NUMBERS},
        drill=drill,
        title="Duel" if whole.opponent else title,
        round=index + 1,
        rounds=len(setup.plan),
        stars=state.stars,
        streak=state.streak,
        seconds=seconds,
        is_paused=state.phase == Phase.PAUSED,
        question=_question(state.question, seconds, setup) if state.question else None,
        pitch=_pitch(state.attack, state.squares, setup) if state.attack else None,
        race=_race(state) if setup.level.rival_seconds and drill == Drill.SCHEME else None,
        roll=state.last_roll,
        duel=_duel(whole, state) if whole.opponent else None,
    )


def _question(question: Question, seconds: float, setup: Setup) -> QuestionView:
    number, situation = question.number, question.situation
    story = situation.told(number, setup.name(number)) if situation else None
    stars = 1 if question.helped else stars_for(seconds, setup)
    return QuestionView(number, story, stars, question.named)


def _duel(setup: Setup, state: Training) -> DuelView:
    pairs = zip(setup.coaches, state.tallies, strict=True)
    return DuelView(
        tuple((each.coach, tally.points) for each, tally in pairs),
        challenge(state.slot.is_warm_up, state.to_beat) if state.slot else "",
        state.is_handing_over,
    )


def _pitch(attack: Attack, squares: dict[int, str], setup: Setup) -> PitchView:
    scheme, runner = attack.scheme, attack.runner
    return PitchView(
        title=scheme.title,
        board=scheme.board,
        moves=tuple(
            MoveView(m.number, m.square, squares[m.number] == m.square) for m in scheme.moves
        ),
        squares=squares,
        ball=attack.ball,
        passes=len(attack.passed),
        runner=RunnerView(
            runner.number,
            runner.heading,
            runner.gait,
            attack.target(runner.number),
            runner.is_puzzled,
        )
        if runner
        else None,
        yellow_line=setup.level.yellow_line,
    )


def _race(state: Training) -> RaceView:
    progress = 1 - state.rival.to_go / RIVAL_PLAYERS if state.rival else 0.0
    return RaceView(state.goals, state.rival_goals, progress)
