"""Write what was learned as a pack. Each frame carries its rank, its counts and its examples."""

from collections.abc import Sequence
from urllib.parse import quote

from lasie.ontology.graph import IRI, local_name
from lasie.ontology.packs import CORE, FOLDER, Pack
from lasie.ontology.vocabulary import LASIE, RDF, RDFS
from lasie.reasoner.schema import Schemas
from lasie.reasoner.world import World, is_new

from ...evaluation.templates import comparable
from ..export import EXPORT, merged_graph, serialise
from .induction import Evidence
from .learner import Lesson
from .ranges import Range
from .turtle import TurtleFile, class_name, examples, statement, text, union

_COMMENT = (
    "Proposed by lasie ontology learn, for review. The frames are ranked, best first; "
    "delete the paragraph of each one that is wrong."
)


def write_proposal(lessons: Sequence[Lesson], world: World, seeds: Sequence[Pack]) -> str:
    """Return a pack of the lessons, followed by a copy of `seeds`, so that it loads alone."""
    names = "-".join(quote(lesson.scenario, safe="") for lesson in lessons)
    iri = f"urn:lasie:learned:{names}"
    while any(pack.iri == iri for pack in world.packs):  # a second round must not replace the first
        iri += "-more"
    file = TurtleFile(iri, _COMMENT)
    for lesson in lessons:
        # Two scenarios may each have a slot of one name.
        prefix = file.namespace + (f"{class_name(lesson.scenario)}/" if lessons[1:] else "")
        _Writer(file, prefix, lesson, world).write()
    # A copy of an export or of a shipped pack would only double what is loaded anyway.
    seeds = [p for p in seeds if FOLDER not in p.path.parents and p.iri not in {CORE, str(EXPORT)}]
    if seeds:
        copy = serialise(merged_graph(seeds), "turtle").decode()
        file.add(
            "# What follows is copied from the packs that the learning began with.", copy.strip()
        )
    return str(file)


class _Writer:
    def __init__(self, file: TurtleFile, prefix: str, lesson: Lesson, world: World) -> None:
        self._file, self._prefix, self._lesson, self._world = file, prefix, lesson, world
        self._slots = lesson.schema.slots if lesson.schema else {}
        self._kind = file.name(lesson.kind or prefix + class_name(lesson.scenario))
        self._subclasses = self._existing_subclasses()
        self._values: set[str] = set()

    def _own(self, name: str) -> str:
        return self._file.name(self._prefix + name)

    def _slot(self, name: str) -> str:
        return self._file.name(self._slots[name].iri) if name in self._slots else self._own(name)

    def write(self) -> None:
        lesson = self._lesson
        if lesson.kind is None:
            said = {
                "a": ["owl:Class"],
                "rdfs:subClassOf": ["lasie:Event"],
                "rdfs:label": [text(lesson.scenario)],
                "lasie:scenario": [text(lesson.scenario)],
            }
            self._file.add(statement(self._kind, said))
        for name, learned in lesson.ranges.items():
            self._write_slot(name, learned)
        for name in sorted(lesson.closed - self._slots.keys()):
            self._file.add(statement(self._own(name), self._declaration()))
        kinds = [self._class_of(evidence.constants) for evidence in lesson.frames]
        for rank, (kind, evidence) in enumerate(zip(kinds, lesson.frames, strict=True), 1):
            self._write_frame(kind, evidence, rank)

    def _declaration(self) -> dict[str, list[str]]:
        return {"a": ["owl:ObjectProperty"], "rdfs:domain": [self._kind]}

    def _write_slot(self, name: str, learned: Range) -> None:
        declared = self._slots.get(name)
        said = {} if declared else self._declaration()
        if not (declared and (declared.ranges or declared.takes_words)):
            kinds = list(map(self._file.name, learned.kinds))
            if learned.nouns:
                kinds.append(self._own(f"{class_name(name)}Filler"))
                nouns = list(map(text, learned.nouns))
                filler = {
                    "a": ["owl:Class"],
                    "rdfs:subClassOf": ["lasie:Object"],
                    "lasie:noun": nouns,
                }
                self._file.add(statement(kinds[-1], filler))
            said["rdfs:range"] = [union(kinds)] if kinds else []
            said["lasie:needsName"] = ["true"] * learned.needs_name
        counts = ", ".join(
            f"{local_name(kind)}{' (unknown noun)' * is_new(kind)} {count}"
            for kind, count in learned.counts.most_common(8)
        )
        said["rdfs:comment"] = [text(f"Fillers seen: {counts or 'none'}.")]
        self._file.add(statement(self._slot(name), said))

    def _label(self, value: object) -> str:
        labels = self._world.graph.texts(value, RDFS.label) if isinstance(value, IRI) else [value]
        return comparable(str(labels[0]) if labels else local_name(str(value)))

    def _existing_subclasses(self) -> dict[frozenset[tuple[str, str]], str]:
        """Return the most general class that gives each combination of constants."""
        world, schemas = self._world, Schemas(self._world)
        found = {frozenset[tuple[str, str]](): self._kind}
        for kind in sorted(world.classes, key=lambda kind: len(world.ancestors(kind))):
            if self._lesson.kind in world.ancestors(kind) and kind != LASIE.Event:
                constants = schemas.of(kind).constants
                key = frozenset((slot.name, self._label(value)) for slot, value in constants)
                found.setdefault(key, self._file.name(kind))
        return found

    def _class_of(self, constants: dict[str, str]) -> str:
        key = frozenset((slot, comparable(value)) for slot, value in constants.items())
        if key not in self._subclasses:
            name = class_name(" ".join([*constants.values(), self._lesson.scenario]))
            restrictions = [
                f"[ a owl:Restriction ; owl:onProperty {self._slot(slot)} ; "
                f"owl:hasValue {self._value(slot, value)} ]"
                for slot, value in constants.items()
            ]
            self._subclasses[key] = self._own(name)
            said = {"a": ["owl:Class"], "rdfs:subClassOf": [self._kind, *restrictions]}
            self._file.add(statement(self._subclasses[key], said))
        return self._subclasses[key]

    def _value(self, slot: str, value: str) -> str:
        if slot in self._slots and self._slots[slot].takes_words:
            return text(value)
        world, ranges = self._world, self._slots[slot].ranges if slot in self._slots else ()
        for known in world.graph.having(RDFS.label) if ranges else ():
            fits = any(world.is_a(world.graph.links(known, RDF.type), kind) for kind in ranges)
            if fits and self._label(known) == comparable(value):
                return self._file.name(known)
        node = self._own(f"{slot}_{class_name(value)}")
        if node not in self._values:
            self._values.add(node)
            said = {"a": ["owl:NamedIndividual"], "rdfs:label": [text(value)]}
            self._file.add(statement(node, said))
        return node

    def _write_frame(self, kind: str, evidence: Evidence, rank: int) -> None:
        predicate = "lasie:verbFrame" if evidence.pattern.trigger.is_verb else "lasie:nounFrame"
        frame = text(evidence.pattern.text)
        counts = (
            f"Rank {rank}: {len(evidence.matches)} matches, borne out in {evidence.documents} "
            f"documents; {evidence.right} fills right and {evidence.wrong} wrong."
        )
        # Notes on the axiom, unlike comments, survive an editor's save.
        notes = {
            "a": ["owl:Axiom"],
            "rdfs:comment": [text(counts)],
            "skos:example": examples([usage.words for usage, _ in evidence.confirming]),
            "owl:annotatedSource": [kind],
            "owl:annotatedProperty": [predicate],
            "owl:annotatedTarget": [frame],
        }
        self._file.add(statement(kind, {predicate: [frame]}), statement("[]", notes))
