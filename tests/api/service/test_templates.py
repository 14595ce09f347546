import csv
import io
import random

import pytest

from tests.api.service.samples import FINED, NEWS, hiring
from tests.api.service.servers import detail


def documents_of(server, query):
    return [template["document"] for template in server.json(f"templates?{query}")["templates"]]


def test_a_template_comes_with_its_document_evidence_and_meta(news):
    answer = news.json("templates", document="hire")
    (template,) = answer["templates"]
    assert template["evidence"][0]["text"] == NEWS[0]["text"]
    assert (template["meta"], template["document_date"]) == (NEWS[0]["meta"], "2021-05-10")
    assert answer["next"] is None
    assert news.json("documents/hire/templates")["templates"] == [template]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("scenario=succession", "hire exit plan"),
        ("scenario=&document=&post=", "hire exit plan"),
        ("organization=Brayford Ltd", "hire exit"),
        ("organization=BRAYFORD", "hire exit"),
        ("organization=bray", ""),
        ("organization=Ltd Brayford", ""),
        ("organization.exact=Brayford", ""),
        ("organization.exact=brayford ltd.", "hire exit"),
        ("organization=Brayford&person_out=Quill", "exit"),
        ("person_out=Quill&person_out=Hale", "exit plan"),
        ("organization=%25", ""),
        ("organization=' OR 1=1 --", ""),
        ("q=quill", "hire exit"),
        ("status=planned", "plan"),
        ("date.from=2021-05-04&date.to=2021-05-04", "hire"),
        ("date.from=2021-05-05&date.to=2022", ""),
        ("date.from=2024-06-15&date.to=2024-06-16", "plan"),
        ("document_date.from=2023&document_date.to=2023-02", "exit"),
        ("meta.desk=south", "exit"),
        ("meta.page=4", "hire"),
        ("confidence.min=0", "hire exit plan"),
        ("confidence.min=1.01", ""),
        ("mode=broad", "hire exit plan"),
    ],
)
def test_filters(news, query, expected):
    assert documents_of(news, query) == expected.split()


def test_mode_and_confidence_follow_each_templates_own(server):
    server.keep("sure", NEWS[0]["text"])
    server.keep(
        "inferred", "Brayford Ltd grew. Sales were flat. Tom Hale is chairman. He resigned."
    )
    templates = server.json("templates")["templates"]
    assert documents_of(server, "mode=precise") == [
        t["document"] for t in templates if t["mode"] == "precise"
    ]
    best = max(template["confidence"] for template in templates)
    assert documents_of(server, f"confidence.min={best}") == [
        t["document"] for t in templates if t["confidence"] == best
    ]


def test_a_packs_slots_are_filters_with_ranges(server):
    server.keep("small", FINED)
    server.keep("large", FINED.replace("$2", "$30"))
    assert documents_of(server, "amount.min=2000001") == ["large"]
    assert documents_of(server, "scenario=fine&amount.max=2e6&amount.currency=usd") == ["small"]
    entity = server.json("templates")["templates"][0]["slots"]["offender"][0]["entity"]
    assert len(server.json("templates", **{"offender.entity": entity})["templates"]) == 1


def test_accents_need_not_be_typed(server):
    server.keep("a", "Brayford Ltd appointed Zoë Müller as treasurer.")
    assert documents_of(server, "person_in=zoe muller") == ["a"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("organisation=Brayford", "organization"),
        ("scenario=weddings", "succession"),
        ("date.from=May", "2024-03"),
        ("date.to=2024-13", "2024-03"),
        ("date.min=nan", "number"),
        ("mode=bold", "precise"),
        ("after=-1", "whole number"),
        ("since=0&format=csv", "JSON"),
        ("&".join(["q=a"] * 51), "50"),
    ],
)
def test_a_wrong_filter_is_refused_with_the_right_ones(news, query, words):
    assert words in detail(news.get(f"templates?{query}"), 400)


@pytest.mark.parametrize("query", ["", "&organization=Brayford"])
def test_paging_is_stable_while_documents_come_and_go(server, query):
    for number in range(5):
        server.keep(f"d{number}", hiring(number))
    page = server.json(f"templates?limit=2{query}")
    seen = [template["document"] for template in page["templates"]]
    server.forget("d0")
    server.keep("a-new-one", hiring(9))
    while page["next"]:
        page = server.json(page["next"])
        seen += [template["document"] for template in page["templates"]]
    assert seen == ["d0", "d1", "d2", "d3", "d4", "a-new-one"]


def test_following_the_feed_keeps_a_copy_exact(server):
    chance, copy, cursor = random.Random(1), {}, server.json("templates")["cursor"]
    for _ in range(12):
        for _ in range(chance.randrange(5)):
            identifier = chance.choice("abc")
            if chance.random() < 0.3:
                server.delete(f"documents/{identifier}")
            else:
                server.keep(
                    identifier, hiring(chance.randrange(2)), meta={"n": chance.randrange(2)}
                )
        page = {"next": f"templates?limit=2&since={cursor}"}
        while page["next"]:
            page = server.json(page["next"])
            for removed in page["removed"]:
                copy.pop(removed["iri"], None)
            copy |= {template["iri"]: template for template in page["templates"]}
        cursor = page["cursor"]
        assert copy == {t["iri"]: t for t in server.json("templates")["templates"]}


def test_putting_the_same_document_again_is_no_change(server):
    server.keep("a", hiring(1))
    cursor = server.json("templates")["cursor"]
    server.keep("a", hiring(1))
    assert server.json("templates", since=cursor) == {
        "templates": [],
        "removed": [],
        "next": None,
        "cursor": cursor,
    }


def test_a_cursor_from_another_store_is_refused(news):
    assert "since=0" in detail(news.get("templates?since=999999"), 409)


def test_csv_has_a_row_for_each_template_and_a_column_for_each_slot(news):
    response = news.get("templates?scenario=succession", headers={"Accept": "text/csv"})
    assert response.headers["Content-Type"] == "text/csv; charset=utf-8"
    rows = list(csv.DictReader(io.StringIO(response.text)))
    assert [row["document"] for row in rows] == ["hire", "exit", "plan"]
    assert (rows[0]["person_in"], rows[0]["values"]) == ("Nora Quill", "date=2021-05-04")
    assert rows[0]["evidence"] == NEWS[0]["text"]
    first = news.get("templates?format=csv&limit=2")
    assert "plan" in news.get(first.links["next"]["url"]).text


def test_csv_never_holds_a_formula(server):
    server.keep("=1+1", hiring(1))
    (row,) = csv.DictReader(io.StringIO(server.get("templates?format=csv").text))
    assert row["document"] == "'=1+1"
    query = 'SELECT ?id (-2 AS ?n) ("@a,\\"b" AS ?s) { [] lasie:id ?id }'
    assert server.sparql(query, "text/csv").text == 'id,n,s\r\n\'=1+1,-2,"\'@a,""b"\r\n'
