"""Finding a gridded pitch in a photo, and straightening it.

Patches of even colour with four corners are candidate squares. A lattice is grown from a few of
them, refitting its homography at each ring, and the largest wins. The pitch is then as many columns
and rows as the lattice's lines are seen to run through.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The side of a square in the straightened picture, in pixels.
SQUARE = 48

_FINDING_SIZE = 900
_SMOOTHING = (1.0, 2.0)
# Each is a change in log brightness a pixel, below which a patch counts as even.
_EVENNESS = (0.002, 0.0035, 0.006, 0.011, 0.02)
_SEEDS = 5
_MOST_GRIDS = 3
_FEWEST_SQUARES = 10
_MOST_SQUARES_ACROSS = 32
# How far a square's centre may be from the lattice's, in squares.
_SLACK = 0.14
_MARGIN = 3
# A line's strength beside the pitch's usual one. Between these, it may or may not be there.
_ABSENT, _PRESENT = 0.25, 0.45
_HIDDEN = 0.1
_UNIT = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)], np.float32)


@dataclass(frozen=True)
class Grid:
    """`picture` is the pitch alone, any of four ways up. `is_hidden` is by row and column."""

    picture: Array
    is_hidden: Array
    has_sure_edges: bool
    is_cut_off: bool


@dataclass(frozen=True)
class _Lattice:
    """From the photo to squares. `bend` is a quadratic on top, for a lens or a curled card.

    `squares` are those that were found, as (x, y), and `members` marks their quads.
    """

    homography: Array
    bend: Array
    squares: Array
    members: Array


def find_grids(photo: Array) -> Iterator[Grid]:
    """The largest first, which may be a checked tablecloth."""
    scale = min(1.0, _FINDING_SIZE / max(photo.shape))
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    quads = np.array([*_even_quads(_log_grey(small))], np.float32).reshape(-1, 4, 2) / scale
    for _ in range(_MOST_GRIDS):
        lattices = [_grow(seed, quads) for seed in _seeds(quads)]
        best = max(lattices, key=lambda lattice: len(lattice.squares), default=None)
        if not best or len(best.squares) < _FEWEST_SQUARES:
            return
        if grid := _straighten(photo, best):
            yield grid
        quads = quads[~best.members]


def in_lab(picture: Array) -> Array:
    return np.asarray(cv2.cvtColor(picture.astype(np.float32) / 255, cv2.COLOR_RGB2Lab))


def _log_grey(picture: Array) -> Array:
    """In logarithms, a line is as strong in shadow as in light."""
    return np.asarray(np.log(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.float32) + 20))


def _even_quads(grey: Array) -> Iterator[Array]:
    """Clockwise. No one smoothing or threshold suits every print and camera, so all are tried."""
    least, most = 60, grey.size / 25
    for sigma in _SMOOTHING:
        smooth = cv2.GaussianBlur(grey, (0, 0), sigma)
        slope = cv2.magnitude(
            *(cv2.Sobel(smooth, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
        )
        # This fills the dip along the crest of a thin line.
        slope = cv2.blur(slope, (3, 3))
        for limit in _EVENNESS:
            even = (slope < limit).astype(np.uint8)
            for contour in cv2.findContours(even, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                if not least < (area := -cv2.contourArea(contour, oriented=True)) < most:
                    continue
                hull = cv2.convexHull(contour)
                quad = cv2.approxPolyDP(hull, 0.05 * cv2.arcLength(hull, True), True)[:, 0]
                if len(quad) == 4 and 0.8 < area / cv2.contourArea(quad) < 1.3:
                    sides = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1)
                    if sides.max() < 1.8 * sides.min():
                        yield quad


def _sizes(quads: Array) -> Array:
    return np.asarray(np.linalg.norm(quads[:, :2] - quads[:, 2:], axis=2).mean(axis=1))


def _seeds(quads: Array) -> Iterator[Array]:
    """For the quads with most others like them nearby: a homography to squares about each."""
    centres, sizes = quads.mean(axis=1), _sizes(quads)
    tried = np.arange(len(quads))[:: len(quads) // 400 + 1]
    apart = np.linalg.norm(centres[tried, None] - centres, axis=2) / sizes[tried, None]
    is_near = (apart < 2.5) & (np.abs(np.log(sizes / sizes[tried, None])) < 0.25)
    company = (is_near & (apart > 0.5)).sum(axis=1)
    for _ in range(_SEEDS):
        if not company.any():
            return
        best = company.argmax()
        company[apart[best, tried] < 1.5] = 0
        own = cv2.getPerspectiveTransform(quads[tried[best]], _UNIT)
        own[2] = 0, 0, own[2] @ (*centres[tried[best]], 1)
        # An even patch is smaller than its square, so its neighbours give the true spacing.
        offsets = np.sort(np.abs(_mapped(centres[is_near[best]], own)), axis=1)
        steps = offsets[(offsets[:, 0] < 0.3) & (offsets[:, 1] > 0.9), 1]
        if len(steps):
            step = np.median(steps[steps < 1.25 * steps.min()])
            yield np.diag([1 / step, 1 / step, 1]) @ own


def _mapped(points: Array, homography: Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(points.reshape(-1, 1, 2), homography)).reshape(
        points.shape
    )


def _curves(points: Array) -> Array:
    x, y = points[..., 0], points[..., 1]
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=-1)


def _grow(homography: Array, quads: Array) -> _Lattice:
    squares, bend = np.zeros((1, 2)), np.zeros((6, 2))
    for _ in range(_MOST_SQUARES_ACROSS):
        corners = _mapped(quads, homography)
        centres, spans = corners.mean(axis=1), np.ptp(corners, axis=1)
        centres = centres + _curves(centres) @ bend
        nearest = centres.round()
        fits = (np.abs(centres - nearest).max(axis=1) < _SLACK) & (
            np.abs(spans - 0.75).max(axis=1) < 0.35
        )
        fits[fits] = np.abs(nearest[fits, None] - squares).max(axis=2).min(axis=1) <= 2
        found = np.unique(nearest[fits], axis=0)
        if len(found) <= len(squares) or np.linalg.matrix_rank(found - found[0]) < 2:
            break
        points, targets, squares = quads[fits].mean(axis=1), nearest[fits], found
        # Perspective cannot be told from a few squares.
        if len(found) < _FEWEST_SQUARES or np.ptp(found, axis=0).min() < 3:
            affine = np.linalg.lstsq(np.c_[points, np.ones(len(points))], targets)[0]
            homography = np.vstack([affine.T, (0, 0, 1)])
        elif (fitted := cv2.findHomography(points, targets)[0]) is not None:
            homography = fitted
            bend = np.linalg.lstsq(_curves(targets), targets - _mapped(points, fitted))[0]
    return _Lattice(homography, bend, squares, fits)


def _straighten(photo: Array, lattice: _Lattice) -> Grid | None:
    first = lattice.squares.min(axis=0) - _MARGIN
    counts = (np.ptp(lattice.squares, axis=0) + 1 + 2 * _MARGIN).astype(int)
    if counts.max() > _MOST_SQUARES_ACROSS + 2 * _MARGIN:
        return None
    pixels = np.dstack(np.meshgrid(*(np.arange(count * SQUARE) for count in counts)))
    places = (pixels + 0.5) / SQUARE - 0.5 + first
    sources = _mapped(places - _curves(places) @ lattice.bend, np.linalg.inv(lattice.homography))
    # Warping skips pixels, and would skip a thin line.
    step = np.linalg.norm(np.diff(sources[len(sources) // 2], axis=0), axis=1)
    if (reduction := min(float(np.median(step)), 10)) > 1.3:
        photo = cv2.GaussianBlur(photo, (0, 0), reduction / 3)
    across, down = cv2.split(sources.astype(np.float32))
    picture = cv2.remap(photo, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    grey, found = _log_grey(picture), (lattice.squares - first).astype(int)
    level, upright = _line_strengths(grey, found), _line_strengths(grey.T, found[:, ::-1])
    columns, rows = (slice(int(each.min()), int(each.max()) + 1) for each in found.T)
    for _ in range(2):
        columns, are_columns_sure = _extent(level[rows][1:], found[:, 0])
        rows, are_rows_sure = _extent(upright[columns][1:], found[:, 1])
        if min(columns.stop - columns.start, rows.stop - rows.start) < 3:
            return None
    around = sources[_in_pixels(rows, SQUARE // 8), _in_pixels(columns, SQUARE // 8)]
    return Grid(
        picture[_in_pixels(rows), _in_pixels(columns)],
        _hidden(level[rows, columns], upright[columns, rows].T),
        are_columns_sure and are_rows_sure,
        bool((around < 0).any() or (around > photo.shape[1::-1]).any()),
    )


def _in_pixels(squares: slice, beyond: int = 0) -> slice:
    return slice(max(squares.start * SQUARE - beyond, 0), squares.stop * SQUARE + beyond)


def _line_strengths(grey: Array, found: Array) -> Array:
    """Of the line along the top of each square: a matched filter, which gives 1 for a usual one.

    Stripes and checks turn an edge's sign over, so odd and even squares have their own filters.
    """
    rows, columns = grey.shape[0] // SQUARE, grey.shape[1] // SQUARE
    reach, trim = SQUARE // 6, SQUARE // 8
    smooth = cv2.GaussianBlur(grey, (0, 0), 1.5)
    bands = np.roll(smooth, reach, axis=0).reshape(rows, SQUARE, columns, SQUARE)
    bands = bands[:, : 2 * reach, :, trim:-trim].swapaxes(1, 2)
    # By half a square, row, column and offset. Medians leave out whatever only crosses the line.
    profiles = np.array([np.median(half, axis=3) for half in np.split(bands, 2, axis=3)])
    profiles -= profiles.mean(axis=3, keepdims=True)
    strengths, inner = np.zeros((rows, columns)), found[found[:, 1] > found[:, 1].min()]
    for parity in product((0, 1), repeat=2):
        x, y = inner[(inner % 2 == parity).all(axis=1)].T
        if len(x):
            usual = np.median(profiles[:, y, x], axis=(0, 1))
            matches = profiles[:, parity[1] :: 2, parity[0] :: 2] @ usual / (usual @ usual + 1e-9)
            # The weaker half counts, or a margin of half a square would pass for a column.
            strengths[parity[1] :: 2, parity[0] :: 2] = matches.min(axis=0)
    return strengths


def _extent(lines: Array, found: Array) -> tuple[slice, bool]:
    """The run of columns that these level lines go through, and whether its ends are clear."""
    # Glare, tokens and markings may spoil over half of a column.
    strength = np.quantile(lines, 0.65, axis=0)
    # Tokens may spoil all of it, but nothing beside a pitch looks like two of its squares.
    strength[np.bincount(found, minlength=len(strength)) > 1] = 1
    is_lined = strength > (_ABSENT + _PRESENT) / 2
    if not len(inside := found[is_lined[found]]):
        return slice(0, 0), False
    start, stop = int(inside.min()), int(inside.max())
    while start > 0 and is_lined[start - 1]:
        start -= 1
    while stop < len(strength) and is_lined[stop]:
        stop += 1
    if start == 0 or stop == len(strength):
        return slice(start, stop), False
    within, beyond = strength[[start, stop - 1]].min(), strength[[start - 1, stop]].max()
    return slice(start, stop), bool(beyond < _ABSENT and within > _PRESENT)


def _hidden(tops: Array, lefts: Array) -> Array:
    """Squares with no inner side showing, as under glare or a thumb."""
    showing = np.zeros(tops.shape, bool)
    across, down = (lines > _HIDDEN for lines in (tops[1:], lefts[:, 1:]))
    showing[1:] |= across
    showing[:-1] |= across
    showing[:, 1:] |= down
    showing[:, :-1] |= down
    return ~showing
