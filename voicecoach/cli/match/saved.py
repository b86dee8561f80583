"""Finding a saved match, to go on with it or to show it again."""

import functools
import operator
from contextlib import closing
from pathlib import Path

from voicecoach import paths
from voicecoach.cli.match.opening import fixture
from voicecoach.cli.match.presenter import Presenter
from voicecoach.cli.screen import Screen
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.events import EVENTS
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.storage.journal import Journal, journals

LATEST = "latest"


def unfinished(wanted: str) -> Journal:
    if wanted != LATEST:
        return Journal(Path(wanted))
    for path in journals(paths.matches()):
        with closing(Journal(path)) as journal:
            is_over = journal.state(Match).phase == Phase.FULL_TIME
        if not is_over:
            return Journal(path)
    raise VoicecoachError("There is no unfinished match. Start one with: voicecoach match")


def show_again(wanted: str, screen: Screen, seat: Team | None) -> None:
    found = journals(paths.matches()) if wanted == LATEST else [Path(wanted)]
    if not found:
        raise VoicecoachError("No match has been played yet. Start one with: voicecoach match")
    with closing(Journal(found[0])) as journal:
        setup = journal.setup(Setup)
        screen.say(fixture(setup), style="bold")
        # A card that a coach once asked to see is still that coach's secret.
        presenter = Presenter(setup, screen, seat=seat, show_card=lambda card: None)
        for event in journal.events(functools.reduce(operator.or_, EVENTS)):
            presenter.present(event)
