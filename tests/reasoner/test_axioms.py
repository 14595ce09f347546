import pytest

import lasie
from lasie.reasoner.axioms import ignored_axioms
from tests.support import ask, entity_at, fills, write_pack

PACK = """
:Bank a owl:Class ; rdfs:subClassOf lasie:Company, :Lender ; lasie:noun "lender" .
:Lender a owl:Class ; rdfs:subClassOf lasie:Agent .
:Watchdog a owl:Class ; owl:equivalentClass lasie:GovernmentBody .
:Charity a owl:Class ; rdfs:subClassOf lasie:Organization ; lasie:noun "good cause" ; owl:disjointWith :Lender .

:Suit a owl:Class ; rdfs:subClassOf lasie:Event ; lasie:scenario "suit" ;
    lasie:verbFrame "{plaintiff} sue {defendant}" .
:party a owl:ObjectProperty ; rdfs:domain :Suit ; rdfs:range lasie:Agent ; lasie:hidden true .
:plaintiff a owl:ObjectProperty ; rdfs:subPropertyOf :party .
:defendant a owl:ObjectProperty ; rdfs:subPropertyOf :party ; owl:inverseOf :accusedIn .
:accusedIn a owl:ObjectProperty .
:BankSuit a owl:Class ; lasie:scenario "bank-suit" ; owl:equivalentClass [ a owl:Class ; owl:intersectionOf
    ( :Suit [ a owl:Restriction ; owl:onProperty :defendant ; owl:someValuesFrom :Bank ] ) ] .
:Nordic a owl:Class ; owl:equivalentClass [ a owl:Class ; owl:intersectionOf
    ( lasie:Company [ a owl:Restriction ; owl:onProperty :ownedBy ; owl:hasValue :holding ] ) ] .

:ownedBy a owl:ObjectProperty, owl:TransitiveProperty .
:worksFor a owl:ObjectProperty ; owl:propertyChainAxiom ( lasie:holds lasie:postIn ) ; rdfs:domain :Worker .
:Worker a owl:Class ; rdfs:subClassOf lasie:Person .
:seat a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Mill ; rdfs:range lasie:Location .
:Mill a owl:Class ; rdfs:subClassOf lasie:Facility ; lasie:noun "mill" ; lasie:nounFrame "* in {seat}" .

:zorbix a owl:NamedIndividual, :Bank ; rdfs:label "Zorbix" ; skos:altLabel "Big Blue Z" ; :ownedBy :norvik .
:norvik a owl:NamedIndividual, lasie:Company ; rdfs:label "Norvik Corp" ; :ownedBy :holding .
:holding a owl:NamedIndividual, lasie:Company .
:Odd a owl:Class ; owl:complementOf :Bank ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :seat ; owl:allValuesFrom lasie:City ] .
"""


@pytest.fixture(scope="module")
def owl(tmp_path_factory):
    folder = write_pack(tmp_path_factory.mktemp("pack"), PACK)
    rows = "iri;label;class;aliases\r\nurn:crm:17;Pike Trust;Charity;The Pike|PT Fund\r\n"
    (folder / "entities.csv").write_text(rows, encoding="utf-8-sig", newline="")
    return lasie.Pipeline([folder])


def test_individuals_are_a_gazetteer_and_lend_their_iris(owl):
    result = owl.extract("Nora Quill sued Zorbix. Big Blue Z gave to PT Fund.")
    assert entity_at(result, "Zorbix") is entity_at(result, "Big Blue Z")
    assert result.templates[0].slots["defendant"][0].entity == "urn:example:test#zorbix"
    assert (entity_at(result, "PT Fund").iri, entity_at(result, "PT Fund").name) == (
        "urn:crm:17",
        "Pike Trust",
    )


@pytest.mark.parametrize(
    "pattern",
    [
        ":zorbix a :Lender, lasie:Organization",
        "?suit :party :zorbix",
        ":zorbix :accusedIn [ a :Suit ]",
        ":zorbix :ownedBy :holding",
        ":zorbix a :Nordic",
        '?who :worksFor :norvik ; a :Worker ; lasie:fullName "Nora Quill"',
        "?ministry a :Watchdog",
    ],
)
def test_entailments(owl, pattern):
    result = owl.extract("Nora Quill, president of Norvik Corp, sued Zorbix. The ministry agreed.")
    assert ask(result, pattern)


def test_a_defined_class_can_be_a_scenario(owl):
    assert fills(owl.extract("Nora Quill sued Zorbix."), "bank-suit") == [
        {"plaintiff": "Nora Quill", "defendant": "Zorbix"}
    ]
    assert fills(owl.extract("Nora Quill sued Tom Hale."), "bank-suit") == []


def test_disjointness_blocks_an_apposition(owl):
    result = owl.extract("Zorbix, a good cause, grew.")
    assert entity_at(result, "a good cause") is not entity_at(result, "Zorbix")


@pytest.mark.parametrize(("place", "same"), [("Leeds", True), ("Paris", False)])
def test_a_functional_property_blocks_coreference(owl, place, same):
    result = owl.extract(f"The mill in Leeds grew. The mill in {place} closed.")
    assert (entity_at(result, "The mill") is entity_at(result, "The mill", 1)) == same


def test_ignored_axioms_are_named(owl, pipeline):
    assert ignored_axioms(owl.world) == [
        "Odd: extraction ignores owl:allValuesFrom",
        "Odd: extraction ignores owl:complementOf",
    ]
    assert ignored_axioms(pipeline.world) == []


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("label,class\nPike,Firm\n", "csv:2: no class is called 'Firm'"),
        ("Pike,Company\n", "csv:1: the first row"),
    ],
)
def test_a_faulty_table_names_its_line(tmp_path, rows, message):
    (tmp_path / "entities.csv").write_text(rows)
    with pytest.raises(lasie.PackError, match=message):
        lasie.Pipeline([write_pack(tmp_path, "")])
