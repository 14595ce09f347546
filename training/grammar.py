"""Derive the sentence grammar from a treebank.

A rule is a chain of steps: the chance that a child follows the one before it, under a parent. That
covers the long tail of flat rules with a few thousand weights.
"""

import math
from collections import Counter
from pathlib import Path

from nltk import Tree

from lasie.extractor.syntax.grammar import EDGE

from .treebanks import category_of, unary_chain

_FEWEST_SIGHTINGS = 2


def write_grammar(trees: list[Tree], path: Path) -> None:
    """Write each step as parent, previous child, child and log probability."""
    steps: Counter[tuple[str, str, str]] = Counter()
    for root in trees:
        for phrase in root.subtrees(lambda node: node.height() > 2):
            if phrase is not root and len(unary_chain(phrase)) == 1:
                children = [category_of(child) for child in phrase]
                for previous, child in zip([EDGE, *children], [*children, EDGE], strict=True):
                    steps[category_of(phrase), previous, child] += 1
    totals: Counter[tuple[str, str]] = Counter()
    for (parent, previous, _), count in steps.items():
        totals[parent, previous] += count
    lines = [
        "\t".join([*step, f"{math.log(count / (totals[step[:2]] + 1)):.2f}"]) + "\n"
        for step, count in sorted(steps.items())
        if count >= _FEWEST_SIGHTINGS
    ]
    path.write_text("".join(lines), encoding="utf-8")
