import shutil

import pytest

import lasie
from lasie.api.authoring.check import check_packs

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")


def test_the_shipped_packs_pass_with_no_warning():
    report = check_packs([], hermit=False)
    assert (report.faults, report.warnings) == ([], [])
    assert report.passed == report.examples > 15


def test_every_fault_is_listed_and_the_status_says_so(run, fines):
    extra = ':Fine lasie:verbFrame "{a} punish", "{b} chide" ; lasie:summary "{c} paid." .'
    result = run("ontology", "check", fines(extra))
    assert result.exit_code == 1
    assert all(f"unknown slot {slot}" in result.stdout for slot in "abc")
    assert run("ontology", "check", "nowhere.ttl").exit_code == 2


def test_a_failing_example_says_what_was_found_or_why_nothing_was(fines):
    extra = """:Fine lasie:example "The watchdog fined Lund Corp. => offender: Brayford Ltd" ,
        "The watchdog fined Mr. Tom Hale. => offender: Tom Hale" ,
        "The watchdog fined Lund Corp $5. => nothing" ."""
    report = check_packs([str(fines(extra))], hermit=False)
    assert (report.passed, report.examples, len(report.faults)) == (1, 4, 3)
    said = "\n".join(report.faults)
    assert 'gives "authority: watchdog; offender: Lund Corp."' in said
    assert "offender must be Organization" in said


def test_warnings_name_the_term_and_fail_only_a_strict_check(run, fines):
    extra = """
        <urn:example:fines> owl:imports <urn:example:absent> .
        :Fine rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :amount ; owl:allValuesFrom lasie:Money ] .
        :Appeal a owl:Class ; lasie:scenario "appeal" ; lasie:noun "appeal, petition" .
        :authority rdfs:range lasie:Person .
    """
    result = run("ontology", "check", fines(extra), "--no-hermit")
    assert result.exit_code == 0
    for words in (
        "the import <urn:example:absent> is not loaded",
        "Fine: extraction ignores owl:allValuesFrom",
        "Appeal is a scenario but no event",
        "Appeal has no example",
        "Appeal has no slot",
        "Appeal has several nouns in one",
        "authority has several ranges",
    ):
        assert words in result.stdout
    assert run("ontology", "check", "fines.ttl", "--no-hermit", "--strict").exit_code == 1


@needs_java
def test_hermit_names_a_class_that_can_have_no_instance(fines):
    extra = """:Personal a owl:Class ; rdfs:subClassOf :Fine ,
        [ a owl:Restriction ; owl:onProperty :offender ; owl:someValuesFrom lasie:Person ] ."""
    (fault,) = check_packs([str(fines(extra))]).faults
    assert "Personal: HermiT finds that it can have no instance" in fault


@needs_java
def test_hermit_names_the_individual_that_breaks_consistency(fines):
    extra = ":ann a lasie:Woman . :case7 a :Fine ; :offender :ann ."
    extra += "".join(f':a{n} a lasie:Woman ; rdfs:label "Ann {n}" .' for n in range(2500))
    (fault,) = check_packs([str(fines(extra))]).faults
    assert "inconsistent once it has case7 (" in fault


def test_without_java_the_check_says_so_and_goes_on(fines, monkeypatch):
    monkeypatch.setenv("PATH", "")
    report = check_packs([str(fines())])
    assert (report.faults, report.passed, report.is_consistent) == ([], 1, None)
    assert "needs Java" in report.warnings[0]


@pytest.fixture(scope="module")
def with_fines(request):
    return lasie.Pipeline([request.config.rootpath / "examples" / "fines"])


@pytest.mark.parametrize(
    "text",
    [
        "The regulator fined Brayford Ltd $2 million.",
        "Brayford Ltd was fined $2 million by the regulator.",
        "Brayford Ltd, which was fined $2 million, declined to comment.",
        "The $2 million fine against Brayford Ltd was announced on Monday.",
        "The regulator investigated and fined Brayford Ltd $2 million.",
        "Brayford Ltd misled its customers. It was fined $2 million.",
        "The regulator imposed a penalty of $2 million on Brayford Ltd last week.",
    ],
)
def test_the_fines_pack_reads_every_phrasing(with_fines, fills, text):
    (found,) = fills(with_fines, text)
    assert (found["offender"], found["amount"]) == (["Brayford Ltd"], ["$2 million"])
