"""Run the real command line in processes of its own."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import requests

LASIE = [sys.executable, "-c", "from lasie.api.cli import main; main(prog_name='lasie')"]
SOLUTIONS = "application/sparql-results+json"


def document_path(identifier):
    return f"documents/{quote(identifier, safe='')}"


class Served(requests.Session):
    """`lasie serve` on a free port, and a client whose URLs are relative to it."""

    def __init__(self, store, *options):
        super().__init__()
        self.trust_env = False
        self.store = Path(store)
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115 - closed with the server
        command = [*LASIE, "serve", "--store", str(store), "--port", "0", *map(str, options)]
        self.process = subprocess.Popen(command, stderr=self._log)
        while not (found := re.search(r"at (http://\S+)", self.log)):
            assert self.process.poll() is None, self.log
            time.sleep(0.02)
        self.url = found[1]

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def request(self, method, url, **options):
        url = url if "://" in url else self.url + url
        return super().request(method, url, timeout=120, **options)

    def json(self, url, **parameters):
        response = self.get(url, params=parameters)
        assert response.status_code == 200, response.text
        return response.json()

    def keep(self, identifier, text, **more):
        response = self.put(document_path(identifier), json={"text": text, **more})
        assert response.status_code in {200, 201}, response.text
        return response.json()

    def forget(self, identifier):
        assert self.delete(document_path(identifier)).status_code == 204

    def sparql(self, query, accept=SOLUTIONS, **parameters):
        return self.post("sparql", data={"query": query, **parameters}, headers={"Accept": accept})

    def rows(self, query, **parameters):
        response = self.sparql(query, **parameters)
        assert response.status_code == 200, response.text
        answer = response.json()
        return [
            tuple(row[name]["value"] if name in row else None for name in answer["head"]["vars"])
            for row in answer["results"]["bindings"]
        ]

    def close(self):
        super().close()
        self.process.terminate()
        self.process.wait(60)
        self._log.close()


def detail(response, status):
    """Check that a response is a problem of this status, and return what it says."""
    assert response.status_code == status, response.text
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]
