from random import Random

from training.examples import Phrase
from training.synthetic import Generator
from training.treebanks import read_trees, to_example


def test_traces_go_and_unary_chains_and_functions_stay():
    [tree] = read_trees(
        "( (S (NP-SBJ-1 (PRP It)) (VP (VBZ hopes) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB go)))))) )"
    )
    example = to_example(tree)
    assert example.words == ["It", "hopes", "to", "go"]
    assert {Phrase(0, 0, "NP", "SBJ"), Phrase(2, 3, "S+VP", "")} <= set(example.phrases)


def test_generated_sentences_label_exactly_their_names():
    names = {"PERSON": "Quill", "ORGANIZATION": "Norvik", "LOCATION": "Oslo"}
    pool = {(kind, lone): [[name] * (2 - lone)] for kind, name in names.items() for lone in (0, 1)}
    examples = list(Generator(pool, Random(0)).examples(200))
    assert len(examples) > 150
    for example in examples:
        for word, label in zip(example.words, example.names, strict=True):
            assert word not in names.values() or names[label[2:]] == word
