"""A Eurologica season in this process, and players who give random orders."""

import random

from voicecoach.games.eurologica.events import Secret
from voicecoach.games.eurologica.handover import AtTheTable
from voicecoach.games.eurologica.inputs import Confirm, GoOn, Propose, Said, Wish
from voicecoach.games.eurologica.orders import Play
from voicecoach.games.eurologica.state import Season, Setup
from voicecoach.games.eurologica.views import private_view
from voicecoach.loop import Loop

FOUR = ("Ana", "Ben", "Cas", "Dee")


class League:
    """With seed 1, Ana owns Juventus, and is allocated Legia Warsaw and Napoli, then Sunderland
    and Legia Warsaw. The rest are AC Milan, Hamburg, Rosenborg and Tottenham.
    """

    def __init__(self, people=("Ana", "Ben"), seed=1, state=None, journal=None, **rules):
        self.setup, self.events = Setup(people, seed, **rules), []
        game = AtTheTable(self.setup)
        self.loop = Loop(game, state or Season(), self.events.append, seed=seed, journal=journal)
        self.loop.run(())

    @classmethod
    def begun(cls, *arguments, **options):
        league = cls(*arguments, **options)
        league.go_on()
        return league

    @property
    def season(self):
        return self.loop.state

    @property
    def public(self):
        return [event for event in self.events if not isinstance(event, Secret)]

    def view(self, player="Ana"):
        return private_view(self.season, player)

    def take(self, happening):
        before = len(self.events)
        self.loop.take(happening)
        return self.events[before:]

    def go_on(self):
        return self.take(GoOn(0))

    def say(self, *lines, player=None, spoken=False):
        return [event for line in lines for event in self.take(Said(0, line, spoken, player))]

    def order(self, player, wishes):
        self.take(Propose(0, player, tuple(wishes)))
        self.take(Confirm(0, player))

    def play_randomly(self, turns=7):
        for _ in range(turns):
            for player in self.setup.people:
                dice = random.Random(f"{self.setup.seed} {self.season.turn} {player}")
                self.order(player, random_wishes(self.view(player), dice))
            self.go_on()
        return self


def random_wishes(view, dice):
    sets = view.public.sets
    homes, aways = (dice.sample(pool, len(sets)) for pool in view.hand.pools)
    cards = dice.sample(view.hand.cards, min(len(sets), len(view.hand.cards)))
    return [
        Wish(
            number,
            tuple(zip(view.allocation(number), (homes[index], aways[index]), strict=True)),
            tuple(Play(card, dice.choice(view.public.teams)) for card in cards[index : index + 1]),
        )
        for index, number in enumerate(sets)
    ]
