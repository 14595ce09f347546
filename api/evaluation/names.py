"""Score names by exact span and type."""

from collections import defaultdict
from collections.abc import Collection

from ..result import Result
from .scores import Mistake, Score

NAME_TYPES = frozenset("PERSON ORGANIZATION LOCATION DATE TIME MONEY PERCENT ADDRESS".split())

_PROPER = ("PERSON", "ORGANIZATION", "LOCATION")


class NameScorer:
    """Only `types` count: what the gold never labels is not thereby wrong."""

    def __init__(self, types: Collection[str]) -> None:
        self._types = NAME_TYPES.intersection(types)
        self._scores: dict[str, Score] = defaultdict(Score)

    def add(self, gold: list[tuple[int, int, str]], result: Result) -> list[Mistake]:
        expected = {name for name in gold if name[2] in self._types}
        found = {(n.begin, n.end, n.type) for n in result.names if n.type in self._types}
        for kind in self._types:
            ours, theirs = ({n for n in side if n[2] == kind} for side in (found, expected))
            self._scores[kind].add(len(ours & theirs), len(ours), len(theirs))

        def words(name: tuple[int, int, str]) -> str:
            return f"{result.text[name[0] : name[1]]} ({name[2]})"

        mistakes, spurious = [], sorted(found - expected)
        for name in sorted(expected - found):
            other = next((n for n in spurious if n[0] < name[1] and name[0] < n[1]), None)
            if other:
                spurious.remove(other)
            kind, instead = ("wrong", words(other)) if other else ("missed", None)
            mistakes.append(
                Mistake(result.id, "names", kind, name[2], words(name), instead, *name[:2])
            )
        return mistakes + [
            Mistake(result.id, "names", "spurious", name[2], None, words(name), *name[:2])
            for name in spurious
        ]

    def rows(self) -> dict[str, Score]:
        rows = dict(sorted(self._scores.items()))
        totals: dict[str, Collection[str]] = {"all": self._types}
        if self._types > set(_PROPER):
            totals = {"proper names": _PROPER} | totals
        for label, kinds in totals.items():
            total = rows[label] = Score()
            for score in (self._scores[kind] for kind in kinds):
                total.add(score.right, score.found, score.expected)
        return rows
