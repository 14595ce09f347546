import re

import pytest

from tests.support import entity_at

SPEECH = 'Nora Quill, the treasurer, said: "I will stay.\n\n"My work is unfinished," she added.'
MAIL = "From: Nora Quill\n\nTo: Tom Hale\n\nI hope that you like the plan."


@pytest.mark.parametrize(
    ("text", "words", "name"),
    [
        ("Brayford Ltd named Nora Quill treasurer. She starts in May.", "She", "Nora Quill"),
        ("Nora Quill met Mr. Hale. He was late.", "He", "Hale"),
        ("Brayford Ltd said it will close the plant.", "it", "Brayford Ltd"),
        ("Nora Quill, the treasurer, spoke.", "the treasurer", "Nora Quill"),
        ("Nora Quill is a lawyer.", "a lawyer", "Nora Quill"),
        (
            "Nora Quill, the treasurer, left early. The treasurer was ill.",
            "The treasurer",
            "Nora Quill",
        ),
        ("Norvik Corp reported a loss. The carmaker blamed costs.", "The carmaker", "Norvik Corp"),
        ("Ms. Quill said that Ms. Reyes blamed herself.", "herself", "Reyes"),
        ("Ms. Quill said that Ms. Reyes blamed her.", "her", "Quill"),
        (
            'Norvik Corp (the "Company") sued Pike Inc. The Company lost.',
            "The Company",
            "Norvik Corp",
        ),
        ("After his long illness, Tom Hale returned.", "his", "Tom Hale"),
        ("Norvik Grows\n\nNorvik Corp said sales rose.", "Norvik", "Norvik Corp"),
        *((SPEECH, words, "Nora Quill") for words in ("I", "My", "she")),
        ('"I need you," Nora Quill told Tom Hale.', "you", "Tom Hale"),
        (MAIL, "I", "Nora Quill"),
        (MAIL, "you", "Tom Hale"),
    ],
)
def test_links(pipeline, text, words, name):
    result = pipeline.extract(text)
    begin = re.search(rf"\b{words}\b", text).start()
    [entity, *_] = (
        e for e in result.entities if any(m.begin == begin for m in e.mentions) and e.name
    )
    assert entity.name == name


def test_a_surname_alone_does_not_merge_a_man_and_a_woman(pipeline):
    result = pipeline.extract("Mr. Hale spoke first. Mrs. Hale disagreed.")
    assert entity_at(result, "Mr. Hale") is not entity_at(result, "Mrs. Hale")


def test_two_people_never_share_a_chain(pipeline):
    text = (
        "Tom Hale spoke. He is tired. Peter Hale agreed. He is Hale's friend. Hale left.\n\n" * 30
    )
    result = pipeline.extract(text)
    for entity in result.entities:
        assert not {"Tom Hale", "Peter Hale"} <= {mention.text for mention in entity.mentions}


def test_an_empty_it_refers_to_nothing(pipeline):
    result = pipeline.extract("The plan failed. It is hard to say why.")
    assert len(entity_at(result, "It").mentions) == 1


def test_every_link_keeps_its_reason(pipeline):
    result = pipeline.extract("Nora Quill, the treasurer, said she was well. Quill smiled.")
    rules = {link["mention"]["text"]: link["rule"] for link in result.explain()["links"]}
    assert rules == {"the treasurer": "apposition", "she": "pronoun", "Quill": "name matching"}


def test_template_elements(pipeline):
    result = pipeline.extract(
        "Norvik Corp, a Paris-based maker of pumps, hired Nora Quill. Norvik praised Dr. Quill."
    )
    company, person = (entity_at(result, name) for name in ("Norvik Corp", "Nora Quill"))
    assert company.aliases == ["Norvik"]
    assert company.attributes == {
        "descriptor": "a Paris-based maker of pumps",
        "type": "COMPANY",
        "locale": "Paris",
        "locale_kind": "city",
        "country": "France",
    }
    assert (person.aliases, person.titles) == (["Quill"], ["Dr."])
