"""The user's saved choices, which stand in for options that were not given."""

from collections.abc import Callable
from pathlib import Path

from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName
from voicecoach.languages import language_code
from voicecoach.userfiles import read_toml, write_toml

FORMAT = 1


def _engine(text: str) -> str:
    if text.lower() not in list(EngineName):
        raise ValueError(f"{text!r} is not an engine: choose {' or '.join(EngineName)}")
    return text.lower()


_CHECKS: dict[str, Callable[[str], str]] = {
    "engine": _engine,
    "language": language_code,
    "mic": str,
    "speaker": str,
}
NAMES = tuple(_CHECKS)


def load_settings(path: Path) -> dict[str, str]:
    try:
        return {name: _CHECKS[name](value) for name, value in _saved(path).items()}
    except ValueError as error:
        raise VoicecoachError(f"{path}: {error}.") from error


def save_setting(path: Path, name: str, value: str | None) -> None:
    """None forgets the setting."""
    settings = _saved(path)
    settings.pop(name, None)
    if value is not None:
        try:
            settings[name] = _CHECKS[name](value.strip())
        except ValueError as error:
            raise VoicecoachError(f"{error}.") from error
    write_toml(path, settings, FORMAT)


def _saved(path: Path) -> dict[str, str]:
    table = read_toml(path, NAMES, FORMAT) if path.exists() else {}
    return {name: str(value).strip() for name, value in table.items()}
