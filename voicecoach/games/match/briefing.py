"""Talking a new table through setting up."""

from collections.abc import Mapping

from voicecoach.announcer.lines import Line
from voicecoach.games.match.setup import Setup, Team

WARM_UP_NAMES = 3
PHONES_ARE_BETTER = (
    "One microphone misses calls when both coaches shout at once. "
    "A phone for each coach works far better: voicecoach table --lan"
)


def briefing(setup: Setup, has_headphones: bool = False) -> list[str]:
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
        _line_up(setup),
        f"{dealt}, 2 to 7. Move only your own tokens. Anyone may move the goalie.",
        "Coaches: call a whole name, steer with your hands, and shout pass when it is there. "
        "At the last token, shout shoot. No numbers, roles, directions or real names!",
        *(house_rule(team) for team, bench in setup.benches.items() if bench.may_direct),
        _schemes(setup, has_headphones),
        f'To talk to me, begin with the word "{setup.wake_word}". '
        "When I ask you something, just answer.",
    ]


def house_rule(team: Team) -> str:
    return f"House rule: {team}'s coach may use directions and square names."


def warm_up(names_heard: Mapping[Team, int], is_paused: bool) -> Line:
    """The next step. Voices are not kept, so a resumed match needs a warm-up too."""
    for team in Team:
        if names_heard.get(team, 0) < WARM_UP_NAMES:
            return Line(f"{team.title()} coach, read me three names, so that I learn your voice.")
    return Line(f"I know you both. Tell me to {'play on' if is_paused else 'kick off'}.")


def how_to_get_help(setup: Setup) -> Line:
    """For those who cannot see the scoreboard's list of keys."""
    return Line(f'For help, press H, or ask for it. Begin with the word "{setup.wake_word}".')


def _line_up(setup: Setup) -> str:
    if setup.on_screen_board:
        return "Drag tokens 2 to 7 anywhere in their own half. I move the balls."
    return (
        "Put each goalie, token 1, in front of their goal with their ball. "
        "Put tokens 2 to 7 anywhere in their own half."
    )


def _board(setup: Setup) -> str:
    if setup.on_screen_board:
        return "Join a tablet as the shared board and lay it between you, or join a phone each."
    if not setup.schemes:
        return "Lay the board in the middle of the table."
    board = setup.board
    return (
        f"Draw or print a pitch {board.columns} squares wide and {board.rows} long. "
        f"From each team's own goal, the columns are A to {board.letters[-1]} from its left, "
        f"and the rows 1 to {board.rows}."
    )


def _schemes(setup: Setup, has_headphones: bool) -> str:
    if not setup.schemes:
        return "Shuffle the Scheme cards and lay them face down. Draw one when I say new scheme."
    if setup.printed_schemes:
        return "Keep the printed Scheme cards in order, face down. I will say which one to take."
    if has_headphones:
        return "To hear your scheme, put on the headphones and ask me to show your colour."
    return "To see your scheme, ask me to show your colour, while the others look away."
