"""Fill an event's empty slots: by constants, by property chains, then by placeholders."""

from collections.abc import Callable

from lasie.ontology.graph import IRI, Term, local_name
from lasie.ontology.vocabulary import LASIE, PROV, RDF

from .facts import Facts
from .schema import Schema, Schemas, Slot, Step

_INHERITED = (LASIE.status, LASIE.evidence, LASIE.attributedTo, LASIE.historical, LASIE.outOfScope)

# Whether a node may fill a slot.
Admits = Callable[[Slot, IRI], bool]
# What coreference finds for an event's placeholder, among some classes.
Search = Callable[[IRI, Slot, tuple[IRI, ...]], IRI | None]


class Completer:
    """Works on mentions before coreference, with no `search`, and on entities after it."""

    def __init__(
        self, schemas: Schemas, facts: Facts, admits: Admits, search: Search | None
    ) -> None:
        self._schemas, self._facts, self._admits, self._search = schemas, facts, admits, search
        self._pending: list[IRI] = []
        self._searched: set[tuple[IRI, Slot]] = set()

    def complete(self, events: list[IRI]) -> None:
        """Complete each event. Those that split off are appended to the list."""
        for event in events:
            schema = self._schemas.of(*self._facts.classes(event))
            for slot, value in schema.constants:
                self._facts.add(event, slot.iri, value, "a constant of its class")
            events += self._split(event, schema)
            while self._follow_chain(event, schema) or self._fill_placeholder(event, schema):
                events += self._split(event, schema)
            events += self._split(event, schema)

    def _split(self, event: IRI, schema: Schema) -> list[IRI]:
        """Make one event for each filler of a functional slot: "president and chairman"."""
        copies, self._pending = self._pending, []
        for slot in schema.slots.values():
            if slot.functional and len(self._facts.graph.values(event, slot.iri)) > 1:
                copies += self._split_on(event, slot.iri)
        return copies

    def _split_on(self, event: IRI, slot: IRI) -> list[IRI]:
        facts, copies = self._facts, []
        kept, *others = facts.graph.values(event, slot)
        for value in others:
            copy = IRI(f"{event}-{local_name(slot)}-{_suffix(value)}")
            if copy not in facts.graph.nodes:
                copies.append(copy)
            for predicate, values in facts.graph.nodes[event].items():
                for term in [value] if predicate == slot else values:
                    reason = facts.reasons.get((event, predicate, term), "")
                    facts.add(copy, predicate, term, reason)
                    if phrase := facts.phrases.get((event, predicate, term)):
                        facts.phrases[copy, predicate, term] = phrase
        facts.replace(event, slot, kept)
        return copies

    def _follow_chain(self, event: IRI, schema: Schema) -> bool:
        for slot in schema.slots.values():
            if slot.chains and not self._facts.graph.values(event, slot.iri):
                added = False
                for start in {chain[0][0] for chain in slot.chains if slot.functional}:
                    # In "Quill and Hale resigned", each leaves a post of their own.
                    if len(self._facts.graph.values(event, start)) > 1 and any(
                        self._ends(event, chain) for chain in slot.chains
                    ):
                        self._pending += self._split_on(event, start)
                for chain in slot.chains:
                    reason = "the chain " + " / ".join(local_name(step) for step, _ in chain)
                    for node in self._ends(event, chain):
                        if self._admits(slot, node):
                            added |= self._facts.add(event, slot.iri, node, reason)
                if added:
                    return True
        return False

    def _ends(self, event: IRI, chain: tuple[Step, ...]) -> list[IRI]:
        graph, nodes = self._facts.graph, [event]
        for step, backwards in chain:
            if backwards:
                sources = (s for s, said in graph.nodes.items() if step in said)
                nodes = [s for s in sources if not set(nodes).isdisjoint(graph.links(s, step))]
            else:
                nodes = [end for node in nodes for end in graph.links(node, step)]
        return nodes

    def _fill_placeholder(self, event: IRI, schema: Schema) -> bool:
        graph = self._facts.graph
        # What can be chained from a slot that is still empty waits for that slot.
        for slot, kinds in schema.presupposed.items() if self._search else ():
            waits = any(
                chain[0][0] == other.iri and not graph.values(event, other.iri)
                for chain in slot.chains
                for other in schema.required
                if other is not slot and other not in schema.presupposed
            )
            if waits or graph.values(event, slot.iri) or (event, slot) in self._searched:
                continue
            self._searched.add((event, slot))
            if self._search and (found := self._search(event, slot, kinds)):
                return self._facts.add(event, slot.iri, found, "a placeholder, by coreference")
        return False


def _suffix(value: Term) -> str:
    return local_name(value) if isinstance(value, IRI) else str(value).encode().hex()[:40]


def adopt_new_events(facts: Facts, events: list[IRI]) -> None:
    """Append the events that rules have made. Each takes after the one that it came from."""
    known = set(events)
    for node in [node for node in facts.graph.nodes if "#new-" in node]:
        description = facts.graph.nodes[node]
        if node not in known and LASIE.Event in description.get(RDF.type, ()):
            events.append(node)
            for source in facts.graph.links(node, PROV.wasDerivedFrom):
                for predicate in _INHERITED:
                    for value in (
                        () if predicate in description else facts.graph.values(source, predicate)
                    ):
                        facts.add(node, predicate, value)
