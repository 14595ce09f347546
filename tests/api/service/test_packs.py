import pytest
import rdflib

from tests.api.service.samples import FINED, FINES, NEWS
from tests.api.service.servers import Served, detail

PENALISED = FINED.replace("fined", "penalized")
WIDER = FINES.replace("{authority} fine ", "{authority} fine|penalize ")
# Its rule says the same of one individual in every document that reports a fine.
SHARING = (
    FINES
    + """
:watch a owl:NamedIndividual .
:Fine lasie:consequence "CONSTRUCT { :watch rdfs:comment 'a fine was seen' } WHERE { $this a :Fine }" .
"""
)


@pytest.fixture(autouse=True)
def _restored(scratch):
    yield
    scratch.pack.write_text(FINES)
    assert scratch.delete("ontology").status_code == 200


def scenarios_in(server, text):
    return [t["scenario"] for t in server.post("extract", json={"text": text}).json()["templates"]]


def test_a_saved_pack_gives_the_very_next_result(server):
    assert scenarios_in(server, PENALISED) == []
    server.pack.write_text(WIDER)
    assert scenarios_in(server, PENALISED) == ["fine"]


@pytest.mark.parametrize("edit", [FINES[:-30], FINES.replace("{amount}", "{sum}"), None])
def test_a_broken_edit_leaves_the_last_good_pack_running(server, edit):
    if edit:
        server.pack.write_text(edit)
    else:
        server.pack.unlink()
    assert scenarios_in(server, FINED) == ["fine"]
    assert server.json("health")["pack_error"]
    server.pack.write_text(WIDER)
    assert server.json("health")["pack_error"] is None


def test_stale_documents_are_listed_and_extracted_again(server):
    server.keep("a", PENALISED, meta={"desk": "north"})
    assert server.json("documents", stale="true")["documents"] == []
    server.pack.write_text(WIDER)
    assert [d["id"] for d in server.json("documents", stale="true")["documents"]] == ["a"]
    fresh = server.post("documents/a/refresh").json()
    assert (fresh["stale"], fresh["meta"]) == (False, {"desk": "north"})
    assert len(server.json("templates", scenario="fine")["templates"]) == 1


def test_queries_see_the_pack_that_is_running(server):
    query = "SELECT ?frame { fines:Fine lasie:verbFrame ?frame }"
    assert server.put("ontology", data=WIDER).status_code == 200
    assert server.rows(query) == [("{authority} fine|penalize {offender} {amount}",)]
    server.delete("ontology")
    assert server.rows(query) == [("{authority} fine {offender} {amount}",)]


def test_an_export_can_be_edited_and_put_back(server):
    exported = server.get("ontology")
    assert exported.headers["Content-Type"].startswith("text/turtle")
    as_xml = server.get("ontology", headers={"Accept": "application/rdf+xml"}).content
    assert len(rdflib.Graph().parse(data=as_xml, format="xml")) == len(
        rdflib.Graph().parse(data=exported.text)
    )
    edited = exported.text.replace("{authority} fine ", "{authority} penalize ")
    assert server.put("ontology", data=edited.encode()).status_code == 200
    assert [scenarios_in(server, text) for text in (FINED, PENALISED, NEWS[0]["text"])] == [
        [],
        ["fine"],
        ["succession"],
    ]


def test_a_broken_put_changes_nothing(server):
    server.put("ontology", data=WIDER)
    assert "sum" in detail(server.put("ontology", data=WIDER.replace("{amount}", "{sum}")), 422)
    assert detail(server.put("ontology", data=b"\x00nonsense"), 422)
    assert scenarios_in(server, PENALISED) == ["fine"]
    assert len(list((server.store / "packs").iterdir())) == 1


def test_the_pack_that_was_saved_last_wins(server):
    server.put("ontology", data=WIDER)
    server.pack.write_text(FINES + "\n")
    assert scenarios_in(server, PENALISED) == []


def test_a_put_pack_outlasts_a_restart(tmp_path):
    with Served(tmp_path) as first:
        assert "fine" in first.put("ontology", data=FINES).json()["scenarios"]
    assert first.process.returncode == 0
    with Served(tmp_path) as second:
        assert scenarios_in(second, FINED) == ["fine"]


def test_a_triple_in_two_graphs_is_one_solution_until_both_go(server):
    server.pack.write_text(SHARING)
    a, b = (server.keep(identifier, FINED)["graph"] for identifier in "ab")
    pattern = "{ ?who rdfs:comment 'a fine was seen' }"
    assert len(server.rows(f"SELECT ?g {{ GRAPH ?g {pattern} }}")) == 2
    assert len(server.rows(f"SELECT ?who {pattern}")) == 1
    assert len(server.rows(f"SELECT ?who FROM <{a}> FROM <{b}> {pattern}")) == 1
    assert len(server.rows(f"SELECT ?who {pattern}", **{"default-graph-uri": [a, b]})) == 1
    server.forget("a")
    assert len(server.rows(f"SELECT ?who {pattern}")) == 1
    server.forget("b")
    assert server.rows(f"SELECT ?who {pattern}") == []
