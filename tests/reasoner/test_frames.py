"""The pack language, tried with the fines pack as the manual prints it and with small others."""

import pytest

import lasie
from tests.support import ROOT, ask, fills, write_pack


@pytest.fixture(scope="module")
def fines():
    return lasie.Pipeline([ROOT / "examples/fines"], scenarios=["fine"])


FULL = {"authority": "watchdog", "offender": "Brayford Ltd", "amount": "$2 million"}


@pytest.mark.parametrize(
    "text",
    [
        "The watchdog fined Brayford Ltd $2 million.",
        "Brayford Ltd was fined $2 million by the watchdog.",
        "Brayford Ltd, which was fined $2 million by the watchdog, will appeal.",
        "The watchdog, which fined Brayford Ltd $2 million, declined to comment.",
        "The watchdog imposed a fine of $2 million on Brayford Ltd.",
        "The watchdog levied penalties of $2 million against Brayford Ltd.",
        "A fine of $2 million was imposed on Brayford Ltd by the watchdog.",
        "The watchdog fined Brayford Ltd a total of $2 million.",
        "The watchdog investigated Brayford Ltd and fined it $2 million.",
        "Brayford Ltd broke the rules. The watchdog fined it $2 million.",
        "Brayford Ltd broke the rules. The watchdog fined the company $2 million.",
        "Brayford Ltd broke the rules. The watchdog imposed a fine of $2 million.",
        "The watchdog fined Brayford Ltd $2 million. The $2 million fine on Brayford is a record.",
    ],
)
def test_one_frame_serves_every_phrasing(fines, text):
    assert fills(fines.extract(text)) == [FULL]


@pytest.mark.parametrize(
    "text",
    [
        "The $2 million fine against Brayford Ltd stands.",
        "A fine of $2 million on Brayford Ltd stands.",
    ],
)
def test_noun_frames(fines, text):
    assert fills(fines.extract(text)) == [{"offender": "Brayford Ltd", "amount": "$2 million"}]


def test_conjoined_fillers_share_a_template_and_its_summary_agrees(fines):
    result = fines.extract(
        "The regulator fined Brayford Ltd and Norvik Corp $2 million on May 4, 2021."
    )
    [template] = result.templates
    assert [fill.text for fill in template.slots["offender"]] == ["Brayford Ltd", "Norvik Corp"]
    assert (template.slots["amount"][0].value, template.slots["amount"][0].currency) == (2e6, "USD")
    assert template.slots["date"][0].value == "2021-05-04"
    assert result.summary == [
        "Brayford Ltd and Norvik Corp were fined $2 million by the regulator."
    ]


def test_clashing_events_stay_apart(fines):
    text = "The watchdog fined Brayford Ltd $2 million. It also fined Norvik Corp $3 million."
    assert [found["amount"] for found in fills(fines.extract(text))] == ["$2 million", "$3 million"]


def test_a_plural_description_stands_for_its_members(fines):
    text = "Brayford Ltd fixed prices with Norvik Corp. The watchdog fined the two companies."
    assert fills(fines.extract(text))[0]["offender"] == "Brayford Ltd + Norvik Corp"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The watchdog fined Nora Quill $500.", 'offender must be Organization, but "Nora Quill"'),
        ("The watchdog may fine Brayford Ltd.", "the event is hypothetical"),
        ("The watchdog imposed a fine of $2 million.", "nothing was found for offender"),
        ("The fine against Brayford Ltd stands.", "nothing fills amount"),
    ],
)
def test_no_template_and_why_not(fines, text, reason):
    result = fines.extract(text)
    assert result.templates == []
    assert any(reason in miss["reason"] for miss in result.explain()["rejections"])


FUNDING = """
:Funding a owl:Class ; rdfs:subClassOf lasie:Event ; lasie:scenario "funding" ; lasie:noun "round" ;
    lasie:verbFrame "{company} raise {amount} from {investor} for {purpose}", "{investor} lead {this}" .
:Buyout a owl:Class ; rdfs:subClassOf :Funding ,
        [ a owl:Restriction ; owl:onProperty :kind ; owl:hasValue :control ] ;
    lasie:verbFrame "{investor} take over {company}" .
:control a owl:NamedIndividual ; rdfs:label "control" .
:kind a owl:ObjectProperty ; rdfs:domain :Funding .
:company a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Funding ; rdfs:range lasie:Organization .
:investor a owl:ObjectProperty ; rdfs:domain :Funding ;
    rdfs:range [ a owl:Class ; owl:unionOf ( lasie:Person lasie:Organization ) ] .
:amount a owl:ObjectProperty ; rdfs:domain :Funding ; rdfs:range lasie:Money .
:purpose a owl:DatatypeProperty ; rdfs:domain :Funding .
"""


@pytest.fixture(scope="module")
def funding(tmp_path_factory):
    return lasie.Pipeline(
        [write_pack(tmp_path_factory.mktemp("p"), FUNDING)], scenarios=["funding"]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Brayford Ltd raised doubts.", []),
        (
            "Brayford Ltd raised $5 million from Nora Quill for a new factory.",
            [
                {
                    "company": "Brayford Ltd",
                    "amount": "$5 million",
                    "investor": "Nora Quill",
                    "purpose": "a new factory",
                }
            ],
        ),
        (
            "Brayford Ltd raised $5 million. Norvik Corp led the round.",
            [{"company": "Brayford Ltd", "amount": "$5 million", "investor": "Norvik Corp"}],
        ),
        ("Norvik Corp took a charge.", []),
        (
            "Norvik Corp took over Brayford Ltd and Pike Inc last year.",
            [
                {"investor": "Norvik Corp", "company": name, "kind": "control", "date": "last year"}
                for name in ("Brayford Ltd", "Pike Inc")
            ],
        ),
    ],
)
def test_ranges_particles_constants_and_this(funding, text, expected):
    assert fills(funding.extract(text)) == expected


def test_unknown_words_get_classes_of_their_own_and_types_are_inherited(pipeline):
    result = pipeline.extract("Brayford Ltd sells a flurble. The flurble glows.")
    [entity] = (e for e in result.entities if e.class_iri == "urn:lasie:noun#flurble")
    assert len(entity.mentions) == 2
    assert ask(result, "<urn:lasie:verb#glow> rdfs:subClassOf lasie:Event")
    assert ask(result, '?x a lasie:Organization, lasie:Agent ; lasie:fullName "Brayford Ltd"')


@pytest.mark.parametrize(
    ("frame", "message"),
    [("{who} sue", "unknown slot who"), ("{date}", "has no verb"), ("sue {date", "neither a word")],
)
def test_a_faulty_frame_is_refused_by_name(tmp_path, frame, message):
    body = f':Suit a owl:Class ; rdfs:subClassOf lasie:Event ; lasie:verbFrame "{frame}" .'
    with pytest.raises(lasie.PackError, match=message):
        lasie.Pipeline([write_pack(tmp_path, body)])
