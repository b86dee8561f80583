import click

from voicecoach.cli import options
from voicecoach.cli.device_options import device_options
from voicecoach.cli.printer import Printer
from voicecoach.cli.runner import Runner
from voicecoach.cli.terminal import open_terminal

from ..session import ToyNarrator, ToySession
from ..session.saves import SAVES


@click.command()
@options.resume
@device_options
def toy(devices, resume):
    """Count what is said."""
    with (
        open_terminal(devices) as terminal,
        SAVES.unfinished(resume) if resume else SAVES.start({}) as checkpoint,
    ):
        printer = Printer(terminal, ToyNarrator(terminal.devices))
        session = ToySession(checkpoint, printer)
        Runner(printer, session).run()
        terminal.tell(f"{session.loop.state} said.")
