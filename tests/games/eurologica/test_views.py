"""Eurologica at the real table server, without a browser: secrets, suspense and saved seasons."""

import json

import msgspec
import pytest

from tests.support import run
from tests.support.served import served
from voicecoach.announcer.lines import Line
from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.commentary import scoreline
from voicecoach.games.eurologica.events import Result, Reveal, Secret, SetBegan, Table
from voicecoach.games.eurologica.lines import public_lines
from voicecoach.games.eurologica.page.read_out import ReadOut
from voicecoach.games.eurologica.page.scoreboard import scoreboard
from voicecoach.games.eurologica.simulation import simulated
from voicecoach.games.eurologica.state import Setup
from voicecoach.games.eurologica.views import public_view


def go_on(table, command="play anyway"):
    table.host.act({"say": command})
    table.host.act({"say": "skip"})


def frames_until_a_reply(page, since):
    """Messages come in order, so a refusal shows that all before it have arrived."""
    with pytest.raises(VoicecoachError):
        page.act({"set": "none"})
    return [json.loads(frame) for frame in page.received[since:]]


def test_other_pages_are_sent_nothing_while_a_player_names_a_team_and_gives_orders(table):
    table.host.start("eurologica", {"players": "Ana, Ben", "seed": 1})
    ana, others = table.page("player-Ana"), [table.page(s) for s in ("player-Ben", "screen")]
    others.append(table.host)
    ana.act({"team": "Zebrafish Rovers"})
    assert ana.view["sheet"]["team"] == "Zebrafish Rovers"
    for page in others:
        assert "Zebrafish" not in str(frames_until_a_reply(page, 0))
    go_on(table)

    marks = [len(frames_until_a_reply(page, 0)) for page in others]
    ana.act({"set": 1, "goals": [4, 3], "play": [8, "Zebrafish Rovers"]})
    [read_back] = ana.view["sheet"]["read_back"]
    assert read_back.endswith("Hat-trick hero on Zebrafish Rovers.")
    for line in ("yes", "set 2: home 4", "sheet", "help", "repeat", "gibberish"):
        ana.act({"say": line})
    assert ana.view["sheet"]["sets"][0]["ordered"] == read_back
    for page, mark in zip(others, marks, strict=True):
        assert [frame for frame in frames_until_a_reply(page, mark) if "view" in frame] == []
        assert not any(read_back in frame for frame in page.received)
    assert [page.view["sheet"] for page in others[1:]] == [None, None]
    assert any("view" in frame for frame in frames_until_a_reply(ana, 0))


def test_a_page_acts_only_for_its_own_seat(table):
    table.host.start("eurologica", {"players": "Ana, Ben", "seed": 1})
    go_on(table)
    ben = table.page("player-Ben")
    for action in ({"say": "Ana"}, {"set": 1, "goals": [0, 0]}):
        with pytest.raises(VoicecoachError):
            table.host.act(action)
    with pytest.raises(VoicecoachError, match="Set 9 is not open"):
        ben.act({"set": 9, "goals": [0, 0]})
    ben.act({"say": "play anyway"})
    assert ben.view["board"]["turn"] == 1
    ben.act({"say": "done", "player": "Ana"})
    assert [player["is_ready"] for player in ben.view["players"]] == [False, True]


def test_a_player_is_ready_with_every_score_and_a_restart_keeps_a_read_back(table):
    table.host.start("eurologica", {"players": "Ana", "seed": 1})
    go_on(table)
    ana = table.page("player-Ana")
    for action in ({"set": 1, "goals": [1, 0]}, {"say": "yes"}, {"set": 2, "goals": [2, 1]}):
        ana.act(action)
    go_on(table, "play")
    assert table.host.view["board"]["turn"] == 1
    read_back = ana.view["sheet"]["read_back"]

    table.restart()
    ana = table.page("player-Ana")
    assert ana.view["sheet"]["read_back"] == read_back
    ana.act({"say": "yes"})
    assert ana.view["prompt"].startswith("Everyone is ready")
    # The second press only cuts the reading short.
    for _ in range(2):
        table.host.act({"say": "play anyway"})
    assert table.host.view["board"]["turn"] == 2


def test_a_changed_order_holds_up_the_turn_until_its_yes_or_no(table):
    table.host.start("eurologica", {"players": "Ana", "seed": 1})
    go_on(table)
    ana = table.page("player-Ana")
    for number in (1, 2):
        ana.act({"set": number, "goals": [1, 0]})
        ana.act({"say": "yes"})
    for answer, goals in (("no", [1, 0]), ("yes", [3, 2])):
        all_ready = ana.moment
        ana.act({"set": 1, "goals": [3, 2]})
        with pytest.raises(VoicecoachError, match="moved on"):
            table.host.act({"say": "play anyway"}, all_ready)
        go_on(table, "play")
        assert (ana.view["board"]["turn"], ana.view["players"][0]["is_ready"]) == (1, False)
        ana.act({"say": answer})
        assert ana.view["sheet"]["sets"][0]["order"]["goals"] == goals
        assert ana.view["players"][0]["is_ready"]


def test_a_tap_that_was_aimed_at_an_earlier_turn_or_read_back_does_nothing(table):
    table.host.start("eurologica", {"players": "Ana, Ben", "seed": 1})
    ana = table.page("player-Ana")
    naming = ana.moment
    go_on(table)
    ana.act({"set": 1, "goals": [1, 0]})
    first_read_back = ana.moment
    ana.act({"set": 1, "goals": [4, 0]})
    late = [(ana, "done", naming), (table.host, "play anyway", naming)]
    for page, words, moment in [*late, (ana, "yes", first_read_back)]:
        with pytest.raises(VoicecoachError, match="moved on"):
            page.act({"say": words}, moment)
    aimed = ana.moment
    table.page("player-Ben").act({"say": "done"})
    ana.act({"say": "yes"}, aimed)
    assert ana.view["sheet"]["sets"][0]["order"]["goals"] == [4, 0]


def test_a_season_from_the_terminal_is_played_to_its_end_at_the_table(home):
    left_open = "play anyway\nAna: 2-0\nAna: yes\nplay anyway\nBen\n"
    run("eurologica", "--players", "Ana,Ben", "--seed", 1, "--typed", "--json", typed=left_open)
    with served() as table:
        [saved] = table.host.state["saved"]
        assert saved["label"] == "Ana and Ben: turn 2 of 7"
        table.host.resume("eurologica", saved["journal"])
        assert table.page("player-Ana").view["sheet"]["pools"][0].count(2) == 2
        for _ in range(6):
            go_on(table)
        board = table.host.view["board"]
    reveal = run("eurologica", "--replay", "--json").events[-1]
    owners = {row["team"]: row["owner"] for row in board["table"] if row["owner"]}
    assert owners == {owner["team"]: owner["player"] for owner in reveal["owners"]}
    assert reveal["said"].endswith(board["verdict"])
    assert len(list(home.glob("eurologica/*/turn-*.html"))) == 7


def test_no_score_table_or_owner_is_shown_before_it_is_read_out():
    events, now = [], 0.0
    view = public_view(simulated(Setup((), seed=2), events.append))
    last_turn = events[events.index(SetBegan(13)) :]
    read_out = ReadOut(None, lambda: now)
    for event in last_turn:
        if not isinstance(event, Secret):
            read_out.add(event, list(map(Line, public_lines(event))))
    told, begun = "", []
    while to_come := read_out.to_come:
        cue, board = to_come[0], scoreboard(view, to_come)
        told, begun, now = f"{told} {cue.text}", [*begun, cue.event], cue.until
        matches = [match for each in board.results for match in each.matches if match.score]
        results = list(dict.fromkeys(event for event in begun if isinstance(event, Result)))
        assert len(matches) == len(results)
        for match, result in zip(matches, results, strict=True):
            assert all(line in told for line in match.story)
            assert match.is_live or scoreline(result, match.score) in told
        if isinstance(cue.event, Result) and cue.index == 0:
            assert matches[-1].score == cue.event.assigned
        has_table = isinstance(cue.event, Table | Reveal)
        assert {row.figures[0] for row in board.table} == {"14" if has_table else "12"}
        assert sum(bool(row.owner) for row in board.table) == told.count(" belong to ")
        assert board.verdict == (cue.text if len(to_come) == 1 else None)
        assert ("Computer" in msgspec.json.encode(board).decode()) == ("Computer" in told)
    assert any(result.incidents for result in results)
