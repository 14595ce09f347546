"""Score templates of any scenario: pair them one to one, then count the fills that agree."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from lasie.queries.records import Fill

from ..result import Result
from .gold import GoldTemplate, Spellings
from .scores import Mistake, Score, best_pairs

ALL_FILLS, WHOLE = "all fills", "whole templates"

_ARTICLE = re.compile(r"^(the|an?) (?=.)")
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|[%$£€¥]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")

_Expected = dict[str, list[Spellings]]
_Found = dict[str, list[Fill]]


@lru_cache(maxsize=100_000)
def comparable(text: str) -> str:
    """Drop what never tells two fills apart: case, punctuation, spacing and a leading article."""
    plain = _THOUSANDS.sub("", unicodedata.normalize("NFKC", text).casefold())
    return _ARTICLE.sub("", " ".join(_WORD.findall(plain.replace("&", " and "))))


def _agree(spellings: Spellings, fill: Fill) -> bool:
    forms = {comparable(str(form)) for form in (fill.text, fill.value) if form is not None}
    return not forms.isdisjoint(map(comparable, spellings))


def _paired_fills(expected: list[Spellings], found: list[Fill]) -> list[tuple[int, int]]:
    return best_pairs([[_agree(spellings, fill) for fill in found] for spellings in expected])


class TemplateScorer:
    """Scores one scenario. Only `slots` count: what the gold never fills is not thereby wrong."""

    def __init__(self, scenario: str, slots: Sequence[str]) -> None:
        self._scenario, self._slots = scenario, slots
        self._scores = {label: Score() for label in (*slots, WHOLE, ALL_FILLS)}

    def add(self, gold: list[GoldTemplate], result: Result) -> list[Mistake]:
        expected = [t.slots for t in gold if t.scenario == self._scenario]
        found = [
            template.slots
            for template in result.templates
            if template.scenario == self._scenario
            if any(slot in template.slots for slot in self._slots)
        ]
        pairs = best_pairs([[self._likeness(e, f) for f in found] for e in expected])
        mistakes, whole = [], 0
        for i, j in pairs:
            wrong = self._compare(result.id, expected[i], found[j])
            mistakes += wrong
            whole += not wrong
        for i in sorted(set(range(len(expected))) - {i for i, _ in pairs}):
            mistakes += self._compare(result.id, expected[i], {})
        for j in sorted(set(range(len(found))) - {j for _, j in pairs}):
            mistakes += self._compare(result.id, {}, found[j])
        self._scores[WHOLE].add(whole, len(found), len(expected))
        return mistakes

    def _likeness(self, expected: _Expected, found: _Found) -> float:
        """Count the fills that agree. Of two equal pairings, the one with less left over wins."""
        right = sum(len(_paired_fills(expected.get(s, []), found.get(s, []))) for s in self._slots)
        size = sum(len(side.get(slot, ())) for side in (expected, found) for slot in self._slots)
        return right and right + 0.001 * right / size

    def _compare(self, document: str, expected: _Expected, found: _Found) -> list[Mistake]:
        mistakes = []
        for slot in self._slots:
            theirs, ours = expected.get(slot, []), found.get(slot, [])
            pairs = _paired_fills(theirs, ours)
            for label in (slot, ALL_FILLS):
                self._scores[label].add(len(pairs), len(ours), len(theirs))
            missed = [s[0] for i, s in enumerate(theirs) if i not in {i for i, _ in pairs}]
            spurious = [f for j, f in enumerate(ours) if j not in {j for _, j in pairs}]
            for fill in spurious:
                kind, wanted = ("wrong", missed.pop(0)) if missed else ("spurious", None)
                said = (wanted, fill.text, fill.begin, fill.end)
                mistakes.append(Mistake(document, self._scenario, kind, slot, *said))
            mistakes += [Mistake(document, self._scenario, "missed", slot, text) for text in missed]
        return mistakes

    def rows(self) -> dict[str, Score]:
        return self._scores
