"""Fetching the speech model on a first run, while the table is already in use."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from voicecoach import paths
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName, Offer
from voicecoach.hearing.engines import whisper_for
from voicecoach.hearing.store import ModelStore
from voicecoach.notes import note
from voicecoach.session.live.hearing import NO_MODEL

# A stalled download is left behind. The next one carries on from it.
_TIDYING_SECONDS = 1


class _StoppedError(Exception):
    pass


class Fetching:
    """`notice` is what to tell people for as long as there is no model."""

    def __init__(self) -> None:
        self.notice: str | None = NO_MODEL
        self._store = ModelStore(paths.models())
        self._stop = threading.Event()

    @contextmanager
    def if_needed(self, engine: EngineName | None) -> Iterator[None]:
        if engine == EngineName.VOSK or any(
            engine in (None, model.engine) for model in self._store.installed()
        ):
            yield
            return
        thread = threading.Thread(target=self._run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stop.set()
            thread.join(_TIDYING_SECONDS)

    def _run(self) -> None:
        with suppress(_StoppedError):
            try:
                self._get(whisper_for("en"))
            except VoicecoachError as error:
                note(str(error))
                self.notice = f"The referee cannot hear, but the buttons play. {error}"
            else:
                self.notice = None

    def _get(self, offer: Offer) -> None:
        size, done = f"{offer.size_bytes / 1e6:.0f} MB", 0

        def advance(count: int) -> None:
            nonlocal done
            if self._stop.is_set():
                raise _StoppedError
            done += count
            # In tens, since a screen reader may say each change.
            share = 10 * (10 * done // offer.size_bytes)
            self.notice = (
                f"Fetching the speech model, once only: {share}% of {size}. "
                "Until then the referee cannot hear, but the buttons play."
            )

        note(f"Fetching {offer.folder} ({size}) into {self._store.folder}")
        advance(0)
        self._store.get(offer, advance, note)
