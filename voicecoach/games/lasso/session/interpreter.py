"""What the host listens for: the table's voice, its typing and its keys."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from voicecoach.games.game import Input
from voicecoach.games.lasso.commands import Grammar
from voicecoach.games.lasso.inputs import Verb
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import Phase
from voicecoach.hearing.words import Word
from voicecoach.referee.commands import ANYTHING, Commands, Found
from voicecoach.session.interpreter import CommandInterpreter

KEYS = {
    "s": Verb.START,
    "p": Verb.PAUSE,
    "r": Verb.RESUME,
    "t": Verb.TIME_LEFT,
    "d": Verb.DONE,
    "n": Verb.NEXT_ROUND,
    "\n": Verb.NEXT_STEP,
    "i": Verb.STATUS,
    "a": Verb.REPEAT,
    "o": Verb.OVERRULE,
    "h": Verb.HELP,
}
_SPACE = {Phase.PLAYING: Verb.PAUSE, Phase.PAUSED: Verb.RESUME}
_ARTICLES = ("the", "a", "that", "our")
_TIMER_TALK = (Verb.PAUSE, Verb.RESUME, Verb.TIME_LEFT, Verb.DONE)
_BOX_TALK = "sixth tile; score 7; roll 3; red one; cards left; morale minus 2; next round; overrule"
_PLAY_TALK = (
    "yellow to {0}; blue and biscuits, move {1} to {2}, two to {2}, rest to self care; next round"
)


class LassoInterpreter(CommandInterpreter):
    def __init__(self, setup: Setup, phase: Callable[[], Phase], takes_lines: bool = False) -> None:
        self._grammar, self._phase = Grammar(setup), phase
        self.takes_lines = takes_lines
        super().__init__(_Commands(setup, self._grammar), self._told, KEYS)

    def pressed(self, key: str, at: float) -> Iterator[Input]:
        if key == " ":
            return self.typed(_SPACE.get(self._phase(), Verb.START), at)
        return super().pressed(key, at)

    def _told(self, text: str, at: float, spoken: bool) -> Input | None:
        return (self._grammar.spoken if spoken else self._grammar.typed)(text, at)


class _Commands(Commands):
    """Finds what follows the wake word, and leaves its meaning to the grammar."""

    def __init__(self, setup: Setup, grammar: Grammar) -> None:
        deck, wake_word = setup.deck, setup.wake_word
        names = (*deck.coaches, *(card.name for card in deck.characters)) if deck else ()
        super().__init__(wake_word, [ANYTHING], names=dict.fromkeys(names))
        self._grammar = grammar
        talk = "" if setup.timer_only else _BOX_TALK
        if deck:
            talk = _PLAY_TALK.format(names[-1], deck.coaches[0], deck.locations[2])
        examples = [*_TIMER_TALK, *filter(None, talk.split("; "))]
        self.vocabulary = replace(
            self.vocabulary,
            commands=tuple(f"{wake_word} {phrase}" for phrase in (*Verb, *examples)),
            everyday=grammar.glossary.phrases,
            example=" ".join(f"{wake_word.capitalize()}, {each}." for each in examples),
        )

    def find(self, words: Sequence[Word]) -> Iterator[Found]:
        for found in super().find(self._addressed(words)):
            may_go_on = found.may_go_on and not self._grammar.has_ended(found.text)
            yield replace(found, may_go_on=may_go_on)

    def begun(self, words: Sequence[Word], has_paused: bool) -> list[Word]:
        return super().begun(self._addressed(words), has_paused)

    def _addressed(self, words: Sequence[Word]) -> list[Word]:
        """Leaves out "the referee", who is being talked about and not to."""
        before = ["", *(word.text.lower() for word in words)]
        return [
            word
            for word, previous in zip(words, before, strict=False)
            if not (previous in _ARTICLES and word.text.lower() == self._wake_word)
        ]
