import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from lasie.api.cli import main

FINES = Path(__file__).parents[3] / "examples" / "fines" / "fines.ttl"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def fines(tmp_path):
    """Write the fines pack, with some Turtle added, and return its path."""

    def write(extra="", name="fines.ttl"):
        path = tmp_path / name
        path.write_text(f"{FINES.read_text(encoding='utf-8')}\n{extra}\n", encoding="utf-8")
        return path

    return write


@pytest.fixture
def json_lines(tmp_path):
    def write(records, name="documents.jsonl"):
        rows = ({"text": record} if isinstance(record, str) else record for record in records)
        (tmp_path / name).write_text("".join(f"{json.dumps(r)}\n" for r in rows), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def fills():
    """Return the texts in each template's slots."""

    def extract(pipeline, text):
        return [
            {slot: [fill.text for fill in found] for slot, found in template.slots.items()}
            for template in pipeline.extract(text).templates
        ]

    return extract
