"""MUC-6's template elements: what a document says in passing about a named person or body."""

from itertools import islice

from lasie.ontology.graph import Description, Term
from lasie.ontology.vocabulary import LASIE, preposition

from .coreference.entities import Entities, Entity
from .mentions import Discourse, Mention

_PLACING = (preposition("in"), preposition("of"), LASIE.modifier)
_PLACING_VERBS = frozenset({"base", "headquarter", "locate"})
# A chain can have thousands of mentions, and its first ones say who it is.
_MOST_READ = 60


def describe_element(entity: Entity, discourse: Discourse, entities: Entities) -> Description:
    """Return a named entity's aliases and descriptor, and its title or where it is."""
    world, name = entities.world, entity.best_name
    is_body = world.is_a(entity.classes, LASIE.Organization)
    if not name or not (is_body or world.is_a(entity.classes, LASIE.Person)):
        return {}
    mentions = entity.mentions[:_MOST_READ]
    spellings: dict[str, Term] = {}
    for mention in (name, *sorted(mentions, key=lambda m: m.sentence.in_header)):
        if mention.name:
            words = " ".join(discourse.words(mention).split())
            spellings.setdefault(words.lower(), words)
    said: Description = {
        LASIE.nameType: ["ORGANIZATION" if is_body else "PERSON"],
        LASIE.alias: list(spellings.values())[1:],
        LASIE.honorific: list(
            dict.fromkeys(t for m in mentions if (t := m.feature(LASIE.honorific)))
        ),
    }
    if not is_body:
        roles = (m for m in mentions if m.kind == "appositive" and not m.name)
        said[LASIE.descriptor] = [discourse.words(role) for role in islice(roles, 1)]
    else:
        nouns = [
            m for m in mentions if not m.name and m.kind in {"appositive", "predicative", "nominal"}
        ]
        # A bare "the company" describes nothing.
        telling = [m for m in nouns if m.kind != "nominal" or m.feature(LASIE.compound)]
        said[LASIE.descriptor] = [discourse.text[m.begin : m.end] for m in telling[:1]]
        said[LASIE.organizationType] = [
            kind
            for own in entity.classes[:1]
            if (kind := world.inherited(own, LASIE.organizationType))
        ]
        places = [p for m in mentions for p in _places(m) if world.is_a(p.classes, LASIE.Location)]
        for place in places[:1]:
            said[LASIE.locale] = [" ".join(discourse.words(place).split())]
            said[LASIE.localeKind] = [place.feature(LASIE.nameSubclass) or "unknown"]
            # In "Paris, Texas" the larger place settles the country.
            around = (*place.roles.get(preposition("in"), ()), place)
            said[LASIE.country] = [c for p in around if (c := p.feature(LASIE.country))][:1]
    return {predicate: values for predicate, values in said.items() if values}


def _places(mention: Mention) -> list[Mention]:
    hosts = [mention]
    hosts += [verb for verb in mention.governed_as(LASIE.object) if verb.lemma in _PLACING_VERBS]
    roles = _PLACING if mention.kind != "pronoun" else ()
    return [
        place
        for host in hosts
        for role in (roles if host is mention else _PLACING[:1])
        for place in host.roles.get(role, ())
        if place.name
    ]
