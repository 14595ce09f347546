from types import SimpleNamespace as Record

import pytest

from lasie.api.evaluation.chains import ChainScorer
from lasie.api.evaluation.gold import GoldTemplate
from lasie.api.evaluation.names import NameScorer
from lasie.api.evaluation.templates import TemplateScorer, comparable
from lasie.api.evaluation.trees import TreeScorer
from lasie.ontology.errors import InputError


def _figures(scorer, row):
    score = scorer.rows()[row]
    return round(score.precision, 1), round(score.recall, 1)


def test_the_three_chain_measures_on_a_case_worked_by_formula():
    def spans(letters):
        return [(ord(letter) - 97, ord(letter) - 96) for letter in letters]

    entities = [
        Record(mentions=[Record(begin=b, end=e, kind="name") for b, e in spans(letters)])
        for letters in ("ab", "cd", "fghi")
    ]
    scorer, result = ChainScorer(), Record(id="d", text="abcdefghi", entities=entities)
    mistakes = scorer.add([frozenset(spans("abc")), frozenset(spans("defg"))], result)
    assert _figures(scorer, "MUC") == (40.0, 40.0)
    assert _figures(scorer, "B-cubed") == (50.0, 41.7)
    assert _figures(scorer, "CEAF-e") == (43.3, 65.0)
    assert [m.expected for m in mistakes if m.kind == "missed"] == ["c = b", "e = d", "f = e"]


def test_names_count_only_for_the_types_that_the_gold_labels():
    found = [(0, 4, "PERSON"), (9, 13, "PERSON"), (17, 20, "DATE")]
    names = [Record(begin=b, end=e, type=t) for b, e, t in found]
    scorer = NameScorer({"PERSON", "ORGANIZATION", "MISC"})
    result = Record(id="d", text="Nora saw Lund in May", names=names)
    (mistake,) = scorer.add([(0, 4, "PERSON"), (9, 13, "ORGANIZATION"), (5, 8, "MISC")], result)
    assert mistake[2:6] == ("wrong", "ORGANIZATION", "Lund (ORGANIZATION)", "Lund (PERSON)")
    assert _figures(scorer, "all") == (50.0, 50.0)


def test_trees_ignore_tokenisation_punctuation_traces_and_function_tags():
    tree = "(ROOT (S (NP (NNP Jo-Ann)) (VP (VBD ran) (ADVP (RB home))) (. .)))"
    result = Record(id="d", text="Jo-Ann ran home.", sentences=[Record(begin=0, tree=tree)])
    gold = "( (S (NP-SBJ-1 (NNP Jo) (HYPH -) (NNP Ann)) (VP (VBD ran) (NP (-NONE- *T*-1)) (NP (NN home)))))"
    scorer = TreeScorer()
    mistakes = scorer.add([gold], result)
    assert _figures(scorer, "brackets") == (75.0, 75.0)
    assert [(m.kind, m.label, m.begin, m.end) for m in mistakes] == [
        ("missed", "NP", 11, 15),
        ("spurious", "ADVP", 11, 15),
    ]
    with pytest.raises(InputError, match="a tree for every sentence"):
        scorer.add(["(NP (NN home))"], result)


def test_templates_pair_one_to_one_for_the_most_fills():
    def template(**slots):
        fills = {s: [Record(text=t, value=None, begin=0, end=1)] for s, t in slots.items()}
        return Record(scenario="s", slots=fills)

    gold = [
        GoldTemplate("s", {"a": [("Lund",)], "b": [("x",)]}),
        GoldTemplate("s", {"a": [("Lund",)], "b": [("why", "Y.")]}),
    ]
    found = [template(a="lund", b="y", unscored="z"), template(a="Lund", b="q"), template(a="Lund")]
    scorer = TemplateScorer("s", ["a", "b"])
    mistakes = scorer.add(gold, Record(id="d", templates=found))
    assert _figures(scorer, "all fills") == (60.0, 75.0)
    assert _figures(scorer, "whole templates") == (33.3, 50.0)
    assert sorted(mistake.kind for mistake in mistakes) == ["missed", "spurious", "spurious"]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("The Pike & Lund Co.", "pike and\nlund co", True),
        ("$2,000", "$2000", True),
        ("Zoe\u0308", "ZOË", True),
        ("$2.5 million", "$25 million", False),
        ("$2", "£2", False),
    ],
)
def test_fills_compare_without_case_or_punctuation(first, second, same):
    assert (comparable(first) == comparable(second)) is same
