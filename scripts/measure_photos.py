"""How well photos of cards are read: python -m scripts.measure_photos names|schemes [SEED]

The photos are synthetic, and each is turned by a random angle. Tune on seeds 1 to 9 and on
`STYLES` only: docs/cards.md has the scores of other seeds, and of `UNSEEN_STYLES`.
"""

import random
import sys
import time
from collections import Counter
from io import BytesIO

from tests.support.photos import photographed, printed, team_card
from tests.support.pitches import STYLES, UNSEEN_STYLES, drawn, random_scheme
from voicecoach import Side, load_team, nations
from voicecoach.cards.files.ocr import open_photo
from voicecoach.cards.files.photo import sighting_in
from voicecoach.cards.printing.parts import Part
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.cards.vision.scheme import scheme_in

NAME_CONDITIONS = {
    "sharp": {},
    "blur 2 px, 70% shadow, leaning": {"blur": 2, "shade": 0.7, "lean": 0.2},
    "blur 4 px, 70% shadow, leaning": {"blur": 4, "shade": 0.7, "lean": 0.2},
    "glare": {"blur": 1, "glare": 1.1, "lean": 0.1},
}
SCHEME_CONDITIONS = {
    "tilt": {"blur": 1, "shade": 0.5, "lean": 0.25},
    "blur": {"blur": 3, "shade": 0.5, "lean": 0.1},
    "glare": {"blur": 1, "glare": 0.8, "lean": 0.1},
    "blinding glare": {"blur": 1, "glare": 1.6, "lean": 0.1},
}
CARDS_A_STYLE = 5


def main(what, seed=1):
    {"names": measure_names, "schemes": measure_schemes}[what](random.Random(int(seed)))


def taken(face, condition, chance):
    photo = photographed(face, chance.uniform(0, 360), seed=chance.randrange(2**32), **condition)
    photo.save(jpeg := BytesIO(), "JPEG", quality=85)
    return open_photo(jpeg.getvalue())


def measure_names(chance):
    for title, condition in NAME_CONDITIONS.items():
        tally, seconds = Counter(), 0
        for card in map(load_team, nations()):
            side = chance.choice([*Side])
            photo = taken(team_card(card, junior=side == Side.JUNIOR), condition, chance)
            began = time.process_time()
            tally.update(name_outcomes(photo, card.names(side)))
            seconds += time.process_time() - began
        print(f"{title}: {dict(tally)}, {seconds / len(nations()):.1f} CPU s a photo", flush=True)


def name_outcomes(photo, names):
    try:
        team = sighting_in(photo).team
    except ValueError:
        team = None
    entries = {entry.number: entry for entry in (team.entries if team else [])}
    for number, name in enumerate(names, 1):
        entry = entries.get(str(number))
        is_right, is_sure = entry and entry.name == name, entry and not entry.is_doubtful
        if is_sure and not is_right:
            print(f"  {name} was read as {entry.name}")
        yield outcome(is_right, is_sure)


def measure_schemes(chance):
    """By the drawing alone, though our own cards also have their moves in words."""
    groups = {"printed": [None], "tuned on": STYLES.values(), "unseen": UNSEEN_STYLES.values()}
    for group, styles in groups.items():
        for title, condition in SCHEME_CONDITIONS.items():
            tally = Counter()
            for style in [*styles] * CARDS_A_STYLE:
                scheme, face = scheme_card(style, chance)
                draft = scheme_in(taken(face, condition, chance))
                is_right = draft and (draft.board, draft.moves) == (scheme.board, scheme.moves)
                is_sure = draft and not draft.doubts
                if is_sure and not is_right:
                    print(f"  {scheme} was read as {draft}")
                tally[outcome(is_right, is_sure)] += 1
            print(f"{group}, {title}: {dict(tally)}", flush=True)


def scheme_card(style, chance):
    if style:
        scheme = random_scheme(style.board, chance)
        return scheme, drawn(scheme, style)
    scheme = chance.choice(built_in_schemes())
    face = printed(Part.SCHEMES, schemes=[scheme])
    return scheme, face.resize((face.width * 4 // 3, face.height * 4 // 3))


def outcome(is_right, is_sure):
    return f"{'right' if is_right else 'wrong or unread'}, {'sure' if is_sure else 'unsure'}"


if __name__ == "__main__":
    main(*sys.argv[1:])
