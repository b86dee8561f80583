"""A season at one keyboard or microphone, which the players take in turn."""

import re
from enum import Enum, auto

from msgspec.structs import replace

from voicecoach.games.eurologica.events import (
    Asked,
    AskedPrivately,
    Fault,
    HandedBack,
    HandedOver,
    Microphone,
    NotEveryone,
    NotUnderstood,
    PassedOver,
    Prompted,
    Refusal,
    Topic,
    TurnOpened,
    Waiting,
)
from voicecoach.games.eurologica.inputs import (
    Confirm,
    GoOn,
    NameTeam,
    Propose,
    Said,
    SitDown,
    Wish,
    Withdraw,
)
from voicecoach.games.eurologica.letters import stated_team
from voicecoach.games.eurologica.matchday import Step
from voicecoach.games.eurologica.reading import in_own_set, read_line
from voicecoach.games.eurologica.rules import Eurologica
from voicecoach.games.eurologica.state import Phase, Season
from voicecoach.games.eurologica.views import private_view
from voicecoach.games.game import MICROPHONE_LOST, Input, Interrupted, Recovered
from voicecoach.phonetics import fold

MAX_LINE_LENGTH = 500


class Command(Enum):
    YES = auto()
    NO = auto()
    DONE = auto()
    CLEAR = auto()
    PLAY = auto()
    PLAY_ANYWAY = auto()
    QUIT = auto()


WORDINGS: dict[Command | Topic, tuple[str, ...]] = {
    Command.YES: ("yes", "y", "yeah", "yep", "yes please", "correct", "confirm", "ok", "okay"),
    Command.NO: ("no", "n", "nope", "wrong", "cancel"),
    Command.DONE: ("done", "finished", "I'm done", "keep", "keep it"),
    Command.CLEAR: ("clear", "start again"),
    Command.PLAY: ("play", "kick off", "start"),
    Command.PLAY_ANYWAY: ("play anyway",),
    Command.QUIT: ("quit", "q", "exit"),
    Topic.HELP: ("help",),
    Topic.REPEAT: ("repeat", "again", "say again"),
    Topic.TABLE: ("table", "standings"),
    Topic.FIXTURES: ("fixtures",),
    Topic.RESULTS: ("results",),
    Topic.EVENTS: ("events", "cards"),
    Topic.SHEET: ("sheet", "pool", "pools", "view", "orders"),
    Topic.ALLOCATIONS: ("allocations",),
}
_MEANINGS = {fold(text): meaning for meaning, texts in WORDINGS.items() for text in texts}
_INTRODUCTION = re.compile(r"(?i)^(i am|i['’]m|this is|it['’]s) ")


def meaning_of(text: str) -> Command | Topic | None:
    return Topic.HELP if text.strip() == "?" else _MEANINGS.get(fold(text))


def player_called(text: str, people: tuple[str, ...]) -> str | None:
    """By their name, or by enough of its beginning."""
    key = fold(_INTRODUCTION.sub("", text))
    exact = [person for person in people if fold(person) == key]
    fitting = exact or [person for person in people if key and fold(person).startswith(key)]
    return fitting[0] if len(fitting) == 1 else None


class AtTheTable(Eurologica):
    """Turns each line into the season's own inputs, and says whose go it is."""

    def step(self, state: Season, happening: Input) -> Step:
        match happening:
            case SitDown():
                return self._hand_back(state)
            case Recovered():
                return state, [Microphone(is_working=True)]
            case Interrupted() if happening.reason == MICROPHONE_LOST:
                return state, [Microphone(is_working=False)]
            case Interrupted() if state.at_keyboard:
                return self._hand_back(state)
            case Said() if state.phase in (Phase.NAMING, Phase.ORDERS):
                if player := happening.player or state.at_keyboard:
                    return self._in_private(state, player, happening)
                return self._in_public(state, happening)
        season, events = super().step(state, happening)
        if any(isinstance(event, TurnOpened) for event in events):
            events.append(self._waiting(season))
        return season, events

    def _waiting(self, season: Season) -> Waiting:
        return Waiting(season.waiting_for(self.setup.people), season.turn)

    def _hand_back(self, season: Season) -> Step:
        seats = {player: replace(seat, draft=None) for player, seat in season.seats.items()}
        closing = [HandedBack()] if season.at_keyboard else []
        season = replace(season, seats=seats, at_keyboard=None)
        return season, [*closing, self._waiting(season)]

    def _in_public(self, season: Season, said: Said) -> Step:
        meaning, waiting = meaning_of(said.text), self._waiting(season)
        if meaning == Command.PLAY and waiting.players:
            return season, [NotEveryone(waiting.players, season.turn)]
        if meaning in (Command.PLAY, Command.PLAY_ANYWAY):
            return self.step(season, GoOn(said.at))
        if isinstance(meaning, Topic) and meaning not in (Topic.SHEET, Topic.ALLOCATIONS):
            return season, [Asked(meaning)]
        # A bare Enter opens nothing: one too many would show the next player's secrets.
        if player := player_called(said.text, self.setup.people):
            events = [HandedOver(player), AskedPrivately(player, Topic.SHEET), Prompted(player)]
            return replace(season, at_keyboard=player), events
        return season, [NotUnderstood(), waiting] if said.text else [waiting]

    def _in_private(self, season: Season, player: str, said: Said) -> Step:
        has_draft, meaning = bool(season.seats[player].draft), meaning_of(said.text)
        if not said.text or (meaning == Command.YES and season.phase == Phase.NAMING):
            meaning = Command.YES if has_draft else Command.DONE
        if meaning == Command.DONE and not has_draft:
            season = replace(season, attended=season.attended | {player})
            return self._hand_back(season) if player == season.at_keyboard else (season, [])
        try:
            season, events = self._answer(season, player, said, meaning)
        except Refusal as refusal:
            events = [refusal.told_to(player)]
        return season, [*events, Prompted(player)] if events else []

    def _answer(
        self, season: Season, player: str, said: Said, meaning: Command | Topic | None
    ) -> Step:
        match meaning:
            case Topic():
                return season, [AskedPrivately(player, meaning)]
            case Command.YES:
                return self.step(season, Confirm(said.at, player))
            case Command.NO:
                return self.step(season, Withdraw(said.at, player))
            case Command.CLEAR:
                blank = Wish(season.seats[player].in_hand, afresh=True)
                return self.step(season, Propose(said.at, player, (blank,)))
            case Command.DONE:
                raise Refusal(Fault.WRONG_TIME, "That order needs a yes or a no first.")
            case Command():
                raise Refusal(Fault.WRONG_TIME, 'That is for the whole table. First say "done".')
        if len(said.text) > MAX_LINE_LENGTH:
            raise Refusal(Fault.UNCLEAR, f"That is over {MAX_LINE_LENGTH} characters. Shorten it.")
        if season.phase == Phase.ORDERS:
            return self._order(season, player, said)
        # A microphone also hears talk, which must not become the team's name.
        name = stated_team(said.text) or (None if said.spoken else said.text)
        return self.step(season, NameTeam(said.at, player, name)) if name else (season, [])

    def _order(self, season: Season, player: str, said: Said) -> Step:
        view = private_view(season, player)
        try:
            reading = read_line(said.text, view, view.in_hand, said.spoken)
        except Refusal as refusal:
            heard = f'I heard "{said.text}". ' if said.spoken else ""
            raise Refusal(refusal.fault, heard + refusal.reason) from None
        if reading.wishes:
            wishes = reading.wishes if reading.names_set else in_own_set(reading.wishes, view)
            season, events = self.step(season, Propose(said.at, player, tuple(wishes)))
            ignored = [PassedOver(player, tuple(reading.ignored))] if reading.ignored else []
            return season, [*ignored, *events]
        if reading.names_set:
            seat = replace(season.seats[player], in_hand=reading.set)
            return season.with_seat(player, seat), [AskedPrivately(player, Topic.SHEET)]
        if said.spoken:
            return season, []
        raise Refusal(Fault.UNCLEAR, 'I found no team or event in that. "help" has examples.')
