"""The games that the table offers, in the lobby's order."""

from voicecoach.games.drills.page.lobby import Drills
from voicecoach.games.eurologica.page.lobby import Eurologica
from voicecoach.games.lasso.page.lobby import Lasso
from voicecoach.games.match.page.lobby import MatchEntry
from voicecoach.games.reader.page.lobby import Reader
from voicecoach.table.lobby_entry import LobbyEntry

OFFERINGS: tuple[LobbyEntry, ...] = (MatchEntry(), Lasso(), Eurologica(), Drills(), Reader())
