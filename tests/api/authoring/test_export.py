import shutil

import pytest
import rdflib

import lasie
from lasie.api.authoring.consistency import inconsistencies
from lasie.api.authoring.export import SYNTAXES, export_ontology
from lasie.ontology.packs import load_packs

FRAME = rdflib.URIRef("urn:lasie:core#verbFrame")


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_an_export_holds_everything_and_imports_nothing(tmp_path, fines, syntax):
    packs = load_packs([fines()])
    content = export_ontology(packs, syntax)
    (tmp_path / "whole.txt").write_bytes(content)
    *emptied, whole = load_packs([tmp_path / "whole.txt"])
    assert not any(pack.graph.nodes for pack in emptied)
    assert [pack.folder for pack in emptied] == [pack.folder for pack in packs[:-1]]
    named = {t for p in packs for t in p.graph if t[0] != p.iri and "_:" not in f"{t[0]}{t[2]}"}
    rules = {t for t in named if t[1].endswith(("#presupposition", "#consequence"))}
    assert named - rules <= set(whole.graph)  # a rule may gain a PREFIX
    assert not any(predicate.endswith("#imports") for _, predicate, _ in whole.graph)
    assert content == export_ontology(load_packs([fines()]), syntax)


def test_a_frame_deleted_from_an_export_stops_matching(run, pipeline, fills):
    assert run("ontology", "export", "-o", "whole.owl").exit_code == 0
    graph = rdflib.Graph().parse("whole.owl", format="xml")
    (triple,) = (t for t in graph.triples((None, FRAME, None)) if "} become {post" in t[2])
    graph.remove(triple).serialize("edited.ttl")
    edited, text = lasie.Pipeline(["edited.ttl"]), "Nora Quill became president of Brayford Ltd."
    assert fills(pipeline, text)
    assert fills(edited, text) == []
    other = "Brayford Ltd named Nora Quill treasurer."
    assert fills(edited, other) == fills(pipeline, other) != []


def test_an_export_of_an_export_still_replaces_the_shipped_packs(tmp_path):
    (tmp_path / "one.ttl").write_bytes(export_ontology(load_packs(), "turtle"))
    again = export_ontology(load_packs([tmp_path / "one.ttl"]), "turtle")
    assert again == (tmp_path / "one.ttl").read_bytes()
    assert b'"person"@en' in again


def test_a_rule_on_a_core_class_keeps_its_own_prefix(tmp_path, fines):
    rule = 'lasie:Company lasie:consequence """# Mark\nCONSTRUCT { $this a :Seen } WHERE {}""" .'
    (tmp_path / "whole.ttl").write_bytes(export_ontology(load_packs([fines(rule)]), "turtle"))
    graph = lasie.Pipeline([tmp_path / "whole.ttl"]).extract("Brayford Ltd grew.").graph
    assert (None, rdflib.RDF.type, rdflib.URIRef("urn:example:fines#Seen")) in graph


def test_an_export_does_not_overwrite_its_own_pack(run, fines):
    before = fines().read_bytes()
    assert run("ontology", "export", "fines.ttl", "-o", "fines.ttl").exit_code == 2
    assert fines().read_bytes() == before


@pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")
def test_hermit_finds_the_ontology_consistent_with_a_document(pipeline):
    graph = pipeline.extract("Nora Quill retired on 4 May 2021.").graph
    assert list(inconsistencies(pipeline.packs, graph)) == []
    core = rdflib.Namespace("urn:lasie:core#")
    person = graph.value(None, rdflib.RDF.type, core.Person)
    spoiled = rdflib.Graph() + graph.cbd(person)
    spoiled.add((person, rdflib.RDF.type, core.Location))
    assert "inconsistent" in next(inconsistencies(pipeline.packs, spoiled))
