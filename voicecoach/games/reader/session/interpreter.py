"""The spoken browser's commands, by voice, typing and keys."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from voicecoach.games.game import Input
from voicecoach.games.reader import guide
from voicecoach.games.reader.library import GAMES
from voicecoach.games.reader.requests import KEYS, PHRASES, Request, request_from
from voicecoach.games.reader.rules import Browser
from voicecoach.number_words import numbers_at
from voicecoach.phonetics import fold
from voicecoach.referee.commands import Commands
from voicecoach.session.interpreter import CommandInterpreter
from voicecoach.session.listener import Breath

# A longer prompt would slow the recogniser.
_MOST_PROMPTED = 12
_COURTESIES = ("referee", "please", "okay", "ok")


class BrowserInterpreter(CommandInterpreter):
    """There is no wake word, so a spoken command must be a whole breath."""

    def __init__(self, browser: Browser) -> None:
        nations_here = [team.nation for team in browser.library.teams]
        slots = {"nation": nations_here, "title": list(dict.fromkeys(browser.titles()))}
        phrases = Commands(
            None,
            PHRASES,
            slots,
            names=[*(game.title for game in GAMES.values()), *nations_here[:_MOST_PROMPTED]],
        )
        super().__init__(phrases, _parse, KEYS)
        self.vocabulary = replace(self.vocabulary, example=guide.EXAMPLE)

    def heard(self, breath: Breath) -> Iterator[Input]:
        if breath.finished:
            words = list(dropwhile(lambda word: fold(word.text) in _COURTESIES, breath.words))
            if words and fold(words[-1].text) == "please":
                words.pop()
            yield from super().heard(replace(breath, words=tuple(words)))


def _parse(text: str, at: float, is_spoken: bool) -> Request:
    request = request_from(_in_digits(text), at)
    # The "one" of "next one", or of a title, is no number.
    return request_from(text, at) if request.name else request


def _in_digits(text: str) -> str:
    """With the number that ends it, if one does, as in "who is number four?"."""
    words = re.findall(r"[\w'’]+", text.lower())
    for first in range(max(len(words) - 2, 0), len(words)):
        for number, stop in numbers_at(words, first):
            if stop == len(words):
                return " ".join([*words[:first], str(number)])
    return text
