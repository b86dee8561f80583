"""Setting a game up, and finding a saved one."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from voicecoach.games.lasso.deck_file import load_deck
from voicecoach.games.lasso.page.page import LassoPage
from voicecoach.games.lasso.session.saves import SAVES, players_named
from voicecoach.games.lasso.session.session import timer_alone
from voicecoach.games.lasso.setup import ROUND_SECONDS, TIMER_SECONDS, Setup
from voicecoach.games.lasso.state import State
from voicecoach.session.choices import WAKE_WORD, any_seed, checked_wake_word, saved_timers
from voicecoach.session.saves import Checkpoint
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.talk import Text, about, file_named


class Choices(Struct, frozen=True):
    """`deck` is a file on the host's computer, played in place of the built-in cards."""

    cards: Literal["box", "builtin", "timer"] = "builtin"
    players: Text = "4"
    seconds: Annotated[int, Meta(ge=TIMER_SECONDS[0], le=TIMER_SECONDS[-1])] = ROUND_SECONDS
    events: bool = True
    deck: Text = ""
    wake_word: Text = WAKE_WORD
    seed: int | None = None


class Entry(LobbyEntry):
    def answer(self, question: dict[str, Any]) -> object:
        usual = min(round(ROUND_SECONDS * saved_timers()), TIMER_SECONDS[-1])
        return {"seconds": usual, "most_seconds": TIMER_SECONDS[-1], "wake_word": WAKE_WORD}

    def start(self, choices: dict[str, Any]) -> LassoPage:
        chosen = msgspec.convert(choices, Choices)
        with about("The wake word"):
            wake_word = checked_wake_word(chosen.wake_word.strip())
        if chosen.cards == "timer":
            return self.open(timer_alone(chosen.seconds, wake_word))
        with about("The players"):
            players = players_named(chosen.players)
        deck = load_deck(file_named(chosen.deck)) if chosen.cards == "builtin" else None
        setup = Setup(
            players, deck, chosen.seconds, chosen.events, wake_word, any_seed(chosen.seed)
        )
        return self.open(SAVES.start(setup))

    def open(self, checkpoint: Checkpoint[Setup, State]) -> LassoPage:
        return LassoPage(self.devices, checkpoint)
