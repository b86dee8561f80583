"""Setting each game up at the real table server, without a browser."""

import pytest

from voicecoach.errors import VoicecoachError


@pytest.mark.parametrize(
    ("game", "choices", "reason"),
    [
        ("lasso", {"players": "7"}, "The players: give 2 to 6"),
        ("lasso", {"deck": '"no such.toml"'}, "no such.toml"),
        ("lasso", {"wake_word": "a b"}, "The wake word"),
        ("eurologica", {"players": "Ana, ana"}, "two players are called"),
        ("drills", {"profile": " "}, "The coach: the name"),
        ("drills", {"profile": "Mia", "team": "atlantis"}, "atlantis"),
        ("drills", {"profile": "Mia", "team": "~nobody-here"}, "nobody-here"),
        ("reader", {"schemes": "box"}, "Scheme cards"),
    ],
)
def test_a_bad_choice_is_refused_with_its_reason_and_nothing_is_kept(table, game, choices, reason):
    with pytest.raises(VoicecoachError, match=reason):
        table.host.start(game, choices)
    assert (table.host.state["game"], table.host.state["saved"]) == (None, [])
    assert table.host.ask("drills")["profiles"] == []
