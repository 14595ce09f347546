"""Spare the encoder most of a text when only its names are wanted.

The encoder reads the capitalised words with a few on either side, several sentences at a time. It
does not read again a name that it has been sure of in the same document.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby

from lasie.ontology.tables import read_word_map

from ..encoder.scorer import ScoredName, Scores
from ..lexical.tokens import Span

_BEFORE, _AFTER = 2, 3
_BATCH_WORDS = 48
_SURE = 0.9
_PLAIN_TAGS = read_word_map(__package__, "plain-words.tsv")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_LINKS = frozenset({"of", "and", "&", "-", "for", "de", "van", "al", "bin"})


@lru_cache(maxsize=50_000)
def _plain_tag(word: str) -> str:
    return _PLAIN_TAGS.get(word.lower()) or ("CD" if word[0].isdigit() else "NN")


def _runs(words: list[str]) -> Iterator[Span]:
    """Yield each run of words that could be a name, with the links inside it."""
    marked = [
        word != word.lower() and (word.lower() not in _PLAIN_TAGS or word[1:].isupper())
        for word in words
    ]
    for index in range(1, len(words) - 1):
        if marked[index - 1] and marked[index + 1] and words[index].lower() in _LINKS:
            marked[index] = True
    first = 0
    for is_marked, group in groupby(marked):
        stop = first + len(list(group))
        if is_marked:
            yield first, stop
        first = stop


class Skimmer:
    """Scores one document's sentences. Unread words get a plain tag, and there are no phrases."""

    def __init__(self, score: Callable[[list[str]], Scores]) -> None:
        self._score = score
        self._known: dict[tuple[str, ...], tuple[list[str], list[ScoredName]]] = {}
        # Each word that waits for the encoder, with its sentence's scores and its place there.
        self._waiting: list[tuple[str, Scores | None, int]] = []
        self._runs: list[tuple[list[str], Scores, Span]] = []

    def scores(self, sentences: list[list[str]]) -> list[Scores]:
        """Return the scores of some sentences, in order."""
        found = []
        for words in sentences:
            found.append(self._plan(words))
            if len(self._waiting) >= _BATCH_WORDS:
                self._read()
        self._read()
        for scores in found:
            scores.names.sort()
        return found

    def _plan(self, words: list[str]) -> Scores:
        scores = Scores(list(map(_plain_tag, words)), [], [])
        wanted: set[int] = set()
        runs = list(_runs(words))
        for first, stop in runs:
            if tuple(words[first:stop]) not in self._known:
                wanted.update(range(max(first - _BEFORE, 0), min(stop + _AFTER, len(words))))
        for first, stop in runs:
            if wanted.isdisjoint(range(first, stop)):
                tags, names = self._known[tuple(words[first:stop])]
                scores.tags[first:stop] = tags
                scores.names.extend(_moved(name, first) for name in names)
            else:
                wanted.update(range(first, stop))
                self._runs.append((words, scores, (first, stop)))
        for index, word in enumerate(words):
            if index not in wanted and scores.tags[index] == "CD" and _YEAR.fullmatch(word):
                scores.names.append(ScoredName(index, index + 1, "DATE", _SURE))
        for index in sorted(wanted):
            self._waiting.append((words[index], scores, index))
            if index + 1 not in wanted and words[index] not in ".,":
                self._waiting.append((",", None, 0))
        if wanted and self._waiting[-1][1] is None:
            self._waiting[-1] = (".", None, 0)
        return scores

    def _read(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        read = self._score([word for word, _, _ in waiting])
        for (_, scores, index), tag in zip(waiting, read.tags, strict=True):
            if scores:
                scores.tags[index] = tag
        for name in read.names:
            _, scores, index = waiting[name.first]
            # A name cannot cross from one window into the next.
            size = sum(
                own is scores and place == index + step
                for step, (_, own, place) in enumerate(waiting[name.first : name.stop])
            )
            if scores:
                scores.names.append(name._replace(first=index, stop=index + size))
        while self._runs:
            self._remember(*self._runs.pop())

    def _remember(self, words: list[str], scores: Scores, run: Span) -> None:
        first, stop = run
        names = [name for name in scores.names if name.first < stop and name.stop > first]
        if all(n.confidence > _SURE and first <= n.first and n.stop <= stop for n in names):
            inside = [_moved(name, -first) for name in names]
            self._known[tuple(words[first:stop])] = scores.tags[first:stop], inside


def _moved(name: ScoredName, by: int) -> ScoredName:
    return ScoredName(name.first + by, name.stop + by, name.type, name.confidence)
