"""The classes that word lists sort words into, and runs of sorted words."""

from enum import IntFlag, auto
from itertools import dropwhile, takewhile


class Class(IntFlag):
    """Each is a section of a word list, apart from the last five. See docs/words.md."""

    MOVING = auto()
    HANDLING = auto()
    WANTING = auto()
    AUXILIARY = auto()
    BEING = auto()
    AMOUNT = auto()
    UNIT = auto()
    COUNT = auto()
    ARTICLE = auto()
    OBJECT = auto()
    PERSON = auto()
    YOU = auto()
    ADDRESS = auto()
    PREPOSITION = auto()
    OF = auto()
    JOINING = auto()
    REASON = auto()
    INTERJECTION = auto()
    FILLER = auto()
    NEGATION = auto()
    ASKING = auto()
    NO_ORDER = auto()
    TIME = auto()
    BODY = auto()
    REPORTING = auto()
    QUOTING = auto()
    REFEREE = auto()
    AMBIGUOUS = auto()
    OPENER = auto()
    ORDINAL = auto()
    NUMBER = auto()
    # In no class, and so no word of coaching.
    OTHER = auto()
    # Known only from another language than the table's.
    FOREIGN = auto()
    # Part of a name or a cue.
    CALL = auto()
    # Part of what may be a foul.
    FOUL = auto()
    # What lies beyond either end of a run.
    EDGE = auto()


SECTIONS = {str(each.name).lower(): each for each in Class if each < Class.OTHER}

VERB = Class.MOVING | Class.HANDLING | Class.WANTING | Class.AUXILIARY
MEASURE = Class.AMOUNT | Class.UNIT | Class.COUNT
HEARER = Class.YOU | Class.ADDRESS
OFF_TOPIC = Class.OTHER | Class.TIME | Class.BODY
# A new thought can begin after these, with no comma.
NEW_START = Class.JOINING | Class.INTERJECTION | Class.CALL
# What may stand beside a word that is shouted by itself.
PADDING = NEW_START | HEARER | Class.EDGE | Class.FILLER | Class.NEGATION


class Run(tuple[Class, ...]):
    """Some words' classes, read outwards from the call that is being judged."""

    @property
    def nearest(self) -> Class:
        return self[0] if self else Class.EDGE

    @property
    def furthest(self) -> Class:
        return self[-1] if self else Class.EDGE

    def has(self, classes: Class) -> bool:
        return any(word & classes for word in self)

    def count_of(self, classes: Class) -> int:
        return sum(bool(word & classes) for word in self)

    def until(self, classes: Class) -> "Run":
        return Run(takewhile(lambda word: not word & classes, self))

    def beyond(self, classes: Class) -> "Run":
        return Run(dropwhile(lambda word: word & classes, self))
