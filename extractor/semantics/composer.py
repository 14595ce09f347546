"""Compose a sentence's meaning from its tree. Nothing here knows any domain."""

from collections.abc import Sequence

from lasie.ontology.vocabulary import LASIE

from ..names.annotations import Annotation
from ..syntax.tree import Node, with_whole_names
from .clauses import ClauseReader
from .instances import WORDS, Instance, Sentence
from .offsets import add_offsets
from .regrouping import drop_initials, read_as_headline, regroup
from .verbs import Context

# A fragment that follows a whole one probably continues it.
_ATTACHABLE = frozenset({"PP", "NP", "ADJP", "ADVP"})


def compose(sentence: Sentence, root: Node | None, names: Sequence[Annotation]) -> list[Instance]:
    """Return the instances of a sentence in order. Without a tree, they are its names alone."""
    reader = ClauseReader(sentence)
    if root:
        with_whole_names(root, names)
        if "(" in sentence.words:
            drop_initials(root)
        if sentence.is_headline:
            read_as_headline(root)
        regroup(root, sentence)
        _combine(reader, root)
        reader.offer_controllers()
        add_offsets(sentence)
    placed = {id(instance.name) for instance in sentence.instances}
    for name in names:
        if id(name) not in placed and name.type != "Title":
            reader.dependents.nouns.base.head(Node("NNP", name.first, name.stop, name=name))
    for verb in sentence.instances:
        if verb.kind == "verb" and verb.lemma in WORDS["copula"] and LASIE.subject in verb.roles:
            for complement in verb.roles.get(LASIE.complement, ()):
                complement.kind = "predicative"
    return sorted(sentence.instances, key=lambda instance: instance.core[1])


def _combine(reader: ClauseReader, root: Node) -> None:
    """Read the root's fragments as one clause, as far as they fit together."""
    fragments = list(root.children)
    if any(fragment.category == "VP" for fragment in fragments):
        reader.read(Node("S", root.first, root.stop, fragments), Context())
        return
    verbs: list[Instance] = []
    for fragment in fragments:
        if verbs and fragment.category in _ATTACHABLE:
            verbs = reader.dependents.attach_all(verbs[-1], [fragment])
        elif fragment.category in {"S", "SINV", "SQ", "SBAR", "SBARQ", "FRAG"}:
            verbs = reader.read(fragment, Context())
        else:
            reader.dependents.loose(fragment)
