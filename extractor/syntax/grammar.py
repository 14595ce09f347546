"""The treebank-derived grammar: how likely each child is, given its parent and its left sister."""

from collections import defaultdict
from pathlib import Path

# Stands before the first child and after the last.
EDGE = "|"
# The encoder has seen the words, so the grammar only tips the balance.
WEIGHT = 0.2
UNSEEN = -9.0 * WEIGHT

Steps = dict[tuple[str, str], float]


def read_grammar(path: Path) -> dict[str, Steps]:
    """Return, for each category, the weighted score of each (previous child, child)."""
    rules: dict[str, Steps] = defaultdict(dict)
    for line in path.read_text(encoding="utf-8").splitlines():
        parent, previous, child, score = line.split("\t")
        rules[parent][previous, child] = WEIGHT * float(score)
    return dict(rules)
