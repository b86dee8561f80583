"""The text in a photo, whichever way up it was taken. Needs the `photo` extra."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pi_heif  # type: ignore[import-untyped]
import rapidocr
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from voicecoach.cards.files.draft import Snippet
from voicecoach.phonetics import fold

MAX_BYTES = 100_000_000
MAX_PIXELS = 210_000_000
# More than any card has, and each one takes time.
MAX_SNIPPETS = 120

# Text is found in a small copy, which is quick, and read from a larger one, which keeps accents.
_FINDING_SIZES = (640, 1280)
_READING_SIZE = 2000
_LINE_HEIGHT = 48
# The longest lines are read both ways up to settle which is right.
_TRIAL_LINES = 3
_BEYOND_DOUBT = 0.97
_DISPUTED = 0.5
# A letter's contrast beside the strongest in its line, or a line's beside the usual.
_FADED = 0.5
# With wider edges than this, thin letters merge, and "ji" is confidently read as "j".
_BLURRED = 0.14
_MODELS = Path(rapidocr.__file__).parent / "models"

Quad = NDArray[np.float64]


@dataclass(frozen=True)
class _Reading:
    text: str
    confidence: float


def open_photo(data: bytes, formats: list[str] | None = None) -> Image.Image:
    """Raises ValueError with what is wrong."""
    pi_heif.register_heif_opener()
    # Our own limit lets in the largest phone cameras, which Pillow's does not.
    Image.MAX_IMAGE_PIXELS = None
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), "r", formats) as opened,
        ):
            if len(data) > MAX_BYTES or opened.width * opened.height > MAX_PIXELS:
                raise OverflowError
            opened.draft("RGB", (_READING_SIZE, _READING_SIZE))
            photo = ImageOps.exif_transpose(opened).convert("RGBA")
    except OverflowError:
        raise ValueError("is larger than any camera's photo. Is it the right file?") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise ValueError("is damaged, or is not a photo. Use a JPEG, PNG or HEIC file") from None
    photo.thumbnail((_READING_SIZE, _READING_SIZE))
    return Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo).convert("RGB")


def snippets_in(photo: Image.Image, closely: bool = False) -> list[Snippet]:
    """Their places are as if the card were upright. Looking `closely` finds small print, slowly."""
    boxes = _find(photo, _FINDING_SIZES[closely])
    if not boxes:
        return []
    if len(boxes) > MAX_SNIPPETS:
        raise ValueError("has more writing than a card. Take a photo of one card alone")
    angle = _slant(boxes)
    longest = sorted(boxes, key=lambda box: -np.ptp(_turned(box, angle)[:, 0]))[:_TRIAL_LINES]
    angle = max(
        (angle, angle + math.pi),
        key=lambda way: sum(
            _recognise(ImageOps.autocontrast(_cut_out(photo, box, way))).confidence
            for box in longest
        ),
    )
    snippets, lines = [], [_cut_out(photo, box, angle) for box in boxes]
    contrasts = [_contrast(np.asarray(line.convert("L"))) for line in lines]
    for box, line, contrast in zip(boxes, lines, contrasts, strict=True):
        reading, upright = _read(line), _turned(_corners(box, angle), angle)
        left, right = upright[[0, 1]].mean(axis=0), upright[[2, 3]].mean(axis=0)
        height = math.dist(upright[0], upright[1])
        # What the picture's edge, or glare, has left of a name may be perfectly legible.
        is_pale = contrast < _FADED * np.median(contrasts)
        is_cut_off = min(box.min(), (photo.size - box).min()) < max(photo.size) / 200
        confidence = min(reading.confidence, _DISPUTED if is_cut_off or is_pale else 1)
        if reading.text:
            snippets.append(Snippet(reading.text, confidence, (*left,), (*right,), height))
    return snippets


@cache
def _engine() -> Any:
    """The models are named so that it never goes online for others."""
    return rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Det.model_path": str(_MODELS / "PP-OCRv6_det_small.onnx"),
            "Det.limit_side_len": 32,
            # Low enough to find a lone 1.
            "Det.box_thresh": 0.35,
            "Rec.model_path": str(_MODELS / "PP-OCRv6_rec_small.onnx"),
            "Rec.rec_img_shape": [3, _LINE_HEIGHT, _LINE_HEIGHT],
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )


@cache
def _recogniser() -> Any:
    """The engine's own, which it loads when first used. Only this gives each letter's odds."""
    _engine()(Image.new("RGB", (_LINE_HEIGHT,) * 2), use_det=False, use_cls=False, use_rec=True)
    return _engine().text_rec


def _find(photo: Image.Image, size: int) -> list[Quad]:
    scale = size / max(photo.size)
    if min(photo.size) * scale < _LINE_HEIGHT:
        return []
    small = photo.resize((round(photo.width * scale), round(photo.height * scale)))
    # Without this, blurred lines are not found at all.
    small = small.filter(ImageFilter.UnsharpMask(radius=size / 280, percent=250, threshold=0))
    boxes = _engine()(small, use_det=True, use_cls=False, use_rec=False).boxes
    return [] if boxes is None else [np.asarray(box, float) / scale for box in boxes]


def _slant(boxes: list[Quad]) -> float:
    """The direction of the lines, give or take half a turn. Long, thin ones count most."""
    total = 0j
    for box in boxes:
        short, long = sorted((complex(*box[1] - box[0]), complex(*box[2] - box[1])), key=abs)
        total += (long / abs(long)) ** 2 * (abs(long) - abs(short))
    return float(np.angle(total)) / 2


def _turned(box: Quad, angle: float) -> Quad:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray(box @ np.array([[cos, -sin], [sin, cos]]))


def _corners(box: Quad, angle: float) -> Quad:
    """Top left, bottom left, bottom right, top right, for text that runs along `angle`."""
    clockwise_edges = _turned(np.roll(box, -1, axis=0) - box, angle)
    top = np.abs(np.arctan2(clockwise_edges[:, 1], clockwise_edges[:, 0])).argmin()
    return np.roll(box, -top, axis=0)[[0, 3, 2, 1], :]


def _cut_out(photo: Image.Image, box: Quad, angle: float) -> Image.Image:
    corners = _corners(box, angle)
    width, height = math.dist(corners[0], corners[3]), math.dist(corners[0], corners[1])
    size = max(round(width), 1), max(round(height), 1)
    return photo.transform(size, Image.Transform.QUAD, [*corners.flat], Image.Resampling.BICUBIC)


def _read(line: Image.Image) -> _Reading:
    """A blurred line is read again, sharpened. It is as sure as the less sure of the two."""
    first = _recognise(line := ImageOps.autocontrast(line))
    if first.confidence >= _BEYOND_DOUBT:
        return first
    second = _recognise(line.filter(ImageFilter.UnsharpMask(line.height / 12, 250, 0)))
    worse, better = sorted((first, second), key=lambda reading: reading.confidence)
    is_agreed = fold(first.text) == fold(second.text)
    confidence = max(worse.confidence, _DISPUTED) if is_agreed else _DISPUTED
    return _Reading(better.text, min(confidence, better.confidence))


def _recognise(line: Image.Image) -> _Reading:
    """It is as sure as its least sure letter: an average would hide one wrong letter in a name."""
    odds, alphabet = _odds([line])[0], _recogniser().postprocess_op.character
    likeliest, best = odds.argmax(axis=1), odds.max(axis=1)
    runs = groupby(range(len(odds)), key=likeliest.__getitem__)
    # Index 0 is CTC's blank.
    read = {max(run, key=best.__getitem__): alphabet[index] for index, run in runs if index}
    confidence = min((best[step] for step in read if read[step].isalnum()), default=0)
    letters = [(step + 0.5) / len(odds) for step in read if read[step].isalpha()]
    if letters and (_fades(line, letters) or _edge_width(line) > _BLURRED):
        confidence = min(confidence, _DISPUTED)
    return _Reading("".join(read.values()).strip(), float(confidence))


def _edge_width(line: Image.Image) -> float:
    """How far its steepest edges take to go from ink to paper, as a share of its height."""
    # At one size, with the sensor's noise averaged out.
    grey = np.asarray(ImageOps.scale(line.convert("L"), 24 / line.height), float)
    slope = np.quantile(np.hypot(*np.gradient(grey)), 0.98)
    return float(np.ptp(np.quantile(grey, (0.02, 0.98))) / (slope + 1) / 24)


def _contrast(grey: NDArray[Any]) -> float:
    """Shadow leaves it alone, and glare lowers it."""
    return float(np.ptp(grey)) / (float(grey.max()) + 1)


def _fades(line: Image.Image, letters: list[float]) -> bool:
    """Glare pales some letters and wipes out the next. `letters` are shares of the way along."""
    grey, reach = np.asarray(line.convert("L"), float), line.height // 3 + 1
    middles = (int(share * line.width) for share in letters)
    patches = (grey[:, max(middle - reach, 0) : middle + reach] for middle in middles)
    contrasts = [*map(_contrast, patches)]
    return bool(min(contrasts) < _FADED * max(contrasts))


def character_odds(pictures: Sequence[Image.Image], characters: str) -> NDArray[np.float32]:
    """For square pictures of one character each: how likely each of `characters` is."""
    alphabet = _recogniser().postprocess_op.character
    return np.asarray(_odds(pictures)[:, :, [*map(alphabet.index, characters)]].max(axis=1))


def _odds(lines: Sequence[Image.Image]) -> NDArray[np.float32]:
    """By line, step along it and character. The lines must have one shape."""
    recogniser, shape = _recogniser(), max(lines[0].width / lines[0].height, 1)
    arrays = (np.asarray(line.convert("RGB"))[..., ::-1] for line in lines)
    batch = np.array([recogniser.resize_norm_img(each, shape) for each in arrays], np.float32)
    return np.asarray(recogniser.session(batch))
