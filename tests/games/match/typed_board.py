"""A match on the on-screen board, straight on the loop or at the table."""

from dataclasses import replace

from tests.games.match.typed_match import RED, Table
from voicecoach.cards.schemes import Move, Scheme
from voicecoach.games.match.inputs import Moved, Shout, Step, Voice

# Whichever card is dealt, the moves are the same.
MOVES = Move(3, "A6"), Move(5, "G7"), Move(4, "D9")
SCHEMES = tuple(Scheme(number, f"Secret Recipe {number}", MOVES) for number in range(1, 6))
# With this seed the first roll scores.
CHOICES = {
    "red": {"nation": "brazil", "people": "Ana, Bo, Cy"},
    "blue": {"nation": "italy"},
    "board": True,
    "seed": 1,
}


class Board(Table):
    """Each thing that is done takes a second."""

    def __init__(self, **changes):
        super().__init__(**{"schemes": SCHEMES, "on_screen_board": True} | changes)

    def squares(self, team=RED):
        return {number: token.square for number, token in self.match.pitch.tokens[team].items()}

    def move(self, *moves, team=RED):
        for move in moves:
            self.play(Moved(self.loop.now + 1, (Step(team, int(move[0]), move[2:]),)))

    def call(self, number, team=RED):
        return self.play("wait 1", f"{team}: {self.setup.benches[team].name(number)}")

    def cue(self, word, team=RED, ago=-1, lasts=0.0, voice=Voice.COACH, confidence=1.0):
        [call] = self.referees[RED].judge(word)
        call = replace(call, start=0, end=lasts, confidence=confidence, breath=-1)
        return self.play(Shout(self.loop.now - ago, call, team, voice))

    def ball(self, team=RED):
        return self.match.attacks[team].ball(self.match.shot_by(team))


def on_the_board(**changes):
    board = Board(**changes)
    board.play("wait 1", "kick off")
    return board


def squares(view):
    """Of each token in a page's view."""
    return {
        (token["team"], token["number"]): f"{'ABCDEFG'[token['column'] - 1]}{token['row']}"
        for token in view["board"]["tokens"]
    }
