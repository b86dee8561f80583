"""The matches in a journal, in short and in full. A rematch goes on in the same journal."""

from collections.abc import Iterable, Sequence

from voicecoach.durations import clock
from voicecoach.games.match import events
from voicecoach.games.match.lines import lines
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.games.match.wording import ruling_in_words
from voicecoach.phonetics import fold
from voicecoach.session.saves import Checkpoint
from voicecoach.session.summaries import Result, Section, Summary

_INCIDENTS = (
    *(events.Goal, events.Miss, events.NoShot, events.Foul, events.Penalty),
    *(events.Exonerated, events.Overruled, events.HalfTime),
)


def summaries(checkpoint: Checkpoint[Setup, Match]) -> list[Summary]:
    setup, match = checkpoint.setup, checkpoint.state
    *earlier, latest = _matches(checkpoint.events(events.EVENTS, [events.FullTime, events.Rematch]))
    found = [_finished(setup, _full_time(each)) for each in earlier]
    if match.phase == Phase.FULL_TIME:
        found.append(_finished(setup, _full_time(latest), _last_ruling(match)))
    elif match.kick_offs:
        coaches = {team: [*squad.exonerated, squad.coach] for team, squad in match.squads.items()}
        people = _people(coaches[team] for team in Team)
        found.append(Summary(_score(setup, match.score), people, last_ruling=_last_ruling(match)))
    return found


def report(checkpoint: Checkpoint[Setup, Match], part: int) -> list[Section]:
    setup = checkpoint.setup
    matches = _matches(checkpoint.events(events.EVENTS))
    incidents = [
        [clock(event.clock_seconds), lines(event, setup)[0].text]
        for event in matches[part]
        if isinstance(event, _INCIDENTS)
    ]
    story = [Section("As it happened", ["Time", "Ruling"], incidents)] if incidents else []
    is_over = part < len(matches) - 1 or checkpoint.state.phase == Phase.FULL_TIME
    return [_counts(setup, _full_time(matches[part])), *story] if is_over else story


def _matches(happened: Iterable[events.Event]) -> list[list[events.Event]]:
    matches: list[list[events.Event]] = [[]]
    for event in happened:
        if isinstance(event, events.Rematch):
            matches.append([])
        else:
            matches[-1].append(event)
    return matches


def _full_time(happened: Sequence[events.Event]) -> events.FullTime:
    """After an overrule the whistle goes again, and the last one stands."""
    return [event for event in happened if isinstance(event, events.FullTime)][-1]


def _finished(setup: Setup, end: events.FullTime, last_ruling: str | None = None) -> Summary:
    """The result counts for everybody who coached the team."""
    results = tuple(
        Result(coach, end.score[team], end.score[team.other], sum(counts.fouls.values()))
        for team, counts in end.reports.items()
        for coach in {fold(coach): coach for coach in counts.coaches}.values()
    )
    people = _people(end.reports[team].coaches for team in Team)
    return Summary(_score(setup, end.score), people, True, last_ruling, results)


def _score(setup: Setup, score: dict[Team, int]) -> str:
    red, blue = (setup.benches[team].card.nation for team in Team)
    return f"{red} {score[Team.RED]}–{score[Team.BLUE]} {blue}"


def _people(coaches: Iterable[Sequence[str | None]]) -> str:
    red, blue = (" and ".join(dict.fromkeys(filter(None, each))) for each in coaches)
    return f"{red or 'Red'} v {blue or 'Blue'}" if red or blue else ""


def _last_ruling(match: Match) -> str | None:
    if not match.rulings:
        return None
    last = match.rulings[-1]
    return ruling_in_words(last.verdict, last.team, match.scorer(last))


def _counts(setup: Setup, end: events.FullTime) -> Section:
    benches, reports = [setup.benches[team] for team in Team], [end.reports[team] for team in Team]
    rows: list[Sequence[str | int]] = [
        ["Goals", *(end.score[team] for team in Team)],
        ["Shots", *(each.shots for each in reports)],
        ["Passes", *(each.passes for each in reports)],
        ["Names called", *(each.names_called for each in reports)],
        ["Half names", *(each.half_names for each in reports)],
        ["Fouls", *(sum(each.fouls.values()) for each in reports)],
        ["Penalties conceded", *(each.penalties_conceded for each in reports)],
    ]
    if any(bench.coach for bench in benches):
        rows.append(
            ["Team", *(", ".join((b.coach, *b.players)) if b.coach else "" for b in benches)]
        )
    teams = [f"{setup.benches[team].card.nation} ({team})" for team in Team]
    return Section("Full time", ["Count", *teams], rows)
