"""Read Penn-style trees as tagged words and labelled spans."""

import re
from collections.abc import Iterator

from nltk import Tree

from .examples import FUNCTIONS, Example, Phrase

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_WRAPPERS = {"", "ROOT", "TOP"}


def read_trees(source: str) -> Iterator[Tree]:
    """Yield each tree in a file's text, less traces and transcribers' marks."""
    depth = begin = 0
    for bracket in re.finditer(r"[()]", source):
        if bracket[0] == "(":
            begin = begin if depth else bracket.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                # nltk's own leaf pattern reads a backslash before a bracket as an escape.
                tree = Tree.fromstring(source[begin : bracket.end()], leaf_pattern=r"[^\s()]+")
                if kept := _clean(tree):
                    yield Tree("ROOT", kept)


def _clean(tree: Tree) -> list[Tree]:
    label = tree.label()
    if len(tree) and isinstance(tree[0], str):
        word = _BRACKETS.get(tree[0], tree[0].replace("\\/", "/"))
        if label == "CODE" and word in _BRACKETS.values():
            label = "-LRB-" if word in "([{" else "-RRB-"
        if label in {"-NONE-", "CODE", "SU"} or (label == "." and word == "/"):
            return []
        return [Tree(label, [word])]
    children = [kept for child in tree if isinstance(child, Tree) for kept in _clean(child)]
    if label in _WRAPPERS or label == "CODE" or not children:
        return children
    category, *marks = re.split("[-=]", label)
    function = next((name for name in FUNCTIONS if name and name in marks), "")
    if len(children) == 1 and children[0].height() > 2 and category_of(children[0]) == category:
        function = function or children[0].label().partition("-")[2]
        children = list(children[0])
    return [Tree(f"{category}-{function}" if function else category, children)]


def category_of(tree: Tree) -> str:
    """Return a node's tag, or its category without the function."""
    label: str = tree.label()
    return label if isinstance(tree[0], str) else label.partition("-")[0]


def unary_chain(tree: Tree) -> list[Tree]:
    """Return a phrase and the phrases below it that cover the same words."""
    chain = [tree]
    while len(chain[-1]) == 1 and not isinstance(chain[-1][0][0], str):
        chain.append(chain[-1][0])
    return chain


def to_example(root: Tree) -> Example:
    """Flatten a tree from `read_trees`."""
    words: list[str] = []
    tags: list[str] = []
    phrases: list[Phrase] = []

    def visit(tree: Tree) -> None:
        if isinstance(tree[0], str):
            words.append(tree[0])
            tags.append(tree.label())
            return
        first, chain = len(words), unary_chain(tree)
        for child in chain[-1]:
            visit(child)
        category = "+".join(map(category_of, chain))
        phrases.append(Phrase(first, len(words) - 1, category, tree.label().partition("-")[2]))

    for child in root:
        visit(child)
    return Example(words, tags, phrases)
