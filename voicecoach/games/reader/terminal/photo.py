"""`voicecoach read photo`: a physical card, read aloud."""

import re
from dataclasses import replace

import click

from voicecoach.cards import collection, spoken
from voicecoach.cards.files.draft import Draft, Snippet
from voicecoach.cards.files.layout import SURE_ENOUGH, lines_of
from voicecoach.cards.files.photo import TRY_AGAIN, Sighting, look_at
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.cards.team import SHIRT_NUMBERS, TeamCard
from voicecoach.errors import VoicecoachError
from voicecoach.games.reader.terminal.printer import Recital, recited
from voicecoach.phonetics import fold
from voicecoach.userfiles import typed_path

_MOVE = re.compile(r"[1-7]to[a-z]\d+")
_PLAYER_CARD = re.compile(r"playercard([2-7])")


@click.command()
@click.argument("image")
@recited
def photo(image: str, recital: Recital) -> None:
    """A photographed card, any way up. Needs the photo extra."""
    path = typed_path(image)
    sighting = look_at(path, _printed_card)
    if sentences := _printed_card(sighting):
        recital.read(sentences)
    elif sighting.team and len(sighting.unread) < len(SHIRT_NUMBERS) / 2:
        recital.read(_team_card(sighting, sighting.team), _for_the_voice(sighting.team))
    elif not sighting.team and (lines := _plain_lines(sighting.snippets)):
        recital.read(lines)
    else:
        raise VoicecoachError(f"I cannot read the card in {path.name}. {TRY_AGAIN}.")


def _printed_card(sighting: Sighting) -> list[str]:
    """A Scheme or Player card from 'cards print', known by the words on it."""
    words = [fold(snippet.text) for snippet in sighting.snippets]
    for scheme in (*collection.own_schemes(), *built_in_schemes()):
        # Every move must be there: two cards may differ in only one.
        moves = {fold(f"{move.number} to {move.square}") for move in scheme.moves}
        if moves == {*filter(_MOVE.fullmatch, words)} and f"{scheme.shooter}shoots" in words:
            return spoken.scheme_card(scheme)
    player = next(filter(None, map(_PLAYER_CARD.fullmatch, words)), None)
    return spoken.player_card(int(player[1])) if player else []


def _team_card(sighting: Sighting, draft: Draft) -> list[str]:
    """Only what the photo shows: a card need not say its nation or its side."""
    nation, side = draft.nation.value if draft.nation else "Team card", draft.entries[0].side
    sentences = [f"{nation}, {side} side." if side else f"{nation}."]
    names = {entry.number: entry.name for entry in draft.entries}
    for number in SHIRT_NUMBERS:
        name = names.get(str(number))
        if name and number in sighting.unread:
            name = f"I am not sure, but it looks like {name}"
        sentences.append(f"Number {number}: {name or 'I cannot read this name'}.")
    return sentences


def _for_the_voice(draft: Draft) -> TeamCard:
    """The names in their nation's accent, and as the owner's kept card says them."""
    nation = str(draft.nation.value) if draft.nation else ""
    names = tuple(str(entry.name) for entry in draft.entries)
    return replace(collection.kept_team(nation), senior=names, junior=())


def _plain_lines(snippets: list[Snippet]) -> list[str]:
    """Any other card, from the top. Nothing if most of it is doubtful."""
    lines = [line for line in lines_of(snippets) if fold(line.text)]
    sure = [line.text for line in lines if line.confidence >= SURE_ENOUGH]
    if 2 * len(sure) <= len(lines):
        return []
    return sure + ["There is more that I cannot read."] * (len(sure) < len(lines))
