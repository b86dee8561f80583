"""Pages to draw on, text that fits its space, and pieces laid out for cutting."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise
from typing import Literal

from anyascii import anyascii
from fpdf import FPDF

from voicecoach.cards.printing.fonts import Font, covering, installed_fonts

Colour = tuple[int, int, int]
Align = Literal["L", "C", "R"]

BLACK, WHITE, GREY = (0, 0, 0), (255, 255, 255), (130, 130, 130)
# What both A4 and Letter leave inside a printer's margins, under a line of heading.
WIDTH, HEIGHT = 190, 252
SMALLEST_TYPE = 9
POINT = 25.4 / 72

_HEADING = 9
_BUILT_IN_ENCODING = "windows-1252"


class Paper:
    """Large print is the same drawing at twice the `zoom`, so that no type is under 18 points.

    `respelled` collects the texts that no font here could print, with what was printed instead.
    """

    def __init__(self, size: str, zoom: int) -> None:
        self.zoom = zoom
        self.respelled: dict[str, str] = {}
        self.pdf = FPDF(format=size)
        self.pdf.core_fonts_encoding = _BUILT_IN_ENCODING
        self.pdf.set_auto_page_break(False)
        self.pdf.c_margin = 0
        self._x, self._y, self._scale = 0.0, 0.0, 1.0
        self._families: dict[Font, str] = {}
        self._chosen: dict[str, list[Font]] = {}

    def page(self, heading: str, landscape: bool = False) -> None:
        """The origin is then the top left corner of the space under the heading."""
        self.pdf.add_page(orientation="L" if landscape else "P")
        width, height = (HEIGHT, WIDTH) if landscape else (WIDTH, HEIGHT)
        self._x, self._y = (self.pdf.w - width) / 2, (self.pdf.h - height + _HEADING) / 2
        self.text(heading, 0, -_HEADING / 2, width, SMALLEST_TYPE * self.zoom)

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1) -> Iterator[None]:
        """Draws from another origin, and perhaps larger."""
        before = self._x, self._y, self._scale
        (self._x, self._y), self._scale = self._place(x, y), self._scale * scale
        yield
        self._x, self._y, self._scale = before

    @contextmanager
    def clipped(self, width: float, height: float) -> Iterator[None]:
        with self.pdf.rect_clip(self._x, self._y, width * self._scale, height * self._scale):
            yield

    @contextmanager
    def turned(self, x: float, y: float, degrees: int) -> Iterator[None]:
        with self.pdf.rotation(degrees, *self._place(x, y)):
            yield

    def pieces(
        self, heading: str, width: float, height: float, drawings: Sequence[Callable[[], None]]
    ) -> None:
        """Edge to edge, so that one cut parts two pieces. The sizes are before `zoom`."""
        across, down = int(WIDTH / self.zoom // width), int(HEIGHT / self.zoom // height)
        for index, draw in enumerate(drawings):
            row, column = divmod(index % (across * down), across)
            if row == column == 0:
                self.page(heading)
            with self.at(0, 0, self.zoom), self.at(column * width, row * height):
                draw()
                self.box(0, 0, width, height, edge=BLACK)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: Colour | None = None,
        edge: Colour | None = None,
        weight: float = 0.2,
    ) -> None:
        size = width * self._scale, height * self._scale
        self.pdf.rect(*self._place(x, y), *size, style=self._style(fill, edge, weight))

    def disc(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour | None = None,
        edge: Colour | None = None,
        weight: float = 0.2,
    ) -> None:
        style = self._style(fill, edge, weight)
        self.pdf.circle(*self._place(x, y), radius * self._scale, style=style)

    def line(
        self, points: Sequence[tuple[float, float]], colour: Colour, weight: float, dash: float = 0
    ) -> None:
        self._style(None, colour, weight)
        self.pdf.set_dash_pattern(dash * self._scale, dash * self._scale)
        for start, end in pairwise(points):
            self.pdf.line(*self._place(*start), *self._place(*end))
        self.pdf.set_dash_pattern()

    def centred(self, text: str, x: float, y: float, size: float, colour: Colour = BLACK) -> None:
        self.text(text, x - WIDTH / 2, y, WIDTH, size, colour, "C")

    def text(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float,
        colour: Colour = BLACK,
        align: Align = "L",
    ) -> None:
        """`y` is the middle of the line. Long text shrinks, and then takes a second line."""
        text = self._use_font_for(text)
        lines = [text]
        fitted = min(size, self._size_to_fill(text, width))
        if fitted < min(size, SMALLEST_TYPE):
            lines = _halves(text)
            fitted = min(SMALLEST_TYPE, *(self._size_to_fill(line, width) for line in lines))
        self.pdf.set_font_size(fitted * self._scale)
        self.pdf.set_text_color(*colour)
        height = fitted * POINT * 1.08
        for row, line in enumerate(lines):
            # set_xy would count a negative place from the far edge.
            self.pdf.x, self.pdf.y = self._place(x, y + (row - len(lines) / 2) * height)
            self.pdf.cell(width * self._scale, height * self._scale, line, align=align)

    def paragraphs(self, texts: Sequence[str], size: float) -> None:
        """Our own words, from the origin down."""
        self._use_font_for("")
        self.pdf.set_font("helvetica", "", size)
        self.pdf.set_text_color(*BLACK)
        self.pdf.set_y(self._y)
        for text in texts:
            self.pdf.set_x(self._x)
            self.pdf.multi_cell(WIDTH, size * POINT * 1.3, text, align="L")
            self.pdf.ln(size * POINT * 0.6)

    def match_fonts(self, texts: Sequence[str]) -> None:
        """Has `texts` printed in one font, where one has them all."""
        together = " ".join(texts)
        if not _is_built_in(together) and len(fonts := covering(together, self._fonts)) == 1:
            self._chosen |= dict.fromkeys(texts, fonts)

    @cached_property
    def _fonts(self) -> list[Font]:
        return installed_fonts()

    def _use_font_for(self, text: str) -> str:
        """Returns `text`, with Latin letters for any that no font has."""
        if text not in self._chosen:
            self._chosen[text] = [] if _is_built_in(text) else covering(text, self._fonts)
        fonts = self._chosen[text]
        known = [any(c in font.characters for font in fonts) or _is_built_in(c) for c in text]
        if not all(known):
            latin = "".join(c if _is_built_in(c) else _in_latin(c) for c in text)
            text = self.respelled.setdefault(text, " ".join(latin.split()))
            fonts = []
        families = [self._family(font) for font in fonts]
        self.pdf.set_font(*((families[0], "") if fonts else ("helvetica", "B")))
        self.pdf.set_fallback_fonts(families[1:])
        self.pdf.set_text_shaping(bool(fonts))
        return text

    def _family(self, font: Font) -> str:
        if font not in self._families:
            self._families[font] = f"font{len(self._families)}"
            self.pdf.add_font(self._families[font], "", font.path)
        return self._families[font]

    def _size_to_fill(self, text: str, width: float) -> float:
        self.pdf.set_font_size(SMALLEST_TYPE)
        return SMALLEST_TYPE * width / max(self.pdf.get_string_width(text), POINT)

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return self._x + x * self._scale, self._y + y * self._scale

    def _style(self, fill: Colour | None, edge: Colour | None, weight: float) -> str:
        self.pdf.set_fill_color(*fill or WHITE)
        self.pdf.set_draw_color(*edge or WHITE)
        self.pdf.set_line_width(weight * self._scale)
        return ("D" if edge else "") + ("F" if fill else "")


def _is_built_in(text: str) -> bool:
    return text.encode(_BUILT_IN_ENCODING, errors="ignore").decode(_BUILT_IN_ENCODING) == text


def _in_latin(character: str) -> str:
    """An emoji is left out rather than named."""
    return anyascii(character) if character.isalnum() else ""


def _halves(text: str) -> list[str]:
    middle = len(text) // 2
    spaces = [at for at, character in enumerate(text) if character == " "]
    near = [at for at in spaces if abs(at - middle) <= middle / 2]
    cut = min(near, key=lambda at: abs(at - middle), default=middle)
    return [text[:cut], text[cut:].lstrip()]
