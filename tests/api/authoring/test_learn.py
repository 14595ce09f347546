from collections import Counter
from pathlib import Path

import pytest
import rdflib

import lasie
from lasie.api.authoring.learning.ranges import generalise
from lasie.ontology.graph import IRI, local_name

FIRMS = ["Brayford Ltd", "Lund Corp", "Tarn Systems Inc", "Hale Foods Inc", "Orwick Mills Ltd"]
PEOPLE = ["Nora Quill", "Tom Hale", "Anna Verhoef", "David Okafor", "Mary Lindqvist"]


def _labelled(text, **slots):
    return {"text": text, "templates": [{"scenario": "dispute", "slots": slots}] if slots else []}


@pytest.mark.parametrize("case", [str, str.upper])
def test_a_whole_scenario_is_learned_from_labelled_templates(run, json_lines, fills, case):
    records = []
    for firm, person in zip(FIRMS, PEOPLE, strict=True):
        parties = {"claimant": person, "respondent": [[firm, firm.split()[0]]]}
        records += [
            _labelled(case(f"Mr. {person} has sued {firm}."), kind="court case", **parties),
            _labelled(
                case(f"Mr. {person} lodged a complaint against {firm}."), kind="informal", **parties
            ),
            _labelled(case(f"Mr. {person} has praised {firm}.")),
        ]
    result = run("ontology", "learn", json_lines(records), "-o", "learned.ttl")
    assert result.exit_code == 0, result.output
    learned = lasie.Pipeline(["learned.ttl"])
    assert fills(learned, "Pike Holdings Inc was sued by Ms. Jane Doyle on Monday.") == [
        {
            "claimant": ["Jane Doyle"],
            "respondent": ["Pike Holdings Inc"],
            "kind": ["court case"],
            "date": ["Monday"],
        }
    ]
    (found,) = fills(learned, "Ms. Jane Doyle lodged a complaint against Lund Corp.")
    assert found["kind"] == ["informal"]
    assert fills(learned, "Ms. Jane Doyle praised Lund Corp.") == []
    text = Path("learned.ttl").read_text()
    assert "Rank 1: 5 matches, borne out in 5 documents" in text
    assert case(f"Mr. Tom Hale has sued {FIRMS[1]}.") in text
    assert "rdfs:range lasie:Company" in text


def test_a_known_scenario_keeps_its_slots_and_its_closed_set(run, fines, json_lines):
    pack = fines(
        """:Sort a owl:Class . :civil a :Sort ; rdfs:label "Civil" . :penal a :Sort ; rdfs:label "Penal" .
        :sort a owl:ObjectProperty ; rdfs:domain :Fine ; rdfs:range :Sort .
        :Civil rdfs:subClassOf :Fine , [ owl:onProperty :sort ; owl:hasValue :civil ] ."""
    )
    records = [
        {"text": f"{firm} was {verb} today.", "templates": [{"offender": firm, "sort": sort}]}
        for firm in FIRMS
        for verb, sort in (("censured", "civil"), ("convicted", "penal"), ("fined", "civil"))
    ]
    result = run("ontology", "learn", json_lines(records), "--pack", pack, "--scenario", "fine")
    proposals = result.stdout.partition("# What follows")[0]
    assert '<urn:example:fines#Civil> lasie:verbFrame "censure {offender!}"' in proposals
    assert "owl:hasValue <urn:example:fines#penal>" in proposals
    assert '"fine {offender!}"' not in proposals


def test_frames_are_learned_from_seeds_and_a_corpus(run, fines, json_lines, fills):
    texts = [
        f"The regulator fined {firm} ${n} million. {firm} will forfeit the ${n} million. "
        f"{firm} makes pumps. {other} reported sales of $9 million."
        for n, (firm, other) in enumerate(zip(FIRMS, reversed(FIRMS), strict=True), 2)
    ]
    result = run("ontology", "learn", json_lines(texts), "--pack", fines(), "-o", "learned.ttl")
    assert result.exit_code == 0, result.output
    graph = rdflib.Graph().parse("learned.ttl")
    proposed = list(map(str, graph.objects(None, rdflib.OWL.annotatedTarget)))
    assert proposed == ["{offender!} forfeit {amount!}"]
    for packs in (["learned.ttl"], ["learned.ttl", "fines.ttl"]):
        found = fills(lasie.Pipeline(packs), "Pike Holdings Inc forfeited $7 million.")
        assert found == [{"offender": ["Pike Holdings Inc"], "amount": ["$7 million"]}]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("Sales were flat.", "there is nothing to learn from"),
        (_labelled("Lund Corp sued.", **{"a> b": "Lund Corp"}), '"a> b" cannot name a slot'),
    ],
)
def test_with_nothing_usable_learn_says_why_and_writes_nothing(run, json_lines, record, message):
    result = run("ontology", "learn", json_lines([record]), "-o", "learned.ttl")
    assert (result.exit_code, Path("learned.ttl").exists()) == (2, False)
    assert message in result.stderr


def test_users_words_stay_text_in_a_proposal(run, json_lines):
    name = 'odd" > . <x'
    records = [
        {
            "text": f'Lund Corp sued {firm} over "a\\b"\x01.',
            "templates": [{"scenario": name, "slots": {"respondent": firm}}],
        }
        for firm in FIRMS[2:]
    ]
    assert run("ontology", "learn", json_lines(records), "-o", "learned.ttl").exit_code == 0
    (template,) = lasie.Pipeline(["learned.ttl"]).extract("Pike Inc sued Lund Corp.").templates
    assert template.scenario == name


@pytest.mark.parametrize(
    ("fillers", "background", "expected"),
    [
        ({"Company": 50}, {}, ["Company"]),
        ({"Company": 50, "Person": 1}, {}, ["Company"]),
        ({"City": 20, "Country": 20}, {"Location": 900}, ["City", "Country"]),
        ({"City": 20, "Country": 20}, {"Location": 5}, ["Location"]),
        ({"Company": 30, "Organization": 20}, {}, ["Organization"]),
        ({"Money": 20, "Vehicle": 20}, {}, ["Money", "Vehicle"]),
    ],
)
def test_a_range_climbs_only_as_far_as_the_counts_support(pipeline, fillers, background, expected):
    seen, others = (
        Counter({IRI(f"urn:lasie:core#{name}"): n for name, n in side.items()})
        for side in (fillers, background)
    )
    found = generalise(seen, seen + others, pipeline.world, 2)
    assert list(map(local_name, found)) == expected
