"""Children read the screen aloud. The prompt's own words are then no foul and no order."""

from difflib import SequenceMatcher

from msgspec.structs import replace

from voicecoach.games.drills.inputs import Answer
from voicecoach.games.drills.orders import steerings
from voicecoach.hearing.words import Word
from voicecoach.referee.calls import Kind, Rule
from voicecoach.referee.tokens import keys_of

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven")

_SPELLED = {str(number): word for number, word in enumerate(NUMBERS, 1)}
# Fewer words in a row than this are the coach's own: "number six, stand still".
_FEWEST_READ = 4
# A reader may stumble over this many words, or the recogniser may.
_MOST_MISREAD = 2


def without_the_number(answer: Answer, number: int) -> Answer | None:
    """For "number six" before the name. None if that was all."""
    calls = list(answer.calls)
    prompt = {"number", NUMBERS[number - 1]}
    while calls and calls[0].rule == Rule.NUMBER and set(_keys(calls[0].text)) <= prompt:
        del calls[0]
    rest = " ".join(word for word in answer.text.split() if not set(_keys(word)) <= prompt)
    if len(calls) == len(answer.calls) and (rest or not _keys(answer.text)):
        return answer
    return replace(answer, text=rest, calls=tuple(calls)) if calls or rest else None


def without_the_story(answer: Answer, story: str, number: int) -> Answer | None:
    """None if nothing else was said. A wrong name heard in the midst of a story is dropped."""
    said, told = _keys(answer.transcript or answer.text), _keys(story)
    read = _read(said, told)
    # A slow reader takes a breath after the first words.
    if not answer.typed and len(said) > 1 and said == told[: len(said)]:
        read = slice(0, len(said))
    if not read:
        return answer
    rest = [*said[: read.start], *said[read.stop :]]
    calls = tuple(
        call
        for call in answer.calls
        if (call.kind == Kind.NAME and call.number == number and _keys(call.text)[0] not in told)
        or _keys(call.text)[-1] in rest
    )
    steers = tuple(each.steer for each in steerings([Word(" ".join(rest))]))
    return replace(answer, calls=calls, steers=steers) if calls or steers else None


def _read(said: list[str], told: list[str]) -> slice | None:
    """The words of `said` that follow the story."""
    matcher = SequenceMatcher(None, said, told, autojunk=False)
    runs: list[list[int]] = []
    for at, place, size in matcher.get_matching_blocks()[:-1]:
        if not runs or max(at - runs[-1][1], place - runs[-1][2]) > _MOST_MISREAD:
            runs.append([at, 0, 0, 0])
        runs[-1][1:] = at + size, place + size, runs[-1][3] + size
    long = [run for run in runs if run[3] >= _FEWEST_READ]
    return slice(long[0][0], long[-1][1]) if long else None


def _keys(text: str) -> list[str]:
    return [_SPELLED.get(key, key) for key in keys_of(text)]
