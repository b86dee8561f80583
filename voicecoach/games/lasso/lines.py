"""What is said of each event.

No line has the wake word in it, so the host can never order itself about.
"""

from dataclasses import replace

from voicecoach.announcer.lines import Line, Urgency, Whistle
from voicecoach.games.lasso import events, guide
from voicecoach.games.lasso.cards import RED_ONE, counted
from voicecoach.games.lasso.clock import CALLS
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.setup import CARDS_LEFT_COST, ROUNDS, WINNING_MORALE, Setup
from voicecoach.games.lasso.wording import (
    cards_in_words,
    listed,
    shares_in_words,
    tiles_in_words,
    time_in_words,
)

_COUNTDOWN_FROM = 10


def lines(event: Event, setup: Setup, in_full: bool = False) -> list[Line]:
    """`in_full` also says what is otherwise left to the screen."""
    said = (
        _of_the_timer(event)
        or _before_a_round(event, setup)
        or _in_play(event)
        or _after_a_round(event, setup)
        or _of_morale(event, setup)
    )
    if in_full:
        said = [Line(line.text) if line.urgency == Urgency.SILENT else line for line in said]
    # The end of a round and the start of the next can take over a minute to tell.
    said = [replace(line, patient=line.urgency == Urgency.NORMAL) for line in said]
    if said and event.receipt:
        said[-1] = replace(said[-1], receipt=event.receipt)
    return said


def time_calls() -> list[Line]:
    """To be made ready beforehand, since they cannot wait."""
    return [_time_call(seconds) for seconds in CALLS if seconds]


def _time_call(seconds: int) -> Line:
    if seconds > _COUNTDOWN_FROM:
        return Line(f"{time_in_words(seconds)} left!", Urgency.URGENT)
    return Line(str(seconds), Urgency.URGENT if seconds == _COUNTDOWN_FROM else Urgency.ASIDE)


def _of_the_timer(event: Event) -> list[Line]:
    left = time_in_words(event.seconds_left)
    match event:
        case events.TimerSet():
            return [_reply(f"The timer is set to {left}.")]
        case events.Started():
            return [Line("Go!", Urgency.SWEEPING, Whistle.SHORT)]
        case events.Paused(reason):
            return [Line(f"{reason} Paused, with {left} left.".strip(), Urgency.SWEEPING)]
        case events.Resumed():
            return [Line("Play on!", Urgency.SWEEPING, Whistle.SHORT)]
        case events.TimeCall():
            return [_time_call(round(event.seconds_left))]
        case events.TimeLeft():
            return [_reply(f"{left} left.")]
        case events.TimeUp():
            return [Line("Time is up!", Urgency.SWEEPING, Whistle.FINAL)]
        case events.Done():
            return [Line(f"Done, with {left} to spare!", Urgency.SWEEPING, Whistle.DOUBLE)]
    return []


def _before_a_round(event: Event, setup: Setup) -> list[Line]:
    match event:
        case events.SetUp() if setup.timer_only:
            return [Line(f"{time_in_words(setup.seconds)} on the timer. Start when you are ready.")]
        case events.SetUp() if setup.deck:
            return [Line(f'{guide.AIM} For the rules, tell me "next step".')]
        case events.SetUp():
            # Setting up takes longer than saying how, so the table asks for each step.
            first, *others = guide.setting_up(setup)
            ask = 'Tell me "next step" to hear each step, or "start" if you are set up and dealt.'
            return [Line(f"{guide.AIM} {ask}"), Line(first), *map(_shown, others)]
        case events.Guided(step):
            return [Line(step, Urgency.SWEEPING)]
        case events.Arrived(character, location, tiles, worth, effect):
            troubles = f"Tiles: {tiles_in_words(tiles)}. Worth {worth}."
            return [Line(f"{character} is at {location}. {effect}".strip()), _shown(troubles)]
        case events.EventTurned(name, text):
            return [Line(f"The event is {name}. {text}".strip())]
        case events.RoundReady(dealer, shares):
            title = f"Round {event.round} of {ROUNDS}."
            if setup.deck:
                deal = f"{sum(shares.values())} cards, {shares_in_words(shares)}"
                timer = time_in_words(event.seconds_left)
                ready = f'{dealer} goes first. Tell me "start" when you have a plan.'
                return [Line(f"{title} {deal}, and {timer}."), Line(ready)]
            steps = (title, *guide.starting(setup, event.round, dealer, shares))
            return [Line(step) if event.round > 1 else _shown(step) for step in steps]
    return []


def _in_play(event: Event) -> list[Line]:
    match event:
        case events.HandsShown(hands):
            return [
                _shown(f"{who}: {cards_in_words(h) or 'no cards'}.") for who, h in hands.items()
            ]
        case events.ToPlay(player, hand, skipped):
            out = f"No cards for {listed(skipped)}. " if skipped else ""
            return [Line(f"{out}{player} to play: {cards_in_words(hand)}.")]
        case events.Played(_, uses):
            return [Line(" ".join(map(_use, uses)), Urgency.SWEEPING)]
        case events.Answer(sentences):
            return [_reply(sentences[0]), *map(Line, sentences[1:])]
        case events.Refused(reason):
            return [_reply(reason)]
        case events.Overruled(what):
            return [Line(f"Overruled: {what} is taken back.", Urgency.SWEEPING)]
    return []


def _use(used: events.Used) -> str:
    if used.coach:
        return f"{used.coach} moves to {used.place}."
    return f"{cards_in_words(used.cards)} to {used.place or 'Self Care'}."


def _after_a_round(event: Event, setup: Setup) -> list[Line]:
    match event:
        case events.TilesGained(character, tiles, neglected):
            why = "got no cards, and " if neglected else ""
            return [Line(f"{character} {why}gains {tiles_in_words(tiles)}.")]
        case events.TilesRemoved(character, tiles, remaining, by_self_care):
            left = f"has {tiles_in_words(remaining)} left" if remaining else "is all cheered up"
            if by_self_care:
                return [_reply(f"Self Care removes {tiles_in_words(tiles)}. {character} {left}.")]
            lost = counted(len(tiles), "tile") if tiles else "no tiles"
            return [Line(f"{character} loses {lost}, and {left}.")]
        case events.RoundOver(timed_out) if not setup.deck:
            return [Line(step) for step in guide.ending_in_short(timed_out)]
        case events.RoundOver(self_care_tiles=0):
            return [Line('Tell me "next round" to score.')]
        case events.RoundOver(_, tiles):
            offer = f"Self Care can remove {counted(tiles, 'tile')}."
            return [Line(f'{offer} Tell me "self care" and a name, or "next round" to save it.')]
        case events.Rewarded(character, cards, seconds):
            gifts = [counted(cards, "Self Care card")] * bool(cards)
            gifts += [f"{seconds} more seconds next round"] * bool(seconds)
            return [Line(f"{character}'s bonus: {listed(gifts) or 'no cards to give'}.")]
    return []


def _of_morale(event: Event, setup: Setup) -> list[Line]:
    # With the box, each of these answers a report from the table.
    say = Line if setup.deck else _reply
    match event:
        case events.SixthTile(count, character):
            whose = f" for {character}" if character else ""
            return [say(f"A sixth tile{whose} costs 1 Morale.{f' That is {count}.' * (count > 1)}")]
        case events.Scored(points, total, None, is_bonus):
            return [say(f"A {'bonus' if is_bonus else 'score'} of {points}: {total} this round.")]
        case events.Scored(points, _, character, is_bonus):
            return [say(f"{character} {'earns a bonus of' if is_bonus else 'scores'} {points}.")]
        case events.RollsNeeded(rolls, character):
            times = "once" if rolls == 1 else f"{rolls} times"
            return [say(f"{character} rolls {times}." if character else f"Roll the die {times}.")]
        case events.Rolled(face, _, total) if face == RED_ONE:
            return [say(f"A red 1: {total} this round, and it rolls again!")]
        case events.Rolled(face, owed, total):
            more = f" {owed} more to roll." if owed and not setup.deck else ""
            return [say(f"Rolled {'a plain 1' if face == 1 else face}: {total} this round.{more}")]
        case events.CardEffect(change):
            return [_reply(f"A card {'gives' if change > 0 else 'costs'} {abs(change)} Morale.")]
        case events.CardsLeft():
            return [say(f"Cards left in hand cost {CARDS_LEFT_COST} Morale.")]
        case events.Corrected(old, new, morale_to_be, owed):
            outcome = f"{old.capitalize()} is {f'now {new}' if new else 'cancelled'}."
            more = f" {owed} more to roll." if owed else ""
            return [_reply(f"{outcome} That would make Morale {morale_to_be}.{more}")]
        case events.RoundClosed(steps):
            sums = [f"{s.cause.capitalize()} {s.change:+}, makes {s.morale}." for s in steps]
            closed = say(f"After round {event.round}, Morale is {event.morale}.")
            goes_on = event.round < ROUNDS and event.morale < WINNING_MORALE
            tidy = [Line(guide.clearing_up(setup))] if goes_on and not setup.deck else []
            return [*([_shown(" ".join(sums))] if sums else []), closed, *tidy]
        case events.GameOver(won=True):
            return [Line("You all win! Richmond believes!", whistle=Whistle.FINAL)]
        case events.GameOver():
            short = WINNING_MORALE - event.morale
            return [Line(f"The game is lost, {short} Morale short. There is always next season.")]
    return []


def _reply(text: str) -> Line:
    """The table has spoken, so it has done with whatever the host was saying."""
    return Line(text, Urgency.SWEEPING)


def _shown(text: str) -> Line:
    return Line(text, Urgency.SILENT)
