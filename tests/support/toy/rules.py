from voicecoach.games.game import Fact, Game, Input, Interrupted


class Say(Input, frozen=True):
    text: str
    to: str | None = None


class Told(Fact, frozen=True):
    text: str
    to: str | None = None


class Counting(Game):
    def step(self, state, happening):
        match happening:
            case Say():
                return state + 1, [Told(happening.text, happening.to)]
            case Interrupted():
                return state, [Told(happening.reason)]
        return state, []
