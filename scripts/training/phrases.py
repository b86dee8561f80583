"""Random things to say at the table: the game's words, their near misses, and invented names."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from phones import ipa, phones
from rapidfuzz.distance import Levenshtein

from voicecoach import load_team, nations
from voicecoach.referee.wordlists import load_word_lists

ACCENTS = {"de": "de", "es": "es", "fr": "fr", "it": "it", "pt": "pt-br", "ru": "ru"}
_FOULS = ("number", "role", "direction")
_FOREIGN_SHARE = 0.2
_OPENINGS = "|||||||go|move|no,|you,|come|now|hey|the|to the|number|a bit|not|okay,|yes,|and"
_ENDINGS = "||||||||now|please|there|it|go|quick|a bit|again|come on"
_LEADS = (
    "come|go|keep|not|stop|wait|get|look|stay|run|that's|it's|you're|a little|over|nearly|hurry"
)
_ORDERS = "kick off|pause|play on|correct|wrong|score|overrule|roll four|yes|no|repeat|foul red"
_LAUGHS = "ha ha ha|ha ha ha ha ha|ho ho ho|hee hee hee|ah|ooh|ugh|huh|phew|shh|whoa|aha"
_ONSETS = "b c d f g h j k l m n p r s t v w z ch sh br tr gr pl fl st sk pr kl th sp"
_VOWELS = "a a a e e i i o o o u u oo ee ai"
_SUFFIXES = "ton ington sworth bottom kins ley ini etti ello inho aldo ez ito ov ski mann berg ette"
_NAME_ACCENTS = ["es", "it", "pt-br", "de", "fr"]
_CODAS = ",,,,,,,,n,n,r,l,s,m,ck,tt,ff,ng,x,nd"


@dataclass(frozen=True)
class Phrase:
    text: str
    accent: str


def common_words(tokenizer: Path, count: int | None, like: str = "[a-z]{3,}") -> list[str]:
    """A tokenizer numbers its words roughly by how common they are."""
    vocabulary = json.loads(tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    return [token[1:] for token in tokens if re.fullmatch(f"Ġ{like}", token)][:count]


class Phrases:
    def __init__(self, tokenizer: Path, chance: random.Random) -> None:
        self._chance = chance
        lists = load_word_lists()

        def listed(language: str, *sections: str) -> list[str]:
            found = (phrase for section in sections for phrase in lists.of(language, section))
            return [phrase for phrase in found if not re.search(r"[#\d]", phrase)]

        fouls = [phrase for phrase in listed("en", *_FOULS) if not phrase.startswith("number ")]
        self._short = [phrase for phrase in fouls if len(phrase) <= 5] + ["forward", "goalie"]
        self._long = [phrase for phrase in fouls if len(phrase) > 5]
        self._foreign = [
            Phrase(phrase, accent)
            for language, accent in ACCENTS.items()
            for phrase in listed(language, *_FOULS)
        ]
        self._idioms, self._everyday = listed("en", "legal"), listed("en", "everyday")
        # Lone letters are the ends of words such as "it's", and would be read as their names.
        self._everyday = [word for word in self._everyday if len(word) > 1]
        self._common = common_words(tokenizer, 12000)
        self._proper = common_words(tokenizer, 6000, "[A-Z][a-z]{3,}")
        targets = [_said(word) for word in (*self._short, "pass", "shoot")]
        short = [word for word in self._common if len(word) < 7]
        self._near = [
            near
            for target in (*targets, *targets[-2:] * 5)
            if (near := [word for word in short if Levenshtein.distance(_said(word), target) == 1])
        ]

    def any(self, english: str) -> Phrase:
        pick = self._chance.choice
        makers = (
            (12, lambda: Phrase(self._framed(pick(["pass", "shoot"])), english)),
            (12, lambda: Phrase(self._framed(pick(self._short)), english)),
            (6, lambda: Phrase(self._framed(pick(self._long)), english)),
            (8, lambda: pick(self._foreign)),
            (20, lambda: self.name(english)),
            (8, lambda: Phrase(self._framed(pick(self._proper)), english)),
            (8, lambda: Phrase(self._framed(pick(self._common)), english)),
            (3, lambda: Phrase(pick(self._idioms), english)),
            (
                10,
                lambda: Phrase(
                    f"{self._one_of(_LEADS)} {self._run_of(self._everyday, 3)}", english
                ),
            ),
            (11, lambda: Phrase(self._framed(pick(pick(self._near))), english)),
            (8, lambda: Phrase(self._run_of(self._common[:2500] + self._everyday * 4, 5), english)),
            (2, lambda: Phrase(f"referee, {self._one_of(_ORDERS)}", english)),
            (2, lambda: Phrase(self._one_of(_LAUGHS), english)),
        )
        weights, functions = zip(*makers, strict=True)
        return self._chance.choices(functions, weights)[0]()

    def lone_shout(self, english: str) -> Phrase:
        pick = self._chance.choice
        if self._chance.random() < _FOREIGN_SHARE:
            return pick(self._foreign)
        cues, near = ["pass", "shoot"], pick(self._near)
        others = [near, near, self._common, self._proper, self._everyday]
        word = pick(pick([cues, cues, self._short, self._short, self._long, *others]))
        return Phrase(self._framed(word), english)

    def name(self, english: str) -> Phrase:
        return Phrase(self._invented(), self._chance.choice([english] * 6 + _NAME_ACCENTS))

    def card_name(self, english: str) -> Phrase:
        pick = self._chance.choice
        card = load_team(pick(nations()))
        name = pick(card.senior * 2 + card.junior)
        return Phrase(name, pick([english, ACCENTS.get(card.language, english)]))

    def call(self, english: str) -> Phrase:
        """Something to rule on, or a near miss of it."""
        return self._chance.choice([self.card_name, *[self.lone_shout] * 3])(english)

    def _one_of(self, choices: str) -> str:
        return self._chance.choice(choices.split("|"))

    def _framed(self, word: str) -> str:
        before, after = self._one_of(_OPENINGS), self._one_of(_ENDINGS)
        return word if self._chance.random() < 0.5 else f"{before} {word} {after}".strip()

    def _run_of(self, words: list[str], most: int) -> str:
        return " ".join(self._chance.choices(words, k=self._chance.randint(1, most)))

    def _invented(self) -> str:
        pick = self._chance.choice

        def word() -> str:
            syllable = (_ONSETS.split(), _VOWELS.split(), _CODAS.split(","))
            if self._chance.random() < 0.3:
                return pick(self._common) + pick(_SUFFIXES.split())
            return "".join(map(pick, syllable * pick([2, 2, 3, 3, 4])))

        return " ".join(word() for _ in range(pick([1, 2, 2]))).title()


def _said(word: str) -> str:
    return phones(ipa(word, "en-us"), "en-us")
