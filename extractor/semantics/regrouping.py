"""Combine the fragments that the chart leaves side by side when it doubts the phrase above them."""

from ..syntax.tree import Node
from .instances import WORDS, Sentence, leaves

_NOUN_PARTS = frozenset({"NP", "NML", "NNP", "NN", "PP", "SBAR", ",", "CC", ":", "PRN", "ADVP"})
_NOMINAL = frozenset({"NP", "NML", "NNP", "NN"})
_ADVERBS = frozenset({"RB", "ADVP"})


def drop_initials(root: Node) -> None:
    """Take "(CFO)" out from after a job title, where it would pass for another phrase."""
    words = list(leaves(root))
    dropped = {
        leaf
        for place in range(len(words) - 3)
        if (title := words[place].name) and title.type == "Title"
        if [words[place + 1].category, words[place + 3].category] == ["-LRB-", "-RRB-"]
        for leaf in words[place + 1 : place + 4]
    }

    def keep(node: Node) -> bool:
        if not node.children:
            return node not in dropped
        node.children = [child for child in node.children if keep(child)]
        return bool(node.children)

    if dropped:
        keep(root)


def read_as_headline(root: Node) -> None:
    """Make a clause of "Acme to buy Pike", which elsewhere would be a noun phrase."""
    top = root.children[0]
    if top.category in {"NP", "FRAG", "S"} and len(top.children) > 1:
        predicate = top.children[1]
        while predicate.category in {"SBAR", "S"} and len(predicate.children) == 1:
            predicate = predicate.children[0]
        if predicate.category == "VP":
            top.category, top.children = "S", [top.children[0], predicate, *top.children[2:]]


def regroup(node: Node, sentence: Sentence) -> None:
    """Supply missing noun, verb and prepositional phrases, from the top down."""
    if node.category == "VP" and sentence.word(node.children[0]) == "be":
        for child in node.children:
            if child.category == "ADJP" and child.children[0].category == "VBN":
                child.category = "VP"  # "was fined" is a passive even where it parses as a state
    if len(node.children) > 2:
        children = list(node.children)
        if node.category == "VP":
            children = _prepositions(_verbs(children, sentence))
        elif node.category == "PP":
            children = _object(children)
        elif node.category == "S":
            children = _subject(children)
        node.children = children
    elif node.category == "NP" and node.children[0].category == "S":
        node.children = [_without_empty_clause(child) for child in node.children]
    for child in node.children:
        if child.children:
            regroup(child, sentence)


def _phrase(category: str, children: list[Node], function: str = "") -> Node:
    return Node(category, children[0].first, children[-1].stop, children, function)


def _without_empty_clause(node: Node) -> Node:
    lone = node.category == "S" and len(node.children) == 1 and node.children[0].category == "NP"
    return node.children[0] if lone else node


def _is_verb(node: Node) -> bool:
    return node.category.startswith("VB")


def _verbs(children: list[Node], sentence: Sentence) -> list[Node]:
    """Start a new phrase at a second verb that is not conjoined with the first."""
    places = [place for place, child in enumerate(children) if _is_verb(child)]
    if len(places) < 2:
        return children
    first, second = places[:2]
    between = {child.category for child in children[first + 1 : second]}
    if between and between <= {"CC", ","}:
        return children
    rest = _phrase("VP", children[second:])
    follows_auxiliary = between <= _ADVERBS and sentence.word(children[first]) in WORDS["auxiliary"]
    return [*children[:second], rest if follows_auxiliary else _phrase("S", [rest], "ADV")]


def _prepositions(children: list[Node]) -> list[Node]:
    result: list[Node] = []
    for child in children:
        if result and result[-1].category == "IN" and child.category in _NOMINAL:
            result[-1] = _phrase("PP", [result[-1], child])
        else:
            result.append(child)
    return result


def _object(children: list[Node]) -> list[Node]:
    start = next((i for i, child in enumerate(children) if child.category in _NOMINAL), 0)
    rest = children[start:]
    if start and len(rest) > 1 and all(child.category in _NOUN_PARTS for child in rest):
        return [*children[:start], _phrase("NP", rest)]
    return children


def _subject(children: list[Node]) -> list[Node]:
    """Make one subject of "Quill , the treasurer ," before a verb phrase."""
    stop = next((i for i, child in enumerate(children) if child.category == "VP"), 0)
    start = stop
    while start and children[start - 1].category in _NOUN_PARTS:
        start -= 1
    nouns = [i for i in range(start, stop) if children[i].category in _NOMINAL]
    nouns = [i for i in nouns if children[i].function not in {"TMP", "VOC", "ADV"}]
    marked = [i for i in nouns if children[i].function == "SBJ"]
    if not nouns or (marked and children[stop - 1].category != ","):
        return children
    start = (marked or nouns)[0]
    if sum(child.category not in {",", "ADVP"} for child in children[start:stop]) < 2:
        return children
    return [*children[:start], _phrase("NP", children[start:stop], "SBJ"), *children[stop:]]
