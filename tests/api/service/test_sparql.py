import socket
from io import BytesIO

import pytest
import rdflib
import SPARQLWrapper
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.query import Result

from tests.api.service.samples import NEWS, hiring
from tests.api.service.servers import SOLUTIONS, detail

IDS = "SELECT ?id { [] <urn:lasie:core#id> ?id } ORDER BY ?id"
ALL_IDS = sorted(record["id"] for record in NEWS)
COPY = "CONSTRUCT WHERE { ?document <urn:lasie:core#id> ?id }"
DIRECT = {"Content-Type": "application/sparql-query"}


def graph_of(server, identifier):
    return server.json(f"documents/{identifier}")["graph"]


@pytest.fixture
def listener():
    """A socket of our own that nothing should ever connect to."""
    with socket.create_server(("127.0.0.1", 0)) as ours:
        ours.setblocking(False)
        yield f"http://127.0.0.1:{ours.getsockname()[1]}/"
        with pytest.raises(BlockingIOError):
            ours.accept()


def test_get_and_both_posts_agree(news):
    responses = [
        news.get("sparql", params={"query": IDS}),
        news.post("sparql", data={"query": IDS}),
        news.post("sparql", data=IDS, headers=DIRECT),
    ]
    assert {response.headers["Content-Type"] for response in responses} == {SOLUTIONS}
    for response in responses:
        assert [row["id"]["value"] for row in response.json()["results"]["bindings"]] == ALL_IDS


def test_ask_and_describe(news):
    assert news.sparql("ASK { [] a lasie:Person }").json()["boolean"] is True
    assert news.rows("SELECT (<a> AS ?relative) {}") == [("urn:lasie:query/a",)]
    turtle = news.sparql(f"DESCRIBE <{graph_of(news, 'hire')}>", "*/*").text
    assert rdflib.Literal("hire") in rdflib.Graph().parse(data=turtle).objects()


@pytest.mark.parametrize(
    ("media_type", "syntax"),
    [
        (SOLUTIONS, "json"),
        ("application/sparql-results+xml", "xml"),
        ("text/csv", "csv"),
        ("text/tab-separated-values", "tsv"),
    ],
)
def test_solutions_in_each_syntax(news, media_type, syntax):
    response = news.sparql(IDS, f"{media_type};charset=utf-8, */*;q=0.1")
    assert response.headers["Content-Type"].startswith(media_type)
    assert [str(row[0]) for row in Result.parse(BytesIO(response.content), syntax)] == ALL_IDS


@pytest.mark.parametrize(
    "media_type",
    ["text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json"],
)
def test_graphs_in_each_syntax(news, media_type):
    response = news.sparql(COPY, media_type)
    assert response.headers["Content-Type"].startswith(media_type)
    graph = rdflib.Graph().parse(data=response.content, format=media_type)
    assert sorted(map(str, graph.objects())) == ALL_IDS


def test_a_construct_never_gets_a_syntax_for_solutions(news):
    response = news.sparql(
        f"# SELECT\nPREFIX ask: <urn:ask> {COPY}", f"{SOLUTIONS}, text/turtle;q=0.8"
    )
    assert response.headers["Content-Type"].startswith("text/turtle")
    assert len(rdflib.Graph().parse(data=response.text, format="turtle")) == len(NEWS)
    assert "text/turtle" in detail(news.sparql(COPY, SOLUTIONS), 406)


def test_inherited_types_and_the_ontology_are_there(news):
    names = news.rows(
        "SELECT DISTINCT ?n { ?x a lasie:Organization ; lasie:fullName ?n } ORDER BY ?n"
    )
    assert names == [("Brayford Ltd",), ("Norvik Group Inc.",)]
    assert news.sparql("ASK { lasie:Company rdfs:subClassOf lasie:Organization }").json()["boolean"]


def test_a_negated_appointment_is_no_appointment(news):
    query = f"SELECT ?x FROM <{graph_of(news, 'denial')}> {{ ?x a succession:Appointment }}"
    assert news.rows(query) == []
    assert len(news.rows("SELECT ?x { ?x a succession:Appointment }")) == 1


def test_from_and_the_dataset_parameters(news):
    hire, plan = graph_of(news, "hire"), graph_of(news, "plan")
    plain, named = "{ [] lasie:id ?id } ORDER BY ?id", "{ GRAPH ?g { [] lasie:id ?id } }"
    assert news.rows(f"SELECT ?id FROM <{hire}> {plain}") == [("hire",)]
    assert news.rows(f"SELECT ?id FROM <{hire}> FROM <{plan}> {plain}") == [("hire",), ("plan",)]
    assert news.rows(f"SELECT ?id FROM <{hire}> {named}") == []
    assert news.rows(f"SELECT ?id FROM NAMED <{plan}> {named}") == [("plan",)]
    assert news.rows(f"SELECT ?id FROM NAMED <{plan}> {plain}") == []
    assert news.rows(
        f"PREFIX p: <{plan}> SELECT ?id FROM <{hire}> FROM p: FROM NAMED p: {named}"
    ) == [("plan",)]
    assert news.rows(f"SELECT ?id FROM <{hire}> {plain}", **{"default-graph-uri": plan}) == [
        ("plan",)
    ]
    assert news.rows(f"SELECT ?id {named}", **{"named-graph-uri": hire}) == [("hire",)]
    assert news.rows(f"SELECT ?id {named}", **{"default-graph-uri": hire}) == []
    detail(news.sparql(IDS, **{"default-graph-uri": "no iri"}), 400)


def test_sparqlwrapper(news):
    client = SPARQLWrapper.SPARQLWrapper(f"{news.url}sparql", returnFormat=SPARQLWrapper.JSON)
    client.setQuery(IDS)
    for method in (SPARQLWrapper.GET, SPARQLWrapper.POST):
        client.setMethod(method)
        assert [
            row["id"]["value"] for row in client.queryAndConvert()["results"]["bindings"]
        ] == ALL_IDS
    client.setReturnFormat(SPARQLWrapper.XML)
    assert len(client.queryAndConvert().getElementsByTagName("result")) == len(NEWS)
    client.setQuery(COPY)
    assert len(client.queryAndConvert()) == len(NEWS)


def test_rdflibs_sparql_store(news):
    predicate, store = rdflib.URIRef("urn:lasie:core#id"), SPARQLStore(f"{news.url}sparql")
    assert sorted(map(str, rdflib.Graph(store).objects(None, predicate))) == ALL_IDS
    one = rdflib.Graph(store, identifier=rdflib.URIRef(graph_of(news, "plan")))
    assert [str(row[0]) for row in one.query(IDS)] == ["plan"]


def test_the_service_describes_itself(news):
    graph = rdflib.Graph().parse(data=news.get("sparql").text, format="turtle")
    endpoint = rdflib.URIRef("http://www.w3.org/ns/sparql-service-description#endpoint")
    assert list(map(str, graph.objects(None, endpoint))) == [f"{news.url}sparql"]


def test_requests_that_the_protocol_forbids(news):
    assert "exactly one" in detail(news.get("sparql", params={"query": [IDS, IDS]}), 400)
    assert "exactly one" in detail(news.post("sparql", data={"other": "1"}), 400)
    detail(news.put("sparql", data=IDS, headers=DIRECT), 405)
    detail(news.post("sparql", data=IDS, headers={"Content-Type": "text/plain"}), 415)
    assert "UTF-8" in detail(news.post("sparql", data=IDS.encode("utf-16"), headers=DIRECT), 400)
    assert "1:" in detail(news.sparql("SELECT * {"), 400)


def test_it_never_writes(news, listener):
    update = {"Content-Type": "application/sparql-update"}
    assert "read-only" in detail(news.post("sparql", data="DROP ALL", headers=update), 403)
    assert "read-only" in detail(news.post("sparql", data={"update": "DROP ALL"}), 403)
    assert "read-only" in detail(news.sparql(f"LOAD <{listener}>"), 400)
    assert [row[0] for row in news.rows(IDS)] == ALL_IDS


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { service silent <URL> {} }",
        "PREFIX : <URL> SELECT * { SERVICE:a { ?s ?p ?o } }",
        "SELECT * { SERVICESILENT<URL> { ?s ?p ?o } }",
        "SELECT * { \\u0053ERVICE <URL> { ?s ?p ?o } }",
        "PREFIX : <URL> SELECT * { FILTER(1<2)SERVICE:a#>\n{ ?s ?p ?o } }",
    ],
)
def test_service_is_refused_however_it_is_spelt(news, listener, query):
    assert detail(news.sparql(query.replace("URL", listener)), 400)


def test_the_word_service_is_otherwise_welcome(news):
    query = 'PREFIX service: <urn:service#> SELECT ?service { BIND ("SERVICE <a> {}" AS ?service) OPTIONAL { service:a ?p ?o } } # SERVICE'
    assert news.rows(query) == [("SERVICE <a> {}",)]


def test_a_remote_from_is_an_empty_graph(news, listener):
    assert news.rows(f"SELECT * FROM <{listener}> {{ ?s ?p ?o }}") == []
    assert news.rows("SELECT * { ?s ?p ?o }", **{"default-graph-uri": listener}) == []


def test_a_query_sees_every_acknowledged_write(server):
    for number in range(5):
        server.keep(f"d{number}", hiring(number))
        assert len(server.rows(IDS)) == number + 1
    server.forget("d0")
    assert len(server.rows(IDS)) == 4
    assert len(list((server.store / "graph" / "snapshots").iterdir())) == 1


def test_xml_keeps_a_carriage_return_and_refuses_a_form_feed(server):
    query, xml = "SELECT ?text { [] nif:isString ?text }", "application/sparql-results+xml"
    server.keep("a", "Brayford Ltd grew.\r\nNora Quill resigned.")
    (row,) = Result.parse(BytesIO(server.sparql(query, xml).content), "xml")
    assert str(row[0]) == "Brayford Ltd grew.\r\nNora Quill resigned."
    server.keep("a", "Page one.\fNora Quill resigned.")
    assert "JSON" in detail(server.sparql(query, xml), 406)
    assert "Turtle" in detail(server.get("documents/a/graph?format=rdfxml"), 406)
    assert server.rows(query) == [("Page one.\fNora Quill resigned.",)]


def test_named_queries(news):
    listed = {query["name"]: query for query in news.json("queries")["queries"]}
    assert list(listed["joined-or-left"]["parameters"]) == ["company"]
    assert len(news.rows(listed["joined-or-left"]["text"])) == 3
    lines = news.get("queries/joined-or-left?company=norvik&format=csv").text.splitlines()
    assert len(lines) == 2
    assert "Tom Hale" in lines[1]
    assert "company" in detail(news.get("queries/joined-or-left?firm=norvik"), 400)
    assert "career" in detail(news.get("queries/nothing"), 404)
