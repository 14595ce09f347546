"""Find again, throughout a document, the names that the encoder was sure of somewhere in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ..encoder.scorer import Scores
from .annotations import Annotation, Features
from .gazetteer import folded

_ECHOED = frozenset({"PERSON", "ORGANIZATION", "LOCATION"})
_CONFIDENT, _SHORTEST, _MOST_WORDS = 0.75, 2, 8


class Echoes:
    """A gazetteer made of one document. A person's first and last names count too."""

    def __init__(self, sentences: Iterable[tuple[list[str], Scores]]) -> None:
        votes: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for words, scores in sentences:
            for first, stop, kind, confidence in scores.names:
                if kind in _ECHOED and confidence > _CONFIDENT and stop - first <= _MOST_WORDS:
                    key = tuple(map(folded, words[first:stop]))
                    key = key[key[0] == "the" :] or key
                    parts = (key[:1], key[-1:]) if kind == "PERSON" else ()
                    for form in {key, *parts}:
                        votes[form][kind] += 1
        self._types = {
            key: Features(type=counts.most_common(1)[0][0])
            for key, counts in votes.items()
            if len(key) > 1 or len(key[0].rstrip(".")) >= _SHORTEST
        }
        self._longest: dict[str, int] = {}
        for key in self._types:
            self._longest[key[0]] = max(len(key), self._longest.get(key[0], 0))

    def look_up(self, words: list[str]) -> Iterator[Annotation]:
        """Yield the longest known name that starts at each word."""
        keys = tuple(map(folded, words))
        for first, key in enumerate(keys):
            if key in self._longest:
                for stop in range(min(first + self._longest[key], len(keys)), first, -1):
                    if features := self._types.get(keys[first:stop]):
                        yield Annotation("Echo", first, stop, features, "elsewhere in the text")
                        break
