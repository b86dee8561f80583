"""Whose letter it is. Every sign must agree, or one player's orders could replace another's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicecoach.games.eurologica.letters import SENDER, lines_of
from voicecoach.games.eurologica.mail import Mail
from voicecoach.games.eurologica.quoting import without_quotes
from voicecoach.games.eurologica.words import listed
from voicecoach.phonetics import fold

_NAME_PART = re.compile(r"[^\W\d_]+|\d+")
_LONGEST_SIGNATURE = 100
# "Thanks Ben" and "Ben," speak to somebody, and sign nothing.
_SIGNATURE = re.compile(
    r"(?:(?:cheers,|(?:love|(?:kind |best )?regards|best|best wishes|yours|from),?) )?"
    r"(.*?)(?<![,!?])(?: x+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Sign:
    """A `Player:` line `is_final`. The rest can mislead, as when a family shares an address."""

    source: str
    players: set[str]
    is_final: bool = False


def sender_of(mail: Mail, file_name: str, people: Sequence[str], given: str | None) -> str:
    """Raises ValueError. The player who is `given` settles a doubt, but overrules no certainty."""
    signs = [sign for sign in _signs(mail, file_name, people) if sign.players]
    fitting = set(people).intersection(*(sign.players for sign in signs))
    says = listed([*dict.fromkeys(map(_saying, signs))] or [""])
    if given:
        deciding = [sign for sign in signs if sign.is_final]
        is_named = not signs or any(given in sign.players for sign in signs)
        if is_named and all(given in sign.players for sign in deciding):
            return given
        raise ValueError(f"is not taken as {given}'s, because {says}. Check the file and its name")
    if len(fitting) == 1:
        return fitting.pop()
    doubt = f"could be from {listed(sorted(fitting), 'or')}" if fitting else f"not taken: {says}"
    raise ValueError(f"{doubt}. Give --player NAME, and a file for each player")


def _saying(sign: _Sign) -> str:
    return f"{sign.source} says {listed(sorted(sign.players), 'or')}"


def _signs(mail: Mail, file_name: str, people: Sequence[str]) -> Iterator[_Sign]:
    yield _Sign("its name", _named_in(file_name, people))
    yield _Sign("its sender", _addressed_from(mail.sender, people))
    for text in map(without_quotes, mail.texts):
        for _, line in lines_of(text):
            if stated := SENDER.match(line):
                is_final = stated["label"].lower() != "from"
                players = _addressed_from(stated["name"], people)
                yield _Sign(f"its {stated['label'].title()} line", players, is_final)
        for line in text.splitlines():
            if len(line) <= _LONGEST_SIGNATURE and (signed := _SIGNATURE.fullmatch(line.strip())):
                key = fold(signed[1])
                yield _Sign("its signature", {person for person in people if fold(person) == key})


def _addressed_from(sender: str, people: Sequence[str]) -> set[str]:
    """By the name, or else by the address. What follows its @ is nobody's name."""
    name, _, address = sender.partition("<")
    return _named_in(name.partition("@")[0], people) or _named_in(address.partition("@")[0], people)


def _named_in(text: str, people: Sequence[str]) -> set[str]:
    """Of "Ann" and "Ann Lee", only the longer."""

    def spaced(words: str) -> str:
        return f" {' '.join(map(fold, _NAME_PART.findall(words)))} "

    whole = spaced(text)
    found = {person for person in people if spaced(person) in whole}
    return {a for a in found if not any(a != b and spaced(a) in spaced(b) for b in found)}
