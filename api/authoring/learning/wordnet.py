"""Find the class whose known words lie nearest above a word in WordNet."""

import io
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from lasie.ontology.errors import InputError
from lasie.ontology.graph import IRI

DEBIAN_FOLDER = Path("/usr/share/wordnet")

_SENSES = 3
_FURTHEST = {"n": 6, "v": 1}
_LEXICOGRAPHER_FILES = 45


class Kinship(NamedTuple):
    """`relative` is the known word. `sense` counts from the commonest, and `steps` upwards."""

    kind: IRI
    relative: str
    sense: int
    steps: int


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def open(self, file: str) -> Any:  # noqa: ANN401
        # Debian leaves this file out, and only its length matters here.
        if file == "lexnames":
            return io.StringIO("".join(f"{n} file{n} 0\n" for n in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "") -> None:
        """Skip the mapping to other languages, which would look for nltk's own download."""


class WordNet:
    """`known` gives the class of each noun ("n") and verb ("v") that the packs have.

    Raises:
        InputError: The folder does not hold WordNet's database.
    """

    def __init__(self, folder: Path, known: Mapping[str, Mapping[str, IRI]]) -> None:
        root = str(folder.resolve())
        nltk.data.path.append(root)  # nltk reads only under these
        try:
            with warnings.catch_warnings(action="ignore"):
                self._reader = _Reader(root, None)
        except (OSError, ValueError, WordNetError) as error:
            raise InputError(f"{folder}: not a WordNet database with data.noun: {error}") from None
        self._anchors = {
            sense: anchor
            for part, words in known.items()
            for sense, anchor in self._place(part, words)
        }

    def _senses(self, word: str, part: str) -> list[Any]:
        lemmas = self._reader.lemmas(word.replace(" ", "_"), part)
        return [lemma.synset() for lemma in lemmas if lemma.name().islower()][:_SENSES]

    def _place(self, part: str, words: Mapping[str, IRI]) -> Iterator[tuple[Any, tuple[IRI, str]]]:
        """Take each word in the sense that its class's other words share most."""
        senses = {word: self._senses(word, part) for word in words}
        above = {
            s: {h for p in s.hypernym_paths() for h in p} for own in senses.values() for s in own
        }
        shared: dict[IRI, Counter[Any]] = defaultdict(Counter)
        for word, own in senses.items():
            shared[words[word]].update({hypernym for sense in own for hypernym in above[sense]})
        for word, own in senses.items():
            counts = shared[words[word]]
            support = [max((counts[h] - 1) * (1 + h.min_depth()) for h in above[s]) for s in own]
            if own:
                yield own[support.index(max(support))], (words[word], word)

    def has(self, word: str, part: str) -> bool:
        """Say whether WordNet knows a word at all."""
        return bool(self._senses(word, part))

    def kin(self, word: str, part: str) -> list[Kinship]:
        """Return, for each common sense of a word, the nearest known word at or above it."""
        found = []
        for rank, sense in enumerate(self._senses(word, part)):
            near = [
                Kinship(*self._anchors[hypernym], rank, steps)
                for hypernym, steps in sense.hypernym_distances()
                if hypernym in self._anchors and steps <= _FURTHEST[part]
            ]
            found += sorted(near, key=lambda kin: (kin.steps, kin))[:1]
        return found
