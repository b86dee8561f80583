"""Which commands have a button, and a play that was made by tapping."""

from collections import Counter
from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct

from voicecoach.errors import VoicecoachError
from voicecoach.games.lasso.cards import BISCUIT, Colour
from voicecoach.games.lasso.inputs import Play, Use, Verb
from voicecoach.games.lasso.round_end import self_care_tiles
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import Phase, State
from voicecoach.table.talk import Text

_REPORTS = (Verb.SCORE, Verb.BONUS, Verb.ROLL, Verb.RED_ONE, Verb.SIXTH_TILE, Verb.MORALE)


class Words(Struct, frozen=True):
    """A button or a typed line. `report` is the place in the list of the one that it corrects."""

    say: Text
    report: int | None = None


class Card(Struct, frozen=True):
    """It goes to `place`, or moves `coach` there. With neither, it goes to Self Care."""

    colour: Colour
    place: Text | None = None
    coach: Text | None = None


class Dealt(Struct, frozen=True):
    """A colour set, card by card."""

    cards: Annotated[tuple[Card, ...], Meta(min_length=1)]

    def play(self, setup: Setup) -> Play:
        coaches = {card.coach for card in self.cards} - {None}
        if not setup.deck or not coaches <= set(setup.deck.coaches):
            raise VoicecoachError("That play is not of this game's cards.")
        counts = Counter(card.colour for card in self.cards)
        colour = next((each for each in counts if each != BISCUIT), BISCUIT)
        uses = []
        for card, same in groupby(self.cards):
            count = len(list(same))
            use = Use(card.place, card.coach, 1 if card.coach else count, card.colour)
            uses += [use] * (count if card.coach else 1)
        return Play(colour, tuple(uses), 0 if colour == BISCUIT else counts[BISCUIT])


def verbs(setup: Setup, state: State) -> list[Verb]:
    if state.phase == Phase.GAME_OVER:
        return [Verb.OVERRULE, Verb.REPEAT]
    return [*_for_the_phase(setup, state), *[Verb.OVERRULE] * bool(state.rulings), Verb.REPEAT]


def _for_the_phase(setup: Setup, state: State) -> list[Verb]:
    done = [] if setup.deck else [Verb.DONE]
    match state.phase:
        case Phase.PLAYING:
            return [Verb.PAUSE, *done]
        case Phase.PAUSED:
            return [Verb.RESUME, *done]
        case _ if setup.timer_only:
            return [Verb.START]
        case Phase.ROUND_OVER if setup.deck:
            return [Verb.NEXT_ROUND, *[Verb.SELF_CARE] * bool(self_care_tiles(state))]
        case Phase.ROUND_OVER:
            may_be_left = state.timed_out and not state.tally.cards_left
            closing = [] if state.tally.rolls_owed else [Verb.NEXT_ROUND]
            return [*closing, Verb.NEXT_STEP, *_REPORTS, *[Verb.CARDS_LEFT] * may_be_left]
    return [Verb.START, Verb.NEXT_STEP]
