"""What any screen shows of a game, as plain data."""

from msgspec import Struct

from voicecoach.games.lasso import morale
from voicecoach.games.lasso.cards import Colour, Tile
from voicecoach.games.lasso.round_end import self_care_tiles
from voicecoach.games.lasso.setup import ROUNDS, WINNING_MORALE, Setup
from voicecoach.games.lasso.state import Phase, State
from voicecoach.games.lasso.tiles import unmet
from voicecoach.games.lasso.wording import report_in_words


class Place(Struct, frozen=True):
    """`needs` are the colours still missing, any of which `wilds` may stand in for.

    The character `takes` those colours, while one of the coaches in `listens_to` is there.
    """

    location: str
    coaches: tuple[str, ...]
    character: str | None = None
    worth: str = ""
    effect: str = ""
    tiles: tuple[Tile, ...] = ()
    cards: tuple[Colour, ...] = ()
    needs: tuple[Colour, ...] = ()
    wilds: int = 0
    takes: tuple[Colour, ...] = ()
    listens_to: tuple[str, ...] = ()
    takes_self_care: bool = False


class Hand(Struct, frozen=True):
    """`cards` is None until the timer starts."""

    player: str
    count: int
    cards: tuple[Colour, ...] | None
    to_play: bool


class View(Struct, frozen=True):
    """`morale` is None with only the timer. `morale_to_be` takes in the reports so far."""

    phase: Phase
    seconds_left: float
    is_ticking: bool
    prompt: str
    round: int
    morale: int | None
    morale_to_be: int
    rounds: int = ROUNDS
    winning_morale: int = WINNING_MORALE
    event: str = ""
    places: tuple[Place, ...] = ()
    hands: tuple[Hand, ...] = ()
    self_care: int = 0
    self_care_cost: int = 0
    coaches: tuple[str, ...] = ()
    stuck: str | None = None
    reports: tuple[str, ...] = ()
    rolls_owed: int = 0


def view(setup: Setup, state: State, now: float) -> View:
    coaches = setup.deck.coaches if setup.deck else ()
    started = state.phase not in (Phase.SHUFFLING, Phase.READY)
    in_play = state.phase in (Phase.PLAYING, Phase.PAUSED)
    return View(
        phase=state.phase,
        seconds_left=state.clock.left(now),
        is_ticking=state.clock.since is not None,
        prompt=prompt(setup, state),
        round=state.round,
        morale=None if setup.timer_only else state.morale,
        morale_to_be=morale.to_be(state),
        event=f"{state.event.name}: {state.event.effect or state.event.story}" * bool(state.events),
        places=tuple(_place(state, at, coaches) for at in range(len(state.spots))),
        hands=tuple(
            Hand(setup.players[seat], len(hand), hand if started else None, in_play and mine)
            for seat, hand in enumerate(state.hands)
            for mine in [seat == state.seat]
        ),
        self_care=len(state.self_care),
        self_care_cost=state.self_care_cost,
        coaches=coaches,
        stuck=state.event.stuck,
        reports=tuple(map(report_in_words, state.reports)),
        rolls_owed=state.tally.rolls_owed,
    )


def prompt(setup: Setup, state: State) -> str:
    """What the game is waiting for."""
    match state.phase:
        case Phase.PLAYING if setup.deck:
            return f"{setup.players[state.seat]} to play."
        case Phase.PLAYING:
            return 'Tell me "done" when every card is played.'
        case Phase.PAUSED:
            return 'Paused. Tell me "resume".'
        case Phase.ROUND_OVER if setup.timer_only:
            return 'Tell me "start" to go again.'
        case Phase.ROUND_OVER if state.tally.rolls_owed:
            return "Roll the Football die, and tell me the roll."
        case Phase.ROUND_OVER if self_care_tiles(state):
            return 'Tell me "self care" and a name, or "next round".'
        case Phase.ROUND_OVER if setup.deck:
            return 'Tell me "next round" to score.'
        case Phase.ROUND_OVER:
            return 'Tell me the scores, then "next round".'
        case Phase.READY if state.round == 1 and not setup.timer_only:
            return 'Tell me "next step", or "start".'
        case Phase.GAME_OVER:
            return "You won!" if state.morale >= WINNING_MORALE else "The game is over."
    return 'Tell me "start" when you are ready.'


def _place(state: State, at: int, coaches: tuple[str, ...]) -> Place:
    spot = state.spots[at]
    here = tuple(coach for coach, its in zip(coaches, state.coaches, strict=True) if its == at)
    if not (card := spot.character):
        return Place(spot.location, here)
    return Place(
        *(spot.location, here, card.name, card.worth, card.effect, spot.tiles, spot.cards),
        needs=tuple(sorted(unmet(spot.tiles, spot.cards, state.wild), key=list(Colour).index)),
        wilds=sum(given in state.wild for given in spot.cards),
        takes=tuple(each for each in Colour if each not in (card.refuses, state.event.banned)),
        listens_to=(card.listens_to,) if card.listens_to else coaches,
        takes_self_care=not card.no_self_care,
    )
