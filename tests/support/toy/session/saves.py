from voicecoach.session.saves import SavedGames
from voicecoach.session.summaries import Summary

SAVES = SavedGames(
    folder="toys",
    noun="toy",
    command="voicecoach toy",
    setup_type=dict,
    state_type=int,
    first_state=lambda setup: 0,
    is_finished=lambda count: False,
    summaries=lambda checkpoint: [Summary(f"{checkpoint.state} said")],
)
