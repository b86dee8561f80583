"""What was wrong with a shouted name."""

from collections.abc import Sequence

from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.games.drills.events import Fault, Finding, Half
from voicecoach.games.drills.inputs import SURE, Answer
from voicecoach.games.drills.phrases import DRILL_WORDS
from voicecoach.games.drills.setup import Setup
from voicecoach.phonetics import fold, likeness, likeness_inside, sounds
from voicecoach.referee.calls import Call, Kind, Rule
from voicecoach.referee.tokens import keys_of

# Less like a name than this, and a shout was no attempt at it.
_RESEMBLES = 0.4
# Stray sounds beside half a name, beyond which they were a try at the other half.
_STRAY_LETTERS = 3
_MOST_COMPARED = 120


def diagnose(answer: Answer, number: int, setup: Setup) -> Finding | None:
    """None when it was right. Only UNCLEAR rests on a doubtful hearing."""
    names = [call for call in answer.calls if call.kind == Kind.NAME]
    sure = [call for call in answer.calls if answer.typed or call.confidence >= SURE]
    foul = next((call for call in sure if call.rule), None)
    half = next((call for call in sure if call.kind == Kind.HALF_NAME), None)
    if foul and not (half and foul.rule == Rule.WRONG_SIDE):
        return foul_finding(foul)
    if names and names[0].number == number:
        return None
    if names and names[0] in sure:
        return _wrong_player(names[0], setup)
    if half and _stray_letters(answer, half) <= _STRAY_LETTERS:
        return (
            _half_name(half, setup.name(number))
            if half.number == number
            else _wrong_player(half, setup)
        )
    if answer.typed and not fold(answer.text):
        return Finding(Fault.NO_ANSWER)
    return _unclear((answer.transcript or answer.text)[:_MOST_COMPARED], number, setup)


def foul_finding(call: Call) -> Finding:
    fault = Fault.JUNIOR_NAME if call.rule == Rule.WRONG_SIDE else Fault.FOUL
    return Finding(fault, call.text, rule=call.rule)


def _stray_letters(answer: Answer, half: Call) -> int:
    accounted_for = {*keys_of(half.text), *DRILL_WORDS}
    return sum(len(key) for key in keys_of(answer.text) if key not in accounted_for)


def _wrong_player(call: Call, setup: Setup) -> Finding:
    return Finding(Fault.WRONG_PLAYER, call.text, player=setup.name(call.number or 0))


def _half_name(call: Call, name: str) -> Finding:
    heard, whole = sounds(call.text), sounds(name)
    is_first = likeness(heard, whole[: len(heard)]) >= likeness(heard, whole[-len(heard) :])
    parts = _parts(name)
    missing = parts[-1 if is_first else 0] if len(parts) > 1 else None
    return Finding(Fault.HALF_NAME, call.text, Half.FIRST if is_first else Half.SECOND, missing)


def _unclear(text: str, number: int, setup: Setup) -> Finding:
    heard, languages = sounds(text), ("en", setup.card.language)
    if not heard:
        return Finding(Fault.UNCLEAR, text)

    def clarity(part: str) -> float:
        return max(likeness_inside(sounds(part, language), heard) for language in languages)

    def resemblance(other: int) -> float:
        return max(likeness(heard, sounds(setup.name(other), language)) for language in languages)

    parts = _parts(setup.name(number))
    parts = parts if len(parts) > 1 else _halves(parts[0])
    mate = max((other for other in SHIRT_NUMBERS if other != number), key=resemblance)
    was_tried = resemblance(number) >= _RESEMBLES or max(map(clarity, parts)) >= 2 * _RESEMBLES
    return Finding(
        Fault.UNCLEAR,
        text,
        part=min(parts, key=clarity) if was_tried else None,
        player=setup.name(mate) if was_tried or resemblance(mate) >= _RESEMBLES else None,
    )


def _parts(name: str) -> Sequence[str]:
    return [word for word in name.replace("-", " ").split() if sounds(word)] or [name]


def _halves(word: str) -> Sequence[str]:
    middle = len(word) // 2
    return [half for half in (word[:middle], word[middle:]) if sounds(half)] or [word]
