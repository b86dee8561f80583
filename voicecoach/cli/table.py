"""`voicecoach table`: the games on a big screen, with phones for seats."""

import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from voicecoach.cli import options
from voicecoach.cli.accessible import is_accessible
from voicecoach.cli.screen import Screen
from voicecoach.errors import VoicecoachError
from voicecoach.notes import note
from voicecoach.session.options import DeviceOptions
from voicecoach.table.network import EVERYWHERE, LOOPBACK, USUAL_PORT, Network, own_addresses

if TYPE_CHECKING:
    from voicecoach.table.serving import Serving

_WARNING = """\
Each phone will warn you once that the connection is not private. Browsers give a microphone
only to a secure page, so this computer made its own certificate, which no phone has met.
  iPhone:   Show Details, then "visit this website"
  Android:  Advanced, then Proceed
If a phone cannot connect, let voicecoach through this computer's firewall."""


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 is any that is free.  [default: as last time, or {USUAL_PORT}]",
)
@click.option("--lan", is_flag=True, help="Let phones, tablets and a TV on this Wi-Fi join.")
@click.option("--address", metavar="IP", help="With --lan: which of this computer's to give them.")
@click.option(
    "--open/--no-open", "opens", default=None, help="Open the big screen.  [default: unless --json]"
)
@click.option("--mic", "mics", multiple=True, metavar="DEVICE", help="Give two for red and blue.")
@click.option("--stereo", is_flag=True, help="Red is the left channel, and blue the right.")
@options.engine
@options.speaker
@options.speak
@options.as_json
def table(
    port: int | None, lan: bool, address: str | None, opens: bool | None, **devices: Any
) -> None:
    """Play any of the games on a big screen. With --lan, phones join as microphones and cards."""
    # The server and every game are slow to import, and the list of commands needs neither.
    from voicecoach.table.serving import serving

    chosen = DeviceOptions(**devices, accessible=is_accessible())
    if address and not lan:
        raise click.UsageError("--address goes with --lan.")
    if len(chosen.mics) > 2:
        raise click.UsageError("Give at most two microphones: red's, then blue's.")
    network = _lan(address) if lan else Network()
    screen = Screen(chosen.as_json)
    with serving(chosen, network, port) as served:
        _stop_at_signals(served.table.stop)
        _welcome(served, network, screen)
        if opens or (opens is None and not chosen.as_json and _has_desktop()):
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(served.url,), daemon=True).start()
        served.table.run(may_fetch=True)
    screen.say("\nThe table is closed. Run the same command to carry on where you were.")


def _stop_at_signals(stop: Callable[[], None]) -> None:
    """Ctrl-C is the ordinary way to finish, so it lets the step in hand end. A second does not."""

    def finish(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop()

    signal.signal(signal.SIGINT, finish)
    signal.signal(signal.SIGTERM, finish)


def _lan(wanted: str | None) -> Network:
    found = own_addresses()
    if wanted and wanted not in found:
        choices = f"Choose from {', '.join(found)}." if found else "Join the Wi-Fi first."
        raise VoicecoachError(f"{wanted!r} is not an address of this computer. {choices}")
    return Network((EVERYWHERE,), wanted or next(iter(found), LOOPBACK))


def _welcome(served: "Serving", network: Network, screen: Screen) -> None:
    screen.report({"kind": "serving", "url": served.url}, f"The big screen: {served.url}")
    screen.say("That link has the controls, so keep it to yourself. Ctrl-C closes the table.")
    if not network.lan:
        screen.say("For phones to join, start with: voicecoach table --lan")
    elif network.lan == LOOPBACK:
        note("This computer is on no network, so no phone can join. Join the Wi-Fi first.")
    else:
        screen.say(f"\nOn this Wi-Fi, scan a code on the big screen or open {served.address}")
        screen.say(_WARNING)
        if others := [each for each in own_addresses() if each != network.lan]:
            screen.say(f"Or try this computer's other address: --address {' or '.join(others)}")


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    is_named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return is_named or sys.platform in ("darwin", "win32")
