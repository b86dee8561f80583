"""A photographed card. The OCR libraries are optional, and load only here."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from voicecoach.cards.files.draft import NAMES_A_SIDE, Draft, SchemeDraft, Snippet
from voicecoach.cards.files.layout import SURE_ENOUGH, numbered_names
from voicecoach.cards.schemes import Scheme, built_in_schemes
from voicecoach.errors import VoicecoachError
from voicecoach.native import why_not_loaded
from voicecoach.phonetics import fold
from voicecoach.userfiles import blaming, read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

TRY_AGAIN = "Take it again with the card filling the picture, in even light, and hold still"

_MOVE = re.compile(r"[1-7]to[a-z]\d+")
_PLAYER_CARD = re.compile(r"playercard([2-7])")


@dataclass(frozen=True)
class Sighting:
    """All the text in a photo, and the Team card, drawing or large number that it shows."""

    snippets: list[Snippet]
    team: Draft | None
    scheme: SchemeDraft | None = None
    large_number: int | None = None

    @property
    def player(self) -> int | None:
        """The number of a Player card from 'cards print'."""
        found = (_PLAYER_CARD.fullmatch(fold(each.text)) for each in self.snippets)
        return next((int(each[1]) for each in found if each), None)

    @property
    def printed_scheme(self) -> Scheme | None:
        """A Scheme card from 'cards print', known by the words on it."""
        # The collection reads card files, which may be photos.
        from voicecoach.cards.collection import own_schemes

        words = {fold(snippet.text) for snippet in self.snippets}
        listed = {*filter(_MOVE.fullmatch, words)}
        for scheme in (*own_schemes(), *built_in_schemes()) if listed else ():
            # Every move must be there: two cards may differ in only one.
            moves = {fold(f"{move.number} to {move.square}") for move in scheme.moves}
            if moves == listed and f"{scheme.shooter}shoots" in words:
                return scheme
        return None

    @property
    def unread(self) -> list[int]:
        """The shirts whose names are missing or doubtful."""
        entries = self.team.entries if self.team else []
        sure = {entry.number for entry in entries if not entry.is_doubtful}
        return [number for number in range(1, NAMES_A_SIDE + 1) if str(number) not in sure]

    @property
    def sure_letters(self) -> int:
        sure = (each.text for each in self.snippets if each.confidence >= SURE_ENOUGH)
        return sum(map(str.isalpha, "".join(sure)))


def load_photo_extra() -> None:
    try:
        import_module("voicecoach.cards.files.ocr")
    except ModuleNotFoundError as error:
        raise VoicecoachError(
            f"Reading photos needs the photo extra ({error.name} is missing). "
            'In voicecoach\'s folder, run: scripts/setup photo (or pip install ".[photo]")'
        ) from error
    except (ImportError, OSError) as error:
        raise VoicecoachError(why_not_loaded("for photos", error)) from error


def look_at(path: Path) -> Sighting:
    # A file that is not there is said to be so, with or without the extra.
    read_bytes(path, 0)
    load_photo_extra()
    from voicecoach.cards.files import ocr

    with blaming(path):
        return sighting_in(ocr.open_photo(read_bytes(path, ocr.MAX_BYTES + 1)))


def sighting_in(photo: "Image") -> Sighting:
    """A quick look, and a closer one unless that showed a whole card. Raises ValueError."""
    from voicecoach.cards.files import ocr
    from voicecoach.cards.vision.player import large_number_in
    from voicecoach.cards.vision.scheme import scheme_in

    def look(closely: bool) -> Sighting:
        snippets = ocr.snippets_in(photo, closely)
        return Sighting(snippets, numbered_names(snippets))

    quick = look(closely=False)
    if not quick.unread or quick.player or quick.printed_scheme:
        return quick
    # A Team card may lie on a checked cloth.
    if 2 * len(quick.unread) > NAMES_A_SIDE and (scheme := scheme_in(photo)):
        return Sighting(quick.snippets, None, scheme)
    if not quick.team and (number := large_number_in(photo)):
        return Sighting(quick.snippets, None, large_number=number)
    return max(quick, look(closely=True), key=lambda each: (-len(each.unread), each.sure_letters))


def whole_draft(path: Path, sighting: Sighting) -> Draft:
    """For when nobody is there to correct it, so every name must be clear."""
    if sighting.team and not sighting.unread:
        return sighting.team
    which = f"number {', '.join(map(str, sighting.unread))}" if sighting.team else "a Team card"
    raise VoicecoachError(
        f"{path}: I cannot read {which} in this photo. {TRY_AGAIN}; "
        "or correct the names with 'voicecoach cards add PHOTO'."
    )
