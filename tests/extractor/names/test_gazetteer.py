import pytest

from lasie.extractor.genres import Genre
from lasie.ontology.errors import PackError


def test_a_packs_list_beats_the_encoder_and_is_credited(finder_for, find):
    finder = finder_for(lists__def="firms.lst:organization:company", firms__lst="Ann Hale\n")
    name = find(finder, "we saw Ann Hale", guesses=[(2, 4, "PERSON", 0.99)])["Ann Hale"]
    assert (name.type, name.features["class"]) == ("Organization", "company")
    assert name.source == "lists/ListedOrganization (firms.lst)"


def test_gates_lists_load_as_they_are(finder_for, find):
    finder = finder_for(
        lists__def="\ufeffpeople.lst:person_full:normal:en\r\nships.lst:ship::en:Vessel\r\n",
        people__lst="Ulla Brink&born=1960\r\n\r\n",
        ships__lst="Grey Gull\towner=Pike\r\n",
        ships__jape="Phase: ships Rule: Ship ({Vessel.owner == Pike}):s --> :s.Unknown = {}",
    )
    found = find(finder, "so Ulla Brink sailed Grey Gull")
    assert {words: name.type for words, name in found.items()} == {
        "Ulla Brink": "Person",
        "Grey Gull": "Unknown",
    }


@pytest.mark.parametrize(
    ("option", "found"),
    [
        ("", ["Zörvex", "ZORVEX"]),
        ("# caseSensitive=false", ["Zörvex", "ZORVEX", "zorvex"]),
        ("# wholeWordsOnly=false", ["Zorvexia"]),
    ],
)
def test_case_and_partial_matching(finder_for, find, option, found):
    finder = finder_for(lists__def=f"{option}\na.lst:organization", a__lst="Zorvex")
    assert list(find(finder, "Zörvex or ZORVEX or zorvex or Zorvexia")) == found


def test_caseless_text_trusts_a_common_word_only_if_it_is_tagged_as_a_name(finder_for, find):
    finder = finder_for(lists__def="a.lst:person", a__lst="Will\nUlla")
    lower = Genre("single-case", "lower")
    assert list(find(finder, "ulla will", genre=lower)) == ["ulla"]
    assert list(find(finder, "will", genre=lower, tag="NNP")) == ["will"]


def test_individuals_carry_their_iri(finder_for, find):
    many = [(f"Works {n}", "Organization", f"urn:x:{n}") for n in range(5000)]
    found = find(finder_for([*many, ("Grey  Gull", "Unknown", "urn:x:g")]), "Works 71 or Grey Gull")
    assert [name.features["individual"] for name in found.values()] == ["urn:x:71", "urn:x:g"]


@pytest.mark.parametrize(("line", "cause"), [("a.lst", "expected file"), ("b.lst:x", "b.lst")])
def test_a_faulty_index_names_its_line(finder_for, line, cause):
    with pytest.raises(PackError, match=f"lists.def:2: .*{cause}"):
        finder_for(lists__def=f"\n{line}")
