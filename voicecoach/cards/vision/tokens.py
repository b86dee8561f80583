"""The numbered tokens on a straightened pitch, and the line that joins them."""

from dataclasses import dataclass
from itertools import combinations, pairwise, permutations, product

import cv2
import numpy as np

from voicecoach.cards.vision.digits import RADII, read_digits
from voicecoach.cards.vision.grid import SQUARE, Array, in_lab

# How much of an outline a square has, beside the clearest token's. Below the first it is empty.
_FAINT, _CLEAR = 0.12, 0.3
_MOST_CANDIDATES = 10
_LEGIBLE = 0.15
# How much of the way between two tokens a line must cover, and how it must beat any other order.
_JOINED, _LEAD = 0.4, 0.25


@dataclass(frozen=True)
class Token:
    """`row` and `column` count from 0, at the top left of the picture."""

    row: int
    column: int
    number: int
    is_sure: bool
    colour: Array

    @property
    def centre(self) -> Array:
        return np.asarray((np.array([self.column, self.row]) + 0.5) * SQUARE - 0.5)


@dataclass(frozen=True)
class Tokens:
    """`turns` are the quarter turns anticlockwise that stand the numbers up."""

    found: list[Token]
    turns: int
    is_turn_sure: bool
    has_unread: bool


def find_tokens(pitch: Array) -> Tokens | None:
    lab = in_lab(pitch)
    outlines = _outlines(lab)
    places = [
        divmod(int(index), outlines.shape[1])
        for index in np.argsort(-outlines, axis=None)[:_MOST_CANDIDATES]
        if outlines.flat[index] > _FAINT
    ]
    if not places:
        return None
    are_clear = np.array([outlines[place] > _CLEAR for place in places])
    digits, turns, is_turn_sure = read_digits([_square(lab, *each) for each in places], are_clear)
    tokens: list[Token] = []
    has_unread = False
    for (row, column), digit in sorted(
        zip(places, digits, strict=True), key=lambda each: -each[1].odds
    ):
        is_clear = bool(outlines[row, column] > _CLEAR)
        # A line through a square looks just like a 1.
        if digit.number == 1 and not is_clear:
            continue
        is_new = all(digit.number != token.number for token in tokens)
        if is_new and (digit.is_sure or (is_clear and digit.odds > _LEGIBLE)):
            colour = np.median(_square(lab, row, column)[RADII < 0.3], axis=0)
            tokens.append(Token(row, column, digit.number, digit.is_sure, colour))
        else:
            has_unread |= is_clear or digit.odds > _LEGIBLE
    # Any pattern of squares may have a blot that looks like a number.
    is_scheme = len(tokens) > 1 and any(token.is_sure for token in tokens)
    return Tokens(tokens, turns, is_turn_sure, has_unread) if is_scheme else None


def along_the_line(pitch: Array, tokens: list[Token]) -> tuple[list[Token], bool]:
    """From either end, and whether that order is sure."""
    lab, cover = in_lab(pitch), np.zeros((len(tokens),) * 2)
    for a, b in combinations(range(len(tokens)), 2):
        cover[a, b] = cover[b, a] = _line_cover(lab, tokens[a], tokens[b], tokens)
    paths = [path for path in permutations(range(len(tokens))) if path[0] <= path[-1]]
    links = {path: [cover[pair] for pair in pairwise(path)] for path in paths}
    best, *others = sorted(paths, key=lambda path: -sum(links[path]))
    is_ahead = not others or sum(links[best]) - sum(links[others[0]]) > _LEAD
    return [tokens[each] for each in best], bool(is_ahead and min(links[best], default=0) > _JOINED)


def _square(picture: Array, row: int, column: int) -> Array:
    return picture[row * SQUARE : (row + 1) * SQUARE, column * SQUARE : (column + 1) * SQUARE]


def _outlines(lab: Array) -> Array:
    """For each square, how strong an edge is met in nearly every direction from its centre.

    A line or a marking crosses a square in only a few directions, and a token in all of them.
    """
    smooth = cv2.GaussianBlur(lab, (0, 0), 1.2)
    angles, radii = np.linspace(0, 2 * np.pi, 32, endpoint=False), np.linspace(0.2, 0.5, 9)
    rays = np.outer(np.exp(1j * angles), radii * SQUARE)
    rows, columns = np.indices((lab.shape[0] // SQUARE, lab.shape[1] // SQUARE))
    centres = (columns + 1j * rows) * SQUARE + (1 + 1j) * (SQUARE - 1) / 2
    points = centres.reshape(-1, 1) + rays.ravel()
    across, down = points.real.astype(np.float32), points.imag.astype(np.float32)
    colours = cv2.remap(smooth, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    steps = np.diff(colours.reshape(*rows.shape, *rays.shape, 3), axis=3)
    # The grid's own lines are what all like squares have in common.
    for row, column in product((0, 1), repeat=2):
        steps[row::2, column::2] -= np.median(steps[row::2, column::2], axis=(0, 1))
    outlines = np.quantile(np.linalg.norm(steps, axis=4).max(axis=3), 0.15, axis=2)
    noise = np.median(outlines)
    return np.asarray((outlines - noise) / max(outlines.max() - noise, 3 * noise, 1))


def _line_cover(lab: Array, start: Token, end: Token, tokens: list[Token]) -> float:
    """The share of the way that is yellower than the pitch to each side of it."""
    way = end.centre - start.centre
    points = start.centre + np.outer(np.linspace(0, 1, 80), way)
    clear = [np.abs(points - token.centre).max(axis=1) > 0.48 * SQUARE for token in tokens]
    points = points[np.all(clear, axis=0)]
    # Between neighbours there may be no room for a line to show.
    if len(points) * np.linalg.norm(way) / 80 < 0.2 * SQUARE:
        return _JOINED + 0.1 if np.abs(way).max() < 1.5 * SQUARE else 0.0
    side = np.array([-way[1], way[0]]) / np.linalg.norm(way) * SQUARE
    offsets = np.array([-0.24, -0.05, 0, 0.05, 0.24])
    across, down = cv2.split((points[:, None] + np.outer(offsets, side)).astype(np.float32))
    yellow = cv2.remap(lab[..., 2], across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    ridge = yellow[:, 1:-1].max(axis=1) - yellow[:, [0, -1]].max(axis=1)
    # A line that goes on through a third token joins these two only by way of it.
    is_blocked = sum(not each.all() for each in clear) > 2
    return float(np.mean(ridge > 4)) * (0.2 if is_blocked else 1)
