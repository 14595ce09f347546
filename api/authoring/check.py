"""Everything that `lasie ontology check` looks at."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

import pyshacl
import rdflib
from rdflib import SH

from lasie.ontology.errors import LasieError, PackError
from lasie.ontology.graph import IRI, Graph, local_name
from lasie.ontology.packs import FOLDER, Pack, load_packs, missing_imports, read_pack
from lasie.ontology.vocabulary import LASIE, OWL, RDF
from lasie.reasoner.axioms import ignored_axioms
from lasie.reasoner.frames import FrameIndex
from lasie.reasoner.rules import read_rules
from lasie.reasoner.schema import Schemas
from lasie.reasoner.world import World

from ..pipeline import Pipeline
from ..result import Result
from .consistency import UncheckedError, inconsistencies, repeated_individuals
from .examples import EXAMPLE, is_met, parse_example, spell
from .export import merged_graph
from .faults import find_faults

_STAGES = (LASIE.presupposition, LASIE.consequence)


@dataclass
class Report:
    """A fault stops a pack from loading or doing what it says. A warning may well be meant."""

    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    examples: int = 0
    passed: int = 0
    is_consistent: bool | None = None


def check_packs(given: Sequence[str], beside: Sequence[str] = (), *, hermit: bool = True) -> Report:
    """Check some packs, or with none the shipped ones. `beside` are loaded too, but not tested."""
    report, added = Report(), [*beside, *given]
    try:
        packs = load_packs(added)
        iris = {read_pack(name).iri for name in given}
    except PackError as error:
        return Report([str(error)])
    own = [pack for pack in packs if pack.iri in iris or not given]
    world = World([replace(pack, folder=None) for pack in packs])
    report.faults += [*_compiling_faults(world), *find_faults(packs, world)]
    _validate_shapes(own, packs, report)
    for pack in own:
        report.warnings += _pack_warnings(pack, packs, world)
    if report.faults:
        return report
    try:
        pipeline = Pipeline(added)
    except PackError as error:  # a list, a grammar or a table of individuals
        report.faults.append(str(error))
        return report
    for pack in own:
        _run_examples(pack, pipeline, report)
    if hermit:
        _check_consistency(own[-1], packs, report)
    return report


def _narrowed(world: World, pack: Pack) -> World:
    view = copy(world)
    view.packs = [pack]
    return view


def _compiling_faults(world: World) -> Iterator[str]:
    """Compile each frame and rule alone, since the reasoner stops at the first that is faulty."""
    schemas = Schemas(world)
    for pack in world.packs:
        for predicate in (LASIE.verbFrame, LASIE.nounFrame, *_STAGES):
            for term in pack.graph.having(predicate):
                for text in pack.graph.texts(term, predicate):
                    view = _narrowed(world, replace(pack, graph=Graph([(term, predicate, text)])))
                    try:
                        if predicate in _STAGES:
                            read_rules(view, predicate)
                        else:
                            FrameIndex(view, schemas)
                    except PackError as error:
                        yield str(error)


def _validate_shapes(own: Sequence[Pack], packs: Sequence[Pack], report: Report) -> None:
    shapes = rdflib.Graph().parse(FOLDER / "pack-shapes.ttl")
    graph = merged_graph(packs, repeated_individuals(packs))
    _, results, _ = pyshacl.validate(graph, shacl_graph=shapes)
    messages = set()
    for result, node in results.subject_objects(SH.focusNode):
        declaring = (pack for pack in own if pack.graph.values(IRI(node), RDF.type))
        if (pack := next(declaring, None)) and (None, SH.result, result) in results:
            message = f"{pack.path}: {local_name(node)} {results.value(result, SH.resultMessage)}"
            messages.add((message, results.value(result, SH.resultSeverity) == SH.Violation))
    for message, is_fault in sorted(messages):
        (report.faults if is_fault else report.warnings).append(message)


def _pack_warnings(pack: Pack, packs: Sequence[Pack], world: World) -> Iterator[str]:
    for name in missing_imports(pack, packs):
        yield (
            f"{pack.path}: the import <{name}> is not loaded, and nothing is ever fetched; "
            "add its file with --pack, or list it in catalog-v001.xml"
        )
    for axiom in ignored_axioms(_narrowed(world, pack)):
        yield f"{pack.path}: {axiom}; say it in a rule if it should affect templates"
    for slot in pack.graph.having(OWL.propertyChainAxiom):
        if OWL.FunctionalProperty in world.graph.values(slot, RDF.type):
            yield (
                f"{pack.path}: {local_name(slot)} is functional and has a chain, which OWL 2 DL "
                "forbids; move the chain to a superproperty, as export does"
            )


def _run_examples(pack: Pack, pipeline: Pipeline, report: Report) -> None:
    world, graph = pipeline.world, pack.graph
    schemas = Schemas(world)
    in_pack = {name for node in graph.nodes for name in graph.texts(node, LASIE.scenario)}
    for term in graph.having(EXAMPLE):
        scenarios = set(schemas.of(term).scenarios) or in_pack
        for written in graph.texts(term, EXAMPLE):
            example = parse_example(written)
            where = f'{pack.path}: the example "{written}" of {local_name(term)}'
            report.examples += 1
            try:
                result = pipeline.extract(example.text)
            except LasieError as error:
                report.faults.append(f"{where} fails: {error}")
                continue
            found = [t for t in result.templates if t.scenario in scenarios or not scenarios]
            if is_met(example, found):
                report.passed += 1
            elif found:
                gives = " => ".join(map(spell, found))
                report.faults.append(f'{where} gives "{gives}"; mend the frames or the example')
            else:
                report.faults.append(f"{where} gives no template: {_why_not(result)}")


def _why_not(result: Result) -> str:
    reasons = [
        f'at "{rejection["trigger"]["text"]}", {rejection["reason"]}'
        for rejection in result.explain()["rejections"]
    ]
    advice = "; widen the frame or the range" if reasons else "no frame has its words; add one"
    return "; ".join(reasons) + advice


def _check_consistency(blamed: Pack, packs: Sequence[Pack], report: Report) -> None:
    try:
        report.is_consistent = True
        for message in inconsistencies(packs):
            report.faults.append(f"{blamed.path}: {message}")
            report.is_consistent = False
    except UncheckedError as error:
        report.warnings.append(f"consistency was not fully checked: {error}")
        report.is_consistent = None
