import gzip
import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
import requests
from click.testing import CliRunner

from lasie.api.cli import main
from lasie.api.service.settings import Settings
from tests.api.service.samples import NEWS, RUNAWAY
from tests.api.service.servers import Served, detail

FRIEND = "https://friend.example"


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    options = (
        f"--token secret --cors {FRIEND} --allow-host lasie.example --max-body 1 --max-text 1000"
    )
    limits = "--query-seconds 2 --query-memory 150 --query-size 1"
    with Served(tmp_path_factory.mktemp("strict"), *options.split(), *limits.split()) as server:
        server.headers["Authorization"] = "Bearer secret"
        yield server


def test_it_listens_on_loopback(news):
    assert urlsplit(news.url).hostname == "127.0.0.1"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--host", "0.0.0.0"], "token"),
        (["--host", ""], "token"),
        (["--token", ""], "token"),
        (["--cors", "*"], "origin"),
    ],
)
def test_unsafe_settings_are_refused_before_anything_starts(tmp_path, options, words):
    result = CliRunner().invoke(main, ["serve", "--store", str(tmp_path / "s"), *options])
    assert result.exit_code == 2
    assert words in result.stderr
    assert not (tmp_path / "s").exists()


def test_a_port_or_store_in_use_is_named(news, tmp_path):
    port = str(urlsplit(news.url).port)
    for store, asked in ((tmp_path, port), (news.store, "0")):
        result = CliRunner().invoke(main, ["serve", "--store", str(store), "--port", asked])
        assert result.exit_code == 2
        assert f"port {port}" in result.stderr


def test_host_is_checked(news, strict):
    for host in ("lasie.example", "127.0.0.1.example", "localhost.example:80"):
        assert "--allow-host" in detail(news.get("health", headers={"Host": host}), 403)
    for host in ("localhost:1", "[::1]:8000"):
        assert news.get("health", headers={"Host": host}).status_code == 200
    assert strict.get("templates", headers={"Host": "lasie.example"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": FRIEND},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_write_from_another_origin_is_refused(server, headers):
    assert "--cors" in detail(server.post("documents", json=NEWS[0], headers=headers), 403)
    assert server.json("health")["documents"] == 0


def test_a_hidden_query_from_another_page_is_refused_but_a_link_is_not(news):
    for mode, status in (("no-cors", 403), ("navigate", 200)):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode}
        assert news.get("sparql?query=ASK{}", headers=headers).status_code == status


def test_a_write_from_its_own_origin_is_not(server):
    assert server.post("documents", json=NEWS[0], headers={"Origin": server.url[:-1]}).ok


def test_cors_is_opt_in(news, strict):
    allowed = "Access-Control-Allow-Origin"
    assert allowed not in news.get("templates", headers={"Origin": FRIEND}).headers
    assert (
        allowed not in strict.get("templates", headers={"Origin": "https://other.example"}).headers
    )
    preflight = strict.options("documents", headers={"Origin": FRIEND, "Authorization": None})
    assert (preflight.status_code, preflight.headers[allowed]) == (200, FRIEND)
    assert (
        strict.post("extract", json=NEWS[0], headers={"Origin": FRIEND}).headers[allowed] == FRIEND
    )


@pytest.mark.parametrize("authorization", [None, "Bearer wrong", "Basic secret", "Bearer é"])
def test_the_token_is_needed_for_all_but_the_page(strict, authorization):
    headers = {"Authorization": authorization}
    for path in ("templates", "documents", "sparql", "ontology", "openapi.json"):
        response = strict.get(path, headers=headers)
        assert "Bearer" in detail(response, 401)
        assert response.headers["WWW-Authenticate"].startswith("Bearer")
    assert strict.get("health", headers=headers).json() == {"status": "ok"}
    assert strict.get("", headers=headers).status_code == 200


def test_the_command_line_finds_the_token_and_others_cannot(strict):
    result = CliRunner().invoke(main, ["query", "-", "--store", str(strict.store)], input="ASK {}")
    assert result.stdout == "yes\n"
    assert (strict.store / "server.json").stat().st_mode & 0o077 == 0
    assert "secret" not in strict.log


def test_large_bodies_get_413(strict):
    assert "1 MB" in detail(strict.post("extract", data=b"a" * 1_000_001), 413)
    assert "1 MB" in detail(strict.post("extract", data=iter([b"a" * 600_000] * 2)), 413)
    assert "1,000 characters" in detail(strict.post("extract", data=b"a" * 1001), 413)
    bomb = gzip.compress(b" " * 20_000_000)
    assert "unpacked" in detail(strict.post("extract?filename=a.txt.gz", data=bomb), 413)


def test_a_huge_body_is_refused_before_it_is_sent(strict):
    connection = http.client.HTTPConnection(urlsplit(strict.url).netloc)
    connection.request("POST", "/extract", headers={"Content-Length": str(10**12)})
    response = connection.getresponse()
    assert response.getheader("Content-Type") == "application/problem+json"
    assert json.load(response)["status"] == response.status == 413
    connection.close()


def doubled(times):
    steps = (f"BIND (CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(times))
    return f'SELECT (STRLEN(?v{times}) AS ?n) {{ BIND ("{"a" * 1000}" AS ?v0) {" ".join(steps)} }}'


@pytest.mark.parametrize(
    ("query", "words"),
    [
        pytest.param(RUNAWAY, "time limit of 2 seconds", id="time"),
        pytest.param(doubled(19), "memory limit of 150 MB", id="memory"),
        pytest.param("SELECT * { ?a ?b ?c . ?d ?e ?f }", "size limit of 1 MB", id="size"),
        pytest.param("ASK " + "{" * 3000 + "}" * 3000, "100 deep", id="depth"),
        pytest.param("ASK { FILTER (" + "1+" * 45_000 + "1) }", "query", id="chain"),
        pytest.param("ASK {}" + " " * 100_000, "100,000 characters", id="length"),
    ],
)
def test_a_query_past_a_limit_is_stopped_and_the_next_is_answered(strict, query, words):
    assert words in detail(strict.sparql(query), 422)
    assert strict.rows("SELECT (1 AS ?n) {}") == [("1",)]


def test_other_requests_go_on_beside_a_runaway_query(strict):
    with ThreadPoolExecutor() as threads:
        runaway = threads.submit(strict.sparql, RUNAWAY)
        time.sleep(0.2)
        assert strict.rows("SELECT (1 AS ?n) {}") == [("1",)]
        assert strict.post("extract", json=NEWS[0]).status_code == 200
        assert not runaway.done()
        assert runaway.result().status_code == 422


def test_overload_gets_503_while_cheap_requests_are_answered(tmp_path):
    admitted, extra = Settings().running + Settings().waiting, 6
    with ThreadPoolExecutor(admitted + extra) as threads, Served(tmp_path) as server:
        server.mount("http://", requests.adapters.HTTPAdapter(pool_maxsize=100))
        asked = [threads.submit(server.sparql, RUNAWAY) for _ in range(admitted + extra)]
        while sum(future.done() for future in asked) < extra:
            time.sleep(0.05)
        refused = [future.result() for future in asked if future.done()]
        assert server.json("health")["status"] == "ok"
        assert server.post("extract", json=NEWS[0]).status_code == 200
    assert len(refused) == extra
    for response in refused:
        assert "try again" in detail(response, 503)
        assert int(response.headers["Retry-After"]) > 0
