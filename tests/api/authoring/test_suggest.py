import json
from pathlib import Path

import pytest

import lasie
from lasie.api.authoring.learning import wordnet

TEXTS = [
    "Brayford Ltd chartered a frigate. The frigate sank.",
    "Lund Corp chartered two tankers. The navy sent a frigate.",
    "Tarn Systems Inc chartered a ferry. The company thanked the ombudsman.",
    "The ombudsman reprimanded Lund Corp. The ombudsman reprimanded Brayford Ltd.",
    "Lund Corp is a neobank. The neobank grew.",
]
needs_wordnet = pytest.mark.skipif(
    not wordnet.DEBIAN_FOLDER.is_dir(), reason="needs WordNet (Debian's wordnet-base)"
)


def _suggested(run, *words):
    result = run("ontology", "suggest", *words, "--format", "json")
    assert result.exit_code == 0, result.output
    return {row["word"]: row for row in map(json.loads, result.stdout.splitlines())}


@needs_wordnet
def test_unknown_words_get_parents_and_verbs_their_selections(run, fines, json_lines):
    pack = fines(
        ':Ship a owl:Class ; rdfs:subClassOf lasie:Vehicle ; lasie:noun "ship", "boat" .'
        ':Fine lasie:verbFrame "{authority} criticize {offender}" .'
    )
    found = _suggested(run, json_lines(TEXTS), "--pack", pack)
    assert (found["frigate"]["count"], found["frigate"]["parent"]) == (3, "urn:example:fines#Ship")
    assert found["ombudsman"]["parent"] == "urn:lasie:core#Person"
    assert found["reprimand"]["parent"] == "urn:example:fines#Fine"
    selects = {row["position"]: row["classes"] for row in found["charter"]["selects"]}
    assert selects == {"subject": ["urn:lasie:core#Company"], "object": ["urn:lasie:core#Vehicle"]}
    assert "company" not in found


def test_without_wordnet_the_vectors_still_place_a_word(run, json_lines, monkeypatch):
    monkeypatch.setattr(wordnet, "DEBIAN_FOLDER", Path("nowhere"))
    found = _suggested(run, json_lines(TEXTS))
    assert found["neobank"]["parent"] == "urn:lasie:core#Company"
    assert found["neobank"]["evidence"].startswith("vectors")
    assert found["frigate"]["parent"] == "urn:lasie:core#Vehicle"


def test_suggestions_load_as_a_pack(run, json_lines, monkeypatch):
    monkeypatch.setattr(wordnet, "DEBIAN_FOLDER", Path("nowhere"))
    assert run("ontology", "suggest", json_lines(TEXTS), "-o", "words.ttl").exit_code == 0
    result = lasie.Pipeline(["words.ttl"]).extract("Pike Inc chartered a frigate.")
    assert "urn:lasie:suggested#a_frigate" in {entity.class_iri for entity in result.entities}
    assert result.store.query("ASK { [] <urn:lasie:suggested#charter_object> [] }")


def test_a_folder_that_is_not_wordnet_is_refused(run, json_lines):
    result = run("ontology", "suggest", json_lines(TEXTS), "--wordnet", ".")
    assert result.exit_code == 2
    assert "not a WordNet database" in result.stderr
