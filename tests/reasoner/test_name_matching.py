import pytest

from lasie.reasoner.coreference.name_forms import form_of
from lasie.reasoner.coreference.name_heuristics import (
    match_location,
    match_organization,
    match_person,
)


def pairs(table):
    """Read lines of "later = earlier" for a match, and "later / earlier" for none."""
    rows = [line.strip() for line in table.strip().splitlines()]
    return [(*row.replace(" / ", " = ").split(" = "), " = " in row) for row in rows]


@pytest.mark.parametrize(
    ("new", "known", "same"),
    pairs("""
        Brayford = Brayford Frozen Foods
        Brayford Foods = Brayford Frozen Foods
        Hale Ferrand = Hale-Ferrand
        Pike and Lund = Pike & Lund
        B.F.F. = Brayford Frozen Foods
        Brayford Frozen Foods = BFF
        DOT = Department of Trade
        Trade Department = Department of Trade
        Natl Brayford Mfg = National Brayford Manufacturing
        NY Courier = New York Courier
        Norex = Northern Express
        Norvik = E.F. Norvik Group
        Bff / Brayford Frozen Foods
        Foods / Brayford Frozen Foods
        Brayford Steel / Brayford Foods
        Bank of Ohio / Bank of Oslo
    """),
)
def test_organizations(new, known, same):
    assert bool(match_organization(form_of(new), form_of(known), loosely=False)) == same


def test_designators_must_agree():
    inc, other = form_of("Brayford", "inc"), form_of("Brayford", "plc")
    assert match_organization(form_of("Brayford"), inc, loosely=False)
    assert not match_organization(other, inc, loosely=False)


@pytest.mark.parametrize(
    ("new", "known", "same"),
    pairs("""
        Quill = Nora Quill
        Nora = Nora Quill
        N. Quill = Nora Quill
        Nora Quill = Nora J. Quill
        Quill, Nora = Nora Quill
        Bob Hale = Robert Hale
        Peggy Hale = Margaret Hale
        Jose Rojas = José Rojas Vidal
        Wei Zhang = Zhang Wei
        Ann Hale / Tom Hale
        Nora K. Quill / Nora J. Quill
        Van / Piet van Dam
    """),
)
def test_persons(new, known, same):
    assert bool(match_person(form_of(new, is_person=True), form_of(known, is_person=True))) == same


@pytest.mark.parametrize(
    ("new", "known", "same"),
    pairs("""
        St. Orrin = Saint Orrin
        Vantor = Vantor Province
        N.V. = North Vantor
        York / New York
        Mexico / Mexico City
        Vantor County / Vantor River
    """),
)
def test_places(new, known, same):
    assert bool(match_location(form_of(new), form_of(known))) == same


@pytest.mark.parametrize(
    ("text", "name", "kind", "full_name"),
    [
        ("Hale Foods Inc. grew. Then Hale said more.", "Hale", "ORGANIZATION", "Hale Foods Inc."),
        ("Mr. Tom Zorvex left. They sued Zorvex.", "Zorvex", "PERSON", "Tom Zorvex"),
        ("IBM grew. Big Blue is hiring.", "IBM", "ORGANIZATION", "Big Blue"),
        ("The U.S. grew. They left the United States.", "U.S.", "LOCATION", "United States"),
        ("Texas Brayford Inc. grew. It is based in Texas.", "Texas", "LOCATION", "Texas"),
        ("Mr. Tom Hale came. Mrs. Hale left.", "Hale", "PERSON", "Hale"),
    ],
)
def test_matching_classifies_and_corrects(pipeline, text, name, kind, full_name):
    (found,) = (each for each in pipeline.extract(text).names if each.text == name)
    assert (found.type, found.full_name) == (kind, full_name)


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("Nora Quill is chairman of Hale-Ferrand.", "Hale-Ferrand", "Company"),
        ("He was hired from Norvik Group's J. Peter Lowell.", "J. Peter Lowell", "Company"),
        ("Erikson stocks fell.", "Erikson", "Company"),
        ("Blenwick's vice president left.", "Blenwick", "Company"),
        ("Blenwick, a software company, grew.", "Blenwick", "Company"),
        ("Trelling retired as treasurer.", "Trelling", "Person"),
        ("She met the mayor of Quorrin.", "Quorrin", "Location"),
        ("They met in Vantorra, Fla. today.", "Vantorra", "Location"),
    ],
)
def test_context_gives_a_type(pipeline, text, name, kind):
    result = pipeline.extract(text)
    (entity,) = (entity for entity in result.entities if entity.name == name)
    assert result.store.query(f"ASK {{ <{entity.iri}> a <urn:lasie:core#{kind}> }}")


def test_a_short_form_does_not_join_two_companies(pipeline):
    text = "Acme Corporation said Acme is growing. Acme Freight Services, Inc. hired Nora Quill."
    names = {entity.name for entity in pipeline.extract(text).entities}
    assert {"Acme Corporation", "Acme Freight Services, Inc."} <= names
