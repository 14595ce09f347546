import json
from pathlib import Path

import pytest

from lasie.ontology.catalogs import read_catalog


def test_a_new_pack_passes_a_strict_check_and_opens_offline(run):
    assert run("ontology", "new", "packs/product-recalls").exit_code == 0
    result = run("ontology", "check", "packs/product-recalls", "--strict", "--no-hermit")
    assert (result.exit_code, result.stdout) == (
        0,
        "errors: 0; warnings: 0; examples passed: 2 of 2\n",
    )
    assert read_catalog(Path("packs/product-recalls"))["urn:lasie:core"].is_file()


@pytest.mark.parametrize(
    ("name", "message"),
    [("mine", "already exists"), ('a"b', "cannot name a pack"), ("succession", "shipped scenario")],
)
def test_new_refuses_a_bad_name_and_overwrites_nothing(run, name, message):
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("keep")
    result = run("ontology", "new", name)
    assert result.exit_code == 2
    assert message in result.stderr
    assert [str(path) for path in Path().rglob("*")] == ["mine", "mine/notes.txt"]


def test_diff_lists_the_fills_gained_and_lost(run, fines, json_lines):
    old = fines(':Fine lasie:verbFrame "{authority} censure {offender}" .', "old.ttl")
    new = fines(':Fine lasie:verbFrame "{authority} punish {offender}" .', "new.ttl")
    documents = json_lines(
        [
            {"id": "a", "text": "Lund Corp was punished."},
            {"id": "b", "text": "Brayford Ltd was censured."},
            {"id": "same", "text": "Tarn Systems Inc was fined $5."},
            {"id": "broken"},
        ]
    )
    result = run("ontology", "diff", old, new, documents, "--format", "json")
    changes = [list(json.loads(line).values())[:5] for line in result.stdout.splitlines()]
    assert changes == [
        ["a", "gained", "fine", "offender", "Lund Corp"],
        ["b", "lost", "fine", "offender", "Brayford Ltd"],
    ]
    assert result.exit_code == 1
    assert '"text" is missing' in result.stderr
    assert "1 fills gained, 1 lost" in result.stderr


def test_diff_against_the_core_shows_all_that_a_pack_adds(run, fines, json_lines):
    result = run("ontology", "diff", "core", fines(), json_lines(["Lund Corp was fined $5."]))
    assert "+ fine offender: Lund Corp\n+ fine amount: $5\n" in result.stdout
