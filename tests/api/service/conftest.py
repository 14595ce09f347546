import pytest

from tests.api.service.samples import FINES, NEWS
from tests.api.service.servers import Served


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """A server with the sample news, which no test changes."""
    with Served(tmp_path_factory.mktemp("news")) as server:
        for record in NEWS:
            assert server.post("documents", json=record).status_code == 201
        yield server


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    pack = tmp_path_factory.mktemp("pack") / "fines.ttl"
    pack.write_text(FINES)
    with Served(tmp_path_factory.mktemp("scratch"), "--pack", pack) as server:
        server.pack = pack
        yield server


@pytest.fixture
def server(scratch):
    """An empty server that has the fines pack, to change at will."""
    for document in scratch.json("documents", limit=1000)["documents"]:
        scratch.forget(document["id"])
    return scratch
