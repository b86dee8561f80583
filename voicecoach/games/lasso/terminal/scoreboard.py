"""Drawing a view: the clock, Morale, and the built-in game's table."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rich import box
from rich.align import Align
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segments
from rich.table import Table
from rich.text import Text

from voicecoach.cli.screen import meter
from voicecoach.durations import clock
from voicecoach.games.lasso.cards import BISCUIT, Colour
from voicecoach.games.lasso.state import Phase
from voicecoach.games.lasso.view import Place, View
from voicecoach.games.lasso.wording import cards_in_words

TIMER_KEYS = "space starts and pauses, t time left, d done, q quit"

_STYLES: dict[str, str] = {
    Colour.YELLOW: "yellow",
    Colour.RED: "bright_red",
    Colour.BLUE: "bright_blue",
    Colour.PURPLE: "medium_purple1",
    BISCUIT: "hot_pink",
}
_GLYPHS = "0123456789:"
_FONT = (
    "### .#. ### ### #.# ### ### ### ### ### .",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #",
    "#.# .#. ### ### ### ### ### ..# ### ### .",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #",
    "### ### ### ### ..# ### ### ..# ### ### .",
)
_HURRY_SECONDS = 10
_WIDE = 100


@dataclass
class Scoreboard:
    """The whole screen. It is drawn from rich's own thread, so it only reads."""

    view: Callable[[], View]
    levels_db: Callable[[], Sequence[float]]
    wake_word: str
    log: Iterable[Text]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        seen, unbounded = self.view(), options.reset_height().update(no_wrap=False, overflow="fold")
        top = table(seen, console.width) if seen.places else _timer(seen, console)
        above = console.render_lines(Group(top, self._prompt(seen)), unbounded, new_lines=True)
        keys = Text(_keys(seen), "dim", no_wrap=True, overflow="ellipsis")
        room = max(console.height - len(above) - 1, 0)
        rows = [row for text in list(self.log) for row in text.wrap(console, options.max_width)]
        rows = rows[-room:] if room else []
        yield Segments(segment for line in above for segment in line)
        yield from (*rows, *[Text()] * (room - len(rows)), keys)

    def _prompt(self, seen: View) -> Text:
        prompt = Text(f" {seen.prompt} ", "reverse")
        for level in self.levels_db():
            prompt = Text.assemble(prompt, f'  Begin with "{self.wake_word}". {meter(level, 8)}')
        return prompt


def table(seen: View, width: int) -> RenderableType:
    """The built-in game. A narrow screen does without the locations' names."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0)
    rows = [_row(place) for place in seen.places]
    shown = [heading for heading in rows[0] if heading != "Where" or width >= _WIDE]
    shown = [heading for heading in shown if heading != "wild" or any(row["wild"] for row in rows)]
    for heading in shown:
        grid.add_column(heading, header_style=_STYLES.get(heading, "bold"), no_wrap=True)
    for row in rows:
        grid.add_row(*(row[heading] for heading in shown))
    effects = [f"{place.character}: {place.effect}" for place in seen.places if place.effect]
    notes = Text("  ".join(filter(None, (seen.event, *effects))), "italic")
    return Group(_headline(seen), grid, notes, *_hands(seen))


def _headline(seen: View) -> Text:
    return Text.assemble(
        (f" {_time(seen)} ", f"reverse {_clock_style(seen)}"),
        f"  {_standing(seen)}   Self Care {seen.self_care} ({seen.self_care_cost} a tile)",
    )


def _row(place: Place) -> dict[str, Text]:
    """Under each colour, how many such cards are still needed."""
    is_met = bool(place.character) and len(place.needs) <= place.wilds
    needs = Counter(() if is_met else place.needs)
    tiles = (Text.assemble(*((c[0].upper(), _STYLES[c]) for c in tile)) for tile in place.tiles)
    return {
        "Who": Text(place.character, "bold") if place.character else Text(place.location, "dim"),
        "Where": Text(place.location),
        "Coach": Text(" ".join(place.coaches), "bold green"),
        "Needs": Text("done" if is_met else str(len(place.needs) - place.wilds or "")),
        **{c.value: Text(str(needs[c] or "."), _STYLES[c]) for c in Colour if c != BISCUIT},
        "wild": Text(f"has {place.wilds}" * bool(place.wilds), _STYLES[BISCUIT]),
        "Tiles": Text(" ").join(tiles),
        "Worth": Text(place.worth),
    }


def _hands(seen: View) -> Iterable[Text]:
    width = max((len(hand.player) for hand in seen.hands), default=0)
    for hand in seen.hands:
        cards = [
            Text(
                cards_in_words(card for card in hand.cards or () if card == colour), _STYLES[colour]
            )
            for colour in dict.fromkeys(hand.cards or ())
        ]
        hidden = f"{hand.count} face down" if hand.count else "no cards"
        name = (f"{'>' if hand.to_play else ' '} {hand.player:<{width}}  ", "bold" * hand.to_play)
        yield Text.assemble(name, Text(", ").join(cards) or Text(hidden, "dim"))


def _timer(seen: View, console: Console) -> RenderableType:
    """Large enough to read from across the table."""
    scale = 2 if console.height >= 30 and console.width >= 80 else 1
    glyphs = [_GLYPHS.index(each) for each in _time(seen)]
    digits = Text(style=_clock_style(seen), no_wrap=True)
    for row in _FONT:
        dots = ".".join(row.split()[glyph] for glyph in glyphs)
        digits.append(f"{dots.replace('#', '██' * scale).replace('.', '  ' * scale)}\n" * scale)
    rows: list[RenderableType] = [Text(), Align.center(digits)]
    if seen.morale is not None:
        filled = min(seen.morale, seen.winning_morale)
        track = Text.assemble(
            ("█" * filled, "green"), ("░" * (seen.winning_morale - filled), "dim")
        )
        rows += [Align.center(Text(_standing(seen), "bold")), Align.center(track), Text()]
    return Group(*rows)


def _standing(seen: View) -> str:
    coming = f", about to be {seen.morale_to_be}" if seen.morale_to_be != seen.morale else ""
    morale = f"Morale {seen.morale} of {seen.winning_morale}{coming}"
    return f"Round {seen.round} of {seen.rounds}   {morale}"


def _time(seen: View) -> str:
    return clock(math.ceil(seen.seconds_left))


def _clock_style(seen: View) -> str:
    if seen.phase == Phase.PAUSED:
        return "yellow"
    return "red" if seen.seconds_left <= _HURRY_SECONDS else "green" if seen.is_ticking else "none"


def _keys(seen: View) -> str:
    if seen.morale is None:
        return TIMER_KEYS
    done = "" if seen.places else ", d done"
    return f"space starts and pauses{done}, n next round, o overrule, h help, q quit"
