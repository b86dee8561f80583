"""What the card reader says about itself."""

from voicecoach.games.reader.library import GAMES

_DECKS = ", ".join(["teams", "players", "schemes", *(game.title for game in GAMES.values())])

WELCOME = 'This is the card reader. Ask for "next", "back" or "help".'
WELCOME_TO_KEYS = "This is the card reader. Use the arrow keys, or press H for help."
HELP = (
    "To move from card to card, ask for next or back. For a little at a time, ask for next line.",
    "To hear it better, ask for repeat, slower, faster or spell.",
    "On a Team card, ask who is number four, or for the junior or senior side.",
    f"The decks are {_DECKS} and rules. Ask for any of them.",
    "You can also ask for a nation, for scheme seven, or for me to read a card by its name.",
    "If you are lost, ask for a list, or where am I.",
    "Tell me to stop and I will be quiet, or to quit and I will close.",
)
KEYS = (
    "Right and left arrows move from card to card. Down and up arrows go a line at a time.",
    "D opens the next deck, L lists its cards, and W says where you are.",
    "1 to 7 say who wears that number, S spells, and T turns the Team card over.",
    "R repeats, minus is slower, and plus is faster.",
    "Enter makes me quiet, and Q quits.",
)
# The kind of talk that the recogniser is told to expect.
EXAMPLE = "Back. Repeat. Slower. Faster. Spell. Who is number four? Help. List. Read scheme seven."
