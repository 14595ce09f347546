"""Sixteen clients read and write a store of 5,000 articles; count errors and watch memory.

python -m benchmarks.service_soak REUTERS_FOLDER WORK_FOLDER [SECONDS]
"""

import random
import statistics
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import requests

from tests.api.service.servers import Served

from .service import LARGE, QUERIES, articles, prepared

CLIENTS, IDS_EACH, PARTS = 16, 5, 10
MIX = {"put": 5, "delete": 1, "extract": 2, "templates": 5, "document": 4, "query": 2, "own": 1}

Outcome = tuple[str, float, str | None]


def client(url: str, number: int, records: list[dict], deadline: float) -> list[Outcome]:
    """Return each request's kind, time and error. What was written must be there when read."""
    chance, session, outcomes = random.Random(number), requests.Session(), []
    session.trust_env = False
    written: dict[str, str] = {}

    def ask(kind: str, identifier: str, record: dict) -> bool:
        own = f"{url}documents/{identifier}"
        if kind == "put":
            written[identifier] = record["text"]
            return session.put(own, json=record).ok
        if kind == "delete":
            return session.delete(own).status_code == (
                204 if written.pop(identifier, None) else 404
            )
        if kind == "extract":
            return session.post(f"{url}extract", json=record).ok
        if kind == "templates":
            return session.get(f"{url}templates?post=president").ok
        if kind == "document":
            return session.get(f"{url}documents/{record['id']}").json()["text"] == record["text"]
        if kind == "query":
            name = chance.choice(list(QUERIES))
            return session.get(f"{url}queries/{name}", params=QUERIES[name]).ok
        query = f'SELECT ?text {{ [] lasie:id "{identifier}" ; nif:isString ?text }}'
        rows = session.post(f"{url}sparql", data={"query": query}).json()["results"]["bindings"]
        expected = [written[identifier]] if identifier in written else []
        return [row["text"]["value"] for row in rows] == expected

    while time.monotonic() < deadline:
        (kind,) = chance.choices(list(MIX), list(MIX.values()))
        identifier, started = f"soak-{number}-{chance.randrange(IDS_EACH)}", time.monotonic()
        try:
            error = None if ask(kind, identifier, chance.choice(records)) else "a wrong answer"
        except (requests.RequestException, KeyError) as fault:
            error = repr(fault)
        outcomes.append((kind, time.monotonic() - started, error))
    for identifier in written:
        session.delete(f"{url}documents/{identifier}")
    return outcomes


def megabytes(server: psutil.Process) -> tuple[float, float]:
    """Return the resident memory of the server, and of its query workers together."""
    workers = 0
    for worker in server.children():
        with suppress(psutil.NoSuchProcess):
            workers += worker.memory_info().rss
    return server.memory_info().rss / 1e6, workers / 1e6


def soak(reuters: Path, work: Path, duration: float) -> int:
    records, samples = articles(reuters, LARGE), []
    with Served(prepared(reuters, work, LARGE)) as server, ThreadPoolExecutor(CLIENTS) as threads:
        deadline, process = time.monotonic() + duration, psutil.Process(server.process.pid)
        clients = [threads.submit(client, server.url, n, records, deadline) for n in range(CLIENTS)]
        while time.monotonic() < deadline:
            samples.append(megabytes(process))
            time.sleep(0.5)
        outcomes = [outcome for each in clients for outcome in each.result()]
    times = defaultdict(list)
    for kind, taken, _ in outcomes:
        times[kind].append(taken * 1000)
    for kind, taken in sorted(times.items()):
        middle, worst = statistics.median(taken), max(taken)
        print(f"{kind:10} {len(taken):6} requests, median {middle:6.0f} ms, most {worst:6.0f} ms")
    size = len(samples) // PARTS
    for name, series in zip(("server", "workers"), zip(*samples, strict=True), strict=True):
        parts = (statistics.median(series[part * size :][:size]) for part in range(PARTS))
        print(f"{name} MB in each tenth:", *(f"{part:.0f}" for part in parts))
    errors = [f"{kind}: {error}" for kind, _, error in outcomes if error]
    print(f"{len(errors)} errors in {len(outcomes)} requests", *errors[:10], sep="\n")
    return bool(errors)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(
        soak(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]) if sys.argv[3:] else 300)
    )
