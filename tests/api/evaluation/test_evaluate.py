import gzip
import json

import pytest
from click.testing import CliRunner

from lasie.api.cli import main
from lasie.api.evaluation.gold import read_gold

TEXT = "Brayford Ltd named Nora Quill treasurer. She starts in May."
SLOTS = {"organization": "Brayford Ltd", "person_in": [["Quill", "Nora Quill"]], "post": ["clerk"]}
GOLD = {
    "id": "d1",
    "text": TEXT,
    "names": [[0, 12, "ORG"], {"begin": 19, "end": 29, "type": "PERSON"}],
    "chains": [[[19, 29], [41, 44]]],
    "templates": [{"scenario": "succession", "slots": SLOTS}],
}


@pytest.fixture
def evaluate(tmp_path):
    def run(*lines, options=()):
        rows = (line if isinstance(line, str) else json.dumps(line) for line in lines)
        (tmp_path / "gold.jsonl").write_text("\n".join(rows), encoding="utf-8")
        words = ["evaluate", str(tmp_path / "gold.jsonl"), *options]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return run


def test_each_layer_is_scored_and_the_errors_are_listed(evaluate):
    report = json.loads(evaluate(GOLD, options=["--format", "json"]).stdout)
    assert report["scores"]["names"]["all"]["f1"] == 100
    assert report["scores"]["chains"]["CoNLL"]["f1"] == 100
    assert report["scores"]["succession"]["all fills"]["f1"] == 66.67
    assert "d1:30-39: succession: wrong post: clerk, not treasurer\n" in evaluate(GOLD).stdout


def test_extracted_json_is_gold_that_scores_full_marks(evaluate, pipeline):
    result = evaluate(pipeline.extract(TEXT).to_json(), options=["--format", "json"])
    report = json.loads(result.stdout)
    assert report["scores"].keys() == {"names", "chains", "trees", "succession"}
    assert report["errors"] == []


def test_where_the_gold_has_no_template_each_one_found_is_spurious(evaluate):
    empty = {"text": TEXT, "templates": []}
    assert evaluate(empty).exit_code == 2
    result = evaluate(empty, options=["--scenario", "succession", "--slot", "post"])
    assert "succession: spurious post: treasurer\n" in result.stdout
    assert "errors: 1\n" in result.stdout


def test_a_bad_line_is_named_and_the_rest_are_scored(evaluate):
    result = evaluate(GOLD, "{oops", {"text": "Hi.", "names": [[0, 9, "PER"]]}, {"text": "Bare."})
    assert result.exit_code == 1
    assert "gold.jsonl:2: not JSON" in result.stderr
    assert "gold.jsonl:3: 0-9 is no span" in result.stderr
    assert "1 lines have no labels" in result.stderr
    assert "documents: 1;" in result.stdout


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ({"text": TEXT}, 2, 'no line has "text" with'),
        (json.dumps([GOLD], indent=1), 2, "not JSON Lines"),
        ({"text": TEXT, "templates": [{"post": "clerk"}]}, 2, 'no "scenario"; add it'),
        ({"text": TEXT, "templates": [{"scenario": "fine", "a": "b"}]}, 2, "Add its pack"),
        ({"text": TEXT, "templates": [{"scenario": "succession", "job": "x"}]}, 0, "no slot job"),
        (
            {"text": TEXT, "names": [{"begin": 1, "end": 5, "type": "PER", "text": "Bray"}]},
            2,
            "rayf",
        ),
        ({"text": TEXT, "trees": ["(S (NP (NN a))"]}, 2, "do not balance"),
    ],
)
def test_gold_that_cannot_be_meant_gets_a_message(evaluate, line, status, message):
    result = evaluate(line)
    assert (result.exit_code, message in result.stderr) == (status, True), result.output


def test_gold_reads_the_same_as_windows_or_gzip_saves_it(tmp_path):
    line = json.dumps(GOLD)
    (tmp_path / "clean.jsonl").write_text(line)
    (tmp_path / "windows.jsonl").write_bytes(f"\ufeff\r\n{line}\r\n\r\n".encode())
    (tmp_path / "zipped.jsonl.gz").write_bytes(gzip.compress(line.encode()))
    clean, windows, zipped = (list(read_gold(path)) for path in sorted(tmp_path.iterdir()))
    assert clean == windows == zipped
    assert clean[0].templates[0].slots["person_in"] == [("Quill", "Nora Quill")]
