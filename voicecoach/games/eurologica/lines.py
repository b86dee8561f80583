"""What the games master tells the room, as sentences that can be said or read out."""

from collections.abc import Iterable, Mapping, Sequence

from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.commentary import commentary, scoreline
from voicecoach.games.eurologica.events import (
    Event,
    HandedOver,
    LeagueDrawn,
    Microphone,
    NotEveryone,
    NotUnderstood,
    Result,
    Reveal,
    SetBegan,
    Table,
    Topic,
    TurnOpened,
    Waiting,
)
from voicecoach.games.eurologica.schedule import SETS, TURNS, Pair, sets_of
from voicecoach.games.eurologica.table import Row
from voicecoach.games.eurologica.views import PublicView
from voicecoach.games.eurologica.words import counted, listed, ordinal

DEFAULT = "the lowest left in its pool"

_HELP = (
    "Give your own name to have your go in private.",
    '"play" goes on when everyone has had a go, and "play anyway" goes on without them.',
    'You can also ask for "table", "fixtures", "results", "events" or "repeat".',
    '"quit" saves the season and stops.',
)
_NO_LEAGUE_YET = "There is no league until the teams are named."


def public_lines(event: Event, in_full: bool = False) -> list[str]:
    """`in_full` says all that a screen would show in columns."""
    match event:
        case LeagueDrawn():
            return [f"Welcome to Eurologica! This season's league is {listed(event.teams)}."]
        case TurnOpened():
            heading = f"Turn {event.turn} of {TURNS}: sets {listed(event.fixtures)}."
            return [heading, *(_fixtures(event.fixtures) if in_full else ())]
        case SetBegan():
            last = ", the last of the season" if event.set == SETS else ""
            return [f"Here are the results of set {event.set}{last}."]
        case Result():
            return commentary(event)
        case Table() if in_full:
            heading = f"The table after set {sets_of(event.turn)[-1]}."
            return [heading, *map(standing, event.rows), *injury_news(event.injuries)]
        case Table():
            return [_leaders(event)]
        case Reveal():
            return revelation(event)
        case Waiting() if event.players:
            task = "give orders" if event.turn else "name a team"
            return [f"Still to {task}: {listed(event.players)}. Who is next?"]
        case Waiting():
            task = "the results" if event.turn else "the fixtures"
            return [f'Everyone has had a go. "play" for {task}, or your name to change something.']
        case NotEveryone():
            default = (
                f"each missing score is {DEFAULT}, with no event"
                if event.turn
                else "they keep the club that was drawn for them"
            )
            return [f'Still to come: {listed(event.players)}. With "play anyway", {default}.']
        case HandedOver():
            return [f"This is for {event.to} only. Everyone else, look away."]
        case Microphone(is_working=True):
            return ["I can hear you again."]
        case Microphone():
            return ["I cannot hear you. Plug the microphone in, or type."]
        case NotUnderstood():
            return ['That is no player\'s name or command. Orders are private. Try "help".']
    return []


def public_answer(topic: Topic, view: PublicView) -> list[str]:
    match topic:
        case Topic.EVENTS:
            return [card_line(card) for card in Card]
        case Topic.TABLE:
            news = injury_news(view.tables[-1].injuries) if view.tables else []
            return [*map(standing, view.rows), *news] or [_NO_LEAGUE_YET]
        case Topic.FIXTURES:
            return _fixtures({n: view.fixtures[n - 1] for n in view.sets}) or [_NO_LEAGUE_YET]
        case Topic.RESULTS:
            latest = sets_of(len(view.tables))
            scores = [f"{scoreline(r, r.score)}." for r in view.results if r.set in latest]
            return scores or ["No match has been played yet."]
    return list(_HELP)


def card_line(card: Card) -> str:
    return f"{card.number}, {card.title}. {card.effect}"


def standing(row: Row) -> str:
    return (
        f"{ordinal(row.position)}, {row.team}: {counted(row.points, 'point')}, "
        f"{row.goals_for} scored, {row.goals_against} conceded."
    )


def injury_news(injuries: Mapping[str, Sequence[int]]) -> list[str]:
    return [
        f"{team} have a player injured for {counted(matches, 'more match', 'more matches')}."
        for team, lasting in injuries.items()
        for matches in lasting
    ]


def revelation(reveal: Reveal) -> list[str]:
    owners = [
        f"{owner.team}, in {ordinal(owner.position)} place, belong to {owner.player}."
        for owner in reversed(reveal.owners)
    ]
    return ["The season is over. So who owns whom?", *owners, verdict(reveal)]


def verdict(reveal: Reveal) -> str:
    return f"{listed(reveal.winners)} {'share the win' if reveal.winners[1:] else 'wins'}!"


def _leaders(table: Table) -> str:
    top = [row for row in table.rows if row.position == 1]
    verb = "finish top" if table.turn == TURNS else "lead the table"
    return f"{listed(row.team for row in top)} {verb} with {counted(top[0].points, 'point')}."


def _fixtures(fixtures: Mapping[int, Iterable[Pair]]) -> list[str]:
    return [
        f"Set {number}: {'; '.join(f'{home} against {away}' for home, away in matches)}."
        for number, matches in fixtures.items()
    ]
