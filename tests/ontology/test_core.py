import pyshacl
import pytest
import rdflib
from rdflib.namespace import RDFS, SKOS

from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import LASIE
from tests.support import ROOT, fills

CORE = rdflib.Graph().parse(ROOT / "ontology/core.ttl")
SUCCESSION = rdflib.Graph().parse(ROOT / "ontology/succession/succession.ttl")


def test_every_term_that_python_names_is_in_the_core():
    terms = {term for term in vars(LASIE).values() if isinstance(term, IRI)}
    assert terms - set(map(str, CORE.subjects())) == set()


@pytest.mark.parametrize("graph", [CORE, SUCCESSION])
def test_every_term_is_labelled_and_defined(graph):
    own = {node for node in graph.subjects() if node.startswith("urn:lasie:")}
    lacking = [
        n for n in own if not (graph.value(n, RDFS.label) and graph.value(n, SKOS.definition))
    ]
    assert own
    assert lacking == []


def test_a_finished_graph_fits_the_shapes(pipeline):
    result = pipeline.extract(
        "Quill Moves Up\n\nBrayford Ltd named Nora Quill, 47, president on May 4, 2021. "
        "She succeeds Tom Hale, who did not retire."
    )
    assert fills(result)
    shapes = rdflib.Graph().parse(ROOT / "ontology/shapes.ttl")
    conforms, _, report = pyshacl.validate(result.graph, shacl_graph=shapes)
    assert conforms, report
    broken = result.graph + rdflib.Graph()
    broken.remove((None, rdflib.URIRef(LASIE.evidence), None))
    assert not pyshacl.validate(broken, shacl_graph=shapes)[0]
