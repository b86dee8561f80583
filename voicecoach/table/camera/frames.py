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
    is_cut_off, scheme = card.scheme and card.scheme.is_cut_off, None
    if card.scheme and card.is_new_scheme:
        board, moves = card.scheme.board, written_moves(card.scheme.moves)
        scheme = {"board": f"{board.columns} x {board.rows}", "moves": moves}
    return {
        "fault": "large" if is_cut_off else "unsure" if card.doubts else None,
        "card": vars(card) | {"scheme": scheme},
    }


def _opened(jpeg: bytes) -> "Image":
    load_photo_extra()
    from voicecoach.cards.files.ocr import open_photo

    try:
        return open_photo(jpeg, ["JPEG"])
    except ValueError:
        raise VoicecoachError("That is not a camera's picture.") from None
