"""Reading the drawing on a Scheme card: numbered tokens on a gridded pitch."""

import numpy as np
from PIL import Image

from voicecoach.cards.files.draft import SchemeDraft
from voicecoach.cards.scheme_files import COLUMN_COUNTS, ROW_COUNTS
from voicecoach.cards.schemes import GOALIE, Board, Move
from voicecoach.cards.vision.grid import Array, Grid, find_grids
from voicecoach.cards.vision.tokens import Token, along_the_line, find_tokens

# In Lab, how far a token's colour is from the others' when it is marked out.
_MARKED = 35


def scheme_in(photo: Image.Image) -> SchemeDraft | None:
    drafts = []
    for draft in filter(None, map(_scheme_on, find_grids(np.asarray(photo)))):
        drafts.append(draft)
        if not draft.is_cut_off:
            break
    return min(drafts, key=lambda draft: len(draft.doubts), default=None)


def _scheme_on(grid: Grid) -> SchemeDraft | None:
    """A team attacks up its card. On a pitch that lies sideways, it is taken to go right."""
    if not (tokens := find_tokens(grid.picture)):
        return None
    line, is_order_sure = along_the_line(grid.picture, tokens.found)
    layout: Array = np.zeros(grid.is_hidden.shape, int)
    for token in line:
        layout[token.row, token.column] = token.number
    is_hidden = (grid.is_hidden & (layout == 0)).any()
    layout = np.rot90(layout, tokens.turns)
    is_sideways = layout.shape[1] > layout.shape[0]
    layout = np.rot90(layout, int(is_sideways))
    if layout.shape[1] not in COLUMN_COUNTS or len(layout) not in ROW_COUNTS:
        return None
    board = Board(layout.shape[1], len(layout))
    moves = _moves(layout, board)
    line, is_shooter_sure = _towards_the_shooter(line, moves)
    is_goalie_far = GOALIE in moves and moves[GOALIE].row > (board.rows + 1) / 2
    doubts = {
        "Part of the pitch is out of the picture.": grid.is_cut_off,
        "I am not sure where the pitch ends.": not grid.has_sure_edges,
        "Glare or a finger may be hiding a token.": is_hidden,
        "There may be a token that I cannot read.": tokens.has_unread,
        "I am not sure which way the team attacks.": (
            is_sideways or is_goalie_far or not tokens.is_turn_sure
        ),
        **{
            f"I am not sure that {each.number} is the right number.": not each.is_sure
            for each in line
        },
        "I am not sure of the order.": not is_order_sure,
        "I am not sure who shoots.": not (is_order_sure and is_shooter_sure),
    }
    return SchemeDraft(
        board,
        tuple(moves[token.number] for token in line),
        tuple(doubt for doubt, applies in doubts.items() if applies),
        is_cut_off=grid.is_cut_off,
    )


def _moves(layout: Array, board: Board) -> dict[int, Move]:
    return {
        int(number): Move(int(number), f"{board.letters[column]}{board.rows - row}")
        for (row, column), number in np.ndenumerate(layout)
        if number
    }


def _towards_the_shooter(line: list[Token], moves: dict[int, Move]) -> tuple[list[Token], bool]:
    """The shooter is the end of the line that is no goalie, is further up, or is marked out."""

    def is_marked(token: Token) -> bool:
        others = [each.colour for each in line if each is not token and each.number != GOALIE]
        return len(others) > 1 and all(np.linalg.norm(token.colour - c) > _MARKED for c in others)

    first, last = line[0], line[-1]
    if GOALIE in (first.number, last.number):
        return (line if first.number == GOALIE else line[::-1]), True
    gain = moves[last.number].row - moves[first.number].row
    marking = is_marked(last) - is_marked(first)
    is_sure = gain * marking > 0 or (abs(gain) > 1 and not marking)
    return (line if (gain if abs(gain) > 1 else marking or gain) > 0 else line[::-1]), is_sure
