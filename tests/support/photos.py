"""Printed cards as a phone might see them: on a table, tilted, blurred and unevenly lit."""

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from voicecoach.cards.printing import faces, paper
from voicecoach.cards.printing.kit import make_kit
from voicecoach.cards.printing.parts import Part

_PIXELS_A_MM = 9


def printed(part, teams=(), schemes=(), place=0, width=faces.WIDTH):
    """The face at `place` down the first column of the first page."""
    page = pypdfium2.PdfDocument(make_kit(teams, schemes, [part]).pdf)[0]
    image = page.render(scale=_PIXELS_A_MM * paper.POINT).to_pil().convert("RGB")
    left = (210 - paper.WIDTH) / 2
    top = (297 - paper.HEIGHT + 9) / 2 + place * faces.HEIGHT
    box = left, top, left + width, top + faces.HEIGHT
    return image.crop([round(edge * _PIXELS_A_MM) for edge in box])


def team_card(card, junior=False):
    return printed(Part.TEAMS, teams=[card], place=int(junior))


def photographed(card, turn=0, blur=0, shade=0, lean=0, glare=0, seed=0, size=1400):
    """`shade` is the share of light lost across the card; `lean`, of width at its far edge.

    `glare` is how white a lamp's reflection is at its middle. From 1 it hides what is under it.
    """
    rng = np.random.default_rng(seed)
    table = Image.new("RGB", (size, size), (120, 85, 55))
    table.paste(card, ((size - card.width) // 2, (size - card.height) // 2))
    spread = size * lean
    corners = (-spread, 0, 0, size, size, size, size + spread, 0)
    smooth = {"resample": Image.Resampling.BICUBIC, "fillcolor": (120, 85, 55)}
    table = table.transform(table.size, Image.Transform.QUAD, corners, **smooth)
    table = table.rotate(turn, **smooth).filter(ImageFilter.GaussianBlur(blur))
    x, y = np.meshgrid(*[np.linspace(-1, 1, size, dtype=np.float32)] * 2)
    way = rng.uniform(0, 2 * np.pi)
    light = 1 - shade * np.clip(0.5 + x * np.cos(way) + y * np.sin(way), 0, 1)
    pixels = np.asarray(table) * (light + rng.normal(0, 0.02, light.shape))[..., None]
    across, down = rng.uniform(-0.3, 0.3, 2)
    shine = np.minimum(glare * np.exp(-((x - across) ** 2 + (y - down) ** 2) / 0.04), 1)
    pixels += (255 - pixels) * shine[..., None]
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def lettered(*texts, ink="black", ground="ivory"):
    """A card in another style than ours, from (x, y, text)."""
    card = Image.new("RGB", (800, 640), ground)
    for x, y, text in texts:
        ImageDraw.Draw(card).text((x, y), text, ink, ImageFont.load_default(34))
    return card
