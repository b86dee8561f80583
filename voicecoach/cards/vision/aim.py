"""What is wrong with a camera's aim, from one small frame."""

import cv2
import numpy as np
from PIL import Image

from voicecoach.cards.vision.grid import Array

_SIZE = 480
# The brightest twentieth of a frame, out of 255, below which print is lost in the noise.
_DARK = 60
_FEWEST_EDGE_PIXELS = 150
# The share of the frame that a card should span, one way or the other.
_LARGE_ENOUGH = 0.45
# Sharp edges lose over this share of their slope when the frame is blurred a little more.
_SHARP = 0.27


def fault_in_aim(frame: Image.Image) -> str | None:
    """One of dark, empty, small and blurred, or the side of the frame that cuts the card off."""
    small = frame.convert("L")
    small.thumbnail((_SIZE, _SIZE))
    grey: Array = np.asarray(small, np.float32)
    if np.quantile(grey, 0.95) < _DARK and np.quantile(grey, 0.995) < 2 * _DARK:
        return "dark"
    grey = cv2.GaussianBlur(grey * (255 / np.quantile(grey, 0.995)), (0, 0), 0.7)
    edges = cv2.Canny(grey.clip(0, 255).astype(np.uint8), 40, 110)
    if np.count_nonzero(edges) < _FEWEST_EDGE_PIXELS:
        return "empty"
    left, top, right, bottom = _card_box(edges)
    height, width = edges.shape
    touches = {
        "left": left == 0,
        "right": right == width,
        "top": top == 0,
        "bottom": bottom == height,
    }
    for one, other in (("left", "right"), ("top", "bottom")):
        if touches[one] != touches[other]:
            return one if touches[one] else other
    if max((right - left) / width, (bottom - top) / height) < _LARGE_ENOUGH:
        return "small"
    inside = np.s_[top:bottom, left:right]
    sharp, softened = (
        np.quantile(_slope(each)[inside], 0.99)
        for each in (grey, cv2.GaussianBlur(grey, (0, 0), 1.5))
    )
    return "blurred" if 1 - softened / sharp < _SHARP else None


def _card_box(edges: Array) -> tuple[int, int, int, int]:
    """Around the cluster of edges that has most of them. Print is denser than a room."""
    joined = cv2.dilate(edges, np.ones((21, 21), np.uint8))
    outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outlines)]
    return max(boxes, key=lambda box: np.count_nonzero(edges[box[1] : box[3], box[0] : box[2]]))


def _slope(grey: Array) -> Array:
    return np.asarray(np.hypot(*np.gradient(grey)))
