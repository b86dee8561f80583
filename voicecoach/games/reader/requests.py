"""What a listener can ask of the card reader, and the words and keys for it."""

import re
from enum import Enum, auto

from voicecoach.cards.team import Side
from voicecoach.games.game import Input
from voicecoach.games.reader.library import DECKS, GAME_DECKS, GAMES, Deck, rules_pages


class Verb(Enum):
    WELCOME = auto()
    NEXT = auto()
    BACK = auto()
    NEXT_LINE = auto()
    LINE_BACK = auto()
    LINE = auto()
    NEXT_DECK = auto()
    OPEN = auto()
    TURN_OVER = auto()
    SENIOR = auto()
    JUNIOR = auto()
    WHO = auto()
    SPELL = auto()
    REPEAT = auto()
    SLOWER = auto()
    FASTER = auto()
    LIST = auto()
    WHERE = auto()
    HELP = auto()
    KEYS = auto()
    STOP = auto()
    QUIT = auto()


class Request(Input, frozen=True):
    """OPEN takes a `deck`, a card's `name` or `number`, or both, and perhaps a `side`.

    `line` is the one that was marked, where a mark follows the voice.
    """

    verb: Verb
    deck: str | None = None
    number: int | None = None
    name: str = ""
    side: Side | None = None
    line: int | None = None


_WORDINGS = {
    Verb.NEXT: "next, next card, next one",
    Verb.BACK: "back, go back, previous, previous card",
    Verb.NEXT_LINE: "next line",
    Verb.LINE_BACK: "previous line, line back",
    Verb.LINE: "line {number}",
    Verb.NEXT_DECK: "next deck",
    Verb.TURN_OVER: "turn over, other side",
    Verb.SENIOR: "senior, senior side",
    Verb.JUNIOR: "junior, junior side",
    Verb.WHO: "who is number {number}, who's number {number}, who is {number}, number {number}",
    Verb.SPELL: "spell, spell it, spell that, spell number {number}, spell {number}",
    Verb.REPEAT: "repeat, repeat that, again, say that again",
    Verb.SLOWER: "slower, slow down",
    Verb.FASTER: "faster, speed up",
    Verb.LIST: "list, list the cards",
    Verb.WHERE: "where am i",
    Verb.HELP: "help, help me, what can i say",
    Verb.KEYS: "keys",
    Verb.STOP: "stop, be quiet",
    Verb.QUIT: "quit, goodbye, exit",
    Verb.OPEN: "card {number}",
}
_DECK_WORDINGS: dict[str, str] = {
    Deck.TEAM: "teams, team cards",
    Deck.PLAYER: "players, player cards, player {number}, player card {number}",
    Deck.SCHEME: "schemes, scheme cards, scheme {number}",
    **{name: ", ".join(deck.wordings) for name, deck in GAME_DECKS.items()},
    Deck.RULES: "rules, the rules",
}
_MEANINGS: dict[str, tuple[Verb, str | None]] = {
    **{each: (verb, None) for verb, text in _WORDINGS.items() for each in text.split(", ")},
    **{each: (Verb.OPEN, d) for d, text in _DECK_WORDINGS.items() for each in text.split(", ")},
}
_DECK_NAMES = {deck: deck for deck in DECKS} | {g.title.lower(): n for n, g in GAMES.items()}
_LEAD = re.compile(r"^(?:(?:referee|please|read|open|go to) )+")
_NUMBER = re.compile(r"(?<= )\d{1,6}$")
_RULES = re.compile(
    r"(?:(?:the )?rules (?:of |for |to )?|how (?:to|do (?:i|you|we)) play )(?:the )?(.+)"
    r"|(?:the )?(.+?)(?:'s)? rules"
)
_SIDE = re.compile(
    r"(?:^|(?:'s)? )(?:the )?(junior|senior)s?(?: (?:side|names|team|card))?(?: of| for)?\b"
)
_PLACES = (*(each for each, (verb, _) in _MEANINGS.items() if verb == Verb.OPEN), "{nation}")

PHRASES = (
    *_MEANINGS,
    *("{nation}", "team {nation}", *(f"{{nation}} {side}" for side in Side)),
    *(f"{page.title.lower()} rules" for page in rules_pages()),
    *(f"read {place}" for place in (*_PLACES, "{title}")),
)
KEYS = {
    **dict.fromkeys(("right", "n", " "), "next"),
    **dict.fromkeys(("left", "b"), "back"),
    **dict.fromkeys("+=", "faster"),
    **dict.fromkeys("h?", "keys"),
    **{str(number): f"who is number {number}" for number in range(1, 8)},
    "down": "next line",
    "up": "previous line",
    "d": "next deck",
    "t": "turn over",
    "s": "spell",
    "r": "repeat",
    "-": "slower",
    "l": "list",
    "w": "where am i",
    "\n": "stop",
}


def request_from(text: str, at: float) -> Request:
    """Any number must be in digits. Words that are no command are taken for a card's name."""
    said = _LEAD.sub("", " ".join(re.findall(r"[\w']+", text.lower().replace("’", "'"))))
    said = f"number {said}" if said.isdecimal() else said.removesuffix(" please")
    if meaning := _MEANINGS.get(_NUMBER.sub("{number}", said)):
        number = _NUMBER.search(said)
        return Request(at, *meaning, int(number[0]) if number else None)
    if rules := _RULES.fullmatch(said):
        return Request(at, Verb.OPEN, Deck.RULES, name=rules[1] or rules[2])
    if (side := _SIDE.search(said)) and (nation := _SIDE.sub("", said).strip()):
        name = nation.removeprefix(f"{Deck.TEAM} ")
        return Request(at, Verb.OPEN, Deck.TEAM, name=name, side=Side(side[1]))
    for words, deck in _DECK_NAMES.items():
        if said.startswith(f"{words} "):
            return Request(at, Verb.OPEN, deck, name=said.removeprefix(f"{words} "))
    return Request(at, Verb.OPEN, name=said or text)
