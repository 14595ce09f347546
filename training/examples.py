"""One training sentence, with whichever labels its corpus has."""

from dataclasses import dataclass, field

NAME_TYPES = ("PERSON", "ORGANIZATION", "LOCATION", "DATE", "TIME", "MONEY", "PERCENT")
NAME_TYPES_LEARNED = (*NAME_TYPES, "NATIONALITY", "OTHER")
NAME_LABELS = ("O", *(f"{place}-{kind}" for kind in NAME_TYPES_LEARNED for place in "BI"))
FUNCTIONS = ("", "SBJ", "PRD", "TMP", "LOC", "LGS", "ADV", "PRP", "TPC", "NOM", "VOC", "DIR", "MNR")


@dataclass(frozen=True)
class Phrase:
    """The words from `first` to `last` inclusive; `category` is a unary chain, such as S+VP."""

    first: int
    last: int
    category: str
    function: str


@dataclass(frozen=True)
class Example:
    words: list[str]
    tags: list[str] | None = None
    phrases: list[Phrase] | None = None
    names: list[str] | None = None
    # Types that the corpus does not mark: its "O" may hide any of them.
    unmarked: frozenset[str] = field(default_factory=frozenset)
