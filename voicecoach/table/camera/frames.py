"""What the worker makes of a camera's frame. A frame is only ever in memory."""

from typing import TYPE_CHECKING

from voicecoach.cards.files.photo import load_photo_extra, sighting_in
from voicecoach.cards.photographed import described
from voicecoach.cards.scheme_files import written_moves
from voicecoach.errors import VoicecoachError

if TYPE_CHECKING:
    from PIL.Image import Image


def aim(jpeg: bytes) -> object:
    frame = _opened(jpeg)
    from voicecoach.cards.vision.aim import fault_in_aim

    return {"fault": fault_in_aim(frame)}


def read(jpeg: bytes) -> object:
    frame = _opened(jpeg)
    try:
        card = described(sighting_in(frame))
    except ValueError:
        return {"fault": "crowded"}
    if not card:
        return {"fault": "unread"}
    scheme = card.scheme
    return {
        "fault": "large" if scheme and scheme.is_cut_off else "unsure" if card.doubts else None,
        "card": {
            "sentences": card.sentences,
            "doubts": card.doubts,
            "is_secret": card.is_secret,
            "team": card.team,
            "scheme": scheme
            and {
                "board": f"{scheme.board.columns} x {scheme.board.rows}",
                "moves": written_moves(scheme.moves),
            },
        },
    }


def _opened(jpeg: bytes) -> "Image":
    load_photo_extra()
    from voicecoach.cards.files.ocr import open_photo

    try:
        return open_photo(jpeg, ["JPEG"])
    except ValueError:
        raise VoicecoachError("That is not a camera's picture.") from None
