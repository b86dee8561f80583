"""The one large number on a Player card, which a finder of lines of text passes over."""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image, ImageOps

from voicecoach.cards.spoken import PLAYER_CARDS
from voicecoach.cards.vision.digits import read_digits
from voicecoach.cards.vision.grid import SQUARE, in_lab

_SIZE = 400
_LEVELS = (70, 128, 190)
# A number's length as a share of the photo, and its ink as a share of the circle round it.
_LENGTHS, _INK = (0.1, 0.8), (0.15, 0.65)
_MOST_TRIED = 4
_TILTS = range(0, 90, 15)
_LIKENESS = 0.7


def large_number_in(photo: Image.Image) -> int | None:
    marks = sorted(_marks(photo), key=lambda mark: -mark.width)[:_MOST_TRIED]
    numbers = set()
    for mark in marks:
        small = mark.resize((SQUARE, SQUARE)).convert("RGB")
        tilted = (np.asarray(small.rotate(tilt, Image.Resampling.BICUBIC)) for tilt in _TILTS)
        digits = [read_digits([in_lab(each)], np.ones(1))[0][0] for each in tilted]
        best = max(digits, key=lambda digit: digit.likeness)
        if best.is_sure and best.likeness > _LIKENESS and best.number in PLAYER_CARDS:
            numbers.add(best.number)
    # Several are a Scheme card's tokens, seen from too close.
    return numbers.pop() if len(numbers) == 1 else None


def _marks(photo: Image.Image) -> Iterator[Image.Image]:
    """Each dark or light shape that could be a number, alone in the middle of a square."""
    grey = np.asarray(ImageOps.autocontrast(ImageOps.contain(photo.convert("L"), (_SIZE, _SIZE))))
    seen: set[tuple[int, ...]] = set()
    for ink in (side for level in _LEVELS for side in (grey < level, grey >= level)):
        _, labels, stats, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
        for label in 1 + np.flatnonzero(stats[1:, 2:4].max(axis=1) > _LENGTHS[0] * _SIZE):
            shape = (labels == label).astype(np.uint8)
            (x, y), radius = cv2.minEnclosingCircle(np.argwhere(shape)[:, ::-1].astype(np.int32))
            share = stats[label, cv2.CC_STAT_AREA] / (np.pi * radius**2)
            place = tuple(round(each / 10) for each in (x, y, radius))
            if 2 * radius < _LENGTHS[1] * _SIZE and _INK[0] < share < _INK[1] and place not in seen:
                seen.add(place)
                reach = 1.9 * radius
                yield Image.fromarray(255 * shape).crop(
                    (x - reach, y - reach, x + reach, y + reach)
                )
