import json

import pytest
from click.testing import CliRunner

import lasie
from lasie.api.cli import main
from tests.support import ROOT, fills

MESSAGE = """DEV-MUC3-9001 (NOSC)

   LIMA, 5 MAR 90 (EFE) -- [TEXT] SHINING PATH GUERRILLAS TODAY BLEW UP A BRIDGE
WITH DYNAMITE IN HUANCAYO.  THREE PEASANTS WERE KILLED IN THE ATTACK.
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Gunmen shot and killed the journalist Nora Quill in Lagos on Monday, police said.",
            {
                "incident_type": "attack",
                "perpetrator": "Gunmen",
                "victim": "Nora Quill",
                "location": "Lagos",
            },
        ),
        (
            "A car bomb exploded outside the embassy in Nairobi on Friday. The blast killed Tom Hale, a guard.",
            {
                "incident_type": "bombing",
                "weapon": "car bomb",
                "target": "embassy",
                "victim": "Tom Hale",
            },
        ),
        (
            "Nora Quill, an aid worker, was kidnapped by militants near Gao yesterday.",
            {"incident_type": "kidnapping", "perpetrator": "militants", "victim": "Nora Quill"},
        ),
        (
            "Rebels set fire to a bus on Tuesday, the army said.",
            {"incident_type": "arson", "perpetrator": "Rebels", "target": "bus"},
        ),
    ],
)
def test_incidents_in_todays_news(pipeline, text, expected):
    [found] = fills(pipeline.extract(text), "terrorism")
    assert expected.items() <= found.items()


@pytest.mark.parametrize(
    "text",
    [
        "The senator attacked the proposal, and regulators killed the deal.",
        "Norvik Corp attacked Brayford Ltd for its prices.",
        "Five people were killed when a bus crashed on Monday.",
        "Tom Hale, the head of Brayford Ltd, died suddenly of a heart attack in April.",
        "The company burned cash and sales exploded.",
        "Guerrillas ambushed the soldiers on Monday.",
        "The army denied that rebels had bombed the bridge.",
    ],
)
def test_no_incident(pipeline, text):
    assert fills(pipeline.extract(text), "terrorism") == []


def test_the_tasks_relevance_rules_are_settings(tmp_path):
    pack = (ROOT / "ontology/terrorism/terrorism.ttl").read_text(encoding="utf-8")
    (tmp_path / "all.ttl").write_text(pack.replace('"no combat"', '"unused"', 1), encoding="utf-8")
    result = lasie.Pipeline([tmp_path]).extract("Guerrillas ambushed the soldiers on Monday.")
    assert fills(result)[0]["victim_description"] == "soldiers"


def test_a_threat_is_reported_as_one():
    result = lasie.Pipeline(mode="broad").extract("Terrorists threatened to bomb the embassy.")
    assert [template.status for template in result.templates] == ["threatened"]


def test_the_dateline_gives_what_the_text_does_not(pipeline):
    text = "LIMA, 5 MAR 90 (EFE) -- [TEXT] TERRORISTS KIDNAPPED MAYOR JUAN ROJAS."
    [template] = pipeline.extract(text).templates
    assert template.slots["location"][0].text == "LIMA"
    assert "byDefault" in template.slots["date"][0].details
    assert (template.earliest, template.latest) == (None, "1990-03-05")


def test_the_25_slots_and_their_score(tmp_path):
    messages, key = tmp_path / "messages", tmp_path / "key"
    messages.write_text(MESSAGE)
    written = CliRunner().invoke(main, ["extract", str(messages), "--format", "muc4"]).stdout
    slots = {
        int(line[:2].rstrip(".")): line[36:] for line in written.splitlines() if line[:1].isdigit()
    }
    assert list(slots) == list(range(25))
    assert {
        2: "05 MAR 90",
        3: "PERU: HUANCAYO (CITY)",
        4: "BOMBING",
        7: 'DYNAMITE: "DYNAMITE"',
        10: '"SHINING PATH"',
        13: 'TRANSPORTATION ROUTE: "BRIDGE"',
        21: '3: "PEASANTS"',
        23: 'DEATH: "PEASANTS"',
    }.items() <= slots.items()
    key.write_text(written.replace("HUANCAYO", "JAUJA"))
    shown = (
        CliRunner().invoke(main, ["evaluate", str(key), str(messages), "--format", "json"]).stdout
    )
    total = json.loads(shown)["rows"]["ALL TEMPLATES"]
    assert (total["partial"], total["incorrect"], total["missing"], total["spurious"]) == (
        1,
        0,
        0,
        0,
    )
