import subprocess
import sys

import pytest

import lasie
from lasie.api.authoring import runaway
from lasie.api.authoring.check import check_packs
from lasie.api.authoring.faults import find_faults, refuse_faulty
from lasie.ontology.packs import load_packs
from lasie.reasoner.schema import Schemas
from lasie.reasoner.world import World

SLOT = "a owl:ObjectProperty ; rdfs:domain :Fine"
FAULTS = [
    (':Fine lasie:verbFrame "{authority} punish {culprit}" .', "unknown slot culprit; its slots"),
    (':Fine lasie:verbFrame "{authority}" .', "has no verb"),
    (':Fine lasie:consequence "CONSTRUCT { $this a } WHERE {" .', "a consequence of Fine is"),
    (
        ':Fine lasie:consequence "CONSTRUCT { [] a :Fine } WHERE {}" .',
        "Fine, the rule does not stop",
    ),
    (
        ':Fine lasie:presupposition "CONSTRUCT { [] a :Fine ; :offender ?o } '
        'WHERE { $this :offender ?o }" .',
        "presuppositions of Fine, the rule does not stop",
    ),
    (
        ':Fine lasie:consequence "CONSTRUCT { $this :count ?more } WHERE { '
        'OPTIONAL { $this :count ?n } BIND (COALESCE(?n, 0) + 1 AS ?more) }" .',
        "add FILTER NOT EXISTS to end it",
    ),
    (f":this {SLOT} .", "slot name this is reserved"),
    (f":document {SLOT} .", "slot name document is reserved"),
    (f"<urn:other#amount> {SLOT} .", "Fine has two slots called amount"),
    (':Fine lasie:scenario "penalty" .', "two scenario names, fine and penalty"),
    (':Move rdfs:subClassOf lasie:Event ; lasie:scenario "succession" .', "is the name of both"),
    (':Fine lasie:verbframe "{authority} punish {offender}" .', "did you mean verbFrame?"),
    (f":payee {SLOT} ; rdfs:range lasie:Organisation .", "did you mean Organization?"),
    (f":payee {SLOT} ; rdfs:range :Regulater .", "not declared; did you mean Regulator?"),
    (f':payee {SLOT} ; rdfs:range "Person" .', "the range of payee is a literal"),
    (f":why {SLOT} ; rdfs:range <http://www.w3.org/2001/XMLSchema#string> .", "make why an owl:D"),
    (f":why {SLOT} ; a owl:DatatypeProperty .", "why is both an object property and a data"),
    (':Fine lasie:summary "{culprit} paid." .', "unknown slot culprit"),
    (':Fine lasie:summary "{offender} paid[ {amount}." .', "has a stray ["),
    (':Fine lasie:example "Lund Corp was fined." .', "has no =>"),
    (
        ':Fine lasie:example "Lund Corp was fined. => ofender: Lund Corp" .',
        "did you mean offender?",
    ),
    (':amount lasie:verbFrame "pay" .', "amount has a lasie:verbFrame but is no class"),
    (":Fine lasie:noun 3 .", "a lasie:noun of Fine is empty or is not text"),
    (':amount lasie:hidden "yes" .', "must be true or false"),
    (":Fine lasie:admits :rumoured .", "admits the unknown status rumoured"),
    (":Fine rdfs:subClassOf [ owl:someValuesFrom lasie:Money ] .", "a restriction on Fine needs"),
    (":Regulator rdfs:subClassOf lasie:Person .", "Regulator, which lies under both Organization"),
    (":fca a :Regulator, lasie:Man .", "fca is both Organization and Person"),
]


@pytest.mark.parametrize(("extra", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_broken_pack_is_refused_at_load_in_the_words_of_the_check(
    fines, monkeypatch, extra, message
):
    monkeypatch.setattr("lasie.api.authoring.check._validate_shapes", lambda *_: None)  # slow
    path = fines(extra)
    with pytest.raises(lasie.PackError) as refusal:
        lasie.Pipeline([path])
    assert message in str(refusal.value)
    assert str(refusal.value).startswith(str(path))
    assert str(refusal.value) in check_packs([str(path)]).faults


@pytest.mark.parametrize(
    "extra",
    [
        ":date a owl:ObjectProperty ; rdfs:domain :Fine ; rdfs:range lasie:Date .",
        ':Large rdfs:subClassOf :Fine ; lasie:scenario "large_fine" .',
        ":Fine rdfs:subClassOf <http://schema.org/Event> .",
        "lasie:Person rdfs:subClassOf :Party . :Party a owl:Class .",
        ':Fine lasie:consequence "CONSTRUCT { [] a :Payment } WHERE {}" .',
        ':Fine lasie:consequence "CONSTRUCT { [] a :Fine ; :copy true } '
        'WHERE { FILTER NOT EXISTS { $this :copy true } }" .',
        ':Fine lasie:example "It was fined at 10:30; twice. => amount: $1; offender:" .',
    ],
)
def test_what_is_allowed_is_no_fault(fines, extra):
    assert list(find_faults(load_packs([fines(extra)]))) == []


def test_no_shipped_rule_runs_away():
    world = World(packs := load_packs())
    assert [m for p in packs for m in runaway.runaway_rules(p, world, Schemas(world))] == []


def test_refusing_needs_no_world(fines):
    with pytest.raises(lasie.PackError, match="reserved"):
        refuse_faulty(load_packs([fines(f":be {SLOT} .")]))


def test_loading_a_pack_imports_no_slow_library(fines):
    code = (
        "import sys, lasie, lasie.api.commands.ontology; lasie.Pipeline([sys.argv[1]]);"
        "print({'rdflib', 'pyshacl', 'nltk', 'owlready2', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, fines()], text=True) == "set()\n"
