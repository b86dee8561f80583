"""The scheme drill: a whole attack, with players who mean well."""

from msgspec.structs import replace

from voicecoach.cards.schemes import Move, Scheme
from voicecoach.games.drills import events, pitch, repetition, shots
from voicecoach.games.drills.diagnosis import foul_finding
from voicecoach.games.drills.events import Cause, Event, Fault, Finding, Slip
from voicecoach.games.drills.exercise import Exercise
from voicecoach.games.drills.inputs import SURE, Answer, Shout, Steer
from voicecoach.games.drills.pitch import Gait, Heading, Runner
from voicecoach.games.drills.state import Attack
from voicecoach.games.drills.tips import tip
from voicecoach.games.positions import formation
from voicecoach.referee.calls import Call, Kind

# From the opening formation, this takes every phrase once.
LESSON = Scheme(0, "The Warm-Up Lap", (Move(5, "B8"), Move(7, "E7")))

_SPARED_SECONDS = 3.0
# In strides: how long a daydream lasts before he wanders off, and the extra time that an ear needs.
_DAYDREAM = 3.0
_NARRATED = 1.5


class Schemes(Exercise):
    @property
    def attack(self) -> Attack:
        assert self.state.attack
        return self.state.attack

    def begin(self) -> None:
        """After the rival's miss, the coach goes on with the same card."""
        state = self.state
        state.last_roll = None
        if self.setup.level.rival_seconds and not state.rival:
            shots.new_rival_scheme(self.turn)
        if state.attack:
            self._update(stride_at=self._next_stride(self.attack.runner, self.turn.clock))
            self.turn.hold(events.Resumed())
            return
        state.attack, state.began = Attack(self._deal()), self.turn.clock
        if self.setup.level.guided or not state.squares:
            state.squares = formation(self.attack.scheme.board)
        self.turn.hold(events.NewScheme(self.attack.scheme, {**state.squares}))
        self._guide()

    def repeat(self) -> None:
        if self.attack.runner:
            self.turn.hold(self._player(self.attack.runner, Cause.ASKED))
        else:
            self.turn.hold(events.NewScheme(self.attack.scheme, {**self.state.squares}))
        self._guide()

    def help(self) -> None:
        self.turn.hold(self._tip())

    def skip(self) -> None:
        shots.lose_scheme(self.turn, Finding(Fault.SKIPPED))
        shots.end_round(self.turn)

    def hear(self, speech: Shout | Answer) -> None:
        if isinstance(speech, Answer):
            self._end_of_breath(speech)
            return
        # Whatever follows a foul in its breath is void, a SHOOT above all.
        if speech.breath == self.state.foul_breath:
            return
        call, until = speech.call, self.state.clock(speech.until)
        if speech.steer:
            self._steer(speech.steer, until)
        elif call and call.rule:
            self._foul(call, speech.breath)
        elif call and call.kind == Kind.NAME and call.number:
            self._call(call.number, until)
        elif call and call.kind == Kind.HALF_NAME and call.confidence >= SURE:
            self._tell(events.Reminder(Slip.HALF_NAME, call.text))
        elif call and call.kind == Kind.PASS:
            self._pass()
        elif call and call.kind == Kind.SHOOT:
            self._shoot(call)

    def due(self) -> float | None:
        rival = self.state.rival
        times = (self.attack.stride_at, rival.moves_at if rival else None)
        return min((time for time in times if time is not None), default=None)

    def time_up(self) -> None:
        runner = self.attack.runner
        if not runner or self.due() != self.attack.stride_at:
            shots.rival_moves(self.turn)
        elif runner.gait == Gait.DAYDREAMING:
            self._run(Runner(runner.number, self._guess(runner.number)), Cause.WANDERED)
        else:
            self._stride(runner)

    def _end_of_breath(self, answer: Answer) -> None:
        runner = self.attack.runner
        if self.attack.unaddressed:
            self._update(unaddressed=None)
            # "Pass! That's it!" is no order to anybody.
            if not answer.calls:
                self._tell(events.Reminder(Slip.NOBODY_CALLED))
        elif runner and answer.text and not (answer.calls or answer.steers):
            # He hesitates, so that the coach can try again before his next stride.
            self._run(replace(runner, is_puzzled=True), Cause.PUZZLED)

    def _deal(self) -> Scheme:
        if self.setup.level.guided:
            return LESSON
        state, deck = self.state, self.setup.schemes
        state.dealt = state.dealt if len(state.dealt) < len(deck) else ()
        scheme = self.turn.pick([card for card in deck if card.number not in state.dealt])
        state.dealt += (scheme.number,)
        return scheme

    def _call(self, number: int, until: float) -> None:
        runner = self.attack.runner
        # Coaches repeat a name all the time, and that must not send him somewhere new.
        if runner and runner.number == number:
            self._update(runner=replace(runner, strides=0))
            return
        heading = self._guess(number)
        if self.setup.level.guided:
            heading = Heading.LEFT if self.attack.passed else Heading.DOWN
        steer = self.attack.unaddressed
        self._update(called=number, unaddressed=None)
        self._run(Runner(number, heading), Cause.CALLED, until)
        if steer:
            self._steer(steer, until)

    def _steer(self, steer: Steer, until: float) -> None:
        runner = self.attack.runner
        if not runner:
            self._update(unaddressed=steer)
            return
        others = tuple(each for each in Heading if each != runner.heading)
        guess = self._guess(runner.number, others if steer == Steer.OVER_THERE else pitch.SIDEWAYS)
        told = pitch.steered(runner, steer, Heading.RIGHT if self.setup.level.guided else guess)
        if (told.heading, told.gait) == (runner.heading, runner.gait):
            self._update(runner=told)
        else:
            self._run(told, Cause.STEERED, until)

    def _stride(self, runner: Runner) -> None:
        squares, strides = self.state.squares, runner.strides + 1
        ahead = pitch.beside(squares[runner.number], runner.heading, self.attack.scheme.board)
        squares[runner.number] = ahead or squares[runner.number]
        gait = Gait.DAYDREAMING if strides >= pitch.ATTENTION else Gait.RUNNING
        gait = gait if ahead else Gait.AT_THE_EDGE
        self._run(Runner(runner.number, runner.heading, gait, strides), Cause.STRIDE)

    def _run(self, runner: Runner, cause: Cause, since: float = 0.0) -> None:
        stride_at = self._next_stride(runner, max(since, self.turn.clock))
        self._update(runner=runner, stride_at=stride_at)
        self._tell(self._player(runner, cause))
        self._guide()

    def _next_stride(self, runner: Runner | None, since: float) -> float | None:
        strides = {Gait.RUNNING: 1.0, Gait.DAYDREAMING: _DAYDREAM}
        if not runner or runner.gait not in strides:
            return None
        seconds = self.setup.allow(self.setup.level.stride_seconds) * strides[runner.gait]
        return since + seconds * (_NARRATED if self.setup.narrated else 1)

    def _pass(self) -> None:
        if runner := self.attack.runner:
            number = runner.number
            self._update(runner=None, stride_at=None, passed=(*self.attack.passed, number))
            self._tell(
                events.Pass(number, self.state.squares[number] == self.attack.target(number))
            )
            self._guide()
        elif not self.attack.passed:
            self._tell(events.Reminder(Slip.NOBODY_CALLED))

    def _shoot(self, call: Call) -> None:
        finding = shots.verify(self.attack, self.state.squares, self.setup)
        if finding is None:
            shots.win_scheme(self.turn)
        elif self.setup.level.guided or call.confidence < SURE:
            self._tell(events.Reminder(Slip.TOO_SOON))
            self._guide()
        else:
            shots.lose_scheme(self.turn, finding)
            shots.end_round(self.turn)

    def _foul(self, call: Call, breath: int) -> None:
        state = self.state
        if call.confidence < SURE or self.turn.clock < state.spared_until:
            return
        state.foul_breath = breath
        if self.setup.level.guided:
            self.turn.hold(events.Reminder(Slip.FORGIVEN_FOUL, call.text, call.rule))
            self._guide()
            return
        rule = str(call.rule)
        state.needs[rule] = repetition.after(state.needs.get(rule, repetition.NEW), correct=False)
        state.spared_until = self.turn.clock + _SPARED_SECONDS
        shots.lose_scheme(self.turn, foul_finding(call))

    def _guide(self) -> None:
        """In the lesson, a player waits for the coach wherever something must be said."""
        if self.setup.level.guided and (advice := self._tip()) != events.Tip():
            self._update(stride_at=None)
            self.turn.hold(advice)

    def _tip(self) -> events.Tip:
        return tip(self.attack, self.state.squares, self.setup.level)

    def _tell(self, event: Event) -> None:
        """The pitch waits for a coach who has to hear it described."""
        (self.turn.hold if self.setup.narrated else self.turn.tell)(event)

    def _player(self, runner: Runner, cause: Cause) -> events.Player:
        number = runner.number
        square, target = self.state.squares[number], self.attack.target(number)
        return events.Player(cause, number, square, runner.heading, runner.gait, target)

    def _guess(self, number: int, among: tuple[Heading, ...] = tuple(Heading)) -> Heading:
        square, board = self.state.squares[number], self.attack.scheme.board
        return self.turn.pick([each for each in among if pitch.beside(square, each, board)])

    def _update(self, **changes: object) -> None:
        self.state.attack = replace(self.attack, **changes)
