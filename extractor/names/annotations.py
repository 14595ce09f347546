"""Typed spans over a sentence's tokens: what name grammars match and what they make."""

from dataclasses import dataclass

from .conditions import Conditions, Features

__all__ = ["NAME_TYPES", "Annotation", "AnnotationSet", "Features"]


@dataclass(slots=True)
class Annotation:
    """The tokens from `first` up to `stop`. `source` is the list, rule or model behind it."""

    type: str
    first: int
    stop: int
    features: Features
    source: str = ""


# A token belongs to at most one annotation of these types: the first that claims it.
NAME_TYPES = frozenset(
    {"Person", "Organization", "Location", "Date", "Time", "Money", "Percent", "Address"}
    | {"Nationality", "Unknown", "Title"}
)


class AnnotationSet:
    """The annotations of one sentence, by position. `met` has the conditions that hold at each.

    Grammars may ask whether a token is within "Name", which is any name type, or within "First"
    or "Last", which are the ends of the sentence.
    """

    def __init__(self, words: list[str], tokens: list[Features], conditions: Conditions) -> None:
        self.words = words
        self.tokens = tokens
        self.starts: dict[int, list[Annotation]] = {}
        self.names: list[Annotation] = []
        self.met = [conditions.met("Token", token) for token in tokens]
        self.met[0] |= conditions.covered("First")
        self.met[-1] |= conditions.covered("Last")
        self._conditions = conditions
        self._claimed: set[int] = set()

    def add(self, annotation: Annotation) -> None:
        """Add an annotation; one of the name types also claims its tokens."""
        conditions, first = self._conditions, annotation.first
        self.starts.setdefault(first, []).append(annotation)
        self.met[first] |= conditions.met(annotation.type, annotation.features)
        cover = conditions.covered(annotation.type)
        if annotation.type in NAME_TYPES:
            self.names.append(annotation)
            self._claimed.update(range(first, annotation.stop))
            cover |= conditions.covered("Name")
        for index in range(first, annotation.stop) if cover else ():
            self.met[index] |= cover

    def is_free(self, first: int, stop: int) -> bool:
        """Say whether no name has claimed any of these tokens."""
        return self._claimed.isdisjoint(range(first, stop))
