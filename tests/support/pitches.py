"""Scheme cards as other publishers might draw them: only a pitch, tokens and a yellow line."""

from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from voicecoach.cards.schemes import Board, Move, Scheme

# Drawn large and then reduced, for smooth edges.
_SQUARE = 160
_SHIRT = [(-0.4, -1), (0.4, -1), (1, -0.6), (1, -0.1), (0.7, -0.2), (0.7, 1)]


@dataclass(frozen=True)
class Style:
    """Sizes are shares of a square. `grass` has one colour, or two for stripes or checks."""

    board: Board
    grass: tuple[str, ...] = ("#2a8c3e",)
    is_checked: bool = False
    grain: float = 0
    grid: str = "white"
    grid_width: float = 0.025
    has_markings: bool = False
    paper: str = "white"
    margin: float = 0.7
    title: str = ""
    shape: str = "disc"
    radius: float = 0.44
    token: str = "white"
    shooter: str | None = None
    outline: str | None = None
    ink: str = "black"
    font: str = "DejaVuSans-Bold.ttf"
    line: str = "yellow"
    line_width: float = 0.08
    is_dashed: bool = False


# fmt: off
STYLES = {
    "plain": Style(Board(7, 10)),
    "mown": Style(
        Board(9, 12), ("#3f9b3f", "#358a36"), grid="#bfe3b8", has_markings=True, paper="#10305c",
        title="SCHEME", token="#c81e1e", outline="white", ink="white", radius=0.42,
    ),
    "dirt": Style(
        Board(8, 11), ("#b9895a",), grain=14, grid="#5b3d22", grid_width=0.04, paper="#f3e9d2",
        margin=1, shape="square", radius=0.38, token="#1746a2", ink="white",
        font="DejaVuSerif-Bold.ttf", line="#ffe030", line_width=0.12,
    ),
    "checks": Style(
        Board(6, 9), ("#63b04e", "#4a9a3c"), is_checked=True, grid_width=0, has_markings=True,
        margin=0.4, token="#202020", shooter="#d02020", ink="white", radius=0.36,
        font="DejaVuSans.ttf",
    ),
}
# The reader was not tuned on these. Score them; do not fit to them.
UNSEEN_STYLES = {
    "shirts": Style(
        Board(7, 12), ("#2f7d32", "#3b8f3e"), grain=8, grid="#e8f5e9", has_markings=True,
        paper="#ffd54a", title="Attack!", shape="shirt", radius=0.45, token="#f5f5f5",
        outline="black", ink="#b71c1c", font="DejaVuSansCondensed-Bold.ttf", line="#ffeb3b",
    ),
    "chalkboard": Style(
        Board(9, 13), ("#24332b",), grain=6, grid="#7d8f85", grid_width=0.03, paper="#8a5a2b",
        margin=0.5, token="#24332b", outline="white", ink="white", font="DejaVuSansMono-Bold.ttf",
        line="#f2d94e", is_dashed=True,
    ),
    "pale": Style(
        Board(5, 8), ("#dcefc8",), grid="#2e5d2a", grid_width=0.02, has_markings=True,
        paper="#fafafa", title="Play 12", token="#ff9800", shooter="#e53935", outline="black",
        radius=0.33, font="DejaVuSerif.ttf", line="#e6c200", line_width=0.1,
    ),
    "night": Style(
        Board(11, 14), ("#14532d", "#166534"), is_checked=True, grid="black", grid_width=0.04,
        paper="black", margin=1.2, shape="square", radius=0.42, token="#fde047", ink="#111111",
        line="#facc15", line_width=0.14,
    ),
}
# fmt: on


def random_scheme(board, chance):
    """Three to five tokens, ending further up the pitch than they began, as an attack does."""
    numbers = chance.sample(range(2, 8), chance.randint(3, 5))
    squares = list(product(board.letters, range(2, board.rows + 1)))
    while True:
        chosen = chance.sample(squares, len(numbers))
        if chosen[-1][1] >= chosen[0][1] + 3 and _has_clear_line(chosen):
            break
    if chance.random() < 0.2 and chosen[0][1] <= board.rows / 2:
        numbers[0] = 1
    moves = (Move(n, f"{letter}{row}") for n, (letter, row) in zip(numbers, chosen, strict=True))
    return Scheme(1, "", tuple(moves), board)


def _has_clear_line(squares):
    """Nobody could follow a line that ran under a token without stopping at it."""
    spots = [complex(ord(letter), row) for letter, row in squares]
    return all(
        np.abs(np.linspace(start, end) - spot).min() > 0.7
        for start, end in pairwise(spots)
        for spot in spots
        if spot not in (start, end)
    )


def drawn(scheme, style, height=900):
    board, margin = style.board, style.margin * _SQUARE
    top = margin + _SQUARE * bool(style.title)
    right, bottom = margin + board.columns * _SQUARE, top + board.rows * _SQUARE
    card = Image.new("RGB", (round(right + margin), round(bottom + margin)), style.paper)
    pen, font = ImageDraw.Draw(card), ImageFont.truetype(style.font, style.radius * 1.3 * _SQUARE)
    pen.text((card.width / 2, top / 2), style.title, "grey", font, "mm")
    for column, row in product(range(board.columns), range(board.rows)):
        x, y = margin + column * _SQUARE, top + row * _SQUARE
        grass = style.grass[(row + column * style.is_checked) % len(style.grass)]
        width = round(style.grid_width * _SQUARE / 2)
        pen.rectangle((x, y, x + _SQUARE - 1, y + _SQUARE - 1), grass, style.grid, width)
    if style.has_markings:
        _mark(pen, margin, top, right, bottom)
    spots = [
        np.array([margin + (move.column - 0.5) * _SQUARE, bottom - (move.row - 0.5) * _SQUARE])
        for move in scheme.moves
    ]
    for start, end in pairwise(spots):
        dashes = round(np.linalg.norm(end - start) / _SQUARE * 3) if style.is_dashed else 1
        for dash in range(dashes):
            ends = (dash, dash + (0.65 if style.is_dashed else 1))
            points = [tuple(start + (end - start) * each / dashes) for each in ends]
            pen.line(points, style.line, round(style.line_width * _SQUARE))
    for move, spot in zip(scheme.moves, spots, strict=True):
        fill = (move.number == scheme.shooter and style.shooter) or style.token
        _token(pen, spot, style, fill)
        pen.text(tuple(spot), str(move.number), style.ink, font, "mm")
    card = card.resize((card.width * height // card.height, height), Image.Resampling.LANCZOS)
    grain = np.random.default_rng(0).normal(0, style.grain, (card.height, card.width, 1))
    return Image.fromarray((np.asarray(card) + grain).clip(0, 255).astype(np.uint8))


def _mark(pen, left, top, right, bottom):
    """The touchlines, the halfway line, the centre circle and the penalty areas."""
    x, y, chalk = (left + right) / 2, (top + bottom) / 2, {"outline": "white", "width": 9}
    pen.rectangle((left, top, right, bottom), **chalk)
    pen.line((left, y, right, y), "white", 9)
    radius, wide, deep = 1.1 * _SQUARE, (right - left) * 0.28, 1.7 * _SQUARE
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), **chalk)
    pen.ellipse((x - 12, y - 12, x + 12, y + 12), "white")
    pen.rectangle((x - wide, top, x + wide, top + deep), **chalk)
    pen.rectangle((x - wide, bottom - deep, x + wide, bottom), **chalk)


def _token(pen, spot, style, fill):
    radius = style.radius * _SQUARE
    box, look = (*spot - radius, *spot + radius), (fill, style.outline, 7)
    if style.shape == "disc":
        pen.ellipse(box, *look)
    elif style.shape == "square":
        pen.rounded_rectangle(box, radius / 4, *look)
    else:
        outline = _SHIRT + [(-x, y) for x, y in reversed(_SHIRT[1:])]
        pen.polygon([tuple(spot + radius * np.array(point)) for point in outline], *look)
