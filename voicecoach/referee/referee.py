"""The referee: the best reading of a coach's words, as calls."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from voicecoach.cards.team import Side, TeamCard
from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.referee.calls import Call, Kind, Rule
from voicecoach.referee.commands import Commands
from voicecoach.referee.lexicon import Lexicon
from voicecoach.referee.names import Names
from voicecoach.referee.tokens import Match, Token, keys_of, tokenise
from voicecoach.referee.usage import Usage
from voicecoach.referee.wordlists import ANY_NUMBER, WordLists, load_word_lists

# Below this confidence a call is not made. A doubtful hearing must never cost a card.
SURE_ENOUGH = {
    Kind.NAME: 0.45,
    Kind.HALF_NAME: 0.6,
    Kind.PASS: 0.45,
    Kind.SHOOT: 0.5,
    # One invented foul is as bad as four that are missed.
    Kind.FOUL: 0.8,
    Kind.COMMAND: 0.3,
}
# These cost a card or halt play, so one hearing is not enough for them.
_COSTLY = (Kind.FOUL, Kind.SHOOT)


@dataclass(frozen=True)
class Reading:
    """`waiting` holds the calls at the end that the next word could still change."""

    settled: list[Call]
    waiting: list[Call]
    ends_on_wake_word: bool


class Referee:
    """Judges what a coach says. It keeps no state, so one referee can serve many sources.

    With a `rival` it knows both coaches' cards, and a name's call says which nation it is of.
    """

    def __init__(
        self,
        card: TeamCard,
        side: Side = Side.SENIOR,
        *,
        people: Sequence[str] = (),
        language: str = "en",
        word_lists: WordLists | None = None,
        rival: tuple[TeamCard, Side] | None = None,
        commands: Commands | None = None,
    ) -> None:
        coaches = [(card, side), *([rival] if rival else [])]
        for each, its_side in coaches:
            each.check_side(its_side)
        lists = word_lists or load_word_lists()
        names = tuple(each.audible(n) for each, _ in coaches for n in each.senior + each.junior)
        self._lexicon = Lexicon(lists, language, frozenset(keys_of(" ".join(names))))
        self._names = Names(coaches, people, self._lexicon.everyday)
        self._commands = commands

        listed = self._lexicon.spellings
        fouls = [phrase for phrase, meaning in listed.items() if meaning.kind == Kind.FOUL]
        shots = [phrase for phrase, meaning in listed.items() if meaning.kind == Kind.SHOOT]
        too_easy = [c.audible(n) for c, side in coaches if side == Side.SENIOR for n in c.junior]
        sentences = commands.sentences if commands else ()
        self.vocabulary = Vocabulary(
            language=language,
            names=names,
            accents=tuple(each.language for each, _ in coaches),
            cues=tuple(phrase for phrase, meaning in listed.items() if meaning.kind != Kind.FOUL),
            watched=(*fouls, *self._names.real),
            idioms=tuple(p for p in lists.of(language, "legal") if ANY_NUMBER not in p),
            everyday=tuple(lists.of(language, "everyday")),
            commands=sentences,
            example=" ".join(lists.of(language, "example")),
            foreign=frozenset(fouls).difference(*(lists.of(language, rule) for rule in Rule)),
            costly=frozenset((*fouls, *self._names.real, *shots, *too_easy, *sentences)),
        )

    def judge(self, text: str) -> list[Call]:
        """The calls in one typed breath."""
        reading = self.read([Word(text)])
        return reading.settled + reading.waiting

    def read(self, words: Sequence[Word]) -> Reading:
        tokens = tokenise(words)
        found = [*self._lexicon.matches(tokens), *self._names.matches(tokens)]
        found += self._commands.matches(tokens) if self._commands else []
        matches = _without_run_ups(_heaviest(found, len(tokens)))
        usage = Usage(tokens, [self._lexicon.classes(token) for token in tokens], matches)
        matches = list(filter(usage.counts, matches))
        settled, edge = len(matches), len(tokens)
        while settled and matches[settled - 1].may_change and matches[settled - 1].stop == edge:
            settled -= 1
            edge = matches[settled].first
        woken = bool(self._commands and tokens and self._commands.is_wake_word(tokens[-1]))
        made, waiting = (
            self._calls(part, tokens) for part in (matches[:settled], matches[settled:])
        )
        return Reading(made, waiting, woken)

    def _calls(self, matches: list[Match], tokens: list[Token]) -> list[Call]:
        spans = [tokens[match.first : match.stop] for match in matches]
        return [
            call
            for call, span in zip(map(_call, matches, spans), spans, strict=True)
            if call.confidence >= SURE_ENOUGH[call.kind]
            if self._stands(call, span)
        ]

    def _stands(self, call: Call, span: list[Token]) -> bool:
        """Whether a second hearing of its whole phrase bears it out. Typed words need none."""
        words = [token.word for token in span]
        written = {word.transcript for word in words if word.transcript}
        if call.kind == Kind.PASS and span[0].key in keys_of(" ".join(written)):
            return self._is_in(call, written)
        if call.kind not in _COSTLY or all(word.transcript is None for word in words):
            return True
        # Earlier talk can only excuse a word, since it may be somebody else's.
        sentences = {word.sentence for word in words if word.sentence} - written
        return self._is_in(call, written) and (not sentences or self._is_in(call, sentences))

    def _is_in(self, call: Call, texts: set[str]) -> bool:
        return any(call.means_the_same_as(each) for text in texts for each in self.judge(text))


def _heaviest(matches: Iterable[Match], length: int) -> list[Match]:
    """The matches that do not overlap and weigh most together."""
    ending = defaultdict(list)
    for match in matches:
        ending[match.stop].append(match)
    best: list[tuple[float, Match | None]] = [(0.0, None)]
    for stop in range(1, length + 1):
        options = [(best[match.first][0] + match.weight, match) for match in ending[stop]]
        best.append(max([(best[-1][0], None), *options], key=lambda option: option[0]))
    chosen, stop = [], length
    while stop:
        last = best[stop][1]
        if last:
            chosen.append(last)
        stop = last.first if last else stop - 1
    return chosen[::-1]


def _without_run_ups(matches: list[Match]) -> list[Match]:
    """A part followed at once by the whole name is just the name."""
    kept: list[Match] = []
    for match in matches:
        edge = match.first
        while match.meaning.kind == Kind.NAME and kept and _runs_up(kept[-1], match, edge):
            edge = kept.pop().first
        kept.append(match)
    return kept


def _runs_up(part: Match, name: Match, edge: int) -> bool:
    return part.meaning == replace(name.meaning, kind=Kind.HALF_NAME) and part.stop == edge


def _call(match: Match, span: list[Token]) -> Call:
    # A name can carry one unclear word; a foul cannot.
    checked = [token for token in span if token.word.transcript] or span
    confidences = [token.word.confidence for token in checked]
    heard = min(confidences) if match.meaning.kind == Kind.FOUL else fmean(confidences)
    return Call(
        kind=match.meaning.kind,
        text=" ".join(token.text for token in span),
        confidence=round(match.likeness * heard, 3),
        number=match.meaning.number,
        rule=match.meaning.rule,
        start=span[0].word.start,
        end=span[-1].word.end,
        nation=match.meaning.nation,
        command=match.meaning.command,
    )
