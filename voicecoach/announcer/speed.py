"""How fast a voice may talk, where 1 is its ordinary speed."""

SLOWEST = 0.5
FASTEST = 3.0


def speed_from(text: str) -> float:
    """Raises ValueError for anything but a speed in range."""
    try:
        speed = float(str(text).replace(",", ".").lower().removesuffix("x"))
    except ValueError:
        speed = 0
    if not SLOWEST <= speed <= FASTEST:
        raise ValueError(f"{text!r} is not a speed from {SLOWEST} to {FASTEST:g}, such as 1.5")
    return speed
