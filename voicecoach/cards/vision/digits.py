"""The numbers on tokens, and which way up they stand.

The recogniser reads a digit in any font but also on its side, so it cannot tell which way is up.
Matching shapes with a plain font's can, and is a second opinion on each number.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from voicecoach.cards.files.ocr import character_odds
from voicecoach.cards.vision.grid import SQUARE, Array

_DIGITS = "1234567"
_OFFSETS = (np.arange(SQUARE) + 0.5) / SQUARE - 0.5
RADII = np.hypot(_OFFSETS, _OFFSETS[:, None])
# The part of a square that is looked at, by its radius. Tokens come in many sizes.
_VIEWS = (0.24, 0.3, 0.36)
_SHAPE_SIZE = 24
# The recogniser's odds. It is believed from the first if the shape agrees, or else the second.
_LIKELY, _CERTAIN = 0.4, 0.9
# By how much the shapes' correlations, summed over the tokens, must favour one way up.
_UPRIGHT_LEAD = 0.15


@dataclass(frozen=True)
class Digit:
    """`odds` are the recogniser's, and `likeness` is its shape's correlation with a plain one."""

    number: int
    odds: float
    likeness: float
    is_sure: bool


def read_digits(squares: Sequence[Array], weights: Array) -> tuple[list[Digit], int, bool]:
    """From squares in Lab. Also the turns anticlockwise that stand them up, and if that is sure.

    `weights` are each square's say in which way is up.
    """
    inks = [[_ink(square, radius) for radius in _VIEWS] for square in squares]
    shapes = np.array([[_shape(ink) for ink in views] for views in inks])
    turned = np.array([np.rot90(shapes, turns, axes=(2, 3)) for turns in range(4)])
    likeness = np.einsum("tsvyx,dyx->tsvd", turned, _templates()).max(axis=2)
    fit = likeness.max(axis=2) @ weights
    second, turns = map(int, np.argsort(fit)[-2:])
    faces = [
        _face(np.rot90(ink, turns), radius)
        for views in inks
        for ink, radius in zip(views, _VIEWS, strict=True)
    ]
    by_view = character_odds(faces, _DIGITS).reshape(len(squares), len(_VIEWS), -1)
    # One view may well clip the digit, or take in the token's rim.
    odds = np.sort(by_view, axis=1)[:, 1:].mean(axis=1)
    digits = []
    for each, shape in zip(odds, likeness[turns], strict=True):
        needed = _LIKELY if each.argmax() == shape.argmax() else _CERTAIN
        best = int(each.argmax())
        digits.append(
            Digit(best + 1, float(each[best]), float(shape[best]), bool(each[best] > needed))
        )
    return digits, turns, bool(fit[turns] - fit[second] > _UPRIGHT_LEAD)


def _ink(square: Array, radius: float) -> Array:
    """What lies within `radius`, from 0 for the token's colour to 1 for its number's."""
    inside = square[radius > RADII]
    colours = inside - inside.mean(axis=0)
    shades = square @ np.linalg.eigh(colours.T @ colours)[1][:, -1]
    shades -= np.median(shades[(radius - 0.05 < RADII) & (radius > RADII)])
    ink = (shades * np.sign(shades[0.7 * radius > RADII].mean())).clip(0) * (radius > RADII)
    return np.asarray(ink / max(ink.max(), 1e-6), np.float32)


def _face(ink: Array, radius: float) -> Image.Image:
    face = Image.fromarray((255 - 255 * ink).astype(np.uint8))
    return ImageOps.crop(face, round((0.44 - radius) * SQUARE))


def _shape(ink: Array) -> Array:
    """The largest stroke, centred and scaled, so that a dot product is a correlation."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 0.45).astype(np.uint8))
    if count < 2:
        return np.zeros((_SHAPE_SIZE, _SHAPE_SIZE))
    stroke = ink * (labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax())
    moments = cv2.moments(stroke)
    centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    spread = np.sqrt(np.array([moments["mu20"], moments["mu02"]]) / moments["m00"] + 0.5)
    # Fonts differ most in width, so that is half evened out.
    scale = _SHAPE_SIZE / 4.5 / np.sqrt(spread * spread.max())
    warp = np.c_[np.diag(scale), (_SHAPE_SIZE - 1) / 2 - scale * centre]
    shape = cv2.GaussianBlur(cv2.warpAffine(stroke, warp, (_SHAPE_SIZE,) * 2), (0, 0), 1)
    shape = shape - shape.mean()
    return np.asarray(shape / np.linalg.norm(shape))


@cache
def _templates() -> Array:
    def drawn(digit: str) -> Array:
        picture, font = Image.new("L", (SQUARE, SQUARE)), ImageFont.load_default(40)
        ImageDraw.Draw(picture).text((SQUARE / 2,) * 2, digit, 255, font, "mm", stroke_width=1)
        return np.asarray(picture, np.float32) / 255

    return np.array([_shape(drawn(digit)) for digit in _DIGITS])
