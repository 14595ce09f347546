"""Compose noun phrases from their runs of words, nested phrases and trailing modifiers."""

from collections.abc import Callable, Sequence

from lasie.ontology.vocabulary import LASIE

from ..syntax.tree import Node
from .base_phrases import BasePhraseReader, is_head, is_name, is_possessive
from .instances import WORDS, Instance, Sentence, leaves
from .series import Series

_TRAILING = frozenset({"PP", "SBAR", "VP", "S", "ADJP", "ADVP", "UCP", "SINV", "SQ"})
# Most noun phrases hold only these before their head, and need no more thought.
_PLAIN = frozenset({"DT", "JJ", "NN", "NNS", "NNP", "PRP$", "CD", "VBN", "VBG"})
_SPLICED = frozenset({"PRN", "RRC", "NAC", "FRAG"})
_PUNCTUATION = frozenset({",", ".", ":", "``", "''", '"', "HYPH", "NFP"})


class NounPhraseReader:
    """`modify` attaches a clause or prepositional phrase to some nouns."""

    def __init__(self, sentence: Sentence, modify: Callable[[list[Instance], Node], None]) -> None:
        self._sentence, self._modify = sentence, modify
        self.base = BasePhraseReader(sentence, self.read)

    def read(self, node: Node) -> list[Instance]:
        """Return the heads of a noun phrase: one, or one for each conjunct."""
        children = _spliced(node.children[:-1] if is_possessive(node) else node.children or [node])
        if all(child.category in _PLAIN and not child.name for child in children[:-1]) and (
            children and not children[-1].children
        ):
            return self._span(self.base.read(children), node)
        series = Series()
        last_conjunction = max((c.first for c in children if self._conjoins(c)), default=-1)
        run: list[Node] = []
        adverbs: list[str] = []

        def add(item: list[Instance]) -> None:
            for instance in item:
                for adverb in adverbs:
                    instance.note(LASIE.qualifier, adverb)
            if item:
                adverbs.clear()
                series.add(item, conjunction_follows=item[-1].stop <= last_conjunction)

        def finish_run() -> None:
            if run:
                add(self.base.read(run))
                run.clear()

        for place, child in enumerate(children):
            after = children[place + 1 :]
            in_front = bool(after) and self._continues_run(after[0])
            if self._separates(child) and (not run or self._ends_run(run, child, after)):
                finish_run()
                bracket = self._sentence.word(child) in {"(", "["}
                series.separate(conjunction=self._conjoins(child), bracket=bracket)
            elif child.category in {"ADVP", "RB"} and not run and after:
                adverbs += [self._sentence.word(leaf) for leaf in leaves(child) if not leaf.name]
            elif child.category == "NP" and not is_possessive(child) and not in_front:
                if run and not is_head(run[-1]):
                    run.append(child)
                    continue
                finish_run()
                add(self.read(child))
            elif child.category in _TRAILING and not (in_front and (run or not series.heads)):
                finish_run()
                self._modify(series.modifiable() if _is_clause(child) else series.group, child)
            else:
                if run and is_name(run[-1], "Person") and _ends_in_title(children[place:]):
                    finish_run()
                elif _is_area(run, child, after):
                    finish_run()
                    series.separate(conjunction=False)
                run.append(child)
        finish_run()
        if series.is_coordination and any(head.sort != "Title" for head in series.heads):
            self._span([self._group(series.heads, node)], node)
        return self._span(series.heads, node)

    def _group(self, members: list[Instance], node: Node) -> Instance:
        group = self._sentence.add("nominal", "and", node)
        group.features[LASIE.number] = ["plural"]
        group.link(LASIE.member, members)
        return group

    def _span(self, heads: list[Instance], node: Node) -> list[Instance]:
        if len(heads) == 1:
            stop, tags = node.stop, self._sentence.tags
            while stop > heads[0].core[1] and tags[stop - 1] in _PUNCTUATION:
                stop -= 1
            first = node.first
            while first < heads[0].core[0] and tags[first] in _PUNCTUATION:
                first += 1
            heads[0].first, heads[0].stop = first, stop
        return heads

    def _conjoins(self, node: Node) -> bool:
        word = self._sentence.word(node)
        return node.category == "CONJP" or word in WORDS["conjunction"] or word in {";", "/"}

    def _separates(self, node: Node) -> bool:
        word = self._sentence.word(node)
        return node.category in {"CC", "CONJP"} or word in WORDS["separator"] or word == "&"

    def _continues_run(self, node: Node) -> bool:
        """Say whether a node is a bare noun or adjective, so that what precedes it modifies it."""
        return node.category.startswith(("NN", "JJ", "NML", "POS")) and not self._separates(node)

    def _ends_run(self, run: list[Node], mark: Node, after: Sequence[Node]) -> bool:
        if self._sentence.word(mark) == "-":
            return is_name(run[-1], "Title") or bool(after and after[0].category == "NP")
        if not is_head(run[-1]):
            return False
        # "sales and marketing director" is one post; "founder and chairman" is two.
        one_title = len(after) == 1 and is_name(after[0], "Title") and self._conjoins(mark)
        plural = run[-1].category == "NNS" and not run[-1].name
        return not (one_title and plural)


def _spliced(children: Sequence[Node]) -> list[Node]:
    """Lift the contents of parentheses, and of nested lists of titles, into their parent."""
    result: list[Node] = []
    for child in children:
        titles = child.category == "NML" and sum(is_name(n, "Title") for n in leaves(child)) > 1
        flat = titles and all(part.category != "PP" for part in child.children)
        lone_name = child.category == "NML" and len(child.children) == 1
        splice = flat or lone_name or child.category in _SPLICED
        result += _spliced(child.children) if splice else [child]
    return result


def _is_area(run: list[Node], node: Node, after: Sequence[Node]) -> bool:
    """Say whether this is the last word of "vice president finance"."""
    titled = len(run) == 1 and is_name(run[0], "Title") and run[0].stop - run[0].first > 1
    if not titled or not is_head(node) or any(leaf.name for leaf in leaves(node)):
        return titled and is_name(node, "Location")
    return not any(later.name for later in after[:3])


def _is_clause(node: Node) -> bool:
    return node.category in {"SBAR", "VP"}


def _ends_in_title(nodes: Sequence[Node]) -> bool:
    """Say whether a title comes next, after at most a few words such as "its new"."""
    for place, node in enumerate(nodes[:4]):
        if is_name(node, "Title"):
            return not any(is_name(later, "Person") for later in nodes[place + 1 : place + 2])
        if node.children or node.category in {"CC", ",", "POS"}:
            return False
    return False
