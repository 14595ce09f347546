import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import rdflib

from lasie.ontology.catalogs import catalog_text, read_catalog
from lasie.ontology.errors import PackError
from lasie.ontology.packs import CORE, FOLDER, load_packs, read_pack, shipped_packs

HEAD = "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix lasie: <urn:lasie:core#> .\n"
PACK = HEAD + '<urn:x:p> a owl:Ontology . <urn:x:p#Café> a owl:Class ; lasie:noun """café\nbar""" .'
OWL_XML = """<?xml version="1.0"?>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="urn:x:p" ontologyIRI="urn:x:p">
  <Prefix name="lasie" IRI="urn:lasie:core#"/>
  <Declaration><Class IRI="#Café"/></Declaration>
  <AnnotationAssertion><AnnotationProperty abbreviatedIRI="lasie:noun"/>
    <IRI>#Café</IRI><Literal>café\nbar</Literal></AnnotationAssertion>
</Ontology>"""


def _ontology(iri, *imports):
    return (
        HEAD + f"<{iri}> a owl:Ontology " + "".join(f"; owl:imports <{i}> " for i in imports) + "."
    )


def _write(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("syntax", ["turtle", "xml", "pretty-xml", "nt", "json-ld", "owlxml"])
@pytest.mark.parametrize(
    "save",
    [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda text: f"\n\n{text}"],
    ids=["clean", "windows", "blank lines"],
)
def test_every_syntax_loads_whatever_the_extension(tmp_path, syntax, save):
    graph = rdflib.Graph().parse(data=PACK)
    text = OWL_XML if syntax == "owlxml" else graph.serialize(format=syntax)
    pack = read_pack(_write(tmp_path / "pack.ttl", save(text)))
    assert pack.iri == "urn:x:p"
    assert set(pack.graph) == set(read_pack(_write(tmp_path / "clean.owl", PACK)).graph)


def test_xml_may_declare_its_encoding_and_entities(tmp_path):
    text = """<?xml version="1.0" encoding="ISO-8859-1"?>
    <!DOCTYPE rdf:RDF [ <!ENTITY owl "http://www.w3.org/2002/07/owl#"> ]>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
      <rdf:Description rdf:about="urn:x:café"><rdf:type rdf:resource="&owl;Ontology"/></rdf:Description>
    </rdf:RDF>"""
    assert read_pack(_write(tmp_path / "p.owl", text.encode("latin-1"))).iri == "urn:x:café"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("Prefix(:=<urn:x#>)\nOntology(<urn:x>)", "Functional Syntax; save it as Turtle, RDF/XML"),
        ("# note\nPrefix: : <urn:x#>\nOntology: <urn:x>", "Manchester Syntax; save it as Turtle"),
        ("format-version: 1.2", "OBO Format"),
        (PACK[:-1], "not Turtle: .*line 3"),
        (PACK.encode("cp1252"), "not Turtle: .*UTF-8"),
        (PACK.encode("utf-16"), "save it as UTF-8"),
        (OWL_XML[:-3], "not well-formed XML: .*line 8"),
        (OWL_XML.replace("Declaration", "Decree"), "Decree is no part of OWL 2"),
        (OWL_XML.replace('name="lasie"', 'name="l"'), "the prefix lasie: is not declared"),
        ('{"@id": ', "not JSON-LD"),
        (HEAD + "<urn:x:A> a owl:Class .", "no owl:Ontology"),
        (b"PK\x03\x04\x00\xff", "save it as Turtle"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, content, message):
    with pytest.raises(PackError, match=f"bad.owl: .*{message}"):
        load_packs([_write(tmp_path / "bad.owl", content)])


def test_a_missing_pack_is_answered_with_the_shipped_ones():
    with pytest.raises(PackError, match=r"sucession: No such file.*succession"):
        load_packs(["sucession"])


def test_a_folder_may_hold_what_editors_leave_behind(tmp_path):
    _write(tmp_path / "catalog-v001.xml", catalog_text({}))
    for name in ("pack.txt", "pack.txt~", "pack.bak", ".pack.ttl.swp", "._pack.ttl"):
        _write(tmp_path / name, PACK)
    _write(tmp_path / "gold.json", "{}")
    pack = read_pack(tmp_path)
    assert (pack.path.name, pack.folder) == ("pack.txt", tmp_path)


def test_a_folder_with_two_ontologies_is_refused_unless_one_imports_the_other(tmp_path):
    _write(tmp_path / "a.ttl", _ontology("urn:x:a"))
    _write(tmp_path / "b.ttl", _ontology("urn:x:b"))
    with pytest.raises(PackError, match=r"a\.ttl, b\.ttl; keep one"):
        load_packs([tmp_path])
    _write(tmp_path / "b.ttl", _ontology("urn:x:b", "urn:x:a"))
    assert [pack.iri for pack in load_packs([tmp_path])[-2:]] == ["urn:x:b", "urn:x:a"]


def test_imports_are_found_through_the_catalog_and_never_replace_a_loaded_pack(tmp_path):
    _write(tmp_path / "a.ttl", _ontology("urn:x:a", "urn:x:b", CORE))
    _write(tmp_path / "my lib" / "b.ttl", _ontology("urn:x:b", "urn:x:a"))
    _write(tmp_path / "my lib" / "core.ttl", _ontology(CORE))
    places = {"urn:x:b": "my%20lib/b.ttl", CORE: "my%20lib/core.ttl"}
    _write(tmp_path / "catalog-v001.xml", catalog_text(places))
    packs = load_packs([tmp_path / "a.ttl"])
    assert [pack.iri for pack in packs[-2:]] == ["urn:x:a", "urn:x:b"]
    assert packs[0].path == FOLDER / "core.ttl"


def test_a_lone_file_replaces_a_shipped_pack_and_keeps_its_folder(tmp_path):
    mine = _write(tmp_path / "mine.ttl", _ontology("urn:lasie:succession"))
    packs = load_packs([mine, "succession"])
    (pack,) = (pack for pack in packs if pack.iri == "urn:lasie:succession")
    assert (pack.path, pack.folder) == (mine, shipped_packs()["succession"])
    assert len(packs) == len(load_packs())


@pytest.mark.parametrize("name", shipped_packs())
def test_an_editor_finds_the_core_beside_each_shipped_pack(name):
    assert read_catalog(shipped_packs()[name])[CORE].resolve() == (FOLDER / "core.ttl").resolve()


def test_nothing_is_fetched(tmp_path):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/x"
        _write(tmp_path / "catalog-v001.xml", catalog_text({"urn:x:b": url}))
        importing = _write(tmp_path / "a.ttl", _ontology("urn:x:a", url, "urn:x:b"))
        assert load_packs([importing])[-1].iri == "urn:x:a"
        entity = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{url}">]><a>&e;</a>'
        for content in (f'{{"@context": "{url}", "@id": "urn:x:a"}}', entity):
            with pytest.raises(PackError):
                load_packs([_write(tmp_path / "b.owl", content)])
        server.shutdown()
    assert asked == []
