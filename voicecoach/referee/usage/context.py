"""The words round a call, as classes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from voicecoach.referee.tokens import Match, Token
from voicecoach.referee.usage.classes import MEASURE, Class, Run

# No rule looks further than this many words.
_REACH = 24


@dataclass(frozen=True)
class Span:
    """What stands on each side of a call, and whether it ends in a question mark."""

    before: Run
    after: Run
    asks: bool

    @property
    def is_bare(self) -> bool:
        return not (self.before or self.after)

    def has(self, classes: Class) -> bool:
        return self.before.has(classes) or self.after.has(classes)

    @property
    def subject(self) -> Run:
        """Where to look for who is acting, if it is not "you".

        Talk runs on, as in "we are all set so shoot", but not in "can we please go back".
        """
        size = len(self.before.until(Class.INTERJECTION)) + 2
        return Run(self.before[:size]).until(Class.YOU)


@dataclass(frozen=True)
class Context:
    """`own` has the classes of a call of one word. A `clause` reaches as far as any comma."""

    own: Class
    clause: Span
    sentence: Span
    breath: Span


def context_of(match: Match, tokens: Sequence[Token], classes: Sequence[Class]) -> Context:
    """Saying a word again adds nothing to it, so its repeats are left out."""
    first, stop = match.first, match.stop
    own = classes[first] if stop == first + 1 else Class.FOUL
    repeated = tokens[first].key if stop == first + 1 else None
    is_foreign = any(each & Class.FOREIGN for each in classes[first:stop])
    # Another saying shows what a number counts: "two, two squares" or "two steps, love, two".
    nearby = range(len(tokens) - 1)[: stop + 1][-_REACH:]
    if any(n != first and tokens[n].key == repeated and classes[n + 1] & MEASURE for n in nearby):
        own |= Class.COUNT

    def run(places: Iterable[int]) -> Run:
        words = (classes[n] for n in dropwhile(lambda n: tokens[n].key == repeated, places))
        return Run(word if is_foreign else _at_home(word) for word in words)

    def span(ends: Callable[[Token], bool]) -> Span:
        before = takewhile(lambda n: not ends(tokens[n]), range(first)[::-1][:_REACH])
        after = [*takewhile(lambda n: not ends(tokens[n - 1]), range(stop, len(tokens))[:_REACH])]
        return Span(run(before), run(after), tokens[stop - 1 + len(after)].asks)

    return Context(
        own,
        clause=span(lambda token: token.ends_phrase),
        sentence=span(lambda token: token.ends_sentence),
        breath=span(lambda _: False),
    )


def _at_home(word: Class) -> Class:
    """Only beside a foreign call is English "die" a German article."""
    return Class.OTHER if word & Class.FOREIGN and not word & (Class.CALL | Class.FOUL) else word
