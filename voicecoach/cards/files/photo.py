"""A photographed card. The OCR libraries are optional, and load only here."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voicecoach.cards.files.draft import NAMES_A_SIDE, Draft, Snippet
from voicecoach.cards.files.layout import SURE_ENOUGH, numbered_names
from voicecoach.errors import VoicecoachError
from voicecoach.userfiles import blaming

TRY_AGAIN = "Take it again with the card filling the picture, in even light, and hold still"


@dataclass(frozen=True)
class Sighting:
    """All the text in a photo, and the Team card that it makes, if any."""

    snippets: list[Snippet]
    team: Draft | None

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


def look_at(path: Path, is_known: Callable[[Sighting], object] = lambda _: False) -> Sighting:
    """A quick look, and a closer one unless that showed a whole Team card, or a known card."""
    try:
        from voicecoach.cards.files import ocr
    except ModuleNotFoundError as error:
        raise VoicecoachError(
            f"Reading photos needs the photo extra ({error.name} is missing). "
            'In voicecoach\'s folder, run: scripts/setup photo (or pip install ".[photo]")'
        ) from error
    with blaming(path):
        photo, sightings = ocr.open_photo(path), []
        for closely in (False, True):
            snippets = ocr.snippets_in(photo, closely)
            sightings.append(Sighting(snippets, numbered_names(snippets)))
            if not sightings[-1].unread or is_known(sightings[-1]):
                return sightings[-1]
    return max(sightings, key=lambda each: (-len(each.unread), each.sure_letters))


def whole_draft(path: Path) -> Draft:
    """For when nobody is there to correct it, so every name must be clear."""
    sighting = look_at(path)
    if sighting.team and not sighting.unread:
        return sighting.team
    which = f"number {', '.join(map(str, sighting.unread))}" if sighting.team else "a Team card"
    raise VoicecoachError(
        f"{path}: I cannot read {which} in this photo. {TRY_AGAIN}; "
        "or correct the names with 'voicecoach cards add PHOTO'."
    )
