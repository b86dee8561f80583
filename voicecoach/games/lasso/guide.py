"""How to set up, start and end a round, a step at a time, and what the table can say."""

from voicecoach.games.lasso.setup import CARDS_DEALT, CARDS_LEFT_COST, ROUNDS, WINNING_MORALE, Setup
from voicecoach.games.lasso.state import Phase, State
from voicecoach.games.lasso.view import prompt
from voicecoach.games.lasso.wording import shares_in_words

AIM = f"Together you have {ROUNDS} rounds to reach {WINNING_MORALE} Morale."
HOW_TO_PLAY = (
    "On your turn, pick one colour and play every card you hold of it. Biscuits are wild, and may "
    "come along or go by themselves.",
    "Each card does one of three things: it goes to a character who has a coach with them, it "
    "moves a coach anywhere, or it goes to Self Care.",
    "A tile comes off when its character has a card for each of its two colours. A character "
    "with no tiles left scores. One who gets no cards at all gains a tile.",
)


def guide(setup: Setup, state: State) -> tuple[str, ...]:
    """The steps for where the game stands."""
    if setup.deck:
        rules = (*HOW_TO_PLAY, _example(setup), 'That is all. Tell me "start" when you are ready.')
        return rules if state.phase == Phase.READY else (prompt(setup, state),)
    if state.phase == Phase.ROUND_OVER:
        return _ending(state.timed_out)
    dealer = setup.players[setup.dealer(state.round)]
    shares = dict(zip(setup.players, setup.shares(CARDS_DEALT, state.round), strict=True))
    start = starting(setup, state.round, dealer, shares)
    if state.round > 1:
        return start
    return (*setting_up(setup), *start[:-1], *HOW_TO_PLAY, start[-1])


def setting_up(setup: Setup) -> tuple[str, ...]:
    events = "Shuffle the events, and stack 4 on the board, face down. The others stay in the box."
    return (
        "Lay out the board and the 5 location mats, with room for cards under each mat.",
        events if setup.events else "We are playing without events, so leave those in the box.",
        "Shuffle the characters into one deck and the Believe cards into another. "
        "Mix the Trouble tiles in the Biscuit Box.",
        "Turn up a character at each location, and give them as many tiles as their card shows. "
        "If someone turns up twice, the second card goes under the deck.",
        "Lasso starts in the Coach's Office, and Beard on the Training Pitch. "
        "Keep the Football die handy. I will keep the Morale.",
    )


def starting(
    setup: Setup, round_number: int, dealer: str, shares: dict[str, int]
) -> tuple[str, ...]:
    refill = "Fill each empty location with a new character and their tiles."
    event = "Turn over the top event and read it out."
    return (
        *([refill] if round_number > 1 else []),
        event if setup.events else "There is no event.",
        f"{dealer} deals {sum(shares.values())} cards, {shares_in_words(shares)}. No looking yet.",
        f'Read the characters and make a plan. {dealer} goes first. Tell me "start" when ready.',
    )


def clearing_up(setup: Setup) -> str:
    shuffle = "all the Believe cards together, but leave the Self Care cards where they are."
    return f"Discard the event. Shuffle {shuffle}" if setup.events else f"Shuffle {shuffle}"


def ending_in_short(timed_out: bool) -> tuple[str, ...]:
    return (
        'Anyone with no cards gains a tile. If they have 5 already, tell me "sixth tile" instead.',
        "Take off every tile that two cards match. 5 Self Care cards take off any one more.",
        'For each character with no tiles left, tell me "score" and the number, or each "roll".',
        *(['If anyone still holds cards, tell me "cards left".'] if timed_out else []),
        'Then tell me "next round". For more about each step, "next step".',
    )


def commands_in_words(setup: Setup) -> tuple[str, ...]:
    timer = "For the timer: start, pause, resume, time left, done, or timer 90."
    always = "At any time: status, repeat, overrule."
    if setup.timer_only:
        return (timer, always)
    if setup.deck:
        return (
            timer.replace(" done,", ""),
            _example(setup),
            "To ask: hand, all hands, board, event, or a character's name.",
            "After a round: self care and a name, then next round.",
            f"{always} For the rules: next step.",
        )
    return (
        timer,
        "After a round: sixth tile, self care 7, score 4, bonus 2, footballs 2, roll 3, red one, "
        "morale minus 2, cards left. Then next round.",
        'To put one right: "reports", "change score 4 to 5", or "cancel score 4".',
        f"{always} To be talked through: next step.",
    )


def _example(setup: Setup) -> str:
    assert setup.deck
    coach, (here, _, there, *_) = setup.deck.coaches[0], setup.deck.locations
    return (
        f'To play, give the colour and where it goes: "red to {here}". Or share it out: '
        f'"blue and biscuits, move {coach} to {there}, two to {there}, rest to self care". '
        "A character's name does as well as their location."
    )


def _ending(timed_out: bool) -> tuple[str, ...]:
    cards_left = (
        f'If anyone still holds cards, tell me "cards left". It costs {CARDS_LEFT_COST} Morale.'
    )
    return (
        "Each character who got no cards gains a Trouble tile. If it would be their sixth, leave "
        'it in the box and tell me "sixth tile". It costs 1 Morale.',
        "Take off as many tiles as you can. Each needs two of that character's cards, one for "
        "each of its colours. Biscuits count as any colour.",
        "You may trade 5 Self Care cards for any one tile, as often as you can afford it.",
        'A character with no tiles left scores, and leaves the game. Tell me "score" and their '
        'number, and "bonus" and its number if they earn one.',
        'A footballer rolls the die once for each football. Tell me "roll" and each number. '
        'A "red one" scores 1 and rolls again.',
        'If a card itself changes Morale, tell me so, like this: "morale minus 2".',
        *([cards_left] if timed_out else []),
        'That is all. Tell me "next round".',
    )
