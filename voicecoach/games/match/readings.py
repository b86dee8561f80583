"""What is said for those who cannot see the cards or the scoreboard."""

from collections.abc import Iterable
from dataclasses import replace

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cards import spoken
from voicecoach.games.match import events
from voicecoach.games.match.briefing import house_rule
from voicecoach.games.match.events import Event
from voicecoach.games.match.lines import player_cards
from voicecoach.games.match.setup import Setup

_HELP = (
    "When I ask a question, just answer it. Here are the commands, each with its key.",
    "Kick off, K. Pause, P. Play on, G. Score, S. Repeat, A. Rematch, Z.",
    "About a ruling: why, question mark. Replay, I. Overrule, O. Allow that, L.",
    "After a shot: check, D. Correct, C. Wrong, W. The roll, or its number's key.",
    "These need a team: red, R, or blue, B. Shoots, J. Overrule, U. "
    "Scheme for, V. Names for, T. Foul against, F. Penalty against, X. Exonerate, E.",
    "You may also ask who is any number, or for my cards. To leave, press Q.",
)


def readings(event: Event, setup: Setup) -> list[Line]:
    match event:
        case events.SchemeShown(team, scheme):
            bench = setup.benches[team]
            title, *rest = spoken.scheme_card(scheme, bench.card, bench.side)
            # A new card cuts the reading of the last one short.
            return [Line(f"{team.title()}. {title}", Urgency.SWEEPING), *_reading(rest)]
        case events.CardRead(team, hands=hands, only_hands=True):
            bench = setup.benches[team]
            return _reading(
                f"{player} moves {team} "
                + ", and ".join(f"token {number}, {bench.name(number)}" for number in cards)
                + "."
                for player, cards in hands.items()
            )
        case events.CardRead(team, number, hands):
            bench = setup.benches[team]
            if number:
                return [Line(f"{team.title()}. {spoken.shirt(bench.card, bench.side, number)}")]
            dealt = [player_cards(team, hands)] if hands else []
            return [*_reading(spoken.team_card(bench.card, bench.side)), *dealt]
        case events.HouseRule(team):
            return [Line(house_rule(team))]
        case events.Help():
            return _reading(_HELP)
    return []


def _reading(sentences: Iterable[str]) -> list[Line]:
    return [Line(sentence, patient=True) for sentence in sentences]


def in_full(event: Event, said: list[Line]) -> list[Line]:
    """The lines in accessibility mode, where nothing that changes is only shown."""
    match event:
        case events.Name():
            return [replace(line, urgency=Urgency.ASIDE, brisk=True) for line in said]
        case events.Pass(team, name):
            return [Line(f"{team.title()}, pass to {name}.", brisk=True)]
        case events.Status(balls=balls, on_the_move=moving):
            return [
                *said,
                *(Line(f"{team.title()}'s ball is with {name}.") for team, name in balls.items()),
                *(Line(f"{name} is on the move for {team}.") for team, name in moving.items()),
            ]
        case events.LetGo():
            return said
    return [
        replace(line, urgency=max(line.urgency, Urgency.NORMAL), brief=None, speed=1)
        for line in said
    ]
