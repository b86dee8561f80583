"""A line of a letter as sentences and clauses, and what each clause's words show about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from voicecoach.games.eurologica.mentions import Kind, Mention
from voicecoach.games.eurologica.reading import PHRASES
from voicecoach.phonetics import fold

_SENTENCE_END = re.compile(r"[!?…]|\.(?!\S)|\.[\s.]")
_CLAUSE_END = re.compile(r"[,;:()\t|–—]| -|- ")
# Every pattern below is tried on a clause's words, folded and with a space between each two.
_POLITE = re.compile(
    r"lets?|us|go|going|gonna|try|using|playing|putting|choose|pick|now|here|heres|finally|plus|so"
    r"|add|apply|award|time|week|round|fc|pls|plz|x+"
)
_THANKS = ("thanks", "cheers", "ta")
_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|thanks?|cheers|ta|sorry|see (?:you|u)|good luck|lol|(?:ha)+)\b"
)
# What turns an order down, puts it off or takes it back.
_DENIAL = re.compile(
    r"\b(?:no(?! (?:\d|events?|worries|problem))|not|\w*(?:do|did|ca|wo|would|should|is)nt|cannot"
    r"|never|without|instead|except|if|unless|or|maybe|perhaps|might|later|joking|kidding|scrap"
    r"|cancel|scratch|ignore|forget|skip|(?:sav|keep|hold|reserv|unus)\w*"
    r"|(?:next|last|previous|another|future) (?:turn|time|set|round|week|season)s?)\b"
)
_PAST = re.compile(r"\b(?:was|were|lost|beat|had|last|yesterday)\b")
# Words of an order that only remark on an event: "Napoli got a penalty", "Milan are a mystery".
_REMARK = re.compile(
    r"\b(?:got|scored|that|(?<!would )(?<!id )like|(?:would|id)(?! like))\b"
    r"|^(?!.*\b(?:on|event)\b).*\b(?:is|are|be|its)\b"
)
_CHAT = re.compile(
    r"\b(?:you|u|me|at|by|in|till?|until|after|before|about|come|go|bring|roll|shame|one)\b"
)
_TIME_OF_DAY = re.compile(r"\b(?:at|by) \d")
# Any less, and a name of several words may have swallowed another: "wasted penalty".
_AS_WRITTEN = 0.85
# Two numbers past this are no score, even a mistyped one.
_MOST_GOALS_MISTYPED = 9


@dataclass(frozen=True)
class Clause:
    mentions: Sequence[Mention]

    @cached_property
    def words(self) -> str:
        return " ".join(fold(each.text) for each in self.mentions if each.kind != Kind.TEAM)

    @cached_property
    def meant(self) -> list[Mention]:
        """Without the words that any order may have."""
        *_, last = self.mentions
        return [
            each
            for each in self.mentions
            if each.kind != Kind.FILLER
            and not (each.kind == Kind.UNKNOWN and _POLITE.fullmatch(fold(each.text)))
            and not (each is last and fold(each.text) in _THANKS)
        ]

    @cached_property
    def kinds(self) -> str:
        return "".join(each.kind for each in self.meant)

    @cached_property
    def phrases(self) -> list[tuple[str, list[Mention]]]:
        found = PHRASES.finditer(self.kinds)
        named = [(str(each.lastgroup), self.meant[slice(*each.span())]) for each in found]
        return [
            (name, part)
            for name, part in named
            if name != "heard"
            and not (name == "both" and max(m.value for m in part) > _MOST_GOALS_MISTYPED)
        ]

    @property
    def text(self) -> str:
        return written(self.mentions).strip(" \t,;:|(-–—")

    @property
    def has_strange_words(self) -> bool:
        """A fraction is no word: it stays in, to be refused."""
        return any(
            (each.kind in "ux" and "." not in each.text)
            or (each.kind == Kind.CARD and " " in each.text and each.likeness < _AS_WRITTEN)
            for each in self.meant
        )

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.mentions[-1].after))

    @property
    def is_exclaimed(self) -> bool:
        return "!" in self.mentions[-1].after

    @property
    def is_remark(self) -> bool:
        return bool(_REMARK.search(self.words))

    @property
    def is_denial(self) -> bool:
        return bool(_DENIAL.search(self.words)) and not self.words.startswith("see ")

    @property
    def is_hedged(self) -> bool:
        return self.is_denial or bool(_PAST.search(self.words))

    @property
    def is_chat(self) -> bool:
        """Whether it is plainly no attempt at an order."""
        return (
            self.is_hedged
            or self.is_greeting
            or self.is_exclaimed
            or bool(_CHAT.search(self.words))
        )

    @property
    def is_greeting(self) -> bool:
        return bool(_GREETING.match(self.words)) and not (self.is_denial or {*"CT"} & {*self.kinds})

    @property
    def is_plain(self) -> bool:
        is_about_an_event = Kind.CARD in self.kinds and (self.is_denial or self.is_remark)
        is_a_reply = self.kinds == Kind.NONE and self.words == "no"
        is_a_time = Kind.TEAM not in self.kinds and _TIME_OF_DAY.search(self.words)
        return not (self.has_strange_words or is_about_an_event or is_a_reply or is_a_time)

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.phrases)


def sentences_of(found: Sequence[Mention]) -> Iterator[list[Clause]]:
    clauses: list[Clause] = []
    start = 0
    for at, mention in enumerate(found):
        following = found[at + 1 : at + 3]
        # "8. Hat-trick hero" and "No. 8" end no sentence.
        is_a_number = mention.kind in "N0" and at == start and not clauses
        ends_sentence = not following or (_SENTENCE_END.search(mention.after) and not is_a_number)
        if ends_sentence or _ends_clause(mention, following):
            clauses.append(Clause(found[start : at + 1]))
            start = at + 1
        if ends_sentence:
            yield clauses
            clauses = []


def _ends_clause(mention: Mention, following: Sequence[Mention]) -> bool:
    """A label keeps its value, as in "Napoli: 2", "Napoli (away)" and "Event: Barn door"."""
    is_a_value = following[0].kind in "NV" and (
        len(following) == 1 or bool(_CLAUSE_END.search(following[0].after))
    )
    is_a_label = mention.kind in "ESo" or (is_a_value and mention.kind != Kind.NUMBER)
    return fold(following[0].text) == "but" or (
        bool(_CLAUSE_END.search(mention.after)) and not is_a_label
    )


def written(found: Sequence[Mention]) -> str:
    return "".join(each.text + (each.after or " ") for each in found).strip()
