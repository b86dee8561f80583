"""How long a ruling takes to reach every page of a full table."""

import asyncio
import json
import random
import sys
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from voicecoach.audio.sound import RATE
from voicecoach.benchmark.footprint import own_home
from voicecoach.benchmark.labels import bundled_clips
from voicecoach.benchmark.room import Room
from voicecoach.benchmark.scenes import Scene, shouting_match, two_coaches
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.setup import Team
from voicecoach.hearing.store import Model
from voicecoach.referee.calls import Kind
from voicecoach.table.client import Client, State
from voicecoach.table.seats import CAMERA

# With the host, a television, the tablet and two coaches, that makes 15 pages.
PLAYERS_A_TEAM = 5

# What the host's page sends, and how the ruling on it begins. Neither halts play.
_RULINGS = ("foul against red", "Foul, red"), ("overrule", "Overruled")
_BETWEEN_RULINGS_SECONDS = 0.2, 0.4
_BETWEEN_MOVES_SECONDS = 0.2, 0.6
_PACKET = RATE // 25
_PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Arrivals:
    """Seconds until the last page had each ruling, and what was heard and moved meanwhile."""

    pages: int
    still: list[float]
    in_play: list[float]
    names: int
    moves: int


def time_screens(
    model: Model, room: Room, seconds: float, advance: Callable[[float], None]
) -> Arrivals:
    """Half of `seconds` at a still table, and half with shouting coaches and moving fingers."""
    clips = [clip for clip in bundled_clips() if clip.is_legal and Kind.SHOOT not in clip.due]
    cast = two_coaches(clips)
    scene = shouting_match(cast, room, seconds / 2)
    choices: dict[str, object] = {
        team: {"nation": coach.card.nation, "people": str(PLAYERS_A_TEAM)}
        for team, coach in zip(Team, cast, strict=True)
    }

    async def measure(environment: dict[str, str]) -> Arrivals:
        async with (
            asyncio.timeout(seconds + _PATIENCE_SECONDS),
            _server(model, environment) as url,
            _seated(url, choices | {"board": True, "seed": 1}) as pages,
        ):
            return await _FullTable(pages, advance).measure(scene, seconds / 2)

    with own_home(model) as (_, environment):
        try:
            return asyncio.run(measure(environment))
        except (TimeoutError, ConnectionError) as error:
            raise VoicecoachError("The table stopped answering. Try 'voicecoach table'.") from error


@asynccontextmanager
async def _server(model: Model, environment: dict[str, str]) -> AsyncIterator[str]:
    command = ("-m", "voicecoach", "table", "--json", "--port", "0", "--engine", model.engine)
    pipe, nothing = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
    child = await asyncio.create_subprocess_exec(
        sys.executable, *command, env=environment, stdin=nothing, stdout=pipe, stderr=pipe
    )
    assert child.stdout
    try:
        first = await child.stdout.readline()
    finally:
        # It goes on printing every event, and would stall at a full pipe.
        output = asyncio.ensure_future(child.communicate())
    try:
        if not first:
            problem = (await output)[1].decode(errors="replace")[-300:]
            raise VoicecoachError(f"The table did not start. {problem}")
        yield json.loads(first)["url"]
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await output


@asynccontextmanager
async def _seated(url: str, choices: dict[str, object]) -> AsyncIterator[dict[str, Client]]:
    async with AsyncExitStack() as stack:
        pages = {"host": (host := await Client.join(url))}
        stack.push_async_callback(host.close)
        await host.send("start", game="match", choices=choices)
        # The card camera is shown no game.
        for seat in (each for each in host.state["seats"] if each["id"] != CAMERA.id):
            pages[seat["id"]] = await Client.join(seat["link"])
            stack.push_async_callback(pages[seat["id"]].close)
        await host.until(lambda state: state["hearing"]["state"] != "starting")
        if host.state["hearing"]["state"] != "on":
            raise VoicecoachError(" ".join(host.state["notices"]))
        yield pages


class _FullTable:
    def __init__(self, pages: dict[str, Client], advance: Callable[[float], None]) -> None:
        self._pages, self._host, self._advance = pages, pages["host"], advance
        self._chance, self._rulings = random.Random(0), cycle(_RULINGS)
        self._moves = 0
        self._names: set[int] = set()

    async def measure(self, scene: Scene, seconds: float) -> Arrivals:
        await self._host.send("act", action={"say": "kick off"})
        still = await self._time_rulings(seconds)
        players = [page for seat, page in self._pages.items() if "-" in seat]
        work: list[Coroutine[Any, Any, None]] = [self._shout(scene), *map(self._drag, players)]
        tasks = list(map(asyncio.create_task, work))
        try:
            in_play = await self._time_rulings(seconds)
        finally:
            for task in tasks:
                task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError):
                await task
        return Arrivals(len(self._pages), still, in_play, len(self._names), self._moves)

    async def _time_rulings(self, seconds: float) -> list[float]:
        delays, began = [], time.perf_counter()
        while (now := time.perf_counter()) < began + seconds:
            await asyncio.sleep(self._chance.uniform(*_BETWEEN_RULINGS_SECONDS))
            delays.append(await self._time_ruling(*next(self._rulings)))
            self._advance(time.perf_counter() - now)
        return delays

    async def _time_ruling(self, command: str, ruling: str) -> float:
        feed = self._host.state["view"]["feed"]
        self._names |= {line["number"] for line in feed if line["label"] == "NAME"}
        latest = feed[-1]["number"]

        def has_it(state: State) -> bool:
            news = (line for line in state["view"]["feed"] if line["number"] > latest)
            return any(line["text"].startswith(ruling) for line in news)

        sent = time.perf_counter()
        await asyncio.gather(
            self._host.send("act", action={"say": command}),
            *(page.until(has_it) for page in self._pages.values()),
        )
        return time.perf_counter() - sent

    async def _shout(self, scene: Scene) -> None:
        coaches = [self._pages[team] for team in Team]
        for coach in coaches:
            await coach.send("microphone", on=True)
        began = time.monotonic()
        for count, block in enumerate(scene.blocks(_PACKET)):
            await asyncio.sleep(began + (count + 1) * _PACKET / RATE - time.monotonic())
            for coach, samples in zip(coaches, block, strict=True):
                await coach.send_sound(count * _PACKET, samples)

    async def _drag(self, page: Client) -> None:
        [hand] = page.state["view"]["board"]["hands"]
        for square in cycle(("A5", "A6")):
            await asyncio.sleep(self._chance.uniform(*_BETWEEN_MOVES_SECONDS))
            step = hand["team"], hand["shirts"][-1]["number"], square
            await page.send("act", action={"steps": [step]})
            self._moves += 1
