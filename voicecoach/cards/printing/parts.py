"""What can be printed. Apart from the rest, so that naming a part loads no PDF library."""

from enum import StrEnum


class Part(StrEnum):
    GUIDE = "guide"
    BOARD = "board"
    TOKENS = "tokens"
    TEAMS = "teams"
    PLAYERS = "players"
    SCHEMES = "schemes"
