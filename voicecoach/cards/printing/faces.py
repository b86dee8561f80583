"""The faces of the Team, Player and Scheme cards."""

from collections.abc import Sequence
from functools import partial

from voicecoach.cards.printing.paper import BLACK, GREY, SMALLEST_TYPE, WHITE, Paper
from voicecoach.cards.printing.pitch import CHALK, GRASS, TEAMS, draw_shirt, draw_squares
from voicecoach.cards.schemes import GOALIE, Scheme
from voicecoach.cards.team import SHIRT_NUMBERS, Side, TeamCard

WIDTH, HEIGHT = 95, 63
# One for the coach and one for the players.
_COPIES = 2
_MARGIN = 4
_YELLOW = (255, 205, 0)


def print_team_cards(paper: Paper, cards: Sequence[TeamCard]) -> None:
    """A card with two sides has one above the other, to fold back to back."""
    copies = [card for card in cards for _ in range(_COPIES)]
    folded = [partial(_folded, paper, card) for card in copies if card.senior and card.junior]
    flat = [
        partial(_team_side, paper, card, Side.SENIOR if card.senior else Side.JUNIOR)
        for card in copies
        if not (card.senior and card.junior)
    ]
    paper.pieces("Team cards: cut solid lines, fold dashed ones", WIDTH, 2 * HEIGHT, folded)
    paper.pieces("Team cards", WIDTH, HEIGHT, flat)


def print_player_cards(paper: Paper) -> None:
    cards = [
        partial(_player, paper, team, n) for team in TEAMS for n in SHIRT_NUMBERS if n != GOALIE
    ]
    paper.pieces("Player cards", WIDTH / 2, HEIGHT, cards)


def print_scheme_cards(paper: Paper, schemes: Sequence[Scheme]) -> None:
    paper.pieces("Scheme cards", WIDTH, HEIGHT, [partial(_scheme, paper, each) for each in schemes])


def _folded(paper: Paper, card: TeamCard) -> None:
    _team_side(paper, card, Side.SENIOR)
    with paper.at(0, HEIGHT):
        _team_side(paper, card, Side.JUNIOR)
    paper.line([(0, HEIGHT), (WIDTH, HEIGHT)], GREY, 0.3, dash=1.5)


def _team_side(paper: Paper, card: TeamCard, side: Side) -> None:
    paper.match_fonts(card.names(side))
    paper.text(card.nation, _MARGIN, 6, 66, 15, CHALK)
    paper.text(side.title(), WIDTH - _MARGIN - 18, 6, 18, 11, CHALK, "R")
    for number, name in enumerate(card.names(side), 1):
        middle = 7 + 7.3 * number
        if number % 2:
            paper.box(2, middle - 3.65, WIDTH - 4, 7.3, GRASS)
        paper.text(str(number), _MARGIN, middle, 5, 14)
        paper.text(name, _MARGIN + 6, middle, WIDTH - 2 * _MARGIN - 6, 14)


def _player(paper: Paper, team: str, number: int) -> None:
    paper.centred(f"{team} team", WIDTH / 4, 8, 14, TEAMS[team])
    draw_shirt(paper, team, WIDTH / 4, HEIGHT / 2, 16, number)
    paper.centred(f"Player card {number}", WIDTH / 4, HEIGHT - 8, 12)


def _scheme(paper: Paper, scheme: Scheme) -> None:
    left = 53
    room = WIDTH - left - 3
    paper.text(f"Scheme {scheme.number}", left, 6, room, 14, CHALK)
    if scheme.title != f"Scheme {scheme.number}":
        paper.text(scheme.title, left, 12.5, room, 11)
    step = min(7, 33 / len(scheme.moves))
    for place, move in enumerate(scheme.moves):
        paper.text(
            f"{move.number} to {move.square}", left, 18 + (place + 0.5) * step, room, 2 * step
        )
    paper.text(f"{scheme.shooter} shoots", left, HEIGHT - 7, room, 14, CHALK)
    board = scheme.board
    square = min(41 / board.columns, 51 / board.rows)
    with paper.at(8, 6):
        _diagram(paper, scheme, square)


def _diagram(paper: Paper, scheme: Scheme, square: float) -> None:
    board = scheme.board
    height, small = board.rows * square, min(SMALLEST_TYPE, 2.6 * square)
    draw_squares(paper, board, square, 0.1)
    paper.centred("Their goal", board.columns * square / 2, -2.5, SMALLEST_TYPE, CHALK)
    for column, letter in enumerate(board.letters):
        paper.centred(letter, (column + 0.5) * square, height + 2.5, small)
    for row in range(board.rows):
        paper.text(str(row + 1), -7, height - (row + 0.5) * square, 6, small, align="R")
    spots = [((m.column - 0.5) * square, height - (m.row - 0.5) * square) for m in scheme.moves]
    # Edged in black, so that it shows in a grey print too.
    paper.line(spots, BLACK, square * 0.24)
    paper.line(spots, _YELLOW, square * 0.16)
    for move, (x, y) in zip(scheme.moves, spots, strict=True):
        fill, ink = (BLACK, WHITE) if move.number == scheme.shooter else (WHITE, BLACK)
        paper.disc(x, y, square * 0.47, fill, BLACK, square * 0.05)
        paper.centred(str(move.number), x, y, 2.1 * square, ink)
