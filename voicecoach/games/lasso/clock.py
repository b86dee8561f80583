"""A round's countdown."""

from msgspec import Struct

# Seconds left at which the time is called. The last is the whistle.
CALLS = (60, 30, *range(10, -1, -1))
# Sums of seconds are not exact, and a wait of just what is left must reach the whistle.
_ROUNDING = 1e-6


class Clock(Struct, frozen=True):
    """`seconds` were left at `since`, which is None while it is stopped."""

    seconds: float
    next_call: int
    since: float | None = None

    @classmethod
    def of(cls, seconds: float) -> "Clock":
        return cls(seconds, max(call for call in CALLS if call < seconds))

    def left(self, at: float) -> float:
        run = 0.0 if self.since is None else max(at - self.since, 0.0)
        return max(self.seconds - run, 0.0)

    def stopped(self, at: float) -> "Clock":
        return Clock(self.left(at), self.next_call)

    def running(self, at: float) -> "Clock":
        return Clock(self.left(at), self.next_call, at)

    def after_call(self) -> "Clock":
        return Clock(self.seconds, CALLS[CALLS.index(self.next_call) + 1], self.since)

    @property
    def next_call_at(self) -> float | None:
        if self.since is None:
            return None
        return self.since + self.seconds - self.next_call - _ROUNDING
