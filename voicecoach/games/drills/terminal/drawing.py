"""A drill's view, drawn in characters."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from voicecoach.games.drills.commentary import RIVAL
from voicecoach.games.drills.events import Roll
from voicecoach.games.drills.pitch import Gait, Heading
from voicecoach.games.drills.setup import Drill
from voicecoach.games.drills.view import DuelView, PitchView, QuestionView, RaceView, View

_DIGITS = {
    1: ".#. ##. .#. .#. ###",
    2: "### ..# ### #.. ###",
    3: "### ..# .## ..# ###",
    4: "#.# #.# ### ..# ..#",
    5: "### #.. ### ..# ###",
    6: "### #.. ### #.# ###",
    7: "### ..# ..# ..# ..#",
}
_GOAL = (
    "####..###...###..#....#",
    "#....#...#.#...#.#....#",
    "#.##.#...#.#####.#....#",
    "#..#.#...#.#...#.#.....",
    "####..###..#...#.####.#",
)
_DIE = {
    1: "... .#. ...",
    2: "#.. ... ..#",
    3: "#.. .#. ..#",
    4: "#.# ... #.#",
    5: "#.# .#. #.#",
    6: "#.# #.# #.#",
}
_PIPS = str.maketrans("#.", "● ")
_PIXELS = str.maketrans({"#": "██", ".": "  "})
_ARROWS = {Heading.UP: "↑", Heading.RIGHT: "→", Heading.DOWN: "↓", Heading.LEFT: "←"}
_GRASS = ("on dark_green", "on green4")
_SHIRT = "bold white on red3"
_MARGIN = " " * 10
_BALL = "●"
_STEERING = "come here ↑   the other way ↩   on the side ↔   keep going   stop   pass   shoot"
# The Scheme card's own drawing gives way to its list of names when there is less room than this.
_LIST_WIDTH = 30
_RACE_WIDTH = 12


def stars(number: int) -> Text:
    return Text("★" * number, "bold yellow")


def heading(view: View) -> RenderableType:
    place = "" if view.rounds == 1 else f", {view.round} of {view.rounds}"
    streak = f"{view.streak} in a row   " if view.streak > 1 else ""
    grid = Table.grid(expand=True)
    for justify in ("left", "center", "right"):
        grid.add_column(justify=justify, no_wrap=True, ratio=1)
    grid.add_row(
        Text.assemble((view.coach, "bold"), f", {view.rank}"),
        Text("PAUSED", "bold reverse") if view.is_paused else Text(f"{view.title}{place}"),
        Text.assemble(streak, stars(1), f" {view.stars}"),
    )
    return grid


def scene(view: View, width: int, height: int) -> RenderableType:
    if view.drill != Drill.SCHEME:
        team = Group(_team_card(view), *([_duel(view.duel)] if view.duel else []))
        return _side_by_side(_question(view.question, view.seconds), team, gap=4)
    if view.roll:
        return _roll(view.roll)
    if not view.pitch:
        return _race(view.race) if view.race else Text()
    pitch = view.pitch
    rows = _rows_in_sight(pitch, height - 3)
    has_room = 5 * pitch.board.columns + 8 + _LIST_WIDTH <= width
    card = [_scheme_card(pitch, rows)] if has_room else []
    notes = Group(_moves(pitch, view), *([Text(), _race(view.race)] if view.race else []))
    return Group(_side_by_side(_pitch(pitch, rows), *card, notes), Text(_STEERING, "dim"))


def _side_by_side(*parts: RenderableType, gap: int = 2) -> Table:
    """Only the last part gives way when there is too little room."""
    grid = Table.grid(padding=(0, gap))
    for part in parts:
        grid.add_column(no_wrap=part is not parts[-1])
    grid.add_row(*parts)
    return grid


def _question(question: QuestionView | None, seconds: float) -> RenderableType:
    box = Table.grid()
    box.add_column(width=36)
    box.add_row()
    if question and question.situation:
        box.add_row(Text(question.situation, "bold"))
    elif question:
        for row in ("...", *_DIGITS[question.number].split(), "..."):
            box.add_row(Text.assemble(_MARGIN, (f"..{row}..".translate(_PIXELS), _SHIRT)))
        box.add_row(
            Text.assemble(
                _MARGIN, stars(question.stars), f"{'':{8 - question.stars}}{seconds:4.1f} s"
            )
        )
    return box


def _team_card(view: View) -> Text:
    shirts = (Text.assemble((f"{number} ", "bold"), name) for number, name in view.names.items())
    return Text("\n").join([Text(), Text(view.nation, "bold underline"), *shirts])


def _duel(duel: DuelView) -> Text:
    score = "   ".join(f"{coach} {goals}" for coach, goals in duel.score)
    return Text.assemble("\n", (score, "bold yellow"), f"\n{duel.challenge}")


def _rows_in_sight(pitch: PitchView, most: int) -> range:
    """From the top down. A pitch too tall for the terminal follows the runner."""
    rows, most = pitch.board.rows, max(most, 3)
    focus = int(pitch.squares[pitch.runner.number if pitch.runner else pitch.ball][1:])
    top = min(max(focus + most // 2, most), rows)
    return range(top, max(top - most, 0), -1)


def _pitch(pitch: PitchView, rows: range) -> Text:
    letters = pitch.board.letters
    lines = [Text(f"   {'YOU, the coach':^{3 * len(letters)}}", "bold")]
    for row in rows:
        squares = (_square(pitch, f"{letter}{row}") for letter in letters)
        lines += [Text.assemble((f"{row:>2} ", "dim"), Text(style=_GRASS[row % 2]).join(squares))]
    return Text("\n").join([*lines, Text(f"    {'  '.join(letters)}", "dim")])


def _square(pitch: PitchView, square: str) -> Text:
    runner = pitch.runner
    here = [number for number, place in pitch.squares.items() if place == square]
    ball = _BALL if pitch.ball in here else " "
    if runner and runner.number in here:
        mood = "?" if runner.gait == Gait.DAYDREAMING or runner.is_puzzled else ball
        style = "bold black on bright_yellow" if runner.target == square else "bold black on white"
        return Text(f"{mood}{runner.number}{_ARROWS[runner.heading]}", style)
    if runner and runner.target == square:
        return Text(f"[{here[0] if here else ' '}]", "bold bright_yellow")
    if here:
        return Text(f"{ball}{here[0]}{here[1] if here[1:] else ' '}", _SHIRT)
    return Text(" · ", "green3")


def _scheme_card(pitch: PitchView, rows: range) -> Text:
    tokens = {move.square: Text(str(move.number), "bold yellow") for move in pitch.moves}
    letters, blank = pitch.board.letters, Text("·", "dim")
    lines = (Text(" ").join(tokens.get(f"{x}{row}", blank) for x in letters) for row in rows)
    return Text("\n").join([Text("Scheme card", "bold"), *lines, Text(" ".join(letters), "dim")])


def _moves(pitch: PitchView, view: View) -> Text:
    lines = [Text(pitch.title, "bold underline"), Text()]
    for move in pitch.moves:
        is_running = pitch.runner and pitch.runner.number == move.number
        mark = "✓" if move.in_place else ">" if is_running else " "
        style = "green" if move.in_place else "bold" if is_running else ""
        lines += [Text(f"{mark} {move.number} {view.names[move.number]} {move.square}", style)]
    order = " > ".join(str(move.number) for move in pitch.moves)
    lines += [Text(), *([Text(f"Yellow line: {order}", "yellow")] if pitch.yellow_line else [])]
    return Text("\n").join(
        [*lines, Text(f"{pitch.moves[-1].number} shoots.  {view.seconds:.0f} s")]
    )


def _roll(roll: Roll) -> RenderableType:
    pips = (f" {' '.join(row)} ".translate(_PIPS) for row in _DIE[roll.roll].split())
    die = Text("\n").join(Text.assemble(_MARGIN, (row, "black on white")) for row in pips)
    outcome = Text("He scores." if roll.goal else "Missed!", "bold")
    if roll.goal and not roll.by_rival:
        outcome = Text("\n".join(_GOAL).translate(_PIXELS), "bold bright_green")
    return Group(Text("\n\n"), _side_by_side(die, outcome, gap=4))


def _race(race: RaceView) -> Text:
    done = "█" * round(race.progress * _RACE_WIDTH)
    return Text.assemble(
        (f"You {race.goals}, {RIVAL} {race.rival_goals}\n", "bold"),
        "His scheme ",
        (f"{done:░<{_RACE_WIDTH}}", "blue"),
    )
