"""The camera's requests. Each is answered to its sender alone, and no game hears of it."""

import asyncio
import io
import threading
import wave
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from voicecoach.announcer.lines import Line
from voicecoach.audio.sound import RATE, pcm16
from voicecoach.cards.photographed import SeenTeam
from voicecoach.errors import VoicecoachError
from voicecoach.session.voices import chosen_voice
from voicecoach.table.camera import frames, keeping
from voicecoach.table.camera.worker import Worker
from voicecoach.table.transports import Hold

# docs/read.md states these.
PICTURE_BYTES = 8_000_000
TEXT_BYTES = 8_000
REQUESTS_AT_ONCE = 12
_UPLOAD_SECONDS = 20


class Sentence(Struct):
    """`team` has the names that may be in it."""

    text: Annotated[str, Meta(max_length=500)]
    team: SeenTeam | None = None


class CameraRoutes:
    """`seat_of` gives the seat that a token opens."""

    def __init__(self, seat_of: Callable[[str], str | None]) -> None:
        self._seat_of = seat_of
        self._worker, self._voice = Worker(), cache(chosen_voice)
        self._threads = ThreadPoolExecutor(REQUESTS_AT_ONCE, "camera")
        self._speaking, self._keeping = threading.Lock(), threading.Lock()
        self._under_way = 0

    def routes(self, hold: Hold) -> list[web.RouteDef]:
        jobs: dict[str, tuple[Callable[[bytes], object], int]] = {
            "aim": (partial(self._worker.call, frames.aim), PICTURE_BYTES),
            "read": (partial(self._worker.call, frames.read), PICTURE_BYTES),
            "say": (self._say, TEXT_BYTES),
            "keep": (self._keep, TEXT_BYTES),
        }
        return [
            web.post(f"/camera/{name}", partial(self._answer, hold, job, most))
            for name, (job, most) in jobs.items()
        ]

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._worker.close()

    async def _answer(
        self, hold: Hold, job: Callable[[bytes], object], most_bytes: int, request: web.Request
    ) -> web.Response:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not (token.isascii() and self._seat_of(token)):
            raise web.HTTPForbidden(text="Join the table first.")
        if self._under_way >= REQUESTS_AT_ONCE:
            raise web.HTTPServiceUnavailable(text="Too many cards are being read. Try again.")
        hold(request.get_extra_info("peername"), lambda: True)
        self._under_way += 1
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                body = await request.clone(client_max_size=most_bytes).read()
            answer = await asyncio.get_running_loop().run_in_executor(self._threads, job, body)
        except (VoicecoachError, msgspec.DecodeError) as error:
            answer = {"problem": str(error)}
        except OSError as error:
            answer = {"problem": f"That did not work: {error.strerror or 'it took too long'}."}
        finally:
            self._under_way -= 1
        if isinstance(answer, bytes):
            return web.Response(body=answer, content_type="audio/wav")
        return web.Response(body=msgspec.json.encode(answer), content_type="application/json")

    def _say(self, body: bytes) -> bytes:
        """A browser's own voices may send the words to their maker, so this computer speaks."""
        sentence = msgspec.json.decode(body, type=Sentence)
        with self._speaking:
            voice = self._voice()
            with suppress(VoicecoachError):
                voice.names.learn([sentence.team.for_the_voice()] if sentence.team else [])
            samples = voice.sound(Line(sentence.text))
        with wave.open(sound := io.BytesIO(), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(pcm16(samples))
        return sound.getvalue()

    def _keep(self, body: bytes) -> object:
        new = msgspec.json.decode(body, type=keeping.NewTeam | keeping.NewScheme)
        with self._keeping:
            return {"said": keeping.keep(new)}
