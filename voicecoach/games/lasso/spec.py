"""The Ted Lasso Party Game."""

from pathlib import Path

from voicecoach.games.spec import CardText, GameSpec, ReadableDeck, Tile


def _cards(file: Path | None) -> list[CardText]:
    from voicecoach.games.lasso.cards import BelieveCard, Character, EventCard, TroubleTile
    from voicecoach.games.lasso.deck_file import load_deck

    kinds = {
        Character: "Character",
        EventCard: "Event",
        BelieveCard: "Believe card",
        TroubleTile: "Tile",
    }
    return [
        CardText(card.name, card.text, f"{kinds[type(card)]}: {card.name}.", kinds[type(card)])
        for card in load_deck(file).cards
    ]


SPEC = GameSpec(
    __package__,
    "Ted Lasso",
    commands={"lasso": "command"},
    tile=Tile(
        "The timer and Morale for your box, or the whole game on the screen.", "timer", "#123a6b"
    ),
    summary=(
        "Everyone is on one side. You have four rounds to raise Morale to 45.",
        "There are five locations, each with a character who has Trouble tiles. A tile shows "
        "two emotions.",
        "Each round, turn up an Event card, share out 24 Believe cards, and start a two-minute "
        "timer.",
        "On your turn, pick a colour and play every card that you have of it. Biscuits are "
        "wild, and may go with it.",
        "A card can go to a character who has a coach with them, or move a coach, or be put by "
        "for Self Care.",
        "When cards or time run out, each character who got nothing gains a tile. A sixth tile "
        "costs 1 Morale instead.",
        "Then two cards that match a tile clear it, and five Self Care cards clear any tile.",
        "A character with no tiles left scores their Morale and leaves. Footballers roll the "
        "Football die for theirs.",
        "If the timer caught anyone still holding cards, you lose 3 Morale.",
        "Reach 45 and you all win at once.",
    ),
    deck=ReadableDeck(
        "Ted Lasso cards",
        ("ted lasso", "lasso"),
        "A Ted Lasso card, by its name.\n\n"
        "Or a whole kind: characters, events, believe cards or tiles.",
        _cards,
        disclaimer="These cards are voicecoach's own, not the ones in the box.",
    ),
)
