"""Reading one line of orders, as it was typed, written or heard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import replace

from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.checking import check_set
from voicecoach.games.eurologica.events import Fault, Refusal
from voicecoach.games.eurologica.inputs import Wish
from voicecoach.games.eurologica.match import VENUES
from voicecoach.games.eurologica.mentions import Kind, Mention, as_on_team, as_score, mentions
from voicecoach.games.eurologica.orders import Play
from voicecoach.games.eurologica.views import PrivateView

_MOST_GOALS = 4
# Each letter is a `Kind`. The first phrase that fits is taken.
PHRASES = re.compile(
    r"""
      (?P<sets>     SNN(?=u*$) )
    | (?P<set>      f?(?:SN|1S) )
    | (?P<turn>     f?RN )
    | (?P<no_event> E?0E | E0 | 0$ )
    | (?P<play>     (?:E?N?CN?|EN)[of]*T(?!N) | T(?:EN?)?C(?!N?[of]*T) | TEN(?![of]*T) | NoT )
    | (?P<score>    V?TV?(?:vT)?f?N | Nf?V?TV?(?!N$) | VN | Nf?V )
    | (?P<heard>    V?Tf )
    | (?P<both>     NN(?![ofT]) )
    """,
    re.VERBOSE,
)
# A row of a table may begin with the bare number of its set.
_SET_COLUMN = re.compile(r'\W*\d{1,2}"?\s*[,;:|\t]\W*[^\W\d].*\d')
_MINUS = re.compile(r"(?<=[^\W\d]) +[-−]\d+")
_NEEDS_A_PLACE = re.compile("[TCN]|[ES]u")


@dataclass
class Reading:
    """`set` is the one in hand at the end. `ignored` are words that meant nothing."""

    set: int
    wishes: list[Wish] = field(default_factory=list)
    names_set: bool = False
    ignored: list[str] = field(default_factory=list)


class Unfinished(Refusal):
    """Some team, event or number lacks its other half."""


def read_line(text: str, view: PrivateView, current_set: int, spoken: bool = False) -> Reading:
    """Raises `Refusal`. In `spoken` orders, a word after a team may be a misheard number."""
    if minus := _MINUS.search(text):
        raise Refusal(Fault.UNCLEAR, f"No score is {minus[0].strip()}. Leave out the minus sign.")
    found = mentions(text, view.public.teams)
    for index in range(1, len(found)) if spoken else ():
        if re.match("Tu(?![NuoE])", "".join(mention.kind for mention in found[index - 1 :])):
            found[index] = as_score(found[index])
        elif (found[index - 1].kind, found[index].kind) == (Kind.CARD, Kind.UNKNOWN):
            found[index] = as_on_team(found[index], view.public.teams)
    for word, following in () if spoken else pairwise(found):
        if (word.kind, following.kind) == (Kind.NONE, Kind.CARD) and not word.after.strip():
            raise Refusal(Fault.UNCLEAR, 'For a set without an event, give "no event".')
    if _SET_COLUMN.match(text):
        found.insert(0, Mention(Kind.SET, "set"))
    return _Reader(view, current_set, spoken).read(found)


class _Reader:
    def __init__(self, view: PrivateView, current_set: int, spoken: bool) -> None:
        self._view = view
        self._spoken = spoken
        self._reading = Reading(current_set)

    def read(self, found: Sequence[Mention]) -> Reading:
        phrases = [
            phrase
            for phrase in PHRASES.finditer("".join(mention.kind for mention in found))
            if self._spoken or phrase.lastgroup != "heard"
        ]
        used = {index for phrase in phrases for index in range(*phrase.span())}
        spare = [mention for index, mention in enumerate(found) if index not in used]
        self._check_spare(spare, has_phrases=bool(phrases))
        parts = [(phrase.lastgroup, found[slice(*phrase.span())]) for phrase in phrases]
        # "Honved 2 in set 4" names its set last.
        if [name for name, _ in parts].count("set") == 1:
            parts.sort(key=lambda part: part[0] != "set")
        for name, part in parts:
            self._take(name, part)
        self._reading.ignored = [each.text for each in spare if each.kind == Kind.UNKNOWN]
        return self._reading

    def _take(self, name: str | None, part: Sequence[Mention]) -> None:
        reading, public = self._reading, self._view.public
        values = {mention.kind: mention.value for mention in reversed(part)}
        numbers = [mention.value for mention in part if mention.kind == Kind.NUMBER]
        match name:
            case "sets":
                for number in numbers:
                    check_set(number, self._view)
            case "set":
                reading.set = numbers[0] if numbers else public.sets[values[Kind.NTH]]
                reading.names_set = True
                check_set(reading.set, self._view)
            case "turn" if numbers[0] != public.turn:
                reason = f"These orders are for turn {numbers[0]}, and this is turn {public.turn}."
                raise Refusal(Fault.WRONG_SET, reason)
            case "no_event":
                reading.wishes.append(Wish(reading.set, no_event=True))
            case "play":
                self._play(values, numbers)
            case "score" | "heard":
                self._score(self._team(values), numbers[0] if numbers else values[Kind.FOR])
            case "both":
                for venue in VENUES:
                    self._score(self._view.allocation(reading.set)[venue], numbers[venue])

    def _team(self, values: dict[Kind, int]) -> str:
        if Kind.TEAM in values:
            return self._view.public.teams[values[Kind.TEAM]]
        return self._view.allocation(self._reading.set)[values[Kind.VENUE]]

    def _score(self, team: str, goals: int) -> None:
        self._reading.wishes.append(Wish(self._reading.set, scores=((team, goals),)))

    def _play(self, values: dict[Kind, int], numbers: Sequence[int]) -> None:
        team, number = self._team(values), values.get(Kind.CARD) or numbers[0]
        is_bare = Kind.CARD not in values and Kind.EVENT not in values
        if is_bare and number <= _MOST_GOALS and team in self._view.allocation(self._reading.set):
            reason = (
                f'Is {number} a score or an event? Give "{team} {number}", or the event\'s name.'
            )
            raise Refusal(Fault.UNCLEAR, reason)
        if not 1 <= number <= len(Card):
            raise Refusal(Fault.UNCLEAR, f"There is no event {number}. They go from 1 to 12.")
        card = Card(number)
        if any(other != number for other in numbers):
            reason = f"{card.title} is event {number}, not {numbers[-1]}. Give just one of the two."
            raise Refusal(Fault.UNCLEAR, reason)
        self._reading.wishes.append(Wish(self._reading.set, plays=(Play(card, team),)))

    def _check_spare(self, spare: Sequence[Mention], has_phrases: bool) -> None:
        """Nothing that could be part of an order is ever dropped in silence."""
        kinds = "".join(mention.kind for mention in spare)
        strange = " ".join(mention.text for mention in spare if mention.kind == Kind.UNKNOWN)
        home, away = self._view.allocation(self._reading.set)
        if has_phrases and Kind.NOT in kinds:
            word = spare[kinds.index(Kind.NOT)].text
            raise Refusal(Fault.UNCLEAR, f'An order cannot have "{word}" in it. Give it plainly.')
        if not _NEEDS_A_PLACE.search(kinds):
            return
        if re.search("u[oT]|Eu", kinds) and Kind.NUMBER not in kinds:
            fault, reason = Fault.UNCLEAR, f'"{strange}" is not one of the twelve events.'
        elif strange and Kind.TEAM not in kinds and Kind.SET not in kinds:
            fault, reason = Fault.WRONG_TEAM, f'"{strange}" is not a team in this league.'
        elif Kind.CARD in kinds:
            title = Card(spare[kinds.index(Kind.CARD)].value).title
            fault, reason = Fault.UNCLEAR, f'Which team gets {title}? Give "{title} on {home}".'
        else:
            example = f'Give orders like "{home} 1, {away} 0, Barn door on {away}".'
            left = " ".join(mention.text for mention in spare)
            fault, reason = Fault.UNCLEAR, f'I cannot make an order of "{left}". {example}'
        raise Unfinished(fault, reason)


def in_own_set(wishes: Sequence[Wish], view: PrivateView) -> list[Wish]:
    """Orders that name no set, moved to the turn's other set if only that one has their teams."""
    teams = {team for wish in wishes for team, _ in wish.scores}
    fitting = [number for number in view.public.sets if teams <= set(view.allocation(number))]
    return [replace(wish, set=fitting[0]) if len(fitting) == 1 else wish for wish in wishes]
