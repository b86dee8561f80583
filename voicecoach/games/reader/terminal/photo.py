"""`voicecoach read photo`: a physical card, read aloud."""

import click

from voicecoach.cards.files.photo import TRY_AGAIN, look_at
from voicecoach.cards.photographed import described
from voicecoach.errors import VoicecoachError
from voicecoach.games.reader.events import Answer
from voicecoach.games.reader.terminal.printer import Recital, recited
from voicecoach.userfiles import typed_path

_OFFER = "To keep this card, give the same photo to: voicecoach cards add"


@click.command()
@click.argument("image")
@recited
def photo(image: str, recital: Recital) -> None:
    """A photographed card, any way up. Needs the photo extra."""
    path = typed_path(image)
    if not (card := described(look_at(path))):
        raise VoicecoachError(f"I cannot read the card in {path.name}. {TRY_AGAIN}.")
    sentences = (*card.sentences, _OFFER) if card.is_new_scheme else tuple(card.sentences)
    teams = [card.team.for_the_voice()] if card.team else []
    recital.give([Answer(sentences=sentences, secret=bool(card.scheme))], teams)
