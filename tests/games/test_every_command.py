"""No command raises a fault, in any mode or phase of any game, whether typed, said or tapped.

The words come from the games' own tables, so a new command is tried without being listed here.
"""

from contextlib import closing, contextmanager

import pytest

from tests.support.explorer import KEYS, Explorer
from tests.support.served import SILENT
from voicecoach.cards.collection import find_team
from voicecoach.cards.team import Side
from voicecoach.cli.screen import Screen
from voicecoach.cli.terminal import Terminal
from voicecoach.games.drills.setup import Drill
from voicecoach.games.eurologica import handover
from voicecoach.games.eurologica.inputs import GoOn
from voicecoach.games.eurologica.session.interpreter import SeasonInterpreter
from voicecoach.games.eurologica.session.saves import SAVES as SEASONS
from voicecoach.games.eurologica.session.session import SeasonSession
from voicecoach.games.eurologica.state import Setup as SeasonSetup
from voicecoach.games.eurologica.terminal.handover import HandoverScreen
from voicecoach.games.lasso import inputs as lasso
from voicecoach.games.lasso.cards import Colour
from voicecoach.games.listen.rules import NAMES, REPEAT, Listening
from voicecoach.games.listen.terminal.interpreter import CoachInterpreter
from voicecoach.games.listen.terminal.printer import ListenPrinter
from voicecoach.games.match import inputs as match
from voicecoach.games.match.commands import NEEDS_TEAM, answer_from, order_from
from voicecoach.games.match.state import Phase as MatchPhase
from voicecoach.games.reader.library import DECKS
from voicecoach.games.reader.requests import PHRASES
from voicecoach.games.registry import SPECS
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.commands import Commands
from voicecoach.referee.referee import Referee
from voicecoach.session.devices import Devices
from voicecoach.session.saves import Checkpoint
from voicecoach.session.session import Session

WANDERING = 80
CALLS = ["pass", "shoot", "go left", "number four", "the goalie", "come here"]
PRESSED = [("key", key) for key in KEYS]


@pytest.fixture
def seed():
    return 1


@contextmanager
def at_the_table(game, choices, phase):
    [spec] = [spec for spec in SPECS if spec.name == game]
    with closing(spec.lobby_entry()(Devices(SILENT)).start(choices)) as page:
        yield page, Explorer(page.session, page, phase)


def typed(lines):
    return [("type", line) for line in lines]


def said(lines, wake_word=""):
    return [("say", f"{wake_word} {line}") for line in lines]


def match_phase(state):
    """And which half of a minute's match it is in."""
    return state.phase, state.played_seconds // 30


@pytest.mark.parametrize(
    ("mode", "never"),
    [
        ({"goals": "1", "dice": "box", "schemes": "", "strictness": "strict"}, set()),
        ({"minutes": "1"}, {"rolling"}),
        ({"goals": "1", "board": True, "yellow_line": True}, {"rolling", "verifying"}),
    ],
    ids=["with the box", "timed", "on the board"],
)
def test_the_match(mode, never, seed):
    """The referee's own die and board need no answer, so those phases `never` wait for one."""
    teams = {"red": {"nation": "brazil", "people": "Ana, Bo"}, "blue": {"nation": "italy"}}
    choices = teams | mode | {"seed": seed}
    with at_the_table("match", choices, match_phase) as (page, explorer):
        setup = page.session.interpreter.setup
        lines = [f"{verb} red" if verb in NEEDS_TEAM else str(verb) for verb in match.Verb]
        lines += ["red", "nobody", "roll 6", "it was 1", "who is 4", "overrule blue", "blue shoots"]
        heard = [order_from(line, 0, setup, spoken=True) for line in lines]
        heard += filter(None, (answer_from(line, 0, setup, spoken=True) for line in lines))
        calls = [*CALLS, "Abracacao", "Toninho"]
        moves = [*typed(lines), *(("input", told) for told in heard), *PRESSED]
        moves += typed(f"red: {call}" for call in calls)
        moves.append(("input", match.Shout(0, Call(Kind.SHOOT, "shoot"), None)))
        moves += [("tap", "blue", {"say": words}) for words in ("shoot", "wrong", "pause")]
        moves += [("tap", "host", {"replay": 1}), ("tap", "host", {"hide": True})]
        if "board" in mode:
            moves.append(("tap", "board", {"steps": [["red", 2, "A3"]]}))
        explorer.try_everywhere(moves)
        explorer.wander(moves, WANDERING, seed)
    assert {phase for phase, _ in explorer.visited} == set(MatchPhase) - never


@pytest.mark.parametrize("cards", ["timer", "box", "builtin"])
def test_ted_lasso(cards, seed):
    lines = [*map(str, lasso.Verb), *(f"{verb} 2" for verb in lasso.Verb), "4", "morale 45"]
    lines += ["two to self care", "rest to self care", "change score 2 to 3", "cancel morale 2"]
    lines += [f"{colour} to {place}" for colour in Colour for place in ("self care", "pitch")]
    lines += ["red, move Beard to pub, rest to pub", "self care pub red", "pub", "Beard"]
    moves = [*typed(lines), *said(lines, "referee"), *PRESSED]
    moves += [("tap", "remote", {"cards": [{"colour": colour}]}) for colour in Colour]
    moves += [("tap", "remote", {"say": "cancel score 2", "report": index}) for index in (0, 9)]
    choices = {"cards": cards, "players": "2", "seconds": 1, "seed": seed}

    def phase(state):
        return state.phase, state.morale >= 45, any(r.number == 45 for r in state.reports)

    with at_the_table("lasso", choices, phase) as (_, explorer):
        explorer.try_everywhere(moves)
        explorer.wander(moves, WANDERING, seed)
    ends = [] if cards == "timer" else ["game_over"]
    phases = {phase for phase, *_ in explorer.visited}
    assert phases == {"ready", "playing", "paused", "round_over", *ends}


def season_phase(season):
    return season.phase, season.at_keyboard, bool(season.seats["Ana"].draft)


SEASON_LINES = [
    *(texts[0] for texts in handover.WORDINGS.values()),
    *("Ana", "my team is Honved", "2-1", "set 2", "set 9: 1-0", "home 4", "no event", "skip"),
    *("hat-trick hero on home", "stalemate", "home 99"),
]


def test_eurologica_on_phones(seed):
    actions = [{"say": line} for line in SEASON_LINES] + [{"team": "Honved"}, {"team": ""}]
    actions += [{"set": number, "goals": [1, None], "play": [8, "Nobody"]} for number in (1, 0)]
    moves = [("tap", seat, action) for seat in ("host", "player-Ana") for action in actions]
    moves += [*typed(SEASON_LINES), *said(SEASON_LINES, "referee")]
    choices = {"players": "Ana", "seed": seed}
    with at_the_table("eurologica", choices, season_phase) as (page, explorer):
        explorer.try_everywhere(moves)
        explorer.wander(moves, WANDERING, seed)
        while not page.loop.is_over:
            explorer.make(("input", GoOn(0)))
        explorer.try_everywhere(moves)
    assert {phase for phase, *_ in explorer.visited} == {"naming", "orders", "over"}
    assert ("orders", None, True) in explorer.visited


def test_eurologica_at_one_keyboard(seed, tmp_path):
    def season():
        return session.loop.state

    screen = HandoverScreen(Terminal(Screen()), season, "Ana", tmp_path)
    interpreter = SeasonInterpreter(season, ("Ana",), "referee", ("play", "play anyway"))
    checkpoint = SEASONS.start(SeasonSetup(("Ana",), seed))
    session = SeasonSession(handover.AtTheTable, checkpoint, interpreter, screen)
    explorer = Explorer(session, None, season_phase)
    moves = [*typed(SEASON_LINES), *said(SEASON_LINES, "referee")]
    explorer.try_everywhere(moves)
    explorer.wander(moves, WANDERING, seed)
    assert {("naming", "Ana", False), ("orders", "Ana", True)} <= explorer.visited


@pytest.mark.parametrize("drill", Drill)
def test_the_drills(drill, seed):
    choices = {"profile": "Mia", "drill": drill, "rounds": 2, "seed": seed}
    with at_the_table("drills", choices, lambda state: state.phase) as (page, explorer):
        vocabulary = page.session.interpreter.vocabulary
        # The breaths come as words, so no engine is ever asked for any.
        page.session.interpreter.listener(None, [None], print)
        lines = [*vocabulary.cues, *vocabulary.names[:7], *CALLS]
        moves = [*typed(lines), *said(lines), *PRESSED]
        explorer.try_everywhere(moves)
        explorer.wander([move for move in moves if "quit" not in move[1]], WANDERING, seed)
    assert explorer.visited >= {"between", "telling", "live", "paused", "over"}


def test_the_reader(seed):
    slots = {"number": 7, "nation": "Brazil", "title": "Dodgy ref"}
    lines = [phrase.format(**slots) for phrase in PHRASES]
    lines += [phrase.format(number=0) for phrase in PHRASES if "{number}" in phrase]
    with at_the_table("reader", {}, lambda place: place.deck) as (_, explorer):
        explorer.try_everywhere([*typed(lines), *PRESSED])
        explorer.wander([*typed(lines), *said(lines)], WANDERING, seed)
    assert explorer.visited == set(DECKS)


@pytest.mark.parametrize("side", Side)
def test_listen(side, seed):
    game = Listening(card := find_team("brazil"), side)
    referee = Referee(card, side, commands=Commands("referee", (REPEAT, NAMES)))
    printer = ListenPrinter(Terminal(Screen()), game, None, None)
    session = Session(game, Checkpoint(None, None), CoachInterpreter(referee, None), printer)
    names = [name for each in Side for name in card.names(each)]
    lines = [*names, *CALLS, "Toninho", f"referee {REPEAT}", f"referee {NAMES}"]
    explorer = Explorer(session, None, bool)
    explorer.try_everywhere([*typed(lines), *PRESSED])
    explorer.wander(typed(lines), WANDERING, seed)
    assert explorer.visited == {False, True}
