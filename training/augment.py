"""Vary a sentence, so that one model reads capitals, transcripts, headlines and unseen names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from .examples import Example

_SWAPPED_TYPES = ("PERSON", "ORGANIZATION", "LOCATION")
_SWAP_SHARE = 0.3
_HEADLINE_WORDS = 18
_SMALL_WORDS = frozenset(
    [
        "a",
        "an",
        "the",
        "of",
        "in",
        "on",
        "at",
        "to",
        "for",
        "and",
        "or",
        "as",
        "by",
        "with",
        "from",
        "'s",
        "n't",
    ]
)

NamePool = dict[tuple[str, bool], list[list[str]]]


def _runs(example: Example) -> Iterator[tuple[str, list[str]]]:
    """Yield each name with its type, and each other word with none."""
    kind = ""
    run: list[str] = []
    for word, label in zip(example.words, example.names or (), strict=True):
        if run and label[0] != "I":
            yield kind, run
            run = []
        kind = label[2:]
        run.append(word)
    yield kind, run


def collect_names(examples: Iterable[Example]) -> NamePool:
    """Return the distinct names, by type and by whether they are a single word."""
    found: dict[tuple[str, bool], set[tuple[str, ...]]] = defaultdict(set)
    for example in examples:
        for kind, words in _runs(example) if example.names else ():
            if kind in _SWAPPED_TYPES and words[0][0].isupper():
                found[kind, len(words) == 1].add(tuple(words))
    return {key: [list(name) for name in sorted(names)] for key, names in found.items()}


def swap_names(example: Example, pool: NamePool, random: Random) -> Example:
    """Put other names in some places, so that the context has to carry the type."""
    if not example.names or example.tags or random.random() > _SWAP_SHARE:
        return example
    words, labels = [], []
    for kind, run in _runs(example):
        others = pool.get((kind, len(run) == 1))
        chosen = random.choice(others) if others and random.random() < 0.7 else run
        words += chosen
        labels += [f"B-{kind}", *[f"I-{kind}"] * (len(chosen) - 1)] if kind else ["O"]
    return replace(example, words=words, names=labels)


def restyle(example: Example, random: Random) -> Example:
    """Change the case of some sentences, and drop some abbreviations' stops as wire copy does."""
    words, draw = example.words, random.random()
    if random.random() < 0.15:
        words = [w[:-1] if w[-1] == "." and w[:-1].isalpha() and len(w) > 2 else w for w in words]
    if draw < 0.12:
        words = [word.upper() for word in words]
    elif draw < 0.18:
        words = [word.lower() for word in words]
    elif draw < 0.25 and len(words) <= _HEADLINE_WORDS:
        words = [w if w in _SMALL_WORDS else w[0].upper() + w[1:] for w in words]
    return replace(example, words=words)
