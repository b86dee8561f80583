"""The roll that follows a shot, in a match or a drill."""

SIDES = 6


def needed_roll(goals: int) -> int:
    """Higher than the team's own goals, except that a 1 never scores and a 6 always does."""
    return min(max(goals + 1, 2), SIDES)
