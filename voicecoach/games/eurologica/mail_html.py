"""An email's HTML as the lines that its reader sees, with > before those that are quoted."""

import re
from html.parser import HTMLParser

_UNSEEN = ("head", "style", "script", "title", "s", "strike", "del")
_BLOCKS = re.compile(r"div|p|li|ul|ol|tr|table|h\d|pre|blockquote|section|hr")
# What each mail program calls the element that holds a quotation.
_QUOTATION = re.compile(r"quote|moz-cite|moz-forward|gmail_attr|previous_mess", re.IGNORECASE)
# These put only the quoted headers in theirs, and the rest of the quotation after it.
_QUOTED_FROM_HERE = re.compile(
    r"divRplyFwdMsg|reference-message|OLK_SRC_BODY|stopSpelling|zwchr|originalMessage", re.I
)


def text_of_html(html: str) -> str:
    """A table's cells are parted by tabs."""
    page = _Page()
    try:
        # The parser is never closed: it would go over a tag or a comment that has no end again
        # from each < in it. No mail program shows one. The newline lets the last text out.
        page.feed(f"{html}\n")
    except AssertionError as error:
        raise ValueError("its HTML is damaged") from error
    return "\n".join("".join(line).strip(" ").removesuffix("\t") for line in page.lines)


class _Element:
    """The outermost open element of some sort. Others with its tag may be inside it."""

    def __init__(self) -> None:
        self._tag, self.depth = "", 0

    def start(self, tag: str, is_of_its_sort: bool) -> None:
        if tag == self._tag if self.depth else is_of_its_sort:
            self._tag, self.depth = tag, self.depth + 1

    def is_just(self, tag: str) -> bool:
        return (self._tag, self.depth) == (tag, 1)

    def end(self, tag: str) -> None:
        self.depth -= bool(self.depth and tag == self._tag)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[str]] = [[]]
        self._unseen, self._quotation, self._preformatted = _Element(), _Element(), _Element()
        self._is_rest_quoted = False
        # Word puts a paragraph in each cell, so a line ends only once more text follows it there.
        self._is_line_over, self._is_cell_empty = False, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        names = f"{tag} {given.get('class', '')} {given.get('id', '')} {given.get('name', '')}"
        is_struck = "line-through" in given.get("style", "") and tag == "span"
        self._unseen.start(tag, tag in _UNSEEN or is_struck)
        if tag == "blockquote" and "gmail_quote" in names and self._quotation.is_just("div"):
            # Gmail's div holds the quotation, and also whatever is answered below it.
            self._quotation.end("div")
        self._quotation.start(tag, bool(_QUOTATION.search(names)))
        self._preformatted.start(tag, tag == "pre" or "space:pre" in given.get("style", ""))
        self._is_rest_quoted |= bool(_QUOTED_FROM_HERE.search(names))
        if tag in ("td", "th"):
            self._is_line_over, self._is_cell_empty = False, True
        elif tag == "tr" or (tag == "br" and not self._is_cell_empty):
            self._new_line()
        elif _BLOCKS.fullmatch(tag):
            self._is_line_over = True

    def handle_endtag(self, tag: str) -> None:
        for element in (self._unseen, self._quotation, self._preformatted):
            element.end(tag)
        if tag in ("td", "th"):
            self._write("\t")
            self._is_cell_empty = False
        elif _BLOCKS.fullmatch(tag):
            self._is_line_over = True

    def handle_data(self, data: str) -> None:
        if self._unseen.depth:
            return
        if data.strip():
            if self._is_line_over and self.lines[-1] and not self._is_cell_empty:
                self._new_line()
            self._is_line_over = self._is_cell_empty = False
        for place, line in enumerate(data.split("\n") if self._preformatted.depth else [data]):
            if place:
                self._new_line()
            if line.strip() or self.lines[-1]:
                self._write(re.sub(r"\s+", " ", line))

    def _new_line(self) -> None:
        self.lines.append([])

    def _write(self, text: str) -> None:
        if not self.lines[-1] and (self._quotation.depth or self._is_rest_quoted):
            self.lines[-1].append("> ")
        self.lines[-1].append(text)
