"""Save packs with the OWL API, as Protégé does, and expect the same extraction."""

import shutil
import subprocess
from pathlib import Path

import pyoxigraph
import pytest

import lasie
from lasie.api.authoring.examples import EXAMPLE, parse_example
from lasie.api.authoring.export import export_ontology
from lasie.ontology.packs import FOLDER, load_packs, read_pack, shipped_packs

HERE, JARS = Path(__file__).parent, Path("/usr/share/java")
FINES = HERE.parents[2] / "examples" / "fines" / "fines.ttl"
READ = ["turtle", "rdfxml", "owlxml", "ntriples", "jsonld"]
# A slot that is both functional and chained works in lasie, and is not OWL 2 DL.
LOOSE = """
:Fine lasie:verbFrame "{authority} penalise {staff!}" ; <urn:example:undeclared> "note" ;
    rdfs:subClassOf [ owl:onProperty :offender ; owl:minCardinality 1 ] .
:staff rdfs:domain :Fine ; rdfs:range lasie:Person ; lasie:hidden true .
:offender a owl:FunctionalProperty ; owl:propertyChainAxiom ( :staff lasie:holds lasie:postIn ) .
"""
TEXTS = [
    "The watchdog fined Brayford Ltd and Lund Corp $2 million.",
    "The regulator penalised Nora Quill, president of Pike Holdings Inc.",
]

pytestmark = pytest.mark.skipif(
    not (shutil.which("javac") and (JARS / "owlapi-distribution.jar").exists()),
    reason="needs a JDK and the OWL API (Debian's libowlapi-java)",
)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    fines = folder / "loose.ttl"
    fines.write_text(FINES.read_text() + LOOSE)
    (folder / "whole.rdf").write_bytes(export_ontology(load_packs([fines]), "rdfxml"))
    files = [pack.path for pack in load_packs()]
    files += [folder / "whole.rdf", FINES, HERE / "every-axiom.ttl"]
    command = ["java", "-cp", f"{JARS}/*", HERE / "Resave.java", FOLDER / "core.ttl", folder]
    done = subprocess.run([*command, *files], capture_output=True, text=True, check=True)
    (folder / "violations.txt").write_text(done.stdout)
    return folder


def _extraction(packs):
    texts = TEXTS + [
        parse_example(example).text
        for pack in load_packs()
        for term in pack.graph.having(EXAMPLE)
        for example in pack.graph.texts(term, EXAMPLE)
    ]
    results = lasie.Pipeline(packs).extract_all(texts)
    return [(r.to_json()["templates"], r.to_json()["entities"], r.summary) for r in results]


@pytest.fixture(scope="module")
def expected():
    return _extraction([FINES])


def test_shipped_packs_and_exports_are_owl_2_dl(saved):
    assert (saved / "violations.txt").read_text() == ""


@pytest.mark.parametrize("syntax", READ)
def test_saved_packs_extract_the_same(saved, expected, syntax):
    packs = [saved / f"{name}-{syntax}.owl" for name in ("core", *shipped_packs(), "fines")]
    assert [pack.path for pack in load_packs(packs)] == packs
    assert _extraction(packs) == expected
    assert sum(bool(templates) for templates, _, _ in expected) > 10


def test_a_saved_export_extracts_the_same(saved):
    before = _extraction([saved / "loose.ttl"])
    assert before[1][0][0]["slots"]["offender"][0]["text"].startswith("Pike Holdings")
    for syntax in ("rdfxml", "owlxml"):
        assert _extraction([saved / f"whole-{syntax}.owl"]) == before


def test_owl_xml_gives_the_triples_that_the_owl_api_does(saved):
    def triples(syntax):
        statements = read_pack(saved / f"every-axiom-{syntax}.owl").statements()
        dataset = pyoxigraph.Dataset(
            pyoxigraph.Quad(s.subject, s.predicate, s.object) for s in statements
        )
        dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
        return sorted(map(str, dataset))

    assert triples("owlxml") == triples("rdfxml")


@pytest.mark.parametrize("syntax", ["functional", "manchester"])
def test_another_syntax_is_refused_with_those_to_save_in(saved, syntax):
    with pytest.raises(lasie.PackError, match=f"(?i){syntax} Syntax; save it as Turtle, RDF/XML"):
        load_packs([saved / f"fines-{syntax}.owl"])
