"""`voicecoach demo`: bundled recordings through the real recogniser and referee."""

import click

from voicecoach import paths
from voicecoach.audio.files import SoundFile, read_whole
from voicecoach.cards.team import Side, load_team
from voicecoach.cli import options, rig
from voicecoach.cli.listen import Umpire
from voicecoach.cli.screen import Screen
from voicecoach.games.listen.rules import Listening
from voicecoach.hearing.catalogue import EngineName
from voicecoach.referee.referee import Referee

_SCENES = {
    "name-pass-number.flac": "A good start, spoiled",
    "legal-talk.flac": '"The other one" and "that\'s right" are legal',
    "direction.flac": "Directions are not",
    "name-shoot.flac": "The last player is in place",
}


@click.command()
@options.engine
@options.speaker
@options.speak
@options.as_json
def demo(engine: EngineName | None, speaker: str | None, speak: bool | None, as_json: bool) -> None:
    """Hear the referee at work on a recorded coach. No microphone is needed."""
    screen, card = Screen(as_json), load_team("brazil")
    referee = Referee(card)
    recogniser = rig.engine(engine, referee.vocabulary, screen)
    with rig.announcer(speak, speaker, screen) as announcer:
        umpire = Umpire(Listening(card, Side.SENIOR), referee, screen, announcer)
        for name, title in _SCENES.items():
            path = paths.bundled_recordings() / name
            screen.say(f"\n{title}", style="bold")
            if announcer:
                announcer.speaker.play(read_whole(path)).wait()
            with SoundFile(path) as file:
                umpire.hear_file(name, file, recogniser)
    screen.say("\nYour turn:\n  voicecoach check\n  voicecoach listen --team brazil")
