"""Invented documents and a pack."""

NEWS = [
    {
        "id": "hire",
        "date": "2021-05-10",
        "meta": {"desk": "north", "page": 4},
        "text": "Brayford Ltd appointed Nora Quill as treasurer on May 4, 2021.",
    },
    {
        "id": "exit",
        "date": "2023-02-01",
        "meta": {"desk": "south"},
        "text": "Nora Quill resigned as treasurer of Brayford Ltd after a dispute.",
    },
    {
        "id": "plan",
        "date": "2024-03-06",
        "text": "Tom Hale will retire as chairman of Norvik Group Inc. in June 2024.",
    },
    {"id": "denial", "text": "Norvik Group Inc. did not appoint Anders Holt as president."},
]

FINES = """
@prefix : <urn:example:fines#> .
@prefix lasie: <urn:lasie:core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

<urn:example:fines> a owl:Ontology ; owl:imports <urn:lasie:core> .

:Regulator a owl:Class ; rdfs:subClassOf lasie:Organization ; lasie:noun "regulator" .
:Fine a owl:Class ; rdfs:subClassOf lasie:Event ; lasie:scenario "fine" ;
    lasie:verbFrame "{authority} fine {offender} {amount}" .

:authority a owl:ObjectProperty ; rdfs:domain :Fine ; rdfs:range lasie:Organization .
:offender a owl:ObjectProperty ; rdfs:domain :Fine ; rdfs:range lasie:Organization .
:amount a owl:ObjectProperty ; rdfs:domain :Fine ; rdfs:range lasie:Money .
"""
FINED = "The regulator fined Brayford Ltd $2 million."

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


def hiring(number):
    return f"Brayford Ltd appointed Nora Quill as treasurer. Sales rose {number}%."
