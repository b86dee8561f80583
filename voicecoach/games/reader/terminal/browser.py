"""The spoken browser in the terminal."""

import sys

from voicecoach.cli.runner import Runner
from voicecoach.games.reader import guide
from voicecoach.games.reader.library import Library
from voicecoach.games.reader.rules import Browser, Place
from voicecoach.games.reader.session.session import ReaderSession
from voicecoach.games.reader.terminal.printer import Recital


def browse(library: Library, start: Place, recital: Recital) -> None:
    devices, is_tty = recital.devices, sys.stdin.isatty()
    has_only_keys = is_tty and not (devices.options.typed or devices.files or devices.microphones)
    browser = Browser(library, guide.WELCOME_TO_KEYS if has_only_keys else guide.WELCOME)
    if devices.microphones and is_tty:
        recital.screen.say("Speak, or use the arrow keys. H lists the keys, and Q quits.", "dim")
    # Speech that is only saved has a voice, but no announcer to teach it.
    recital.learn_names(reversed(library.teams))
    Runner(recital, ReaderSession(browser, start, recital)).run()
