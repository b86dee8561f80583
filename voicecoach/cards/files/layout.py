"""Making sense of where the words lie on a photographed card."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from voicecoach.cards.files.draft import NAMES_A_SIDE, SIDES, Cell, Draft, Entry, Snippet
from voicecoach.cards.files.labels import label, side_in
from voicecoach.phonetics import fold

# Below this, a reading is shown as doubtful. Higher would query many that are right.
SURE_ENOUGH = 0.9
# Below this, a line is not worth reading out even as a guess.
LEGIBLE = 0.45

_FEWEST_NUMBERS = 4
_MOST_WORDS = 4
_SHIRT = re.compile(r"[#(]?([1-7])(?![0-9])[\s.):,-]*(.*)")
_SCHEME_WORDS = re.compile(r"to ?[A-Z] ?\d+|shoots")

Numbered = tuple[int, Snippet]
# How far a name is from a lone number, or infinity where it does not lie that way.
Way = Callable[[Snippet, Snippet], float]


def lines_of(snippets: Sequence[Snippet]) -> list[Snippet]:
    """Whole lines, from the top."""
    lines: list[list[Snippet]] = []
    for snippet in sorted(snippets, key=lambda each: each.left[0]):
        line = next((line for line in lines if _rightwards(line[-1], snippet) < math.inf), None)
        if line:
            line.append(snippet)
        else:
            lines.append([snippet])
    return sorted(map(_joined, lines), key=lambda line: line.left[1])


def numbered_names(snippets: Sequence[Snippet]) -> Draft | None:
    """A Team card's names, perhaps not all; or None if this is another kind of card."""
    snippets = [each for each in snippets if not _SCHEME_WORDS.search(each.text[1:8])]
    numbered, loose = _pair(snippets)
    counts = Counter(number for number, _ in numbered)
    if len(counts) < _FEWEST_NUMBERS:
        return None
    sides = {label(each.text) for each in loose} & {*SIDES}
    if len(numbered) - len(counts) >= _FEWEST_NUMBERS or len(sides) > 1:
        raise ValueError("shows more than one list of names. Take a photo of one side of one card")
    parts = {number: [name] for number, name in numbered if counts[number] == 1}
    loose += [name for number, name in numbered if counts[number] > 1]
    loose = _fill_column(parts, loose)
    names = {number: _joined(part) for number, part in parts.items() if part}
    if len(names) < NAMES_A_SIDE:
        # With a row unaccounted for, a number that was told by its place may be one out.
        names |= {n: replace(name, confidence=0) for n, name in names.items() if counts[n] != 1}
    draft = _draft(names, loose)
    return None if _is_other_list(draft) else draft


def _is_other_list(draft: Draft) -> bool:
    """Numbered sentences, or a list that is whole at under six and names no side."""
    texts = [str(entry.name) for entry in draft.entries]
    if 2 * sum(map(_is_sentence, texts)) > len(texts):
        return True
    is_whole = draft.entries[-1].number == str(len(texts)) if texts else True
    return is_whole and len(texts) < NAMES_A_SIDE - 1 and not any(e.side for e in draft.entries)


def _is_sentence(text: str) -> bool:
    """A name has few words, and a capital on its last if it has one on its first."""
    words = text.split()
    return len(words) > _MOST_WORDS or (text[:1].isupper() and words[-1].islower())


def unnumbered_names(snippets: Sequence[Snippet]) -> Draft | None:
    """The last seven lines, all doubtful, since one may have been missed."""
    lines = [replace(line, confidence=0) for line in lines_of([*filter(_is_worded, snippets)])]
    if not 0 <= len(lines) - NAMES_A_SIDE <= 2:
        return None
    return _draft(dict(enumerate(lines[-NAMES_A_SIDE:], 1)), lines[:-NAMES_A_SIDE])


def _pair(snippets: Sequence[Snippet]) -> tuple[list[Numbered], list[Snippet]]:
    """The names that have a number, and the other words. A card sets all its numbers one way."""
    numbered, digits, loose = [], [], []
    for snippet in snippets:
        shirt = _SHIRT.fullmatch(snippet.text)
        if shirt and _is_worded(snippet):
            numbered.append((int(shirt[1]), replace(snippet, text=shirt[2])))
        elif shirt:
            digits.append((int(shirt[1]), snippet))
        elif _is_worded(snippet):
            loose.append(snippet)
    ways = (_rightwards, _leftwards) if numbered else (_rightwards, _leftwards, _below, _above)
    pairs = max((_nearest(digits, loose, way) for way in ways), key=len)
    return numbered + pairs, [each for each in loose if all(each is not n for _, n in pairs)]


def _nearest(digits: list[Numbered], names: list[Snippet], way: Way) -> list[Numbered]:
    pairs: dict[Snippet, Numbered] = {}
    options = [(way(digit, name), n, digit, name) for n, digit in digits for name in names]
    for distance, number, digit, name in sorted(options, key=lambda option: option[0]):
        if (
            distance < math.inf
            and digit not in pairs
            and (name not in (n for _, n in pairs.values()))
        ):
            pairs[digit] = number, name
    return list(pairs.values())


def _fill_column(parts: dict[int, list[Snippet]], loose: list[Snippet]) -> list[Snippet]:
    """In a list, a place tells a missed number, and gathers a name's second line.

    Returns the words that belong to no name.
    """
    rows = {number: parts[number][0] for number in sorted(parts)}
    steps = [(rows[b].left[1] - rows[a].left[1]) / (b - a) for a, b in pairwise(rows)]
    if not steps or min(steps) < median(row.height for row in rows.values()) / 2:
        return loose
    step, levels = median(steps), {}
    for number in range(1, NAMES_A_SIDE + 1):
        known = min(rows, key=lambda other: abs(other - number))
        levels[number] = rows[known].left[1] + step * (number - known), rows[known]
    left_over = []
    for snippet in sorted(loose, key=lambda each: each.left[0]):
        number = min(levels, key=lambda n: abs(levels[n][0] + step / 20 - snippet.left[1]))
        (level, neighbour), part = levels[number], parts.setdefault(number, [])
        follows = any(_rightwards(each, snippet) < snippet.height for each in part)
        if abs(snippet.left[1] - level) < 0.6 * step and (follows or _overlap(neighbour, snippet)):
            part.insert(len(part) if follows or snippet.left[1] > level else 0, snippet)
        else:
            left_over.append(snippet)
    return left_over


def _draft(names: dict[int, Snippet], others: Sequence[Snippet]) -> Draft:
    side = side_in(" ".join(each.text for each in others))
    entries = [
        Entry(side, str(number), name.text, is_doubtful=name.confidence < SURE_ENOUGH)
        for number, name in sorted(names.items())
    ]
    tallest = max((each.height for each in others), default=0)
    titles = [
        (each.left[1], title)
        for each in others
        if each.height > 0.6 * tallest
        and (title := " ".join(word for word in each.text.split() if _is_title_word(word)))
    ]
    return Draft(entries, Cell(min(titles)[1]) if titles else None)


def _is_title_word(word: str) -> bool:
    return not label(word) and fold(word) not in ("", "card", "hystericoach")


def _is_worded(snippet: Snippet) -> bool:
    return any(map(str.isalpha, snippet.text))


def _joined(parts: Sequence[Snippet]) -> Snippet:
    text, confidence = " ".join(p.text for p in parts), min(p.confidence for p in parts)
    return replace(parts[0], text=text, confidence=confidence, right=parts[-1].right)


def _overlap(first: Snippet, second: Snippet) -> bool:
    return first.left[0] < second.right[0] and second.left[0] < first.right[0]


def _rightwards(first: Snippet, second: Snippet) -> float:
    is_level = abs(first.right[1] - second.left[1]) < max(first.height, second.height) / 2
    gap = second.left[0] - first.right[0]
    # Boxes are loose, so neighbours may overlap.
    follows = gap > -max(first.height, second.height) and second.left[0] > first.left[0]
    return gap if is_level and follows else math.inf


def _leftwards(first: Snippet, second: Snippet) -> float:
    return _rightwards(second, first)


def _below(first: Snippet, second: Snippet) -> float:
    drop = second.left[1] - first.left[1]
    is_near = 0 < drop < 2 * (first.height + second.height)
    return drop if is_near and _overlap(first, second) else math.inf


def _above(first: Snippet, second: Snippet) -> float:
    return _below(second, first)
