"""What lasie found in one document."""

import json
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pyoxigraph

from lasie.ontology.graph import Graph
from lasie.ontology.vocabulary import PREFIXES
from lasie.queries import reading
from lasie.queries.records import Entity, Fill, Name, Sentence, Template
from lasie.reasoner.reasoner import DiscourseModel

if TYPE_CHECKING:
    import rdflib


class Result:
    """A document's finished graph, and what the shipped queries read from it."""

    def __init__(self, model: DiscourseModel, scenarios: Collection[str] = ()) -> None:
        self._model, self._scenarios = model, scenarios
        self.id, self.text, self.date, meta = reading.read_document(model.store)
        self.meta: dict[str, Any] | None = None if meta is None else json.loads(meta)

    def __repr__(self) -> str:
        return f"<Result {self.id!r}: {len(self.templates)} templates, {len(self.names)} names>"

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The sentences, with their parse trees."""
        return reading.read_sentences(self._model.store)

    @cached_property
    def names(self) -> list[Name]:
        """Each occurrence of a name, date or sum."""
        return reading.read_names(self._model.store)

    @cached_property
    def entities(self) -> list[Entity]:
        """Each thing that is mentioned, with its coreference chain."""
        return reading.read_entities(self._model.store)

    @cached_property
    def templates(self) -> list[Template]:
        """The events of the scenarios that were asked for."""
        found = reading.read_templates(self._model.store)
        return [t for t in found if not self._scenarios or t.scenario in self._scenarios]

    @property
    def summary(self) -> list[str]:
        """A sentence for each template whose pack has a pattern for it."""
        return [template.summary for template in self.templates if template.summary]

    @property
    def problems(self) -> list[Sentence]:
        """The sentences that could not be analysed."""
        return [sentence for sentence in self.sentences if sentence.problem]

    @property
    def store(self) -> pyoxigraph.Store:
        """The document's graph, as the default graph of an in-memory store, for SPARQL."""
        return self._model.store

    def triples(self) -> Graph:
        """Return the document's triples, always in the same order. The document's node is first."""
        merged = Graph()
        merged.nodes = dict(self._model.stated.nodes)
        for node, description in self._model.derived.nodes.items():
            merged.nodes[node] = merged.nodes.get(node, {}) | description
        return merged

    def turtle(self) -> str:
        """Return the document's graph as Turtle."""
        merged, syntax = self.triples(), pyoxigraph.RdfFormat.TURTLE
        triples = pyoxigraph.parse(merged.turtle(), syntax, lenient=True)
        prefixes = PREFIXES | {"doc": f"{next(iter(merged.nodes))}#"}
        return (pyoxigraph.serialize(triples, format=syntax, prefixes=prefixes) or b"").decode()

    @cached_property
    def graph(self) -> "rdflib.Graph":
        """The document's graph, for rdflib."""
        import rdflib  # noqa: PLC0415 - it takes longer to import than a short document to read

        return rdflib.Graph().parse(data=self.turtle(), format="turtle")

    def to_json(self) -> dict[str, Any]:
        """Return the object that `--format json` writes."""
        record: dict[str, Any] = {"id": self.id, "text": self.text, "date": self.date}
        if self.meta is not None:
            record["meta"] = self.meta
        record["sentences"] = [
            {"begin": s.begin, "end": s.end, "tree": s.tree, "section": s.section}
            | ({"problem": s.problem} if s.problem else {})
            for s in self.sentences
        ]
        record["names"] = [
            {"begin": n.begin, "end": n.end, "text": n.text, "type": n.type} | _value(n)
            for n in self.names
        ]
        record["entities"] = [
            {
                "iri": entity.iri,
                "class": entity.class_iri,
                "name": entity.name,
                "mentions": [
                    {"begin": m.begin, "end": m.end, "text": m.text, "kind": m.kind}
                    for m in entity.mentions
                ],
            }
            for entity in self.entities
        ]
        record["templates"] = [_template(template) for template in self.templates]
        record["summary"] = self.summary
        return record


def _value(item: Name | Fill) -> dict[str, Any]:
    known = {"value": item.value, "currency": item.currency}
    return {key: value for key, value in known.items() if value is not None}


def _fill(fill: Fill) -> dict[str, Any]:
    if fill.entity is None:
        return {"text": fill.text}
    place = {"text": fill.text, "entity": fill.entity, "begin": fill.begin, "end": fill.end}
    return place | _value(fill)


def _template(template: Template) -> dict[str, Any]:
    return {
        "iri": template.iri,
        "scenario": template.scenario,
        "status": template.status,
        "evidence": [{"begin": e.begin, "end": e.end, "text": e.text} for e in template.evidence],
        "slots": {slot: list(map(_fill, fills)) for slot, fills in template.slots.items()},
    }
