import pyoxigraph
import pytest
from rdflib.plugins.sparql import prepareQuery

from lasie import InputError
from lasie.extractor.readers.jsonl import document_from
from lasie.queries.library import query_library
from tests.api.service.samples import NEWS

LIBRARY = query_library()
HOLDING = {
    "id": "profile",
    "date": "2024-01-05",
    "text": "Nora Quill, president of Norvik Group Inc., spoke.",
}


@pytest.fixture(scope="module")
def ask(pipeline):
    store = pyoxigraph.Store()
    for pack in pipeline.packs:
        store.extend(pyoxigraph.Quad(t.subject, t.predicate, t.object) for t in pack.statements())
    for record in (*NEWS, HOLDING):
        store.extend(pipeline.extract(document_from(record, "")).store)

    def rows(query, columns, /, **values):
        found = store.query(LIBRARY[query].bound(values))
        return [tuple(row[column].value for column in columns.split()) for row in found]

    return rows


@pytest.mark.parametrize("query", LIBRARY.values(), ids=LIBRARY)
def test_each_is_standard_sparql_and_says_what_it_answers(query):
    assert prepareQuery(query.text).algebra
    assert query.question
    assert all(query.parameters.values())


def test_who_joined_or_left(ask):
    assert ask("joined-or-left", "person move post date", company="BRAYFORD") == [
        ("Nora Quill", "joined", "treasurer", "2021-05-04"),
        ("Nora Quill", "left", "treasurer", "2023-02-01"),
    ]
    assert len(ask("joined-or-left", "person")) == 3


def test_a_career(ask):
    assert ask("career", "step post organization", name="quill") == [
        ("took", "treasurer", "Brayford Ltd"),
        ("left", "treasurer", "Brayford Ltd"),
        ("holds", "president", "Norvik Group Inc."),
    ]
    assert ask("career", "step", name="Hale") == [("will leave",)]


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        ({}, [("hire", "event"), ("exit", "report"), ("plan", "event")]),
        ({"start": "2021-05-04", "end": "2021-05-04"}, [("hire", "event")]),
        ({"start": "2021-05-05", "end": "2023"}, [("exit", "report")]),
        ({"start": "2024-06-30"}, [("plan", "event")]),
    ],
)
def test_events_between_two_dates(ask, dates, expected):
    assert ask("events-between", "document datedBy", **dates) == expected


def test_the_sentence_behind_a_fact(ask):
    ((sentence, iri),) = ask("sentence-behind", "sentence template", about="hale")
    assert sentence == NEWS[2]["text"]
    assert ask("sentence-behind", "document", iri=iri) == [("plan",)]


def test_what_is_unconfirmed(ask):
    assert ask("unconfirmed", "event status document", about="holt") == [
        ("appointment", "negated", "denial")
    ]


def test_counts(ask):
    assert ask("most-reported", "name events")[:2] == [("Brayford Ltd", "2"), ("Nora Quill", "2")]
    assert ask("event-counts", "month status events")[-1] == ("2024-03", "planned", "1")


@pytest.mark.parametrize("value", ['" } } #', "\\", "a\nb", "\\1", "\\u0022 }"])
def test_a_value_is_only_ever_text(ask, value):
    assert ask("joined-or-left", "person", company=value) == []


def test_an_unknown_parameter_is_named():
    with pytest.raises(InputError, match="it has company"):
        LIBRARY["joined-or-left"].bound({"firm": "a"})


def test_a_pack_adds_queries(tmp_path):
    (tmp_path / "queries").mkdir()
    (tmp_path / "queries" / "fines.rq").write_text("# Who was fined?\nSELECT * {}")
    assert query_library([tmp_path])["fines"].question == "Who was fined?"
