"""An offline voice referee and coach trainer.

The names below are the public Python interface. Everything else may change.
"""

import os

# They are imported on first use, so that the command can take charge of Ctrl-C before any slow
# import. Even `typing` is one.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicecoach.cards.team import Side, TeamCard, load_team, nations
    from voicecoach.errors import VoicecoachError
    from voicecoach.referee.calls import Call, Kind, Rule
    from voicecoach.referee.referee import Referee

# ONNX Runtime reports to its makers from the moment it is imported, unless it is told first.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = [
    "Call",
    "Kind",
    "Referee",
    "Rule",
    "Side",
    "TeamCard",
    "VoicecoachError",
    "load_team",
    "nations",
]
_MODULES = ("errors", "cards.team", "referee.calls", "referee.referee")


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
