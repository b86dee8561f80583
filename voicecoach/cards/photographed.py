"""A photographed card in words, with whatever is in doubt said to be so."""

from dataclasses import dataclass, replace

from voicecoach.cards import collection, spoken
from voicecoach.cards.files.draft import Draft, SchemeDraft, Snippet
from voicecoach.cards.files.layout import LEGIBLE, SURE_ENOUGH, lines_of
from voicecoach.cards.files.photo import Sighting
from voicecoach.cards.schemes import Scheme
from voicecoach.cards.team import SHIRT_NUMBERS, TeamCard
from voicecoach.phonetics import fold


@dataclass(frozen=True)
class SeenTeam:
    """Only what the photo shows: a card need not say its nation or its side.

    A name that cannot be read is empty. `unsure` has the shirts whose names want checking.
    """

    nation: str
    side: str | None
    names: tuple[str, ...]
    unsure: tuple[int, ...] = ()

    def for_the_voice(self) -> TeamCard:
        """The names in their nation's accent, and as the owner's kept card says them."""
        names = tuple(filter(None, self.names))
        return replace(collection.kept_team(self.nation), senior=names, junior=())


@dataclass(frozen=True)
class SeenCard:
    """`doubts` counts what it is unsure of. Any card but a Team or Player card may be secret."""

    sentences: list[str]
    doubts: int = 0
    is_secret: bool = False
    team: SeenTeam | None = None
    scheme: SchemeDraft | None = None

    @property
    def is_new_scheme(self) -> bool:
        return bool(self.scheme and not _kept(self.scheme))


def described(sighting: Sighting) -> SeenCard | None:
    """None if too little can be read."""
    if scheme := sighting.printed_scheme:
        draft = SchemeDraft(scheme.board, scheme.moves)
        return SeenCard(spoken.scheme_card(scheme), is_secret=True, scheme=draft)
    if sighting.player:
        return SeenCard(spoken.player_card(sighting.player))
    if sighting.scheme:
        return _scheme_card(sighting.scheme)
    if sighting.team:
        return _team_card(sighting.team, sighting.unread)
    if number := sighting.large_number:
        # Only our own Player cards say that they are.
        words = _any_card([each for each in sighting.snippets if len(each.text) > 1])
        rest = words.sentences if words else []
        return SeenCard(
            [f"It has a large {number}, like Player card {number}.", *rest], is_secret=bool(rest)
        )
    return _any_card(sighting.snippets)


def _kept(draft: SchemeDraft) -> Scheme | None:
    drawing = draft.board, draft.moves
    return next((s for s in collection.own_schemes() if (s.board, s.moves) == drawing), None)


def _scheme_card(draft: SchemeDraft) -> SeenCard:
    """Doubts come first, before the listener has learnt the squares."""
    board, kept = draft.board, _kept(draft)
    title, *rest = spoken.scheme_card(kept or Scheme(0, "", draft.moves, board))
    if not kept:
        title = f"A Scheme card, {board.columns} squares wide and {board.rows} long."
    return SeenCard([title, *draft.doubts, *rest], len(draft.doubts), True, scheme=draft)


def _team_card(draft: Draft, unsure: list[int]) -> SeenCard | None:
    read = {entry.number: str(entry.name) for entry in draft.entries}
    names = tuple(read.get(str(number), "") for number in SHIRT_NUMBERS)
    if 2 * len(read) < len(names):
        return None
    nation, side = str(draft.nation.value) if draft.nation else "", draft.entries[0].side
    sentences = [f"{nation or 'Team card'}{f', {side} side' if side else ''}."]
    for number, name in enumerate(names, 1):
        if name and number in unsure:
            name = f"I am not sure, but it looks like {name}"
        sentences.append(f"Number {number}: {name or 'I cannot read this name'}.")
    return SeenCard(sentences, len(unsure), team=SeenTeam(nation, side, names, tuple(unsure)))


def _any_card(snippets: list[Snippet]) -> SeenCard | None:
    """Line by line, from the top."""
    # The grain of a table is read as stray marks.
    marks = [each for each in snippets if len(each.text) > 1 or each.confidence >= SURE_ENOUGH]
    lines = [line for line in lines_of(marks) if fold(line.text)]
    legible = [line for line in lines if line.confidence >= LEGIBLE]
    # Scattered numbers are a drawing that was not made out, and mean nothing as a list.
    lone_numbers = sum(line.text.replace(" ", "").isdigit() for line in lines)
    if 2 * len(legible) <= len(lines) or lone_numbers > max(len(lines) / 2, 1):
        return None
    sentences = [
        line.text if line.confidence >= SURE_ENOUGH else f"I am not sure of this line: {line.text}"
        for line in legible
    ]
    sentences += ["There is more that I cannot read."] * (len(legible) < len(lines))
    return SeenCard(sentences, sum(line.confidence < SURE_ENOUGH for line in lines), True)
