"""Every construction reduces to the same logical roles."""

import pytest

from lasie.ontology.graph import local_name
from lasie.ontology.vocabulary import LASIE


@pytest.fixture
def read(pipeline):
    def describe(text, lemma):
        nodes = pipeline.extract(text).model.stated.nodes
        said = next(d for d in nodes.values() if d.get(LASIE.lemma) == [lemma])
        return {
            local_name(predicate): [
                nodes[v].get(LASIE.lemma, [v])[0] if v in nodes else v for v in values
            ]
            for predicate, values in said.items()
        }

    return describe


@pytest.mark.parametrize(
    "text",
    [
        "The bank bought the factory.",
        "The factory was bought by the bank.",
        "The bank, which bought the factory, has grown.",
        "The factory that the bank bought has closed.",
        "The factory bought by the bank has closed.",
        "The bank agreed to buy the factory.",
        "The court ordered the bank to buy the factory.",
        "The bank is expected to buy the factory.",
        "After buying the factory, the bank grew.",
        "The bank grew quickly, buying the factory in May.",
        "The bank raised new money and bought the factory.",
        "The bank bought and sold the factory.",
        "Bank to buy factory\n\nThe deal is small.",
        "BANK BUYS FACTORY\n\nThe deal is small.",
    ],
)
def test_the_buyer_is_the_subject_and_the_factory_the_object(read, text):
    verb = read(text, "buy")
    assert (verb["subject"], verb["object"]) == (["bank"], ["factory"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She resigned.", {"tense": "past", "polarity": "positive"}),
        ("She will resign.", {"tense": "future", "modality": "will"}),
        ("She didn't resign.", {"tense": "past", "polarity": "negative"}),
        ("She has never resigned.", {"aspect": "perfect", "polarity": "negative"}),
        ("She is resigning.", {"tense": "present", "aspect": "progressive"}),
        ("She could resign.", {"modality": "could"}),
        ("Shares will fall if she resigns.", {"modality": "conditional"}),
        ("Did she resign?", {"modality": "question"}),
        ("She not only resigned but also sued.", {"polarity": "positive"}),
    ],
)
def test_verb_features(read, text, expected):
    verb = read(text, "resign")
    assert {feature: verb[feature][0] for feature in expected} == expected


def test_a_particle_joins_its_verb(read):
    assert read("She stepped down as chairman.", "step_down")["as"] == ["chairman"]


def test_conjuncts_each_take_the_role(read):
    assert read("The bank and the insurer bought the factory.", "buy")["subject"] == [
        "bank",
        "insurer",
    ]


def test_possessor_compound_and_number(read):
    noun = read("Brayford Ltd's steel factories closed.", "factory")
    assert noun["possessor"] == ["brayford ltd"]
    assert noun["modifier"] == ["steel"]
    assert (noun["compound"], noun["number"]) == (["steel factory"], ["plural"])


@pytest.mark.parametrize(
    "text",
    [
        "Nora Quill, president and treasurer, spoke.",
        "Nora Quill, 47, the president and treasurer, spoke.",
        "The bank said president and treasurer Nora Quill spoke.",
    ],
)
def test_apposition(read, text):
    assert sorted(read(text, "nora quill")["apposition"]) == ["president", "treasurer"]


def test_a_small_clause_gives_object_and_complement(read):
    verb = read("Brayford Ltd named Nora Quill treasurer on 4 May 2021.", "name")
    assert (verb["object"], verb["complement"]) == (["nora quill"], ["treasurer"])
