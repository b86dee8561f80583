"""Talking a new table through setting up."""

from voicecoach.announcer.lines import Line
from voicecoach.cards.schemes import COLUMNS, ROWS
from voicecoach.games.match.setup import Setup, Team


def briefing(setup: Setup) -> list[str]:
    """One step a line, each for the table to do before the next."""
    red, blue = (setup.benches[team] for team in Team)
    dealt = (
        "I will deal the Player cards"
        if red.players and blue.players
        else "Share out your Player cards"
    )
    return [
        f"Red is {red.card.nation}, and blue is {blue.card.nation}. "
        "Each coach takes a Team card, and their players take its twin.",
        _board(setup),
        "The teams sit on opposite sides. Each coach stands behind the other team.",
        "Put each goalie, token 1, in front of their goal with their ball. "
        "Put tokens 2 to 7 anywhere in their own half.",
        f"{dealt}, 2 to 7. Move only your own tokens. Anyone may move the goalie.",
        "Coaches: call a whole name, steer with your hands, and shout pass when it is there. "
        "At the last token, shout shoot. No numbers, roles, directions or real names!",
        _schemes(setup),
        f'To talk to me, begin with the word "{setup.wake_word}".',
    ]


def warm_up(is_paused: bool) -> Line:
    """Voices are not kept, so a resumed match needs one too."""
    then = "play on" if is_paused else "kick off"
    return Line(
        "If you like, warm up first: each coach reads me three names, so that I learn your voice. "
        f"Then tell me to {then}."
    )


def _board(setup: Setup) -> str:
    if not setup.schemes:
        return "Lay the board in the middle of the table."
    return (
        f"Draw a pitch {len(COLUMNS)} squares wide and {ROWS} long. From each team's own goal, "
        f"the columns are {COLUMNS[0]} to {COLUMNS[-1]} from its left, and the rows 1 to {ROWS}."
    )


def _schemes(setup: Setup) -> str:
    if not setup.schemes:
        return "Shuffle the Scheme cards and lay them face down. Draw one when I say new scheme."
    if setup.printed_schemes:
        return "Keep the printed Scheme cards in order, face down. I will say which one to take."
    return "To see your scheme, ask me to show your colour, while the others look away."
