"""How well photos of the built-in Team cards are read: python -m scripts.measure_photos

The photos are synthetic. Each nation is taken once a condition, turned by a random angle.
"""

import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support.photos import photographed, team_card
from voicecoach import Side, VoicecoachError, load_team, nations
from voicecoach.cards.files.photo import look_at

CONDITIONS = {
    "sharp": {},
    "blur 2 px, 70% shadow, leaning": {"blur": 2, "shade": 0.7, "lean": 0.2},
    "blur 4 px, 70% shadow, leaning": {"blur": 4, "shade": 0.7, "lean": 0.2},
}


def main():
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo.jpg")
        for title, condition in CONDITIONS.items():
            tally, seconds = Counter(), 0
            for seed, card in enumerate(map(load_team, nations())):
                side = chance.choice([*Side])
                face = team_card(card, junior=side == Side.JUNIOR)
                photographed(face, chance.uniform(0, 360), seed=seed, **condition).save(path)
                began = time.process_time()
                tally.update(outcomes(path, card.names(side)))
                seconds += time.process_time() - began
            print(f"{title}: {dict(tally)}, {seconds / len(nations()):.1f} CPU s a photo")


def outcomes(path, names):
    try:
        team = look_at(path).team
    except VoicecoachError:
        team = None
    sure = {e.number: e.name for e in (team.entries if team else []) if not e.is_doubtful}
    for number, name in enumerate(names, 1):
        read = sure.get(str(number))
        if read not in (None, name):
            print(f"  {name} was read as {read}")
        yield "flagged" if read is None else "right" if read == name else "wrong"


if __name__ == "__main__":
    main()
