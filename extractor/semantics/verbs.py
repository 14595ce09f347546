"""Read a verb's tense, aspect, voice, polarity and modality from its auxiliaries."""

from dataclasses import dataclass

from lasie.ontology.vocabulary import LASIE

from ..syntax.tree import Node
from .instances import WORDS, Instance, Sentence

_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}


@dataclass(frozen=True, slots=True)
class Context:
    """What a clause hands down to its verbs.

    `subjects` are on the surface; they are `controlled` when they come from outside the clause.
    `gap` is what a relative clause is about, if that is not yet placed.
    """

    subjects: tuple[Instance, ...] = ()
    controlled: bool = False
    gap: tuple[Instance, ...] = ()
    auxiliaries: tuple[int, ...] = ()
    adverbs: tuple[str, ...] = ()
    mood: str = ""


def make_verb(sentence: Sentence, leaf: Node, phrase: Node, context: Context) -> Instance:
    """Make a verb's instance, with its surface subjects in their logical role."""
    verb = sentence.add("verb", sentence.lemmas[leaf.first], leaf)
    verb.stop = phrase.stop
    group = (*context.auxiliaries, leaf.first)
    tags, lemmas = [sentence.tags[i] for i in group], [sentence.lemmas[i] for i in group]
    features = verb.features
    passive = _is_passive(sentence, tags, lemmas, phrase, context)
    if "MD" in tags:
        modal = lemmas[tags.index("MD")]
        features[LASIE.modality] = [modal]
        features[LASIE.tense] = ["future" if modal in WORDS["future"] else "present"]
    elif "TO" in tags:
        features[LASIE.form] = ["infinitive"]
    elif tags[0] in _TENSES or (tags[0] == "VBN" and not context.controlled):
        features[LASIE.tense] = [_TENSES.get(tags[0], "past")]
    else:
        features[LASIE.form] = ["infinitive" if tags[0] == "VB" else "participle"]
    if context.mood:
        verb.note(LASIE.modality, context.mood)
    if "have" in lemmas[:-1]:
        features[LASIE.aspect] = ["perfect"]
    elif "VBG" in tags[1:]:
        features[LASIE.aspect] = ["progressive"]
    features[LASIE.polarity] = ["positive"]
    qualify(verb, context.adverbs)
    if passive:
        features[LASIE.voice] = ["passive"]
    verb.link(LASIE.object if passive else LASIE.subject, context.subjects)
    return verb


def _is_passive(
    sentence: Sentence, tags: list[str], lemmas: list[str], phrase: Node, context: Context
) -> bool:
    if tags[-1] not in {"VBN", "VBD"} or lemmas[-1] == "be":
        return False
    if len(tags) > 1:
        return lemmas[-2] in WORDS["passive-auxiliary"]
    if context.controlled:
        return tags[0] == "VBN"
    follows_verb = any(tag in _TENSES for tag in sentence.tags[: phrase.first])
    if not sentence.is_headline or not context.subjects or follows_verb:
        return False
    # A headline drops "is", and keeps the simple past for the passive: "Quill named president".
    following = [child.category for child in phrase.children[1:]]
    names_object = any(name in following for name in ("SBAR", "NP")) and tags[0] == "VBD"
    return not names_object or context.subjects[0].sort == "Person"


def qualify(verb: Instance, adverbs: tuple[str, ...]) -> None:
    """Give a verb its adverbs. "Not" negates it, but "not only" does not."""
    negated = not WORDS["negator"].isdisjoint(adverbs) or adverbs[-2:] == ("no", "longer")
    if negated and "only" not in adverbs:
        verb.features[LASIE.polarity] = ["negative"]
    for adverb in adverbs:
        if adverb and adverb not in WORDS["negator"]:
            verb.note(LASIE.qualifier, adverb)


def is_passive(verb: Instance) -> bool:
    """Say whether a verb's surface subject is its logical object."""
    return LASIE.voice in verb.features


def surface_subjects(verb: Instance) -> tuple[Instance, ...]:
    """Return what stands before the verb."""
    return tuple(verb.roles.get(LASIE.object if is_passive(verb) else LASIE.subject, ()))


def repeat_verb(sentence: Sentence, verb: Instance, fillers: list[Instance]) -> Instance:
    """Supply the verb that "and Hale treasurer" leaves out, with new fillers in place."""
    again = Instance("verb", verb.lemma, verb.first, verb.stop, verb.core)
    again.features = {feature: list(values) for feature, values in verb.features.items()}
    replaced = LASIE.object if LASIE.object in verb.roles else LASIE.subject
    again.link(replaced, fillers)
    if replaced == LASIE.object:
        again.link(LASIE.subject, verb.roles.get(LASIE.subject, ()))
    sentence.instances.append(again)
    return again
