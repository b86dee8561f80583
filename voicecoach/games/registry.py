"""The one list of games. A game is its folder, and its line here."""

from importlib import import_module

from voicecoach.games.spec import GameSpec

# In the order of the lobby, and of --help.
_FOLDERS = (
    "match",
    "lasso",
    "eurologica",
    "drills",
    "reader",
    "listen",
)

SPECS: tuple[GameSpec, ...] = tuple(
    import_module(f"voicecoach.games.{folder}.spec").SPEC for folder in _FOLDERS
)
