"""Whether a PASS or a SHOOT is an order, given now."""

from voicecoach.referee.calls import Kind
from voicecoach.referee.usage.classes import HEARER, NEW_START, OFF_TOPIC, PADDING, Class, Run
from voicecoach.referee.usage.context import Context

_LATER = Class.TIME | Class.NO_ORDER
_URGES = Class.MOVING | Class.FOUL | Class.EDGE
_SUBJECT_AND_VERB = 3


def orders(said: Context, kind: Kind) -> bool:
    """As in "now pass it", and not "we shoot" or "can you shoot?"."""
    clause = said.clause
    is_asked = clause.asks and not clause.is_bare
    lead, is_a_verb = clause.before.until(NEW_START), Class.AMBIGUOUS not in said.own
    # A bare verb cannot follow "they're", so a recogniser has misspelled "there".
    is_misspelled = is_a_verb and lead == (Class.BEING, Class.REPORTING) and not clause.after
    is_reported = clause.subject.has(Class.REPORTING) and not is_misspelled
    if is_asked or is_reported or _is_put_off(said) or _exclaims(said):
        return False
    if is_misspelled:
        return True
    rest = clause.after.beyond(HEARER).until(NEW_START | HEARER)
    # Called out, it is a clause of its own: "tea can wait go on shoot we have no time".
    if is_a_verb and lead.nearest & PADDING and lead.beyond(Class.FILLER | HEARER).nearest & _URGES:
        lead, rest = Run(), rest.until(Class.REPORTING | Class.REASON)
    # "That's right" ends whatever came before it.
    if lead.nearest & (Class.OPENER | Class.FILLER) and Class.BEING in Run(lead[1:]).nearest:
        lead = Run()
    # A thing has an article, so a lone word may be a pet name. That is not enough to halt play.
    is_lone = rest.beyond(Class.FILLER) == (Class.OTHER,)
    is_a_pet_name = is_lone and (kind == Kind.PASS or bool(clause.after.nearest & HEARER))
    # Before a cue that is only ever a verb, an unknown word is a name that was misspelled.
    if Class.OTHER in lead.nearest and is_a_verb and not rest:
        return not lead.has(Class.NEGATION | Class.ASKING)
    return _may_lead(lead) and (is_a_pet_name or _may_follow(rest))


def _is_put_off(said: Context) -> bool:
    """As in "shoot later", "when you are there, shoot" or "shoot, but only if I nod"."""
    condition = said.sentence.before.until(Class.CALL)
    proviso = said.sentence.after.beyond(Class.JOINING | Class.AMOUNT).nearest
    return said.clause.has(_LATER) or condition.has(Class.NO_ORDER) or bool(proviso & _LATER)


def _exclaims(said: Context) -> bool:
    """As in "shoot, I forgot", and not "shoot, we are there"."""
    before, remark = said.breath.before, said.sentence.after
    has_more = said.clause.before.has(~Class.FILLER) or said.clause.after.until(Class.REPORTING)
    opens = not has_more and not before.beyond(Class.FILLER | Class.INTERJECTION)
    if not remark and Class.REPORTING in said.breath.after.nearest:
        remark = Run(said.breath.after[:_SUBJECT_AND_VERB])
    has_a_subject = remark.nearest & (Class.REPORTING | Class.ARTICLE | Class.OBJECT)
    return Class.OPENER in said.own and opens and bool(has_a_subject) and remark.has(Class.OTHER)


def _may_lead(lead: Run) -> bool:
    """As in "you have to" or "blimey just", and not "don't", "ready to", "he can" or "the"."""
    if Class.OTHER in lead.furthest and Run(lead[:-1]).furthest & (Class.FILLER | HEARER):
        lead = Run(lead[:-1])
    if lead.has(Class.NEGATION | Class.ASKING | OFF_TOPIC):
        return False
    subject = lead.beyond(Class.AUXILIARY)
    has_a_subject = len(subject) == 1 and subject.nearest & (Class.OBJECT | Class.ARTICLE)
    makes_a_noun = lead.nearest & (Class.ARTICLE | Class.AMOUNT | Class.ORDINAL)
    governs = lead.nearest & (Class.PREPOSITION | Class.BEING) and not lead.has(Class.WANTING)
    return Class.FILLER in lead.nearest or not (has_a_subject or makes_a_noun or governs)


def _may_follow(rest: Run) -> bool:
    """As in "the ball" or "to the guy by the lamp", and not "the crisps", "not yet" or "is"."""
    if rest.nearest & (Class.BEING | Class.REPORTING) or rest.has(Class.NEGATION):
        return False
    aim = rest.beyond(Class.PREPOSITION | Class.ARTICLE).nearest
    return bool(aim & (Class.PERSON | Class.MOVING)) or not rest.has(OFF_TOPIC | Class.ORDINAL)
