"""Record why each statement holds, and why a trigger gave no event."""

from lasie.ontology.graph import IRI, Description
from lasie.ontology.vocabulary import GAF, LASIE, PROV

from .facts import Facts
from .lifting import Lifter
from .matching import Rejection


def write_derivations(document: IRI, derived: Facts, lifter: Lifter) -> None:
    """Add a derivation for each statement that a frame, chain, placeholder or rule made."""
    for number, (triple, reason) in enumerate(derived.reasons.items()):
        subject, predicate, value = triple
        said: Description = {
            LASIE.about: [subject],
            LASIE.slot: [predicate],
            LASIE.derived: [value],
            LASIE.rule: [reason],
        }
        if subject not in lifter.by_node and (trigger := lifter.anchor(subject, derived)):
            said[LASIE.trigger] = [trigger.node]
        if phrase := lifter.phrase(triple):
            said[PROV.used] = [phrase.node]
        derived.describe(IRI(f"{document}#d{number}"), [LASIE.Derivation], said)


def write_rejections(rejections: list[Rejection], derived: Facts) -> None:
    """Add, for each trigger that no frame fitted, the frame that came nearest and what failed."""
    for rejection in rejections:
        said: Description = {
            LASIE.class_: [rejection.frame.kind],
            GAF.denotedBy: [rejection.trigger.node],
            LASIE.rule: [rejection.frame.text],
            LASIE.whyNot: [rejection.reason],
        }
        derived.describe(IRI(f"{rejection.trigger.node}-rejection"), [LASIE.Rejection], said)
