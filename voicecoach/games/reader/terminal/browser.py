"""The spoken browser in the terminal."""

import sys
from dataclasses import replace

from voicecoach.cli.runner import Host
from voicecoach.games.reader import guide
from voicecoach.games.reader.library import Library
from voicecoach.games.reader.requests import Request, Verb
from voicecoach.games.reader.rules import Browser, Place
from voicecoach.games.reader.session.interpreter import BrowserInterpreter
from voicecoach.games.reader.terminal.printer import Recital


def browse(library: Library, start: Place, recital: Recital) -> None:
    stage = recital.stage
    has_only_keys = not (stage.wiring.typed or stage.files or stage.microphones)
    if has_only_keys and not sys.stdin.isatty():
        stage.wiring, has_only_keys = replace(stage.wiring, typed=True), False
    browser = Browser(library, guide.WELCOME_TO_KEYS if has_only_keys else guide.WELCOME)
    if stage.microphones and sys.stdin.isatty():
        stage.screen.say("Speak, or use the arrow keys. H lists the keys, and Q quits.", "dim")
    recital.interrupts = True
    # The first card is learnt last, so that it decides how a name on two cards is said.
    recital.learn_names(reversed(library.teams))
    Host(browser, start, recital).play(BrowserInterpreter(browser), [Request(0, Verb.WELCOME)])
