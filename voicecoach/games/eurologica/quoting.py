"""Taking quoted and forwarded mail out of a letter, however a mail program marked it."""

import re
from collections.abc import Sequence
from itertools import takewhile

# Every mark is short, and its pattern need not be run along a whole paragraph.
_LONGEST_MARK = 300
_MOST_HEADERS = 8
_MESSAGE = (
    "messag|mensa[jg]e|nachricht|bericht|mail|forwarded|сообщени|письм|wiadomo|meddelande|melding"
)
_BANNER = re.compile(rf"[-_=*—]{{2,}}[^\d]*(?:{_MESSAGE}|original)|begin forwarded", re.I)
_VERB = (
    r"(?:wrote|writes|schrieb|[ée]crit|scritto|escribi[óo]|escreveu|schreef|skrev|napisa|psal|írta"
    r"|kirjoitti|писал|пишет|^quoting|^zitat von|^citando)"
)
# After a date or an address, and at most a name after the verb, the quotation may run straight on.
_WROTE = re.compile(
    rf"{_VERB}[^:]{{0,120}}:$"
    rf"|^(?>.*?(?:\d:\d\d|\d{{4}}|@)).*(?:{_VERB}[^:\d,.!?]{{0,40}}|>\s?):",
    re.IGNORECASE,
)
_STAMP = re.compile(r"\d:\d\d|\b\d{4}\b|\S@\S|<")
_ADDRESS_OR_TIME = re.compile(r"\S@\S|\d:\d\d")
_RULE = re.compile(r"_{8,}$|[-—=]{20,}$")
_HEADER = re.compile(r"[*_]*[^\W\d_][^\W\d]{0,14}(?:[- ][^\W\d]+)?[* \xa0]*[:：][* ]*\S")
_FROM = re.compile(r"\W*(?:from|von|de|da|van|od|fra|från|от|от кого)[* \xa0]*:", re.I)
_ADDRESSED = re.compile(r"\W*(?:sent|to|cc|subject)[* ]*:", re.IGNORECASE)
_OWN_LABEL = re.compile(r"\W*(?:player|name|manager|team|event|on|home|away|set)\b", re.I)


def without_quotes(text: str) -> str:
    """Quoted lines are left as a bare >, so the others keep their numbers."""
    lines = text.splitlines()
    heads = [line.strip()[:_LONGEST_MARK] for line in lines]
    filled = [at for at, head in enumerate(heads) if head]
    own_headers = len(list(takewhile(_HEADER.match, heads[filled[0] if filled else 0 :])))
    has_sender = False
    for place, at in enumerate(filled):
        head, above = heads[at], heads[filled[place - 1]] if place else ""
        below = [heads[each] for each in filled[place + 1 : place + _MOST_HEADERS]]
        is_attribution = bool(_WROTE.search(head)) and not head.startswith("#")
        if head.startswith(">"):
            lines[at] = ">"
        elif is_attribution or _BANNER.match(head):
            if is_attribution and _STAMP.search(above) and not _is_whole_attribution(head):
                lines[filled[place - 1]] = ">"
            lines[at] = ">"
            # Where each quoted line is marked, the writer may answer between them or below.
            if not (below and below[0].startswith(">")):
                return "\n".join(lines[: at + 1])
        elif (has_sender and _FROM.match(head)) or (
            place >= own_headers and _begins_headers(head, above, below)
        ):
            return "\n".join([*lines[:at], ">"])
        has_sender |= bool(_FROM.match(head))
    return "\n".join(lines)


def _is_whole_attribution(line: str) -> bool:
    """A long "On Monday, Ben wrote:" is wrapped, and its date is then on the line above."""
    return bool(re.search(r"\d:\d\d|\b\d{4}\b", line))


def _begins_headers(line: str, above: str, below: Sequence[str]) -> bool:
    """A quoted message's, in any language. A lone "From: Ana" only says whose letter this is."""
    block = list(takewhile(_HEADER.match, [line, *below]))
    if _FROM.match(line):
        is_addressed = any(map(_ADDRESSED.match, [above, *block])) or "@" in line
        if is_addressed or _RULE.match(above):
            return True
    block = list(takewhile(lambda header: not _OWN_LABEL.match(header), block))
    return len(block) >= 3 and any(map(_ADDRESS_OR_TIME.search, block))
