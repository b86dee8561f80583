"""The user's saved choices, which stand in for options that were not given."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from voicecoach import paths
from voicecoach.announcer.piper_voices import voice_name
from voicecoach.announcer.speed import speed_from
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName
from voicecoach.languages import language_code
from voicecoach.userfiles import read_toml, write_toml

FORMAT = 1
MAX_TIMERS = 10

_SWITCHES = {"on": "on", "yes": "on", "true": "on", "off": "off", "no": "off", "false": "off"}


def _engine(text: str) -> str:
    if text.lower() not in list(EngineName):
        raise ValueError(f"{text!r} is not an engine: choose {' or '.join(EngineName)}")
    return text.lower()


def _switch(text: str) -> str:
    if text.lower() not in _SWITCHES:
        raise ValueError(f"{text!r} is neither on nor off")
    return _SWITCHES[text.lower()]


def timer_factor(text: str | float) -> float:
    with suppress(ValueError):
        if 1 <= (factor := float(str(text).lower().strip("x").replace(",", "."))) <= MAX_TIMERS:
            return factor
    raise ValueError(f"timers can be made 1 to {MAX_TIMERS} times as long, not {text!r}")


_CHECKS: dict[str, Callable[[str], str]] = {
    "engine": _engine,
    "language": language_code,
    "mic": str,
    "speaker": str,
    "voice": voice_name,
    "speed": lambda text: f"{speed_from(text):g}",
    "accessible": _switch,
    "speak": _switch,
    "headphones": str,
    "push-to-talk": _switch,
    "timers": lambda text: f"{timer_factor(text):g}",
}
NAMES = tuple(_CHECKS)


def load_settings(path: Path) -> dict[str, str]:
    try:
        return {name: _CHECKS[name](value) for name, value in _saved(path).items() if value}
    except ValueError as error:
        raise VoicecoachError(f"{path}: {error}.") from error


def saved(name: str) -> str | None:
    return load_settings(paths.settings()).get(name)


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
