"""The career that a coach's stars add up to."""

RANKS = {
    0: "Ball Fetcher",
    25: "Orange Slicer",
    75: "Cone Collector",
    150: "Whistle Polisher",
    300: "Assistant Coach",
    500: "Head Coach",
    800: "Touchline Tornado",
    1200: "National Coach",
    2000: "Living Legend",
}


def rank(stars: int) -> str:
    return RANKS[max(needed for needed in RANKS if needed <= stars)]


def next_rank(stars: int) -> tuple[str, int] | None:
    """With the stars still to earn."""
    return next(
        ((title, needed - stars) for needed, title in RANKS.items() if needed > stars), None
    )
