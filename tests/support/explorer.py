"""Gives a running game every command in each phase that it can reach, and then a seeded jumble."""

import random
from collections import deque
from contextlib import suppress
from copy import deepcopy

import msgspec
from msgspec.structs import replace

from voicecoach.errors import VoicecoachError
from voicecoach.games.game import MICROPHONE_LOST, Announced, Interrupted, Recovered
from voicecoach.hearing.words import Word
from voicecoach.loop import Tick
from voicecoach.session.interpreter import Quit
from voicecoach.session.listener import Breath

KEYS = [*"abcdefghijklmnopqrstuvwxyz0123456789 ?+-\n", "left", "right", "up", "down"]
ODD_WORDS = ["0", "2", "7", "99", "-1", "to", "é", ":", "<i>", "9" * 30]
# Enough lines and deadlines for a countdown to run out.
_WAITS = 12
# Besides these, a move is ("type", line), ("say", line), ("key", key),
# ("tap", seat, action) or ("input", input).
LINE_OVER, DEADLINE, LOST, FOUND = ("line over",), ("deadline",), ("lost",), ("found",)


class Explorer:
    """A line's end is a move like any other, so the phases that wait for the voice are reached.

    `page` is the session's page, if it has one. `phase` tells which states are worth a visit each.
    """

    def __init__(self, session, page, phase):
        self._session, self._page, self._phase, self._loop = session, page, phase, session.loop
        self._unsaid = session.narrator.receipts = deque()
        self._breaths, self._read = 0, {}
        self.visited = set()
        # Journals have tests of their own, and a commit for each step would be most of the time.
        if session.journal:
            session.journal.close()
            session.journal = None
        session.begin()

    def try_everywhere(self, moves):
        """From here, and from each new phase that any of them leads to. It ends where it began."""
        start = self._where()
        waiting = [start]
        while waiting:
            self._go_to(here := waiting.pop(0))
            if (phase := self._phase(self._loop.state)) in self.visited:
                continue
            self.visited.add(phase)
            untouched = deepcopy(self._loop.state)
            for move in (*moves, LINE_OVER, DEADLINE, LOST, FOUND):
                self.make(move)
                waiting.append(self._where())
                assert here[0] == untouched, f"{move} changed the state that it was given"
                self._go_to(here)
            for _ in range(_WAITS):
                self.make(LINE_OVER if self._unsaid else DEADLINE)
                waiting.append(self._where())
        self._go_to(start)

    def wander(self, moves, steps, seed):
        """Without going back. A third of the lines have words swapped in from the others."""
        chance = random.Random(seed)
        lines = [move[1] for move in moves if move[0] == "type"]
        for _ in range(steps):
            how, *what = chance.choice([*moves, *[LINE_OVER, DEADLINE] * (len(moves) // 8), LOST])
            if how in ("type", "say") and chance.random() < 1 / 3:
                words = what[0].split()
                other = chance.choice([*chance.choice(lines).split(), chance.choice(ODD_WORDS)])
                at = chance.randrange(len(words) + 1)
                what = [" ".join([*words[:at], other, *words[at + chance.randrange(2) :]])]
            self.make((how, *what))

    def make(self, move):
        before = self._loop.state
        try:
            self._session.take(self._inputs(move))
            if self._page and self._loop.state != before:
                for seat in ("host", *(seat.id for seat in self._page.seats()[:1])):
                    msgspec.json.encode(self._page.view(seat))
        except Exception as fault:
            fault.add_note(f"After {move} in {self._phase(before)}")
            raise

    def _inputs(self, move):
        now, interpreter = self._loop.now, self._session.interpreter
        match move:
            case "type", line:
                if line not in self._read:
                    self._read[line] = list(interpreter.typed(line, now))
                return [replace(told, at=now) for told in self._read[line]]
            case "say", line:
                return list(interpreter.heard(self._breath(line)))
            case "key", key:
                with suppress(Quit):
                    return list(interpreter.pressed(key, now))
            case "tap", seat, action:
                with suppress(VoicecoachError, msgspec.ValidationError):
                    self._page.target(self._loop.state, seat, action)
                    return list(self._page.act(seat, action, now))
            case ("input", happening):
                return [replace(happening, at=now)]
            case ("line over",):
                return [Announced(now, *self._unsaid.popleft()) for _ in list(self._unsaid)]
            case ("deadline",) if deadline := self._session.game.deadline(self._loop.state):
                return [Tick(deadline.at, deadline.at)]
            case ("lost",):
                return [Interrupted(now, MICROPHONE_LOST)]
            case ("found",):
                return [Recovered(now)]
        return []

    def _breath(self, line):
        """Each is later than the last, or it would be taken for words that were already obeyed."""
        self._breaths += 1
        start, words = self._breaths * 1e-4, line.split()
        step = 1e-4 / (len(words) + 1)
        timed = (Word(w, start + i * step, start + (i + 1) * step) for i, w in enumerate(words))
        return Breath(self._breaths, tuple(timed), True)

    def _where(self):
        return self._loop.state, self._loop.now, tuple(self._unsaid)

    def _go_to(self, where):
        self._loop.state, self._loop.now, unsaid = where
        self._unsaid.clear()
        self._unsaid.extend(unsaid)
