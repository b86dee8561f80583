"""The share of orders that the drills understand: typed, and in Piper's synthetic voices.

ORDERS has a meaning, a tab and an order on each line. Voices need the `piper` extra.
"""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import soxr

from voicecoach import paths
from voicecoach.audio.sound import RATE, Samples
from voicecoach.cards.team import Side, load_team
from voicecoach.games.drills.inputs import Shout
from voicecoach.games.drills.orders import gist
from voicecoach.games.drills.session.interpreter import DrillInterpreter
from voicecoach.hearing.catalogue import find_offer
from voicecoach.hearing.engines import start_engine
from voicecoach.hearing.store import ModelStore
from voicecoach.referee.referee import Referee

REFEREE = Referee(load_team("brazil"), Side.JUNIOR)


def voice(model: Path) -> Callable[[str], Samples]:
    from piper import PiperVoice

    piper = PiperVoice.load(model)

    def say(text: str) -> Samples:
        sound = np.concatenate([chunk.audio_float_array for chunk in piper.synthesize(text)])
        return np.pad(0.6 * soxr.resample(sound, piper.config.sample_rate, RATE), RATE)

    return say


def score(title: str, rows: list[list[str]], take: Callable[[str], Iterable[object]]) -> None:
    counts = dict.fromkeys(("understood", "puzzled", "misunderstood", "called a foul"), 0)
    for meanings, order in rows:
        shouts = [each for each in take(order) if isinstance(each, Shout)]
        meant = gist([each.steer for each in shouts if each.steer]) or "none"
        if any(each.call and each.call.rule for each in shouts):
            outcome = "called a foul"
        elif meant in meanings.split("|"):
            outcome = "understood"
        else:
            outcome = "puzzled" if meant == "none" else "misunderstood"
        counts[outcome] += 1
        if outcome != "understood":
            print(f"  {order} ({meanings}): {outcome}, {meant}")
    print(f"{title}, of {len(rows)}: " + ", ".join(f"{n} {what}" for what, n in counts.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("orders", type=Path, metavar="ORDERS")
    parser.add_argument("voices", type=Path, nargs="*", metavar="VOICE.onnx")
    parser.add_argument("--name", default="", help="a junior Brazil name to call before each order")
    given = parser.parse_args()
    rows = [line.split("\t") for line in given.orders.read_text(encoding="utf-8").splitlines()]
    legal = [row for row in rows if not any(call.rule for call in REFEREE.judge(row[1]))]
    print(f"Left out as fouls: {[row[1] for row in rows if row not in legal]}")
    legal = [[meanings, f"{given.name}, {order}".lstrip(", ")] for meanings, order in legal]
    score("Typed", legal, lambda order: DrillInterpreter([REFEREE]).typed(order, 0))
    if not given.voices:
        return
    model = ModelStore(paths.models()).get(find_offer("whisper"), lambda _: None)
    engine = start_engine(model, DrillInterpreter([REFEREE]).vocabulary)
    for path in given.voices:

        def heard(order: str, say: Callable[[str], Samples] = voice(path)) -> Iterable[object]:  # noqa: B008
            listener = DrillInterpreter([REFEREE]).listener(engine, [None], print)
            return listener.hear([say(order)[None]])

        score(path.stem, legal, heard)


if __name__ == "__main__":
    main()
