"""Generate parsed, name-labelled sentences from business-news.grammar."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from .augment import NamePool
from .examples import NAME_TYPES_LEARNED, Example
from .treebanks import read_trees, to_example

_OPTIONAL_SHARE = 1 / 3
_LONGEST = 55
_DESIGNATORS = ("Inc", "Inc.", "Corp", "Corp.", "Co", "Ltd", "Plc", "Corporation", "AG")
_UNMARKED = frozenset(NAME_TYPES_LEARNED) - {"PERSON", "ORGANIZATION", "LOCATION"}
_TAGS = {"-": "HYPH", "&": "CC", "and": "CC", ",": ","}


class Generator:
    """Expands the grammar at random, with names from a pool."""

    def __init__(self, pool: NamePool, random: Random) -> None:
        self._random = random
        # A name with a preposition or bracket in it would need structure of its own.
        self._pool = {
            key: [n for n in names if all(w in _TAGS or w[0].isupper() for w in n)]
            for key, names in pool.items()
        }
        self._choices: dict[str, list[list[str]]] = {}
        source = Path(__file__).with_name("business-news.grammar").read_text(encoding="utf-8")
        for line in source.splitlines():
            if line and not line.startswith("#"):
                symbol, _, choices = line.replace(")", " )").partition(" ")
                self._choices.setdefault(symbol, []).extend(c.split() for c in choices.split("|"))

    def _name(self, symbol: str) -> tuple[str, list[str]]:
        random = self._random
        if symbol == "SURNAME":
            return "PERSON", random.choice(self._pool["PERSON", False])[-1:]
        kind = "ORGANIZATION" if symbol == "COMPANY" else symbol
        words = random.choice(self._pool[kind, kind != "PERSON" and random.random() < 0.35])
        if symbol == "COMPANY" and words[-1] not in _DESIGNATORS:
            words = [*words, random.choice(_DESIGNATORS)]
        return kind, words

    def _expand(self, symbol: str, labels: list[str]) -> Iterator[str]:
        if symbol not in self._choices:
            kind, words = self._name(symbol)
            labels += [f"B-{kind}", *[f"I-{kind}"] * (len(words) - 1)]
            yield from (f"({_TAGS.get(word, 'NNP')} {word})" for word in words)
            return
        for part in self._random.choice(self._choices[symbol]):
            word, slash, tag = part.rpartition("/")
            if slash:
                labels.append("O")
                yield f"({tag} {word})"
            elif part[0] in "()":
                yield part
            elif part[0] == "$" or self._random.random() < _OPTIONAL_SHARE:
                yield from self._expand(part[1:], labels)

    def examples(self, count: int) -> Iterator[Example]:
        """Yield some sentences, leaving out any that grow too long."""
        for _ in range(count):
            labels: list[str] = []
            source = " ".join(self._expand("TOP", labels))
            if len(labels) <= _LONGEST:
                example = to_example(next(read_trees(source)))
                opening, *words = example.words
                words = [opening[0].upper() + opening[1:], *words]
                words[1:] = [w.lower() if w in {"He", "It", "The"} else w for w in words[1:]]
                yield replace(example, words=words, names=labels, unmarked=_UNMARKED)
