"""One step of a match under way: a private copy of the state, and the events so far."""

import copy
from collections import Counter

from msgspec.structs import replace

from voicecoach.cards.schemes import Scheme
from voicecoach.games.match.events import Event, NewScheme, Pass, SchemeShown
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Attack, Lineup, Match, Phase, Ruling, Verdict, own_shot

# The journal stores them all after every input, so overruling goes back only this far.
MOST_RULINGS = 50


class Turn:
    def __init__(self, setup: Setup, match: Match, at: float) -> None:
        self.setup = setup
        self.at = at
        self.events: list[Event] = []
        squads = {team: copy.copy(squad) for team, squad in match.squads.items()}
        self.match = replace(match, squads=squads, attacks={**match.attacks}, score={**match.score})

    def tell(self, event: Event) -> None:
        clock = round(self.match.clock(self.at), 1)
        self.events.append(replace(event, score={**self.match.score}, clock_seconds=clock))

    def enter(self, phase: Phase) -> None:
        """The clock runs in live play only."""
        match = self.match
        if match.phase == Phase.PLAY:
            match.played_seconds, match.live_until = match.clock(self.at), self.at
        if phase == Phase.PLAY:
            match.live_since = self.at
        if phase not in (Phase.VERIFYING, Phase.ROLLING):
            match.shot = None
        match.phase, match.awaits_microphone = phase, False

    def seconds_left(self) -> float | None:
        """In this half of a timed match."""
        if self.setup.half_seconds is None:
            return None
        return max(
            round(self.match.half * self.setup.half_seconds - self.match.clock(self.at), 6), 0
        )

    def update_attack(self, team: Team, **changes: object) -> None:
        self.match.attacks[team] = replace(self.match.attacks[team], **changes)

    def pass_to(self, team: Team, number: int) -> None:
        self.match.squads[team].passes += 1
        passed = (*self.match.attacks[team].passed, number)
        self.update_attack(team, passed=passed, on_the_move=None)
        self.tell(Pass(team, self.name(team, number)))

    def new_scheme(self, team: Team, at_kick_off: bool = False, after_foul: bool = False) -> None:
        """The ball goes back to the goalie, and the tokens stay where they are."""
        match = self.match
        card, match.deck = next(iter(match.deck), None), match.deck[1:]
        dealt_at = self.at if match.pitch else 0.0
        # An overrule may have gone back to before the latest kick-off.
        spell = match.kick_offs if at_kick_off else match.attacks[team].spell
        match.deals += 1
        self.drop_waiting_shot(team)
        match.attacks[team] = Attack(spell, card, dealt_at=dealt_at, deal=match.deals)
        self.tell(NewScheme(team, self.printed(card), at_kick_off, after_foul))
        if scheme := self.scheme(card):
            self.tell(SchemeShown(team, scheme))

    def drop_waiting_shot(self, team: Team) -> None:
        """A shot goes with the scheme that it was made with."""
        if own_shot(self.match.shot_in_waiting, team):
            self.match.shot_in_waiting = None

    def scheme(self, card: int | None) -> Scheme | None:
        return self.setup.schemes[card - 1] if card else None

    def printed(self, card: int | None) -> int | None:
        return card if self.setup.printed_schemes else None

    def name(self, team: Team, number: int) -> str:
        return self.setup.benches[team].name(number)

    def remember(
        self,
        verdict: Verdict,
        team: Team,
        rule: str | None = None,
        phrase: str = "",
        lineup: Lineup | None = None,
        foul: Ruling | None = None,
    ) -> None:
        """Call before a ruling changes anything, so that it can be overruled."""
        match = self.match
        match.rulings_made += 1
        ruling = Ruling(
            verdict,
            team,
            attacks={**match.attacks},
            score={**match.score},
            rolls=match.rolls,
            shot=match.shot,
            rule=rule,
            serial=match.rulings_made,
            phrase=phrase,
            shot_in_waiting=match.shot_in_waiting,
            was_paused=match.phase == Phase.PAUSED,
            lineup=lineup,
            foul=foul,
        )
        match.rulings += (ruling,)
        if len(match.rulings) > MOST_RULINGS:
            oldest, match.rulings = match.rulings[0], match.rulings[1:]
            squad = match.squads[oldest.team]
            squad.settled_penalties += oldest.verdict == Verdict.PENALTY
            if oldest.rule:
                squad.settled_fouls = dict(Counter(squad.settled_fouls) + Counter([oldest.rule]))
