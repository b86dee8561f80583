"""Whether a forbidden word picks a token or steers one.

Each sign of other talk is a doubt. A word with other senses bears none, and the rest bear one.
"""

from voicecoach.referee.usage.classes import (
    HEARER,
    MEASURE,
    NEW_START,
    OFF_TOPIC,
    PADDING,
    VERB,
    Class,
    Run,
)
from voicecoach.referee.usage.context import Context, Span

# What comes after one of these says nothing of the call: "go left towards the fridge".
_AFTERTHOUGHT = VERB | HEARER | Class.CALL | Class.UNIT | Class.NO_ORDER
_TELLS = Class.REPORTING | Class.AUXILIARY | Class.BEING | Class.ASKING | Class.BODY | Class.TIME
_LINKS = Class.YOU | Class.JOINING | Class.NEGATION | Class.WANTING
_NOUN_NEXT = Class.ARTICLE | Class.OBJECT | Class.PREPOSITION | Class.OF


def names_a_role(said: Context) -> bool:
    """As in "the goalie is asleep", and not "finders keepers" or "my uncle is a goalie"."""
    clause = said.clause
    describes = _describes(clause) if clause.before.has(OFF_TOPIC | Class.ADDRESS) else 0
    is_any = Class.AMOUNT in clause.before.nearest
    return not _reports(clause) and _bears(said, describes, is_any)


def steers(said: Context) -> bool:
    """As in "move it up" or "you went too far left", and not "look up" or "he is back"."""
    said = Context(said.own, _order_in(said.own, said.clause), said.sentence, said.breath)
    clause, before = said.clause, said.clause.before
    is_measured = Class.AMOUNT in before.nearest
    corrects = is_measured and before.has(Class.YOU)
    if (_reports(clause) and not corrects) or _has_another_sense(said):
        return False
    describes = 0 if is_measured and not before.has(OFF_TOPIC) else _describes(clause)
    is_a_subject = Class.BEING in clause.after.nearest
    # With a distance any verb steers, so it is no doubt: "wriggle further left", but "cheer up".
    lead, has_a_distance = before.until(Class.YOU), is_measured or clause.has(Class.UNIT)
    has_a_verb = Class.OTHER in lead.furthest and not lead.has(VERB | Class.BEING)
    return _bears(said, describes, is_a_subject, -(has_a_verb and has_a_distance))


def _order_in(own: Class, clause: Span) -> Span:
    """The order alone, as in "what a mess go back a bit we lose", and not "the sun goes down"."""
    before, after = clause.before, clause.after.until(Class.REPORTING | Class.REASON)
    near = before.until(_TELLS | _LINKS | NEW_START | Class.OTHER)
    lead = Run(() if Class.MOVING in own else near[: len(near.until(Class.MOVING)) + 1])
    talk = Run(before[len(lead) :]).beyond(_LINKS | Class.FILLER | Class.PREPOSITION)
    has_a_verb, tail = Class.MOVING in own | lead.furthest, after.until(Class.OTHER)
    is_measured = Run(lead + tail[: 3 * has_a_verb]).count_of(MEASURE | Class.NUMBER) > 1
    is_aimed = is_measured or lead.has(Class.OBJECT) or Class.AMBIGUOUS not in own
    is_plain = is_aimed and (has_a_verb or lead.has(Class.UNIT))
    subject = talk.nearest | talk.beyond(Class.OTHER).nearest & (Class.ARTICLE if is_plain else ~0)
    is_told = subject & (_TELLS | Class.ARTICLE | Class.OBJECT) or talk.has(Class.NO_ORDER)
    order = Span(lead, tail if is_plain and not tail.furthest & _NOUN_NEXT else after, asks=False)
    return order if (is_plain or is_measured or lead.has(Class.MOVING)) and not is_told else clause


def picks(said: Context) -> bool:
    """As in "number four" or "the third guy", and not "two coffees", "a six" or "first time"."""
    clause = said.clause
    before, after = clause.before.nearest, clause.after.nearest
    if _reports(clause):
        return False
    if not said.own & (Class.NUMBER | Class.ORDINAL):
        # Whatever "number four is" doing, it has been picked.
        return (Class.BEING in after and not clause.before) or _bears(said, _describes(clause))
    if after & (OFF_TOPIC | Class.UNIT) or (before & MEASURE and Class.NEGATION not in before):
        return False
    if Class.ORDINAL in said.own:
        is_a_rank = Class.AMBIGUOUS in said.own or Class.BEING in before
        return (
            _bears(said)
            if Class.PERSON in after
            else not is_a_rank and _bears(said, _describes(clause))
        )
    if Class.COUNT in said.own or _counts_along(said.sentence):
        return False
    if Class.ARTICLE in before:
        return not after & (Class.OBJECT | Class.PERSON) and _bears(said)
    return not _off_topic(clause) and _stands_for_a_token(said)


def _bears(said: Context, *doubts: int) -> bool:
    has_other_senses = said.own & (Class.AMBIGUOUS | Class.FOREIGN)
    return _off_topic(said.clause) + sum(doubts) <= (0 if has_other_senses else 1)


def _off_topic(clause: Span) -> int:
    """A doubt for each word that shows the clause to be about something else."""
    before, rest = clause.before.until(NEW_START), clause.after.until(_AFTERTHOUGHT)
    lead = before.until(VERB)
    if from_the_verb := Run(before[len(lead) :]):
        # A bare word before the verb is who is meant: "Dave go up", but "the sun goes up".
        has_a_subject = from_the_verb.has(Class.ARTICLE | Class.BEING | Class.AUXILIARY)
        return (before if has_a_subject else lead).count_of(OFF_TOPIC) + rest.has(OFF_TOPIC)
    # As in "the top of the stairs".
    belongs_elsewhere = Class.OF in rest.nearest and rest.has(OFF_TOPIC)
    # A misspelled name may be several words.
    return lead.has(OFF_TOPIC) + rest.count_of(OFF_TOPIC) + belongs_elsewhere


def _describes(clause: Span) -> int:
    """Doubts for saying how things are: one for "it is up", and two for "Granny is up"."""
    lead = clause.before.until(VERB)
    if not lead.has(Class.BEING) or clause.before.has(Class.WANTING):
        return 0
    return 1 + (Class.ADDRESS in lead.furthest and not lead.has(Class.YOU))


def _reports(clause: Span) -> bool:
    """As in "we are behind" or "I was a goalie", and not "I need the goalie"."""
    subject = clause.subject
    return subject.has(Class.REPORTING) and not subject.has(Class.WANTING | Class.ASKING)


def _has_another_sense(said: Context) -> bool:
    """As in "hands up", "turn the music down", "who is ahead" or "right, listen"."""
    before, after = said.clause.before, said.clause.after
    noun = before.until(Class.ARTICLE)
    return (
        bool((before.nearest | before.furthest | after.nearest) & Class.BODY)
        or (Class.OTHER in before.nearest and noun != before and not noun.beyond(Class.OTHER))
        or Class.ASKING | Class.PERSON in before.furthest
        or (Class.OPENER in said.own and _opens_a_remark(said))
    )


def _opens_a_remark(said: Context) -> bool:
    """Not as in "no, right" or "right, a bit more"."""
    clause, sentence = said.clause, said.sentence
    rest = clause.after.until(Class.REPORTING | Class.WANTING | Class.CALL)
    is_alone = not clause.before and not rest.beyond(Class.ADDRESS)
    corrects = (
        sentence.before.has(Class.NEGATION | Class.MOVING) or sentence.after.nearest & MEASURE
    )
    return is_alone and sentence.after != rest and not corrects


def _stands_for_a_token(said: Context) -> bool:
    """As in "not you, four", "where is five?" or "put six there", and not "move two"."""
    before, after = said.clause.before.nearest, said.clause.after.nearest
    if after & (MEASURE | Class.OF | Class.FOUL):
        return False
    # "One" is mostly a pronoun, so it must be called.
    if Class.AMBIGUOUS in said.own:
        return bool(before & (Class.EDGE | Class.CALL) and after & (Class.EDGE | Class.MOVING))
    if Class.MOVING in before:
        return Class.PREPOSITION in after
    is_sought = said.clause.before.has(Class.ASKING | Class.CALL)
    if before & (Class.HANDLING | Class.WANTING) and not is_sought:
        return bool(after & (Class.PREPOSITION | Class.FILLER))
    is_led = before & (PADDING | Class.PREPOSITION | Class.AUXILIARY) and Class.OF not in before
    is_followed = after & (PADDING | VERB | Class.BEING | Class.PREPOSITION | Class.ASKING)
    return bool((is_sought or is_led) and is_followed)


def _counts_along(sentence: Span) -> bool:
    """As in "one, two, three" or "three to one", and not "not five, six" or "six, two steps"."""
    before, after = (side.beyond(Class.PREPOSITION) for side in (sentence.before, sentence.after))
    if Run(sentence.before[:2]).has(Class.NEGATION) or Run(after[1:2]).has(Class.UNIT):
        return False
    return bool((before.nearest | after.nearest) & (Class.NUMBER | Class.COUNT))
