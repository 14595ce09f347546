"""A bottom-up chart parser over the phrases that survive the encoder's beam.

An edge's score adds the encoder's odds for the span and its category, the grammar's weight for its
children, and the children's own scores. The chart is sparse, so plain Python is quick enough.
"""

from collections.abc import Sequence

from ..encoder.scorer import ScoredPhrase
from ..names.annotations import Annotation
from .grammar import EDGE, UNSEEN, Steps
from .tree import Node

# Makes up for the grammar's weights, which are all below zero.
_PHRASE_BONUS = 0.7
_CATEGORY_WEIGHT = 0.6
# No analysis looks inside a phrase with better odds than these.
_CERTAIN = 4.0
# Fragments that mean something alone cost less than stray words and other phrases.
_STANDALONE = frozenset({"S", "NP", "VP", "PP"})
_FRAGMENT_COST, _SCRAP_COST = 0.8, 1.2

_Edge = tuple[float, Node]
# A score, the last child, and the path before it.
_Path = tuple[float, Node, "_Path | None"]


def parse(
    tags: list[str],
    phrases: list[ScoredPhrase],
    names: Sequence[Annotation],
    grammar: dict[str, Steps],
) -> Node:
    """Return the best analysis. With no good spanning one, its root holds the fewest fragments."""
    edges: list[list[_Edge]] = [[(0.0, Node(tag, i, i + 1))] for i, tag in enumerate(tags)]
    name_around = {i: name for name in names for i in range(name.first + 1, name.stop)}
    for phrase in sorted(phrases, key=lambda phrase: phrase.stop - phrase.first):
        if name_around and _splits_name(phrase, name_around):
            continue
        edge = _best_edge(phrase, edges, grammar)
        if edge is None:
            continue
        if phrase.odds > _CERTAIN:
            edges[phrase.first] = [edge]
        else:
            edges[phrase.first].append(edge)
    return Node("ROOT", 0, len(tags), _fewest_fragments(edges))


def _splits_name(phrase: ScoredPhrase, name_around: dict[int, Annotation]) -> bool:
    left, right = name_around.get(phrase.first), name_around.get(phrase.stop)
    return bool((left and phrase.stop > left.stop) or (right and phrase.first < right.first))


def _best_edge(
    phrase: ScoredPhrase, edges: list[list[_Edge]], grammar: dict[str, Steps]
) -> _Edge | None:
    best = None
    for chain, category_score in phrase.categories:
        path = _best_children(phrase.first, phrase.stop, edges, grammar.get(chain[-1], {}))
        if path is None:
            return None
        score = path[0] + phrase.odds + _CATEGORY_WEIGHT * category_score + _PHRASE_BONUS
        if best is None or score > best[0]:
            children = _unwind(path)
            for category in reversed(chain):
                children = [Node(category, phrase.first, phrase.stop, children)]
            children[0].function = phrase.function
            best = score, children[0]
    return best


def _best_children(first: int, stop: int, edges: list[list[_Edge]], steps: Steps) -> _Path | None:
    paths: dict[int, _Path | None] = {first: None}
    for index in range(first, stop):
        if index not in paths:
            continue
        path = paths[index]
        so_far, previous = (path[0], path[1].category) if path else (0.0, EDGE)
        for score, node in edges[index]:
            if node.stop > stop:
                break
            total = so_far + score + steps.get((previous, node.category), UNSEEN)
            if node.stop == stop:
                total += steps.get((node.category, EDGE), UNSEEN)
            rival = paths.get(node.stop)
            if rival is None or total > rival[0]:
                paths[node.stop] = total, node, path
    return paths.get(stop)


def _fewest_fragments(edges: list[list[_Edge]]) -> list[Node]:
    paths: dict[int, _Path | None] = {0: None}
    for index, starting in enumerate(edges):
        if index not in paths:
            continue
        path = paths[index]
        for score, node in starting:
            cost = _FRAGMENT_COST if node.category in _STANDALONE else _SCRAP_COST
            total = (path[0] if path else 0.0) + score - cost
            rival = paths.get(node.stop)
            if rival is None or total > rival[0]:
                paths[node.stop] = total, node, path
    return _unwind(paths[len(edges)])


def _unwind(path: _Path | None) -> list[Node]:
    nodes = []
    while path:
        nodes.append(path[1])
        path = path[2]
    return nodes[::-1]
