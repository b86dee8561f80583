"""The rules of the on-screen board."""

import random
from itertools import product

import msgspec
import pytest

from tests.games.match.typed_board import Board, on_the_board
from tests.games.match.typed_match import BLUE, BRAZIL, ITALY, RED, kind
from voicecoach.cards import schemes
from voicecoach.games.match import moves
from voicecoach.games.match.inputs import MatchInput, Moved, Step, Voice
from voicecoach.games.match.lines import lines
from voicecoach.games.match.pitch import TRAIL_STEPS, Pitch
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.setup import Bench, Setup, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.games.positions import formation
from voicecoach.loop import Tick
from voicecoach.storage.journal import Journal

IN_PLACE = "3:A6", "5:G7", "4:D9"
ALLOWED = "shoot checked roll_needed"
REFUSED = "shoot no_shot new_scheme get_ready play_on"
SQUARES = [f"{column}{row}" for column, row in product("ABCDEFG", range(1, 11))]


def test_every_size_of_board_lines_up_apart_in_its_own_half():
    for size in product(range(3, 27), range(6, 31)):
        board = schemes.Board(*size)
        squares = formation(board)
        assert squares[1] == board.goalie_square
        assert len(set(squares.values())) == 7
        assert max(int(square[1:]) for square in squares.values()) <= board.rows // 2


def test_it_needs_schemes_that_it_knows():
    with pytest.raises(ValueError, match="needs Scheme cards"):
        Board(schemes=())


def test_teams_line_up_in_their_own_half_with_the_goalie_in_goal():
    board = Board()
    board.move("2:G5", "3:G6", "1:A1", "4:H1")
    assert board.squares() == formation(board.setup.board) | {2: "G5"}


def test_tokens_move_only_in_live_play_and_stay_where_they_are():
    board = on_the_board()
    board.move("1:A10", *IN_PLACE)
    placed = board.squares()
    assert placed[1] == "A10"
    for halt in ("pause", "play on"), ("red: shoot", "roll 6"), ("score", "kick off"):
        board.play(halt[0])
        board.move("2:C7")
        board.play(halt[1])
        assert board.squares() == placed
    board.move("2:A6", "6:G11")
    assert board.squares() == placed | {2: "A6"}


def test_a_whole_attack_needs_no_human_check():
    board = on_the_board(own_die=False, seed=1)
    for move in IN_PLACE[:2]:
        board.call(int(move[0]))
        board.move(move)
        assert board.cue("pass") == "pass"
        assert board.ball() == int(move[0])
    board.call(4)
    board.move("4:D9")
    assert board.cue("shoot") == f"{ALLOWED} goal"


def test_a_pass_to_the_wrong_square_is_refused_once_and_costs_nothing():
    board = on_the_board()
    scheme = board.match.attacks[RED].scheme
    board.call(3)
    board.move("3:A5")
    assert [board.cue("pass"), board.cue("pass"), board.ball()] == ["no_pass", "", 1]
    assert board.said("no_pass") == "Red, no pass: wrong square."
    board.move("3:A6")
    assert [board.cue("pass"), board.cue("pass"), board.ball()] == ["pass", "", 3]
    assert board.match.attacks[RED].scheme == scheme


def test_a_refused_pass_does_not_tell_who_is_in_the_scheme():
    refusals = []
    for number in 2, 3:
        board = on_the_board()
        board.call(number)
        board.cue("pass")
        refusals.append(board.last("no_pass"))
    assert refusals[0] == refusals[1]


def test_a_pass_goes_to_the_token_moved_when_the_name_was_missed():
    board = on_the_board()
    assert board.cue("pass") == "pass_queried"
    board.move("5:G7")
    assert (board.cue("pass"), board.ball()) == ("pass", 5)


def test_a_fidgeting_team_mate_does_not_spoil_a_pass():
    board = on_the_board()
    board.call(3)
    board.move("3:A6", "2:C2")
    assert (board.cue("pass"), board.ball()) == ("pass", 3)


@pytest.mark.parametrize(
    ("ago", "lasts", "right"),
    [(0.5, 0, False), (1.5, 0, True), (2.5, 0, False), (2.2, 0.4, True), (2.6, 0.4, False)],
)
@pytest.mark.parametrize("word", ["pass", "shoot"])
def test_a_cue_is_judged_by_the_board_as_it_was_while_it_was_said(word, ago, lasts, right):
    board = on_the_board()
    board.move(*IN_PLACE[:2], "4:D8", "4:D9", "4:D10", "4:E10")
    verdicts = {"pass": ("no_pass", "pass"), "shoot": (REFUSED, ALLOWED)}
    assert board.cue(word, ago=ago, lasts=lasts) == verdicts[word][right]


def test_a_cue_that_can_no_longer_be_checked_is_let_go():
    board = on_the_board()
    board.move(*["2:A1", "2:A2"] * 8)
    assert board.cue("shoot", ago=14) == "let_go"
    board.play("wait 1", "foul against red")
    assert board.cue("shoot", ago=0.5) == "let_go"


def test_a_wrong_position_refuses_the_shot_and_says_who():
    board = on_the_board()
    rival = board.match.attacks[BLUE]
    board.move("3:A6", "5:G6", "4:D9")
    assert board.cue("shoot") == REFUSED
    assert board.said("no_shot") == f"No shot, red: {BRAZIL.senior[4]} was out of position."
    assert board.match.attacks[BLUE] == rival
    board.cue("shoot", BLUE)
    assert board.said("no_shot") == "No shot, blue: 3 players were out of position."


def test_the_shooter_must_have_the_ball_unless_his_name_may_have_been_missed():
    wrong, called, unheard = boards = [on_the_board() for _ in range(3)]
    for board in boards:
        board.move("4:D9", "3:A6", "5:G7")
    assert wrong.cue("shoot") == REFUSED
    assert wrong.said("no_shot") == f"No shot, red: {BRAZIL.senior[4]} is not the shooter."
    called.call(4)
    unheard.cue("pass")
    assert called.cue("shoot") == unheard.cue("shoot") == ALLOWED


def test_under_the_yellow_line_the_board_knows_the_order():
    board = on_the_board(yellow_line=True)
    board.move("5:G7")
    assert board.cue("pass") == "no_pass"
    assert board.said("no_pass") == "Red, no pass: out of order."
    board.move("3:A6", "4:D9")
    assert board.cue("shoot") == REFUSED
    assert board.said("no_shot") == "No shot, red: the yellow line was not followed."
    # They are on the new card's squares already, and so need no call.
    assert board.cue("shoot") == ALLOWED


def test_under_the_yellow_line_a_token_counts_from_its_pass():
    board = on_the_board(yellow_line=True)
    board.move("5:G7", "3:A6")
    board.cue("pass")
    board.call(5)
    board.cue("pass")
    board.move("3:A5", "3:A6", "4:D9")
    assert board.cue("shoot") == ALLOWED


def test_a_doubtful_cue_goes_to_the_team_whose_tokens_are_right():
    board = on_the_board()
    board.move("3:A5")
    assert board.cue("pass", None, voice=Voice.LIKELY_COACH) == "let_go"
    board.move("3:A6", team=BLUE)
    assert board.cue("pass", RED, voice=Voice.LIKELY_COACH) == "pass"
    assert (board.ball(RED), board.ball(BLUE)) == (1, 3)
    board.move(*IN_PLACE, team=BLUE)
    assert board.cue("shoot", None, voice=Voice.SOMEONE_ELSE) == ALLOWED
    assert board.match.shot.team == BLUE


@pytest.mark.parametrize("doubt", [{"voice": Voice.LIKELY_COACH}, {"confidence": 0.4}])
def test_a_doubtful_shoot_never_costs_a_card(doubt):
    board = on_the_board()
    attack = board.match.attacks[RED]
    assert board.cue("shoot", **doubt) == "whose_shot"
    assert board.play("nobody") == "play_on"
    assert board.match.attacks[RED] == attack


def test_a_shot_claimed_later_is_judged_as_it_was_said():
    board = on_the_board()
    board.move(*IN_PLACE, team=BLUE)
    board.move(*IN_PLACE, "4:A1")
    assert board.cue("shoot", ago=0.5, voice=Voice.SOMEONE_ELSE) == "whose_shot"
    assert board.play("wait 60", "red").endswith(f"asked_again {ALLOWED}")


def test_overruling_allows_a_refused_shot_and_hands_an_allowed_one_to_the_table():
    board = on_the_board(own_die=False, seed=1)
    board.move("3:A6")
    scheme, squares = board.match.attacks[RED].scheme, board.squares()
    board.cue("shoot")
    assert board.play("overrule") == "overruled scheme_restored roll_needed goal"
    assert board.play("overrule") == "overruled verification"
    assert board.play("play on") == "play_on"
    assert (board.score, board.squares()) == ((0, 0), squares)
    assert board.match.attacks[RED].scheme == scheme


def test_a_shot_that_an_overruled_foul_voided_is_judged_as_it_was_said():
    board = on_the_board()
    board.move(*IN_PLACE)
    assert board.play("wait 1", "red: go left shoot") == "foul new_scheme no_shot"
    board.move("4:A1")
    assert board.play("overrule") == "overruled scheme_restored checked roll_needed"


def test_a_finger_neither_ends_the_half_nor_moves_after_it():
    board = on_the_board(half_seconds=3.5)
    board.move(*IN_PLACE, "4:A1")
    assert board.squares()[4] == "D9"
    assert board.cue("shoot", ago=0.7) == ALLOWED
    board = on_the_board(half_seconds=0.5)
    board.move("4:A1")
    assert board.play(Tick(3, 3)) == "half_time"


def test_each_player_moves_what_they_were_dealt_and_the_goalie():
    benches = {RED: Bench(BRAZIL, coach="Ana", players=("Bo", "Cy", "Di")), BLUE: Bench(ITALY)}
    board = on_the_board(benches=benches)
    seatings = {"": "Bo Cy Di", "cy": "Bo Ana Di", "di": "Bo Ana Cy", "ana": "Bo Di Cy"}
    for successor, seating in seatings.items():
        if successor:
            board.play(f"exonerate red for {successor}")
        chairs = moves.chairs(board.setup, board.match, RED)
        assert chairs == seating.split()
        dealt = sorted(n for player in chairs for n in moves.hand(board.match, RED, player))
        assert dealt == [1, 1, 1, 2, 3, 4, 5, 6, 7]
    assert moves.chairs(board.setup, board.match, BLUE) == []
    assert moves.hand(board.match, BLUE, None) == [1, 2, 3, 4, 5, 6, 7]


def test_the_trail_agrees_with_a_record_of_every_position():
    chance, pitch, now = random.Random(1), Pitch.lined_up(schemes.BUILT_IN_BOARD), 0.0
    record = [(now, pitch.tokens)]
    for step in range(1200):
        now += chance.random() * (0.02 if step < 600 else 0.5)
        team = chance.choice(list(Team))
        pitch = pitch.moved(team, chance.randint(1, 7), chance.choice(SQUARES), now)
        record.append((now, pitch.tokens))
        assert len(pitch.trail) <= TRAIL_STEPS
        if step % 10 == 0:
            start = chance.uniform(pitch.known_since, now)
            end = start + chance.random()
            first = [tokens[team] for at, tokens in record if at <= start][-1]
            later = [tokens[team] for at, tokens in record if start < at <= end]
            stood = [first, *later]
            stood = [each for i, each in enumerate(stood) if not i or each != stood[i - 1]]
            assert list(pitch.during(team, start, end)) == stood[::-1]


def play_at_random(board, chance):
    """Players who mostly do as their scheme says, and a table that meddles."""
    team, match = chance.choice(list(Team)), board.match
    card, roll = match.attacks[team].scheme, chance.random()
    if match.phase != Phase.PLAY or roll < 0.08:
        orders = "kick off", "play on", "overrule", "roll 3", "correct", "wrong", "pause", "red"
        board.play("wait 1", chance.choice([*orders, f"foul against {team}", f"exonerate {team}"]))
        board.move(f"2:{chance.choice(SQUARES)}", team=team)
    elif roll < 0.6:
        scheme = board.setup.schemes[card - 1]
        to_do = [m for m in scheme.moves if board.squares(team)[m.number] != m.square]
        move = to_do[0] if to_do else chance.choice(scheme.moves)
        square = move.square if chance.random() < 0.9 else chance.choice(SQUARES)
        board.move(f"{move.number}:{square}", team=team)
    elif roll < 0.7:
        board.call(chance.randint(1, 7), team)
    else:
        return team, board.cue("pass" if roll < 0.91 else "shoot", team)
    return team, ""


def test_no_ruling_disagrees_with_the_tokens_or_gives_a_scheme_away():
    seen = set()
    for seed in range(8):
        chance, deck = random.Random(seed), schemes.built_in_schemes()
        board = on_the_board(
            schemes=deck, seed=seed, goals=99, own_die=seed % 2 == 0, yellow_line=seed % 4 == 0
        )
        for _ in range(250):
            before = board.match
            team, happened = play_at_random(board, chance)
            seen.update(happened.split())
            scheme = deck[before.attacks[team].scheme - 1]
            right = {m.number for m in scheme.moves if board.squares(team)[m.number] == m.square}
            if happened == "pass":
                assert board.ball(team) in right
            elif "checked" in happened:
                assert len(right) == len(scheme.moves)
            elif "no_shot" in happened:
                assert (board.last("no_shot").flaw == "misplaced") == (len(right) < 4)
        state = msgspec.json.decode(msgspec.json.encode(board.match), type=Match)
        assert state == board.match
        # Only the table's own check, which an overrule asks for, reads the squares out.
        for event in board.events:
            if not event.audience and kind(event) != "verification":
                told = f"{event} {lines(event, board.setup)}"
                assert not any(secret in told for secret in (*SQUARES, *(s.title for s in deck)))
    assert {"pass", "no_pass", "checked", "no_shot", "goal"} <= seen


def test_a_journal_takes_one_short_line_a_move_and_replays_to_the_same_state(tmp_path):
    board, chance = on_the_board(), random.Random(2)
    for _ in range(200):
        board.move(f"{chance.randint(1, 7)}:{chance.choice(SQUARES)}")
    start = Match.before_kick_off(board.setup)
    with Journal.create(tmp_path, board.setup, start) as journal:
        empty = journal.path.stat().st_size
        for happening, events, state in board.entries:
            journal.add(happening.at, happening, events, state)
        assert journal.path.stat().st_size - empty < 200 * 150
        game, state = HysteriCoach(journal.setup(Setup)), start
        for happening in journal.inputs(MatchInput):
            state, _ = game.step(state, happening)
        assert state == journal.state(Match) == board.match


@pytest.mark.parametrize(
    "step", [["red", 8, "A1"], ["red", 2, "A0"], ["red", 2, "A1\n"], ["red", 2, ""], ["x", 2, "A1"]]
)
def test_a_step_that_cannot_be_is_not_read(step):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(step, Step)


def test_a_match_with_a_real_board_ignores_moves():
    board = on_the_board(on_screen_board=False)
    before = board.match
    board.play(Moved(5, (Step(RED, 2, "A1"),)))
    assert board.match == before
