"""Parting a letter's orders from its talk.

At the keyboard an order is read back before it counts. A letter's counts at once, so an event is
played only by a clause that has nothing else in it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from voicecoach.games.eurologica.cards import HOME_POOL
from voicecoach.games.eurologica.clauses import Clause, sentences_of, written
from voicecoach.games.eurologica.mentions import Kind, Mention, every_mention
from voicecoach.games.eurologica.views import PrivateView
from voicecoach.phonetics import fold

# An order with one word wrong, as in "Npl 0", "offside on Milan" or "Event: offside". Each letter
# is a `Kind`.
_SLIP_OF_SCORE = re.compile(r"(?:SN|N)?V?(?:u{1,3}V?f?N|Nfu{1,3}|[TV]V?u)")
_SLIP_OF_EVENT = re.compile(r"(?:SN)?(?:u{1,3}oT|E?C[of]?u{1,3}|E[uCN].*)|Su")
# What follows a score when it is given with a reason, as in "Napoli 0 because I hate them".
_REASON = re.compile(r"as|because|cos|since|like|so|again|\w+ly")
_WRAPPED_LINE_LENGTH = 55


@dataclass
class Sifted:
    """`orders` is the line without its `talk`.

    A `doubtful` clause may be an event gone wrong. A `spare` one may be a score, if any is missing.
    `denied` has the events that the talk turns down. A line that `leads_on` has an unfinished
    sentence, which the next line may go on with.
    """

    orders: str = ""
    talk: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    spare: list[str] = field(default_factory=list)
    denied: set[int] = field(default_factory=set)
    leads_on: bool = False


def sift(line: str, view: PrivateView, follows_talk: bool) -> Sifted:
    """Raises `Refusal`. `follows_talk` if the line above leads on."""
    sifted, kept = Sifted(), list[Mention]()
    found = every_mention(line, view.public.teams)
    sentences = list(sentences_of(found))
    for sentence, following in zip(sentences, [*sentences[1:], []], strict=False):
        kept += _sift_sentence(sentence, following, view, sifted, follows_talk and not kept)
    if len(kept) == len(found):
        sifted.orders = line
    elif kept:
        sifted.orders = written(kept)
    elif sifted.talk:
        sifted.talk = [line]
    if sentences and not kept and not sentences[-1][-1].ends_sentence:
        last = sentences[-1][-1]
        is_cut = len(line) >= _WRAPPED_LINE_LENGTH and not line.endswith(":")
        is_a_list = follows_talk and last.has("play")
        sifted.leads_on = is_cut or is_a_list or (last.is_denial and "order" not in last.words)
    return sifted


def _sift_sentence(
    clauses: Sequence[Clause],
    following: Sequence[Clause],
    view: PrivateView,
    sifted: Sifted,
    follows_talk: bool,
) -> list[Mention]:
    """Returns the words of its orders, and adds the rest to `sifted`."""
    is_question = "?" in clauses[-1].mentions[-1].after
    is_an_order = any(_shows_an_order(clause, view) for clause in clauses)
    remarks = [each for each in clauses if not (each.is_plain or each.is_greeting)]
    # "Penalty on Milan, but not this turn", or "Penalty on Milan. Only joking!"
    afterthought = [each for each in following[:1] if len(each.mentions) <= 5 and not each.is_plain]
    is_taken_back = is_question or any(
        each.is_denial and Kind.CARD not in each.kinds for each in (*remarks, *afterthought)
    )
    is_narrated = not is_an_order and (follows_talk or bool(remarks))
    kept: list[Mention] = []
    for clause in clauses:
        is_event = Kind.CARD in clause.kinds or clause.has("play")
        if clause.is_denial:
            sifted.denied |= {each.value for each in clause.meant if each.kind == Kind.CARD}
        if not clause.is_plain:
            kept += _orders_in_talk(clause, view, sifted, is_an_order)
        elif is_event and (is_taken_back or is_narrated):
            (sifted.doubtful if is_an_order else sifted.talk).append(clause.text)
        else:
            meant = set(clause.meant)
            kept += [m for m in clause.mentions if m.kind != Kind.UNKNOWN or m in meant]
    whole, rest = Clause([each for clause in clauses for each in clause.mentions]), Clause(kept)
    # Half an order stays in, to be joined to the next line or refused, unless it is part of talk.
    if kept and not is_an_order and not rest.phrases:
        is_bare = len(kept) == len(whole.mentions) and not (follows_talk or is_question)
        is_a_part = re.search("[TCEV]", rest.kinds) or re.fullmatch(r"\W*\d\d?\W*", rest.text)
        if not (is_bare and is_a_part and "!" not in kept[-1].after):
            sifted.talk.append(rest.text)
            return []
    return kept


def _shows_an_order(clause: Clause, view: PrivateView) -> bool:
    """Whether the sentence that has this clause is surely meant as orders."""
    if clause.kinds.startswith(Kind.EVENT):
        return True
    if clause.is_plain:
        return clause.has("set", "score", "both")
    return clause.kinds.startswith(("SN", "1S")) and _is_heading(clause, clause.phrases[0], view)


def _orders_in_talk(
    clause: Clause, view: PrivateView, sifted: Sifted, is_an_order: bool
) -> list[Mention]:
    """A heading and scores can be trusted among other words, though an event cannot."""
    kept: list[Mention] = []
    has_sure_scores = _has_sure_scores(clause, view)
    for phrase in clause.phrases:
        name, part = phrase
        opens_the_order = is_an_order and part[0] is clause.meant[len(kept)]
        is_score = name in ("score", "both") and (opens_the_order or has_sure_scores)
        if is_score or _is_heading(clause, phrase, view):
            kept += part
    taken = set(map(id, kept))
    rest = [each for each in clause.meant if id(each) not in taken]
    kinds = "".join(each.kind for each in rest)
    if _may_be_an_event(clause, kinds, is_an_order):
        sifted.doubtful.append(clause.text)
    elif _may_be_a_score(clause, kinds, is_an_order):
        sifted.spare.append(clause.text)
    sifted.talk.append(" ".join(each.text for each in rest) if kept else clause.text)
    return [*kept, Mention(Kind.FILLER, "", after=", ")] if kept else []


def _has_sure_scores(clause: Clause, view: PrivateView) -> bool:
    """If it scores both teams of a set, or begins with a score and goes on with a reason."""
    scores = [part for name, part in clause.phrases if name in ("score", "both")]
    named = {view.public.teams[m.value] for part in scores for m in part if m.kind == Kind.TEAM}
    if any(named == set(view.allocation(number)) for number in view.public.sets):
        return not clause.is_hedged
    if len(scores) != 1 or scores[0][0] is not clause.mentions[0]:
        return False
    following = clause.mentions[len(scores[0]) :]
    return any(_REASON.fullmatch(fold(each.text)) for each in following[:1])


def _may_be_an_event(clause: Clause, kinds: str, is_an_order: bool) -> bool:
    """`kinds` are of what is left of the clause."""
    if is_an_order and re.search("C[of]*T|TC", kinds):
        return not (clause.is_hedged or clause.is_remark)
    return not clause.is_chat and bool(_SLIP_OF_EVENT.fullmatch(kinds))


def _may_be_a_score(clause: Clause, kinds: str, is_an_order: bool) -> bool:
    numbers = [each.value for each in clause.meant if each.kind == Kind.NUMBER]
    if clause.is_greeting or min(numbers, default=0) > max(HOME_POOL):
        return False
    if re.match("Tu?N", kinds) or (is_an_order and Kind.NUMBER in kinds):
        return True
    return not clause.is_chat and bool(re.search("TN|NN", kinds) or _SLIP_OF_SCORE.fullmatch(kinds))


def _is_heading(clause: Clause, phrase: tuple[str, list[Mention]], view: PrivateView) -> bool:
    """ "Here are my orders for set 2" is one, and "roll on turn 3!" is not."""
    name, part = phrase
    if name not in ("set", "sets", "turn"):
        return False
    is_first, is_last = part[0] is clause.meant[0], part[-1] is clause.meant[-1]
    is_open = name == "set" and (part[-1].kind != Kind.NUMBER or part[-1].value in view.public.sets)
    if is_open and is_first:
        return True
    if clause.is_hedged or clause.is_greeting:
        return False
    is_a_title = "order" in clause.words or (len(clause.mentions) <= 3 and not clause.is_exclaimed)
    return is_a_title or (
        is_open and (clause.has("score", "both") or (is_last and not clause.is_exclaimed))
    )
