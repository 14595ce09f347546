"""Read a run of words with one head: its determiner, possessor, compound and descriptor."""

from collections.abc import Callable

from lasie.ontology.tables import read_word_map
from lasie.ontology.vocabulary import LASIE

from ..lexical.morphology import lemma_of
from ..names.amounts import number_of
from ..syntax.tree import Node
from .instances import Instance, Sentence, leaves

_PRONOUNS = read_word_map(__package__, "pronouns.tsv")
_DETERMINERS = read_word_map(__package__, "determiners.tsv")
_NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
_HEADS = _NOUNS | {"NP", "NML", "NX", "PRP", "CD", "QP", "FW", "ADD"}
_LONE_HEADS = frozenset({"DT", "JJ", "JJR", "JJS", "VBG", "VBN", "PRP$", "ADJP"})
_QUALIFIERS = frozenset({"JJ", "JJR", "JJS", "VBN", "VBG", "RB"})
_DESCRIBED = frozenset({"Person", "Organization", "Location", "Unknown"})


def is_head(node: Node) -> bool:
    """Say whether a noun phrase could end at this node."""
    return node.category in _HEADS and not is_possessive(node)


def is_possessive(node: Node) -> bool:
    """Say whether a node is a phrase that ends in "'s"."""
    return bool(node.children) and node.children[-1].category == "POS"


def is_name(node: Node, sort: str) -> bool:
    """Say whether a node is a whole name of a type."""
    return node.name is not None and node.name.type == sort


class BasePhraseReader:
    """`read_phrase` reads the phrases that are nested in a run."""

    def __init__(self, sentence: Sentence, read_phrase: Callable[[Node], list[Instance]]) -> None:
        self._sentence, self._read_phrase = sentence, read_phrase

    def read(self, run: list[Node]) -> list[Instance]:
        """Return the run's head, or its heads if that is a coordination."""
        places = range(len(run) - 1, -1, -1)
        place = next((i for i in places if is_head(run[i])), None)
        if place is None:
            place = next((i for i in places if run[i].category in _LONE_HEADS), None)
        if place is None:
            return [i for node in run if is_possessive(node) for i in self._read_phrase(node)]
        head, before = run[place], run[:place]
        if head.category in {"NP", "NML", "NX"}:
            instances = self._read_phrase(head)
        else:
            *inner, last = leaves(head)
            named = next((leaf for leaf in inner if leaf.name), last)
            instances = [self.head(named if head.category == "QP" else last)]
        for instance in instances[:1]:
            instance.first = run[0].first
            self._premodify(instance, before)
        for instance in instances[1:]:
            share_premodifiers(instances[0], instance)
        return instances

    def head(self, leaf: Node) -> Instance:
        """Make the instance for a noun, pronoun or name."""
        sentence, last = self._sentence, leaf.stop - 1
        if leaf.name and leaf.name.type != "Title":
            words = " ".join(sentence.words[leaf.first : leaf.stop]).lower()
            name = sentence.add("name", words, leaf)
            if honorific := leaf.name.features.get("honorific"):
                name.note(LASIE.honorific, honorific)
            return name
        word = sentence.lemmas[last]
        if leaf.category in {"PRP", "PRP$"} and word in _PRONOUNS:
            pronoun = sentence.add("pronoun", _PRONOUNS[word], leaf)
            if leaf.category == "PRP$" or word.endswith(("self", "selves")):
                pronoun.note(LASIE.form, "possessive" if leaf.category == "PRP$" else "reflexive")
            return pronoun
        suffix = leaf.name.features.get("suffix", "").lower().split() if leaf.name else []
        last -= len(suffix)
        lemma = sentence.lemmas[last]
        plural = sentence.tags[last] in {"NNS", "NNPS"}
        if leaf.name:  # taggers take "Directors" for a singular name
            lemma = lemma_of(sentence.words[last], "NNS")
            plural = lemma != sentence.words[last].lower()
        noun = sentence.add("nominal", lemma, leaf)
        noun.features[LASIE.number] = ["plural" if plural else "singular"]
        if suffix:
            noun.note(LASIE.qualifier, suffix[-1])
        self._set_core(noun, leaf.first, last)
        return noun

    def _set_core(self, noun: Instance, first: int, head: int) -> None:
        noun.core = first, noun.core[1]
        if first < head:
            before = " ".join(self._sentence.words[first:head]).lower().replace(" - ", " ")
            noun.features[LASIE.compound] = [f"{before.removesuffix(' -')} {noun.lemma}"]

    def _premodify(self, instance: Instance, before: list[Node]) -> None:
        if instance.name and instance.name.features.get("honorific"):
            before = before[:-1]
        if not before:
            return
        if instance.sort in _DESCRIBED and self._describes(before[-1]):
            describe(instance, self.read(before))
            return
        start = 0
        for place, node in enumerate(before):
            if node.category in {"DT", "PDT", "WDT", "WP$", "PRP$", "POS"} or is_possessive(node):
                self._specify(instance, before[start : place + 1])
                start = place + 1
        modifiers = before[start:]
        if instance.kind == "nominal" and modifiers and (count := self._count(modifiers[0])):
            instance.note(LASIE.quantity, count)
            modifiers = modifiers[1:]
        for place, node in enumerate(modifiers):
            self._modify(instance, node, adjacent=place == len(modifiers) - 1)
        if instance.kind == "nominal" and modifiers and modifiers[-1].stop == instance.core[0]:
            words = str(instance.features.get(LASIE.compound, [instance.lemma])[0]).count(" ")
            head = min(instance.core[0] + words, instance.core[1] - 1)
            head += self._sentence.words[instance.core[0] : instance.core[1]].count("-")
            self._set_core(instance, self._core_start(instance, modifiers), head)

    def _count(self, node: Node) -> str:
        """Return the number that "three" or "at least 20" gives, or nothing."""
        if node.category not in {"CD", "QP"} or any(leaf.name for leaf in leaves(node)):
            return ""
        digits = (
            self._sentence.words[leaf.first] for leaf in leaves(node) if leaf.category == "CD"
        )
        number = number_of(" ".join(digits))
        return f"{number.normalize():f}" if number else ""

    def _core_start(self, noun: Instance, modifiers: list[Node]) -> int:
        first = noun.core[0]
        for node in reversed(modifiers):
            # "Acme", "new" and "former" are no part of a job title; "Product" is.
            in_title = all(self._may_be_in_title(leaf) for leaf in leaves(node))
            if (noun.sort == "Title" and not in_title) or node.category in {"``", '"', "RB"}:
                break
            first = node.first
        return first

    def _may_be_in_title(self, leaf: Node) -> bool:
        if leaf.name:
            return leaf.name.type == "Title"
        return leaf.category in _NOUNS or leaf.category == "CC"

    def _describes(self, node: Node) -> bool:
        if is_possessive(node):
            return False
        *_, last = leaves(node)
        if any(is_name(leaf, "Title") for leaf in leaves(node)):
            return True
        return last.category in _NOUNS and not last.name

    def _specify(self, instance: Instance, nodes: list[Node]) -> None:
        last = nodes[-1]
        if last.category == "POS":
            instance.link(LASIE.possessor, self.read(nodes[:-1]))
        elif last.category == "PRP$":
            instance.link(LASIE.possessor, [self.head(last)])
        elif last.children:
            instance.link(LASIE.possessor, self._read_phrase(last))
        elif determiner := _DETERMINERS.get(self._sentence.word(last)):
            instance.features[LASIE.determiner] = [determiner]

    def _modify(self, instance: Instance, node: Node, *, adjacent: bool) -> None:
        parts = list(leaves(node))
        for leaf in parts:
            word = self._sentence.words[leaf.first].lower()
            if leaf.name and leaf.name.type != "Title":
                instance.link(LASIE.modifier, [self.head(leaf)])
            elif leaf.category in _QUALIFIERS:
                instance.note(LASIE.qualifier, word)
            elif adjacent and leaf is parts[-1] and leaf.category in _NOUNS:
                modifier = self.head(leaf)
                modifier.kind = "modifier"
                instance.link(LASIE.modifier, [modifier])


def describe(anchor: Instance, others: list[Instance]) -> None:
    """Put some instances in apposition to another."""
    anchor.link(LASIE.apposition, others)
    for other in others:
        other.kind = "appositive"
        anchor.first, anchor.stop = min(anchor.first, other.first), max(anchor.stop, other.stop)


def share_premodifiers(first: Instance, later: Instance) -> None:
    """Carry "Acme's former" from one title to a bare one that is conjoined with it."""
    own = later.roles.keys() & {LASIE.possessor, LASIE.modifier}
    if first.sort != "Title" or later.sort != "Title" or own or LASIE.determiner in later.features:
        return
    for role in (LASIE.possessor, LASIE.modifier):
        later.link(role, first.roles.get(role, ()))
    if LASIE.qualifier in first.features:
        later.features.setdefault(LASIE.qualifier, list(first.features[LASIE.qualifier]))
