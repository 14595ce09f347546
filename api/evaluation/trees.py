"""Score trees by labelled brackets.

A bracket is placed by counting letters and digits, so tokenisation and punctuation do not matter.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from lasie.ontology.errors import InputError

from ..result import Result
from .scores import Mistake, Score

_PART = re.compile(r"\(([^\s()]+)\s+([^\s()]+)\s*\)|\(\s*([^\s()]*)|(\))")
_ESCAPED_BRACKET = re.compile(r"-[LR][RSC]B-")
_UNSCORED = frozenset({"", "ROOT", "TOP", "NML"})
_TRACE = "-NONE-"


class TreeScorer:
    def __init__(self) -> None:
        self._score = Score()

    def add(self, gold: list[str], result: Result) -> list[Mistake]:
        """Raises InputError if the trees' words are not the text's."""
        places = [place for place, character in enumerate(result.text) if character.isalnum()]
        before = [0, *accumulate(map(str.isalnum, result.text))]
        written = " ".join(gold)
        if (letters := sum(_size(*part[:2]) for part in _PART.findall(written))) != len(places):
            raise InputError(
                f"its trees have {letters} letters and digits, and its text {len(places)}; "
                "give a tree for every sentence"
            )
        expected = Counter(_brackets(written, 0))
        found = Counter(
            bracket
            for sentence in result.sentences
            for bracket in _brackets(sentence.tree or "", before[sentence.begin])
        )
        self._score.add((expected & found).total(), found.total(), expected.total())
        mistakes = []
        for kind, brackets in (("missed", expected - found), ("spurious", found - expected)):
            for first, stop, label in sorted(brackets):
                begin, end = places[first], places[min(stop, len(places)) - 1] + 1
                words = result.text[begin:end]
                wanted, got = (words, None) if kind == "missed" else (None, words)
                mistakes.append(Mistake(result.id, "trees", kind, label, wanted, got, begin, end))
        return mistakes

    def rows(self) -> dict[str, Score]:
        return {"brackets": self._score}


def _size(tag: str, word: str) -> int:
    return 0 if tag == _TRACE else sum(map(str.isalnum, _ESCAPED_BRACKET.sub("", word)))


def _brackets(trees: str, position: int) -> Iterator[tuple[int, int, str]]:
    opened: list[tuple[str, int]] = []
    for tag, word, label, close in _PART.findall(trees):
        if word:
            position += _size(tag, word)
        elif not close:
            opened.append((re.split("[-=]", label)[0], position))
        else:
            category, first = opened.pop()
            if category not in _UNSCORED and first < position:
                yield first, position, "ADVP" if category == "PRT" else category
