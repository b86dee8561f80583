"""`voicecoach demo`: a short recorded match, through the real recogniser and referee."""

import click
import numpy as np

from voicecoach import paths
from voicecoach.audio.files import mono
from voicecoach.audio.sound import Samples, decibels
from voicecoach.cards.team import load_team
from voicecoach.cli import options
from voicecoach.cli.terminal import open_terminal
from voicecoach.games.match.setup import Bench, Setup, Team
from voicecoach.games.match.state import Match
from voicecoach.games.match.terminal.play import MatchTerminal
from voicecoach.hearing.catalogue import EngineName
from voicecoach.session.options import DeviceOptions
from voicecoach.session.saves import Checkpoint

_SILENCE_DB = -60
_NEXT = """
Your turn:
  voicecoach check                 try your microphone
  voicecoach listen --team brazil  practise by yourself
  voicecoach match                 play a match"""


@click.command()
@options.engine
@options.speaker
@options.speak
@options.as_json
def demo(engine: EngineName | None, speaker: str | None, speak: bool | None, as_json: bool) -> None:
    """Hear a short recorded match being umpired. No microphone is needed."""
    benches = {Team.RED: Bench(load_team("brazil")), Team.BLUE: Bench(load_team("italy"))}
    # With this seed the referee's first roll scores, which keeps the demo short.
    setup = Setup(benches, goals=1, seed=1)
    recording = str(paths.bundled_recordings() / "demo-match.flac")
    chosen = DeviceOptions(
        engine=engine,
        speaker=speaker,
        speak=speak,
        files=(recording,),
        stereo=True,
        as_json=as_json,
    )
    with open_terminal(chosen) as terminal:
        terminal.screen.always = {"score": dict.fromkeys(Team, 0)}
        announcer = terminal.devices.announcer
        game = MatchTerminal(terminal, Checkpoint(setup, Match.before_kick_off(setup)))
        terminal.start_engine(game.session.interpreter.vocabulary)
        terminal.tell(
            "\nBrazil (red) v Italy (blue), first goal wins. The voices are synthetic.\n", "bold"
        )
        terminal.devices.finish_speaking()
        unplayed: list[Samples] = []

        def play_the_coaches(block: Samples) -> None:
            """A shout at a time, so that each is followed by its ruling."""
            if decibels(block.ravel()) > _SILENCE_DB:
                unplayed.append(mono(block))
            elif announcer and unplayed:
                announcer.speaker.play(np.concatenate(unplayed)).wait()
                unplayed.clear()

        game.runner.hear_recordings(play_the_coaches)
        terminal.tell(_NEXT)
        terminal.devices.finish_speaking()
