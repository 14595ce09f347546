"""The faults that reading a pack reveals. These checks are cheap, so they run at every load."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from lasie.ontology.errors import PackError
from lasie.ontology.graph import IRI, Graph, local_name
from lasie.ontology.packs import CORE, FOLDER, REPLACES, Pack
from lasie.ontology.vocabulary import LASIE, OWL, PREFIXES, RDF, RDFS
from lasie.reasoner.schema import Schemas
from lasie.reasoner.world import World

from .axiom_faults import malformed_axioms
from .examples import EXAMPLE, parse_example
from .runaway import runaway_rules

RESERVED_SLOTS = {
    "this": "a frame's {this} is the event itself",
    "be": "a summary's {be} is the verb",
    "scenario": "every template has a scenario, by which it is filtered",
    "document": "every template has a document, by which it is filtered",
}
_FRAMES, _SUMMARIES = (LASIE.verbFrame, LASIE.nounFrame), (LASIE.summary, LASIE.plannedSummary)
_ON_CLASSES = (*_FRAMES, *_SUMMARIES, LASIE.scenario, LASIE.noun)
_WORDED = (*_ON_CLASSES, EXAMPLE, LASIE.presupposition, LASIE.consequence)
_POINTING = (RDFS.subClassOf, RDFS.domain, RDFS.range, OWL.onProperty, OWL.someValuesFrom)
_SORTS = {
    OWL.ObjectProperty: "an object property",
    OWL.DatatypeProperty: "a data property",
    IRI(PREFIXES["owl"] + "AnnotationProperty"): "an annotation property",
}
_SLOT = re.compile(r"\{([^{}]*)\}")
_OPTIONAL = re.compile(r"\[[^\[\]]*\]")


def refuse_faulty(packs: Sequence[Pack], world: World | None = None) -> None:
    """Raise the first fault. The reasoner raises those of frames and rules as it compiles them.

    Raises:
        PackError: A pack is faulty.
    """
    for fault in find_faults(packs, world):
        raise PackError(fault)


def find_faults(packs: Sequence[Pack], world: World | None = None) -> Iterator[str]:
    """Yield a message for each fault, which names the file, the term and the fix."""
    world = world or World([replace(pack, folder=None) for pack in packs])
    checker = _Checker(packs, world)
    # The fault is likelier to lie in the pack that was added last.
    for pack in reversed(packs):
        for fault in dict.fromkeys(checker.faults(pack)):
            yield f"{pack.path}: {fault}"


def _hint(name: str, known: Iterable[str], otherwise: str) -> str:
    spellings = {word.lower(): word for word in known}
    close = get_close_matches(name.lower(), spellings, 1, 0.75)
    return f"did you mean {spellings[close[0]]}?" if close else otherwise


def _namespace(term: IRI) -> str:
    return term.removesuffix(local_name(term))


class _Checker:
    def __init__(self, packs: Sequence[Pack], world: World) -> None:
        self._world, self._graph, self._schemas = world, world.graph, Schemas(world)
        self._classes = frozenset(world.classes)
        # An editor declares whatever a pack uses, so only the core's own word counts.
        self._core = {
            term
            for pack in packs
            if CORE in (pack.iri, *pack.graph.links(pack.iri, REPLACES))
            for term in pack.graph.nodes
            if term.startswith(PREFIXES["lasie"])
        }
        self._own = {f"{pack.iri.rstrip('#/')}{mark}" for pack in packs for mark in "#/"}
        self._scenarios: dict[str, list[IRI]] = defaultdict(list)
        self._slots_of: dict[IRI, list[IRI]] = defaultdict(list)
        for kind in self._graph.having(LASIE.scenario):
            for name in self._graph.texts(kind, LASIE.scenario):
                self._scenarios[name].append(kind)
        for slot in self._graph.having(RDFS.domain):
            for kind in world.alternatives(self._graph.links(slot, RDFS.domain)):
                self._slots_of[kind].append(slot)

    def faults(self, pack: Pack) -> Iterator[str]:
        graph = pack.graph
        index: dict[IRI, list[IRI]] = defaultdict(list)
        for node, said in graph.nodes.items():
            for predicate in said:
                index[predicate].append(node)
        yield from self._unknown_terms(graph, index)
        yield from malformed_axioms(graph, index, self._world)
        marks = (*_WORDED, RDFS.domain, RDFS.subClassOf)
        for term in dict.fromkeys(node for mark in marks for node in index.get(mark, ())):
            yield from self._misplaced(graph, term)
            yield from self._slot_faults(graph, term)
            if term in self._classes:
                yield from self._scenario_faults(graph, term)
                yield from self._summary_faults(graph, term)
            yield from self._example_faults(graph, term)
        if FOLDER not in pack.path.parents:  # it runs queries; the tests run it on shipped packs
            yield from runaway_rules(pack, self._world, self._schemas)

    def _unknown_terms(self, graph: Graph, used: Mapping[IRI, list[IRI]]) -> Iterator[str]:
        pointed_at = [
            (node, term)
            for predicate in (*_POINTING, OWL.hasKey, OWL.propertyChainAxiom, OWL.unionOf)
            for node in used.get(predicate, ())
            for value in graph.links(node, predicate)
            for term in self._world.members(value) or [value]
        ]
        for term in (*used, *(term for _, term in pointed_at)):
            if term.startswith(PREFIXES["lasie"]) and term not in self._core:
                name, known = local_name(term), map(local_name, self._core)
                advice = _hint(name, known, "declare it in the pack's own namespace")
                yield f"the core has no term lasie:{name}; {advice}"
        for node, term in pointed_at:
            if _namespace(term) in self._own and term not in self._graph.nodes:
                known = map(local_name, (*self._classes, *self._graph.having(RDFS.domain)))
                user = "an axiom" if node.startswith("_:") else local_name(node)
                advice = _hint(local_name(term), known, "declare it, or mend the spelling")
                if not term.startswith(PREFIXES["lasie"]):
                    yield f"{user} refers to <{term}>, which is not declared; {advice}"

    def _misplaced(self, graph: Graph, term: IRI) -> Iterator[str]:
        name = local_name(term)
        for predicate in _WORDED:
            values, what = graph.values(term, predicate), f"lasie:{local_name(predicate)}"
            if any(type(value) is not str or not value.strip() for value in values):
                yield f"a {what} of {name} is empty or is not text; write it as a plain string"
            if values and predicate in _ON_CLASSES and term not in self._classes:
                yield f"{name} has a {what} but is no class; declare it an owl:Class"

    def _slot_faults(self, graph: Graph, term: IRI) -> Iterator[str]:
        name = local_name(term)
        if graph.values(term, RDFS.domain):
            if name in RESERVED_SLOTS:
                why = RESERVED_SLOTS[name]
                yield f"the slot name {name} is reserved ({why}); rename the property"
            sorts = [s for kind, s in _SORTS.items() if kind in self._graph.values(term, RDF.type)]
            sorts += ["a class"] * (term in self._classes)
            if len(sorts) > 1:
                yield f"{name} is both {sorts[0]} and {sorts[1]}; give each a name of its own"
        domains = self._world.alternatives(graph.links(term, RDFS.domain))
        for kind in domains or [term]:
            seen: dict[str, IRI] = {}
            for slot in (s for a in self._world.ancestors(kind) for s in self._slots_of.get(a, ())):
                other = seen.setdefault(local_name(slot), slot)
                if other != slot and slot != LASIE.date and (not domains or term in (slot, other)):
                    yield (
                        f"{local_name(kind)} has two slots called {local_name(slot)}, "
                        f"<{other}> and <{slot}>; rename one"
                    )

    def _scenario_faults(self, graph: Graph, kind: IRI) -> Iterator[str]:
        names = graph.texts(kind, LASIE.scenario)
        if names and len(every := self._graph.texts(kind, LASIE.scenario)) > 1:
            yield f"{local_name(kind)} has two scenario names, {every[0]} and {every[1]}; keep one"
        for other in (other for name in names for other in self._scenarios[name]):
            ours, theirs = (set(self._schemas.of(k).slots.values()) for k in (kind, other))
            if ours != theirs and not self._world.on_one_path(kind, other):
                first, second = sorted((kind, other))
                yield (
                    f'the scenario "{names[0]}" is the name of both <{first}> and <{second}>; '
                    "rename one, or make one a subclass of the other. To replace a pack, "
                    "give yours its ontology IRI"
                )

    def _slots_below(self, kinds: Iterable[IRI]) -> set[str]:
        wanted = set(kinds)
        below = (k for k in self._classes if not wanted.isdisjoint(self._world.ancestors(k)))
        return {name for kind in below for name in self._schemas.of(kind).slots}

    def _summary_faults(self, graph: Graph, kind: IRI) -> Iterator[str]:
        for text in (text for predicate in _SUMMARIES for text in graph.texts(kind, predicate)):
            where = f'the summary "{text}" of {local_name(kind)}'
            slots = self._slots_below([kind])
            for name in _SLOT.findall(text):
                if name != "be" and name not in slots:
                    known = ", ".join(sorted(slots))
                    yield f"{where} names the unknown slot {name}; its slots are {known}"
            if stray := re.search(r"[][{}]", _OPTIONAL.sub("", _SLOT.sub("", text))):
                yield f"{where} has a stray {stray[0]}; close each bracket, and nest none"

    def _example_faults(self, graph: Graph, term: IRI) -> Iterator[str]:
        texts = graph.texts(term, EXAMPLE)
        scenarios = (kind for kinds in self._scenarios.values() for kind in kinds)
        slots = self._slots_below(scenarios) | {"status"} if texts else set()
        for text in texts:
            where = f'the example "{text}" of {local_name(term)}'
            try:
                names = [name for fills in parse_example(text).templates for name, _ in fills]
            except PackError as error:
                yield f"{where} {error}"
                continue
            for name in names:
                if name not in slots:
                    advice = _hint(name, slots, "declare the property, or mend the spelling")
                    yield f"{where} names the unknown slot {name}; {advice}"
