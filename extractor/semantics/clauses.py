"""Walk clauses down to their verbs, handing on subjects, auxiliaries and gaps."""

from collections.abc import Sequence
from dataclasses import replace

from lasie.ontology.vocabulary import LASIE

from ..syntax.tree import Node
from .dependents import CLAUSES, DependentReader
from .instances import WORDS, Instance, Sentence, leaves
from .verbs import Context, is_passive, make_verb, repeat_verb

_ADVERBS = frozenset({"RB", "ADVP", "RBR", "RBS"})


def _is_verb(node: Node) -> bool:
    return not node.children and node.category.startswith(("VB", "MD", "TO"))


class ClauseReader:
    """Reads one sentence's clauses. `controlled` are the verbs with no subject of their own."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self.dependents = DependentReader(sentence, self.read)
        self.controlled: list[Instance] = []

    def read(self, node: Node, context: Context) -> list[Instance]:
        """Return the main verbs of a clause or verb phrase."""
        if node.category in {"SBAR", "SBARQ"}:
            return self._subordinate(node, context)
        children = list(node.children)
        verbs = [child for child in children if _is_verb(child)]
        predicates = [child for child in children if child.category == "VP"]
        if not verbs and not predicates:
            return self._verbless(children, context)
        if node.category != "VP":
            context = self._take_subject(node, children, (predicates or verbs)[0], context)
        main = [verb for verb in verbs if not (predicates and self._is_auxiliary(verb))]
        first = (main or predicates)[0].first
        adverbs = [c for c in children if c.category in _ADVERBS and c.first < first]
        adverbs = [c for c in adverbs if not any(leaf.name for leaf in leaves(c))]
        auxiliaries = [verb.first for verb in verbs if verb not in main]
        if adverbs or auxiliaries:
            words = [self._sentence.word(leaf) for child in adverbs for leaf in leaves(child)]
            context = replace(
                context,
                auxiliaries=(*context.auxiliaries, *auxiliaries),
                adverbs=(*context.adverbs, *words),
            )
        rest = [child for child in children if child not in verbs and child not in adverbs]
        if main:
            return self._main_verbs(node, main, rest, context)
        return self._predicates(predicates, [c for c in rest if c not in predicates], context)

    def _is_auxiliary(self, leaf: Node) -> bool:
        return leaf.category in {"MD", "TO"} or self._sentence.word(leaf) in WORDS["auxiliary"]

    def _take_subject(
        self, node: Node, children: list[Node], predicate: Node, context: Context
    ) -> Context:
        """Read the subject and remove it from `children`."""
        if node.category == "SQ" and self._sentence.words[-1] == "?":
            context = replace(context, mood="question")
        marked = [child for child in children if child.function == "SBJ"]
        inverted = node.category in {"SINV", "SQ"}
        unmarked = [
            child
            for child in children
            if child.category == "NP" or child.name
            if child.function != "TMP" and (inverted or child.first < predicate.first)
        ]
        subject = next(reversed(marked or unmarked), None)
        if subject is None:
            gap = context.gap
            return replace(context, subjects=gap, controlled=False, gap=()) if gap else context
        children.remove(subject)
        subjects = self.dependents.argument(subject, Context())
        return replace(context, subjects=tuple(subjects), controlled=False)

    def _main_verbs(
        self, node: Node, main: list[Node], rest: list[Node], context: Context
    ) -> list[Instance]:
        verbs = [make_verb(self._sentence, leaf, node, context) for leaf in main]
        *earlier, last = verbs
        verbs = [*earlier, *self.dependents.attach_all(last, rest)]
        for verb in earlier:  # "bought and sold the shares"
            for role in last.roles.keys() - verb.roles.keys():
                verb.link(role, last.roles[role])
            verb.roles = dict(sorted(verb.roles.items()))
        if context.gap:
            self.dependents.fill_gap(last, context.gap)
        if context.controlled:
            self.controlled += verbs
        return verbs

    def _predicates(
        self, predicates: list[Node], rest: list[Node], context: Context
    ) -> list[Instance]:
        verbs: list[Instance] = []
        for predicate in predicates:
            if verbs and not any(map(_is_verb, leaves(predicate.children[0]))):
                verbs += self._gapped(verbs[-1], predicate, context)
            else:
                verbs += self.read(predicate, context)
        if not verbs:
            return self._verbless(rest, context)
        fronted = [child for child in rest if child.first < predicates[0].first]
        known = set(verbs[0].roles)
        self.dependents.attach_all(verbs[0], fronted, fronted=True)
        for role in verbs[0].roles:  # "On Monday Quill resigned and Hale took over"
            if role not in known and role != LASIE.adjunct:
                for verb in verbs[1:]:
                    verb.link(role, verbs[0].roles[role])
        trailing = [child for child in rest if child not in fronted]
        return [*verbs[:-1], *self.dependents.attach_all(verbs[-1], trailing)]

    def _gapped(self, verb: Instance, node: Node, context: Context) -> list[Instance]:
        """Read the second half of "named Quill chairman and Hale treasurer"."""
        parts = node.children
        if len(parts) == 1 and parts[0].category == "S":
            parts = parts[0].children
        if parts[0].category != "NP" or any(part.category == "VP" for part in parts):
            return self.read(node, context)
        again = repeat_verb(self._sentence, verb, self.dependents.nouns.read(parts[0]))
        return self.dependents.attach_all(again, parts[1:])

    def _verbless(self, children: Sequence[Node], context: Context) -> list[Instance]:
        verbs: list[Instance] = []
        for child in children:
            gapped = child.category == "S" and len(child.children) > 1
            if verbs and gapped and not any(map(_is_verb, leaves(child))):
                verbs += self._gapped(verbs[-1], child, context)
            elif child.category in CLAUSES:
                verbs += self.read(child, context)
            else:
                self.dependents.loose(child)
        return verbs

    def _subordinate(self, node: Node, context: Context) -> list[Instance]:
        children = list(node.children)
        opener = children[0]
        words = [self._sentence.word(leaf) for leaf in leaves(opener)]
        if opener.category not in CLAUSES and not WORDS["conditional"].isdisjoint(words):
            context = replace(context, mood="conditional")
        elif node.category == "SBARQ":
            context = replace(context, mood="question")
        if opener.category == "WHNP" and "whose" in words and len(words) > 1:
            owned = self.dependents.nouns.read(children.pop(0))
            for instance in owned:
                instance.link(LASIE.possessor, context.gap)
            context = replace(context, gap=tuple(owned))
        elif context.gap and (opener.category == "WHPP" or words == ["where"]):
            gap, context = context.gap, replace(context, gap=())
            verbs = self._verbless(children[1:], context)
            self.dependents.place(verbs, words[0].replace("where", "at"), gap)
            return verbs
        elif opener.category in {"WHADVP", "WHADJP"}:
            context = replace(context, gap=())
        return self._verbless([c for c in children if not c.category.startswith("WH")], context)

    def offer_controllers(self) -> None:
        """List who else a subjectless verb may be about, for frames to choose among.

        In "Acme named Quill president, succeeding Hale" only the ontology knows that it is Quill.
        """
        verbs = sorted(
            (i for i in self._sentence.instances if i.kind == "verb"), key=lambda verb: verb.core
        )
        governed = {
            dependent
            for instance in self._sentence.instances
            for fillers in instance.roles.values()
            for dependent in fillers
        }
        for verb in self.controlled:
            if is_passive(verb):
                continue
            earlier = [other for other in verbs if other.core < verb.core]
            for other in reversed(earlier[-3:]):
                for role in (LASIE.object, LASIE.subject):
                    verb.link(LASIE.controller, other.roles.get(role, ())[:4])
            if earlier and verb not in governed:
                earlier[-1].link(LASIE.adjunct, [verb])
