"""Putting a table together: its devices, its memory, its port and its two threads."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from voicecoach import paths
from voicecoach.cli.screen import Screen
from voicecoach.session.devices import open_table_stage
from voicecoach.session.options import DeviceOptions
from voicecoach.storage.table import Remembered, TableFolder
from voicecoach.table.keyring import new_token
from voicecoach.table.lobby import Lobby
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.menu import OFFERINGS
from voicecoach.table.network import LOOPBACK, Network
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
    wiring: DeviceOptions,
    network: Network,
    port: int | None = None,
    offerings: Sequence[LobbyEntry] = OFFERINGS,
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
        stage = stack.enter_context(open_table_stage(wiring, Screen(wiring.as_json)))
        lobby = Lobby(stage, offerings, remembered.microphones)
        table = Table(stage, lobby, network, remembered, folder.save)
        static = {
            each.name: paths._PACKAGE / "games" / each.name / "page" / "static"
            for each in offerings
        }
        stack.enter_context(Server(listeners, secure, table.post, static).opened())
        # Browsers put what follows "#" in no request and no referrer.
        url = f"http://{LOOPBACK}:{port}/#{remembered.host_token}"
        yield Serving(table, url, network.address(port))
