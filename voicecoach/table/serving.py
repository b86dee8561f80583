"""Putting a table together: its devices, its memory, its port and its two threads."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from voicecoach import paths
from voicecoach.games.registry import SPECS
from voicecoach.games.spec import GameSpec
from voicecoach.session.devices import Devices
from voicecoach.session.options import DeviceOptions
from voicecoach.session.voices import chosen_voice
from voicecoach.storage.table import Remembered, TableFolder
from voicecoach.table.camera.routes import CameraRoutes
from voicecoach.table.keyring import new_token
from voicecoach.table.lobby import Lobby
from voicecoach.table.network import LOOPBACK, Network
from voicecoach.table.notices import Notices
from voicecoach.table.server import Server
from voicecoach.table.table import Table


@dataclass(frozen=True)
class Serving:
    """`url` is for the host's own browser, and `address` for other devices."""

    table: Table
    url: str
    address: str


@contextmanager
def serving(
    options: DeviceOptions,
    network: Network,
    port: int | None = None,
    games: Sequence[GameSpec] = SPECS,
) -> Iterator[Serving]:
    """Pages can be fetched at once. They are answered while the caller runs `table.run`."""
    with ExitStack() as stack:
        folder = stack.enter_context(TableFolder(paths.home() / "table").locked())
        remembered = folder.load() or Remembered(host_token=new_token())
        listeners = [stack.enter_context(each) for each in network.listen(port, remembered.port)]
        remembered.port = port = int(listeners[0].getsockname()[1])
        folder.save(remembered)
        secure = None
        if network.lan:
            # Slow to import, and most runs do without.
            from voicecoach.table.certificate import secure_context

            secure = secure_context(folder.path / "certificate.pem", network.lan)
        notices, devices = Notices(), stack.enter_context(closing(Devices(options)))
        devices.open_speaker(chosen_voice, notices.warn)
        # Phones and buttons will do, so only a microphone that was asked for must be there.
        devices.choose_microphones()
        games = [game for game in games if game.tile]
        lobby = Lobby(devices, games, remembered.microphones)
        table = Table(devices, notices, lobby, network, remembered, folder.save)
        static = {game.name: game.folder / "page" / "static" for game in games}
        camera = stack.enter_context(closing(CameraRoutes(table.seat_of)))
        stack.enter_context(Server(listeners, secure, table.post, static, camera).opened())
        # Browsers put what follows "#" in no request and no referrer.
        url = f"http://{LOOPBACK}:{port}/#{remembered.host_token}"
        yield Serving(table, url, network.address(port))
