"""Where matches are kept."""

from voicecoach.games.match.state import Match, Phase
from voicecoach.session.saves import SavedGames
from voicecoach.storage.journal import Journal

SAVES = SavedGames("matches", "match", "voicecoach match")


def is_over(journal: Journal) -> bool:
    return journal.state(Match).phase == Phase.FULL_TIME
