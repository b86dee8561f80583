"""Where matches are kept."""

from voicecoach.games.match.session.summaries import report, summaries
from voicecoach.games.match.setup import Setup
from voicecoach.games.match.state import Match, Phase
from voicecoach.session.saves import SavedGames

SAVES = SavedGames(
    folder="matches",
    noun="match",
    command="voicecoach match",
    setup_type=Setup,
    state_type=Match,
    first_state=Match.before_kick_off,
    is_finished=lambda match: match.phase == Phase.FULL_TIME,
    summaries=summaries,
    report=report,
)
