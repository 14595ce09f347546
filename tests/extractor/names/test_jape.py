import pytest

from lasie.extractor.genres import Genre
from lasie.extractor.names.annotations import AnnotationSet, Features
from lasie.extractor.names.conditions import Conditions
from lasie.extractor.names.jape import read_folder, read_grammar
from lasie.extractor.names.matcher import Matcher
from lasie.ontology.errors import PackError

A, B = '{Token.string == "a"}', '{Token.string == "b"}'


@pytest.fixture
def run(tmp_path):
    """Return what a grammar adds to some words, as "Type first-stop features"."""

    def apply(grammar, text):
        (path := tmp_path / "g.jape").write_text(grammar)
        conditions, words = Conditions(), text.split()
        phases = [Matcher(phase, conditions) for phase in read_grammar(path, {})]
        conditions.compile()
        annotations = AnnotationSet(words, [Features(string=word) for word in words], conditions)
        for phase in phases:
            phase.run(annotations)
        return [
            " ".join([a.type, f"{a.first}-{a.stop}", *a.features.values()])
            for _, found in sorted(annotations.starts.items())
            for a in found
        ]

    return apply


def test_longest_match_then_priority_then_order(run):
    grammar = f"""Phase: p
        Rule: First ({A}):m --> :m.First = {{}}
        Rule: Same ({A}):m --> :m.Same = {{}}
        Rule: Long Priority: -5 ({A} {B}):m --> :m.Long = {{}}
        Rule: Low ({B}):m --> :m.Low = {{}}
        Rule: High Priority: 9 ({B}):m --> :m.High = {{}}"""
    assert run(grammar, "a b b a") == ["Long 0-2", "High 2-3", "First 3-4"]


@pytest.mark.parametrize(
    ("control", "spans"),
    [
        ("appelt", "X 0-2, X 3-4"),
        ("first", "X 0-1, X 1-2, X 3-4"),
        ("once", "X 0-2"),
        ("brill", "X 0-2, Y 0-1, X 3-4, Y 3-4"),
        ("all", "X 0-2, X 0-1, Y 0-1, X 1-2, Y 1-2, X 3-4, Y 3-4"),
    ],
)
def test_control_styles(run, control, spans):
    grammar = f"""Phase: p Input: Token Options: control = {control} debug = false
        Rule: X (({A})+):m --> :m.X = {{}}  Rule: Y ({A}):m --> :m.Y = {{}}"""
    assert run(grammar, "a a b a") == spans.split(", ")


@pytest.mark.parametrize(
    ("test", "matched"),
    [
        ('!= "ab"', "b 7 aa"),
        ('==~ "b|ab"', "ab b"),
        ('=~ "^a"', "ab aa"),
        ('!~ "a"', "b 7"),
        ('!=~ "[a-z]+"', "7"),
        (r'==~ "(a)\\1"', "aa"),
        ('==~ "(?i)B"', "b"),
        (">= 7", "7"),
    ],
)
def test_comparisons(run, test, matched):
    grammar = f"Phase: p Rule: R ({{Token.string {test}}}):m --> :m.X = {{s = :m@string}}"
    assert [found.split()[-1] for found in run(grammar, "ab b 7 aa")] == matched.split()


def test_macros_ranges_context_and_later_phases(run):
    grammar = f"""/* two phases */ Phase: p Macro: SOME ({A})[2,3]
        Rule: R {B} (SOME):m --> :m.X = {{size = some}}
        Phase: q
        Rule: Copy ({{X}}):m {{Token notWithin X, !X}} --> :m.Y = {{size = :m.X.size}}"""
    assert run(grammar, "b a b a a a a") == ["X 3-6 some", "Y 3-6 some"]


def test_nested_repeats_do_not_backtrack(run):
    assert run(f"Phase: p Rule: R ((({A})*)* {B}):m --> :m.X = {{}}", "a " * 100) == []


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("Rule: R (NOPE):m --> :m.X = {}", "a macro defined above"),
        ("Rule: R ({Token}):m --> :n.X = {}", "a label"),
        ('Rule: R {Token.string =~ "("} --> {}', "bad regular expression"),
        ("Rule: R {Token} --> { int a = 1; }", "Java is not run"),
        ("Options: genre = poetry", "genres among"),
        ("Rule: R ({Token})[3,1] --> {}", "a range"),
    ],
)
def test_faults_give_file_and_line(run, rule, cause):
    with pytest.raises(PackError, match=f"g.jape:3: .*{cause}"):
        run(f"Phase: p\n\n{rule}", "a")


def test_a_multiphase_file_orders_the_phases(tmp_path):
    (tmp_path / "main.jape").write_text("MultiPhase: All\nPhases:\nz-first\nalso")
    for name in ("z-first", "also", "unused"):
        (tmp_path / f"{name}.jape").write_text(f"Phase: {name[0]}")
    assert [phase.name for phase in read_folder(tmp_path, {})] == ["z", "a"]


def test_a_packs_phase_may_be_for_one_genre(finder_for, find):
    finder = finder_for(
        a__jape="""Phase: crews Options: genre = sport Rule: Crew
        ({Token.orth == upperInitial} {Token.string == "eight"}):m --> :m.Organization = {}"""
    )
    assert find(finder, "the Isis eight") == {}
    assert find(finder, "the Isis eight", genre=Genre("sport"))["Isis eight"].source == "crews/Crew"
