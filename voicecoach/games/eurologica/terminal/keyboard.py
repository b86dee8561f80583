"""One keyboard and microphone, which the players take in turn."""

import sys
from collections.abc import Iterator

from voicecoach.games.eurologica.handover import Command, meaning_of, player_called
from voicecoach.games.eurologica.inputs import Said
from voicecoach.games.eurologica.session.interpreter import SeasonInterpreter
from voicecoach.games.eurologica.terminal.printer import SeasonPrinter
from voicecoach.session.interpreter import Quit

_ROOM_COMMANDS = ("play", "play anyway", "I am {player}", "this is {player}", "{player}", "quit")
_KEYS = {"\n": "", "y": "yes", "n": "no", "d": "done", "p": "play", "r": "repeat", "h": "help"}


class Keyboard(SeasonInterpreter):
    takes_lines = True

    def __init__(self, printer: SeasonPrinter, people: tuple[str, ...], wake_word: str) -> None:
        super().__init__(printer.season, people, wake_word, _ROOM_COMMANDS)
        self._printer = printer

    def typed(self, line: str, at: float) -> Iterator[Said]:
        name, colon, rest = line.partition(":")
        if colon and not sys.stdin.isatty() and (player := player_called(name, self._people)):
            yield Said(at, rest.strip(), player=player)
        elif line or sys.stdin.isatty():
            yield from super().typed(line, at)

    def pressed(self, key: str, at: float) -> Iterator[Said]:
        keys = _KEYS | {str(number): person for number, person in enumerate(self._people, 1)}
        if key in keys:
            yield from self._said(Said(at, keys[key]))

    def _said(self, said: Said) -> Iterator[Said]:
        if self._printer.reading.is_set():
            self._printer.hurry.set()
            if not said.text:
                return
        if meaning_of(said.text) == Command.QUIT:
            raise Quit
        yield said
