"""The options that say where a game's inputs come from and where its rulings go."""

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from voicecoach.cli import options
from voicecoach.session.options import DeviceOptions


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """As `device_options`, for a command that declares its own `mics` and `files`."""

    @options.engine
    @options.push_to_talk
    @options.speaker
    @options.headphones
    @options.speak
    @options.as_json
    @options.typed
    @functools.wraps(command)
    def with_devices(*arguments: Any, **given: Any) -> None:
        devices = DeviceOptions(
            **{f.name: given.pop(f.name) for f in fields(DeviceOptions) if f.name in given}
        )
        if devices.typed + bool(devices.files) + bool(devices.mics) > 1:
            raise click.UsageError("Choose one of --typed, --mic and recordings.")
        command(*arguments, devices=devices, **given)

    return with_devices


def device_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a game for one microphone these options, and passes them to it as `devices`."""
    mic = click.option(
        "--mic",
        "mics",
        callback=_as_tuple,
        metavar="DEVICE",
        help="A number or name from 'voicecoach check'.",
    )
    recording = click.option(
        "--recording",
        "files",
        callback=_as_tuple,
        metavar="FILE",
        help="Hear this in place of the microphone.",
    )
    return mic(recording(shared_options(command)))


def _as_tuple(_: click.Context, __: click.Parameter, value: str | None) -> tuple[str, ...]:
    return (value,) if value else ()
