import csv
import io
import json

import pytest
import rdflib
from click.testing import CliRunner

from lasie.api.cli import main

NEWS = "Brayford Ltd named Nora Quill interim president, succeeding Tom Hale, who will retire."


def run(*arguments, text=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=text, catch_exceptions=False)


def test_the_default_output_shows_templates_evidence_and_names():
    shown = run("extract", "--sample").stdout
    assert "person_in      Nora Quill [101-111]" in shown
    assert "evidence" in shown
    assert "money          $240 million" in shown


def test_bad_documents_get_a_line_each_and_the_rest_are_written(tmp_path):
    lines = tmp_path / "in.jsonl"
    lines.write_bytes(
        b'{"id": "a", "text": ""}\n{"text": \n{"text": "caf\xe9"}\n{"id": 7, "text": "Hi.", "meta": {"k": 1}}\n'
    )
    outcome = run("extract", tmp_path / "missing.txt", lines, "--format", "json")
    records = [json.loads(line) for line in outcome.stdout.splitlines()]
    assert [(record["id"], record.get("meta")) for record in records] == [
        ("a", None),
        ("7", {"k": 1}),
    ]
    missing, broken, undecodable = outcome.stderr.splitlines()
    assert "missing.txt: No such file" in missing
    assert "in.jsonl:2: not JSON" in broken
    assert "in.jsonl:3: byte 0xe9" in undecodable
    assert outcome.exit_code == 1


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["-", "--date", "soon"],
        ["-", "--pack", "nowhere"],
        ["-", "--scenario", "x"],
        ["-", "--encoding", "x"],
    ],
)
def test_a_wrong_call_exits_with_2(arguments):
    outcome = run("extract", *arguments, text="")
    assert (outcome.exit_code, outcome.stdout) == (2, "")


def test_an_input_is_never_overwritten(tmp_path):
    file = tmp_path / "a.txt"
    file.write_text(NEWS)
    assert run("extract", file, "-o", file).exit_code == 2
    assert file.read_text() == NEWS


def test_control_characters_do_not_reach_the_terminal():
    line = json.dumps({"id": "\x1b[2J", "text": NEWS.replace(", who", "\x1b[31m, who")})
    assert "\x1b" not in run("extract", "-", text=line).stdout


def test_turtle_of_several_documents_is_one_graph():
    graph = rdflib.Graph().parse(data=run("extract", "--sample", "--format", "turtle").stdout)
    assert len(set(graph.objects(None, rdflib.URIRef("urn:lasie:core#id")))) == 2


def test_csv_keeps_words_from_becoming_formulas():
    line = json.dumps({"id": "=1+1", "text": NEWS})
    rows = list(
        csv.DictReader(io.StringIO(run("extract", "-", "--format", "csv", text=line).stdout))
    )
    assert {row["document"] for row in rows} == {"'=1+1"}
    assert {"slot": "person_out", "text": "Tom Hale"}.items() <= rows[3].items()


def test_muc_scenario_template():
    line = json.dumps({"id": "940301-0042", "text": NEWS})
    assert run("extract", "-", "--format", "muc-st", text=line).stdout == (
        """<TEMPLATE-9403010042-1> :=
    DOC_NR: "9403010042"
    CONTENT: <SUCCESSION_EVENT-9403010042-1>
<SUCCESSION_EVENT-9403010042-1> :=
    SUCCESSION_ORG: <ORGANIZATION-9403010042-1>
    POST: "interim president"
    IN_AND_OUT: <IN_AND_OUT-9403010042-1>
                <IN_AND_OUT-9403010042-2>
    VACANCY_REASON: DEPART_WORKFORCE
<IN_AND_OUT-9403010042-1> :=
    IO_PERSON: <PERSON-9403010042-1>
    NEW_STATUS: IN_ACTING
    ON_THE_JOB: UNCLEAR
<IN_AND_OUT-9403010042-2> :=
    IO_PERSON: <PERSON-9403010042-2>
    NEW_STATUS: OUT
    ON_THE_JOB: YES
<ORGANIZATION-9403010042-1> :=
    ORG_NAME: "Brayford Ltd"
    ORG_TYPE: COMPANY
<PERSON-9403010042-1> :=
    PER_NAME: "Nora Quill"
<PERSON-9403010042-2> :=
    PER_NAME: "Tom Hale"
"""
    )


def test_muc_template_elements():
    shown = run(
        "extract", "-", "--format", "muc-te", text="Nora Quill spoke. Ms. Quill left."
    ).stdout
    assert (
        shown
        == '<PERSON-stdin-1> :=\n    PER_NAME: "Nora Quill"\n    PER_ALIAS: "Quill"\n    PER_TITLE: "Ms."\n'
    )


def test_muc_coreference_adds_tags_and_nothing_else():
    shown = run(
        "extract", "-", "--format", "muc-co", text="Norvik Corp. of Oslo said it would grow."
    ).stdout
    assert shown == (
        '<COREF ID="1" MIN="Norvik Corp.">Norvik Corp. of Oslo</COREF> said '
        '<COREF ID="2" TYPE="IDENT" REF="1">it</COREF> would grow.'
    )


def test_explain_gives_the_frame_or_rule_and_the_words():
    shown = run("explain", "-", text=NEWS).stdout
    assert 'from  "Nora Quill" [19-29] in "named' in shown
    assert "by    {employer} name|appoint" in shown
    assert "by    The predecessor leaves what the successor is appointed to." in shown
