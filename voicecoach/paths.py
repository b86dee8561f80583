"""Where the user's things are kept."""

import os
from pathlib import Path

import platformdirs

from voicecoach.phonetics import fold

_PACKAGE = Path(__file__).resolve().parent


def home() -> Path:
    """The user's data: settings, word lists, cards and journals."""
    return _from_environment("VOICECOACH_HOME") or _platform_data()


def word_lists() -> Path:
    return home() / "words"


def settings() -> Path:
    return home() / "settings.toml"


def kept_card(nation: str) -> Path:
    """Where a Team card from the owner's box is kept once it has been typed in."""
    return home() / "cards" / f"{fold(nation)[:60]}.toml"


def models() -> Path:
    return _from_environment("VOICECOACH_MODELS") or (_checkout() or _platform_data()) / "models"


def recordings() -> Path:
    """Where `--record` saves."""
    return (_from_environment("VOICECOACH_HOME") or _checkout() or _platform_data()) / "recordings"


def bundled_recordings() -> Path:
    """The project's own clips, which a wheel carries inside the package."""
    return (_checkout() or _PACKAGE) / "recordings" / "bundled"


def _checkout() -> Path | None:
    root = _PACKAGE.parent
    return root if (root / "recordings" / "bundled").is_dir() else None


def _platform_data() -> Path:
    return platformdirs.user_data_path("voicecoach", appauthor=False)


def _from_environment(name: str) -> Path | None:
    value = os.environ.get(name)
    return Path(value).expanduser() if value else None
