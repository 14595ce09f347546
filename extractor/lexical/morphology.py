"""Reduce nouns and verbs to their base forms, by suffix rules and WordNet's exceptions."""

from functools import cache, lru_cache

from lasie.ontology.tables import read_word_map, read_word_sets

# Each suffix with the endings that may replace it. With no known base, the first is taken.
_NOUN_RULES = (
    ("ies", ("y", "ie")),
    ("sses", ("ss", "sse")),
    ("xes", ("x", "xe")),
    ("ches", ("ch", "che")),
    ("shes", ("sh",)),
    ("men", ("man",)),
    ("es", ("e", "")),
    ("ss", ("ss",)),
    ("s", ("",)),
)
_THIRD_PERSON_RULES = tuple(rule for rule in _NOUN_RULES if rule[0] != "men")
_VERB_RULES = (("ied", ("y", "ie")), ("ed", ("e", "")), ("ing", ("e", "")))
_CLITIC_VERBS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will", "'d": "would"}
_CLIPPED = {"ca": "can", "wo": "will", "sha": "shall", "n't": "not"}


@cache
def _bases() -> dict[str, frozenset[str]]:
    sets = read_word_sets(__package__, "base-forms.tsv")
    return {part: frozenset(words) for part, words in sets.items()}


@cache
def _lexicon(part: str) -> tuple[frozenset[str], dict[str, str]]:
    return _bases()[part], read_word_map(__package__, f"irregular-{part}s.tsv")


@lru_cache(maxsize=100_000)
def is_common_word(word: str) -> bool:
    """Say whether a lower-case word is a form of an ordinary noun, verb or adjective."""
    return word in _bases()["adjective"] or any(
        lemma_of(word, tag) in _lexicon(part)[0]
        for part, tag in (("noun", "NNS"), ("verb", "VBZ"), ("verb", "VBD"))
    )


@lru_cache(maxsize=100_000)
def lemma_of(word: str, tag: str) -> str:
    """Return the lower-case base form of a word with a Penn tag."""
    word = word.lower().replace("’", "'")
    if tag in {"NNS", "NNPS"}:
        return _base(word, "noun", _NOUN_RULES)
    if tag in {"MD", "RB"}:
        return _CLIPPED.get(word) or _CLITIC_VERBS.get(word, word)
    if not tag.startswith("VB"):
        return word
    if word in _CLITIC_VERBS:
        return "have" if word == "'d" else _CLITIC_VERBS[word]
    if tag in {"VB", "VBP"} and word in _lexicon("verb")[0]:
        return word
    return _base(word, "verb", _THIRD_PERSON_RULES + _VERB_RULES)


def _base(word: str, part: str, rules: tuple[tuple[str, tuple[str, ...]], ...]) -> str:
    bases, irregular = _lexicon(part)
    if word in irregular:
        return irregular[word]
    for suffix, endings in rules:
        if word.endswith(suffix) and len(word) > len(suffix):
            stem = word.removesuffix(suffix)
            candidates = [stem + ending for ending in endings]
            if stem[-1] == stem[-2:-1]:
                candidates.append(stem[:-1])
            known = next((candidate for candidate in candidates if candidate in bases), None)
            if known or word in bases:
                return known or word
            # An unknown verb rarely drops an "e" after two consonants: "onboarded".
            takes_no_e = suffix in {"ed", "ing"} and not stem.endswith(("at", "z", "is", "c", "v"))
            return stem if takes_no_e else candidates[0]
    return word
