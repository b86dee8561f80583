"""Square names and counted steps, for the house rule that allows directions."""

from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.games.match.setup import Setup
from voicecoach.referee.calls import Rule
from voicecoach.referee.wordlists import ANY_NUMBER, WordLists

# Each letter, and the ways in which recognisers spell those of the built-in board.
_BEFORE_A_NUMBER = (
    *"abcdefghijklmnopqrstuvwxyz",
    *("ay", "be", "bee", "see", "sea", "dee", "ee", "eff", "gee"),
    *("row", "column", "square"),
)
_WAYS = ("left", "right", "up", "down", "forward", "forwards", "back", "backwards")


def with_squares(lists: WordLists, setup: Setup) -> WordLists:
    """The three in "B three" or "left three" is then part of a direction, and no shirt number."""
    if not any(bench.may_direct for bench in setup.benches.values()):
        return lists
    board = setup.board
    # Only shirt numbers are known as numbers, so the further rows are listed one by one.
    far_rows = range(len(SHIRT_NUMBERS) + 1, board.rows + 1)
    squares = [
        *(f"{letter.lower()} {row}" for letter in board.letters for row in far_rows),
        *(f"{word} {ANY_NUMBER}" for word in (*_BEFORE_A_NUMBER, *_WAYS)),
        *(f"{ANY_NUMBER} {to}{way}" for way in _WAYS for to in ("", "to the ", "to your ")),
    ]
    directions = {Rule.DIRECTION.value: [*lists.of("en", Rule.DIRECTION), *squares]}
    return WordLists(lists.phrases | {"en": lists.phrases["en"] | directions})
