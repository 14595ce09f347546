"""Parse trees over a sentence's tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..names.annotations import Annotation

_ESCAPES = str.maketrans(
    {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
)


@dataclass(slots=True, eq=False)
class Node:
    """A phrase, or without children a word (its category is its tag) or a whole name."""

    category: str
    first: int
    stop: int
    children: Sequence["Node"] = ()
    function: str = ""
    name: Annotation | None = None


def bracketed(root: Node, words: list[str], asides: Mapping[int, list[str]]) -> str:
    """Write a tree in Penn brackets. `asides` are unparsed words, by the token that they follow."""

    def aside(index: int) -> str:
        return "".join(f" (SYM {word.translate(_ESCAPES)})" for word in asides.get(index, ()))

    def write(node: Node) -> str:
        if not node.children:
            leaf = f"({node.category} {words[node.first].translate(_ESCAPES)})"
            return leaf + aside(node.first) if asides else leaf
        label = f"{node.category}-{node.function}" if node.function else node.category
        return f"({label} {' '.join(map(write, node.children))})"

    return f"(ROOT{aside(-1)} {' '.join(map(write, root.children))})"


def with_whole_names(root: Node, names: Sequence[Annotation]) -> None:
    """Replace the words of each name, which no phrase crosses, with a single leaf."""
    for name in names:
        node = root
        while True:
            inside = [c for c in node.children if c.first < name.stop and c.stop > name.first]
            if len(inside) > 1 or not inside[0].children:
                break
            node = inside[0]
        leaf = Node("NN" if name.type == "Title" else "NNP", name.first, name.stop, name=name)
        children = list(node.children)
        place = children.index(inside[0])
        children[place : place + len(inside)] = [leaf]
        node.children = children
