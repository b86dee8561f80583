"""`voicecoach read photo`: a physical card, read aloud."""

import click

from voicecoach.cards.collection import own_schemes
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
    sighting = look_at(path)
    if not (card := described(sighting)):
        raise VoicecoachError(f"I cannot read the card in {path.name}. {TRY_AGAIN}.")
    drawing = sighting.scheme
    is_new = drawing and all(drawing.moves != kept.moves for kept in own_schemes())
    sentences = (*card.sentences, _OFFER) if is_new else tuple(card.sentences)
    teams = [card.team.for_the_voice()] if card.team else []
    recital.give([Answer(sentences=sentences, secret=bool(card.scheme))], teams)
