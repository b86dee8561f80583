"""Who may sit where: the tokens that devices keep, and the codes that they get them with."""

import secrets
import time
from collections import Counter, deque
from collections.abc import Callable, Container, Iterable, Sequence

from msgspec.json import encode

from voicecoach.errors import VoicecoachError
from voicecoach.phonetics import fold
from voicecoach.storage.table import Remembered, SeatKeys
from voicecoach.table.limits import WRONG_CODES_A_MINUTE
from voicecoach.table.seats import HOST, Seat

# Twelve of these are 58 bits. None looks like another from across a room.
_LETTERS = "23456789ACDEFGHJKMNPQRTUVWXYZ"
_CODE_LENGTH = 12
_MOST_GUESSERS = 1000
# Longer than a break for dinner, and shorter than the gap between two games nights.
_ABANDONED_SECONDS = 6 * 3600
# Begins the seat of a device whose person is not in the line-up.
_BENCH = "bench-"

NO_CODE = "Scan your seat's code on the big screen, or type it here."
WRONG_CODE = "That code is wrong, or has been used. The big screen can give the seat a new one."
OLD_TOKEN = "This seat has been given a new code. Scan it on the big screen, or type it here."
TOO_MANY_GUESSES = "That is too many wrong codes. Wait a minute, and try again."


def new_token() -> str:
    return secrets.token_urlsafe(32)


class Keyring:
    """Changes `remembered`, and calls `save` before anybody is told of a change."""

    def __init__(
        self,
        remembered: Remembered,
        save: Callable[[], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._host_token, self._seats = remembered.host_token, remembered.seats
        self._save, self._clock = save, clock
        self._wrong: dict[str, deque[float]] = {}

    @property
    def taken(self) -> frozenset[str]:
        return frozenset(seat for seat, keys in self._seats.items() if keys.taken)

    def keys(self, seat: Seat) -> SeatKeys:
        if seat.id not in self._seats:
            self.renew(seat)
        elif self._seats[seat.id].label != seat.label:
            self._seats[seat.id].label = seat.label
            self._save()
        return self._seats[seat.id]

    def renew(self, seat: Seat) -> None:
        letters = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        code = "-".join(letters[start : start + 4] for start in range(0, _CODE_LENGTH, 4))
        self._seats[seat.id] = SeatKeys(seat.label, new_token(), code)
        self._save()

    def is_free(self, seat: str) -> bool:
        return seat in self._seats and self._seats[seat].code is not None

    def follow(self, seats: Sequence[Seat]) -> dict[str, str]:
        """Gives each person's keys to their seat, and says which went from where to where."""
        before, people = encode(self._seats), _by_person(seats)
        held = {id: keys for id, keys in self._seats.items() if keys.taken}
        owners = {id: fold(keys.person) for id, keys in held.items() if keys.person}
        wanted = {id: people[owner].id for id, owner in owners.items() if owner in people}
        for seat in people.values():
            if seat.id in wanted or not (keys := held.get(seat.id)):
                continue
            if keys.person or seat.id in wanted.values():
                wanted[seat.id] = f"{_BENCH}{secrets.token_hex(4)}"
                keys.label = keys.person or "No seat"
            else:
                keys.person = seat.person
        moves = {old: new for old, new in wanted.items() if old != new}
        self._seats |= {new: self._seats.pop(old) for old, new in moves.items()}
        if encode(self._seats) != before:
            self._save()
        return moves

    def forget_benched(self, present: Container[str | None]) -> None:
        for id, keys in list(self._seats.items()):
            if id.startswith(_BENCH) and id not in present and self._is_long_gone(keys):
                del self._seats[id]

    def note_seen(self, seat: str) -> None:
        if seat != HOST:
            self._seats[seat].seen = self._clock()
            self._save()

    def is_abandoned(self, seat: Seat) -> bool:
        keys = self.keys(seat)
        return keys.taken and not seat.shared and self._is_long_gone(keys)

    def label(self, seat: str, offered: Iterable[Seat]) -> str:
        """A device whose seat is not offered goes by its person's name."""
        if seat == HOST:
            return "Host"
        keys, is_offered = self._seats[seat], any(each.id == seat for each in offered)
        return keys.label if is_offered else keys.person or keys.label

    def token(self, seat: str) -> str:
        return self._host_token if seat == HOST else self._seats[seat].token

    def admit(self, key: str, token: str, address: str, offered: Iterable[Seat]) -> str:
        """The seat for a `key` from a link or a keyboard, or else for the `token` a device kept."""
        if seat := self.holder(key):
            return seat
        is_barred = self._is_barred(address)
        if key and not is_barred:
            if seat := self._claim(key, offered):
                return seat
            self._wrong.setdefault(address, deque(maxlen=WRONG_CODES_A_MINUTE))
            self._wrong[address].append(self._clock())
        # People scan their own code again, to find a tab that they closed.
        if seat := self.holder(token):
            return seat
        if key:
            raise VoicecoachError(TOO_MANY_GUESSES if is_barred else WRONG_CODE)
        raise VoicecoachError(OLD_TOKEN if token else NO_CODE)

    def _is_long_gone(self, keys: SeatKeys) -> bool:
        return self._clock() - keys.seen > _ABANDONED_SECONDS

    def holder(self, token: str) -> str | None:
        """The seat that a token opens. Any thread may ask."""
        seats = self._seats.copy()
        tokens = {HOST: self._host_token} | {seat: keys.token for seat, keys in seats.items()}
        return next((seat for seat, its in tokens.items() if _same(its, token)), None)

    def _claim(self, code: str, offered: Iterable[Seat]) -> str | None:
        for seat in offered:
            keys = self.keys(seat)
            if keys.code and _same(_as_typed(keys.code), _as_typed(code)):
                # Everybody has seen the code, so it must be no use to the next who tries it.
                keys.code, keys.taken = keys.code if seat.shared else None, True
                self._save()
                return seat.id
        return None

    def _is_barred(self, address: str) -> bool:
        since = self._clock() - 60
        self._wrong = {who: times for who, times in self._wrong.items() if times[-1] > since}
        recent = sum(at > since for at in self._wrong.get(address, ()))
        return recent >= WRONG_CODES_A_MINUTE or len(self._wrong) >= _MOST_GUESSERS


def _by_person(seats: Sequence[Seat]) -> dict[str, Seat]:
    """Two people of one name cannot be told apart, so their devices stay where they are."""
    named = [(fold(seat.person), seat) for seat in seats if seat.person]
    counts = Counter(name for name, _ in named)
    return {name: seat for name, seat in named if counts[name] == 1}


def _as_typed(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()


def _same(secret: str, given: str) -> bool:
    return secrets.compare_digest(secret.encode(), given.encode())
