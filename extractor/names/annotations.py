"""Typed spans over a sentence's tokens: what name grammars match and what they make."""

from dataclasses import dataclass


class Features(dict[str, str]):
    """An annotation's features. Like words share one, so `openings` remembers what it can start."""

    __slots__ = ("openings",)

    def __init__(self, **features: str) -> None:
        super().__init__(features)
        self.openings: dict[object, tuple[int, ...]] = {}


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
    """The annotations of one sentence, by position."""

    def __init__(self, words: list[str], tokens: list[Features]) -> None:
        self.words = words
        self.tokens = tokens
        self.starts: dict[int, list[Annotation]] = {}
        self.names: list[Annotation] = []
        self._covered: dict[str, set[int]] = {"Name": set(), "First": {0}, "Last": {len(words) - 1}}

    def add(self, annotation: Annotation) -> None:
        """Add an annotation; one of the name types also claims its tokens."""
        self.starts.setdefault(annotation.first, []).append(annotation)
        tokens = range(annotation.first, annotation.stop)
        self._covered.setdefault(annotation.type, set()).update(tokens)
        if annotation.type in NAME_TYPES:
            self.names.append(annotation)
            self._covered["Name"].update(tokens)

    def covers(self, kind: str, index: int) -> bool:
        """Say whether a token lies within an annotation of a type.

        "Name" is any name type, and "First" and "Last" are the ends of the sentence.
        """
        return index in self._covered.get(kind, ())

    def is_free(self, first: int, stop: int) -> bool:
        """Say whether no name has claimed any of these tokens."""
        return self._covered["Name"].isdisjoint(range(first, stop))
