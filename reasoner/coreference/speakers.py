"""Who "I" and "you" are: a quotation's speaker and hearer, or an e-mail's sender and reader."""

import re
from bisect import bisect_right
from itertools import groupby

from lasie.ontology.vocabulary import LASIE, preposition

from ..mentions import Discourse, Mention, Sentence
from ..world import World

_QUOTE_MARK = re.compile('["“”]')
_HEADER_FIELD = re.compile(r"(?:X-)?(From|To):")
_MOST_SENTENCES = 4


class Speakers:
    """Finds one document's quotations. One that is left open ends with its paragraph."""

    def __init__(self, discourse: Discourse, world: World) -> None:
        self._discourse, self._world = discourse, world
        self._edges: list[int] = []
        self._correspondents: dict[Sentence, dict[str, Mention]] = {}
        current: dict[str, Mention] = {}
        for _, group in groupby(discourse.sentences, lambda sentence: sentence.paragraph):
            sentences = list(group)
            self._find_quotations(sentences[0].begin, sentences[-1].end)
            for sentence in sentences:
                if field := _HEADER_FIELD.match(discourse.text, sentence.begin):
                    current = self._with_correspondent(current, field[1], sentence)
                self._correspondents[sentence] = current

    def _find_quotations(self, begin: int, end: int) -> None:
        for mark in _QUOTE_MARK.finditer(self._discourse.text, begin, end):
            if mark[0] != ("“" if len(self._edges) % 2 else "”"):
                self._edges.append(mark.start())
        self._edges += [end] * (len(self._edges) % 2)

    def _with_correspondent(
        self, known: dict[str, Mention], field: str, sentence: Sentence
    ) -> dict[str, Mention]:
        names = [mention for mention in sentence.mentions if mention.name]
        people = [name for name in names if self._world.is_a(name.classes, LASIE.Person)]
        pronoun = "i" if field == "From" else "you"
        if not people and pronoun in known and sentence.number - known[pronoun].sentence.number < 8:
            return known
        others = {key: mention for key, mention in known.items() if key != pronoun}
        return others | {pronoun: (people or names)[0]} if names else others

    def quotation(self, mention: Mention) -> int:
        """Return the number of the quotation that a mention is in, or 0."""
        place = bisect_right(self._edges, mention.core[0])
        return place * (place % 2)

    def referent(self, pronoun: Mention) -> Mention | None:
        """Return who a first- or second-person singular pronoun is, if the text says."""
        if not self.quotation(pronoun):
            return self._correspondents[pronoun.sentence].get(pronoun.lemma)
        verb = self._reporting_verb(pronoun.sentence)
        roles = (LASIE.subject,) if pronoun.lemma == "i" else (LASIE.object, preposition("to"))
        for role in roles if verb else ():
            for person in verb.roles.get(role, ()) if verb else ():
                if self._world.is_a(person.classes, LASIE.Person) and not self.quotation(person):
                    return person
        return None

    def _reporting_verb(self, here: Sentence) -> Mention | None:
        """Look in the sentence, then around it in its paragraph, then in the paragraph before."""
        sentences = self._discourse.sentences
        near = sentences[max(here.number - _MOST_SENTENCES, 0) : here.number + _MOST_SENTENCES]
        near = [other for other in near if 0 <= here.paragraph - other.paragraph <= 1]
        near.sort(key=lambda s: (s.paragraph != here.paragraph, abs(s.number - here.number)))
        verbs = (
            mention
            for sentence in near
            for mention in sentence.mentions
            if mention.kind == "verb" and mention.lemma in self._world.reporting_verbs
            if not self.quotation(mention)
        )
        return next(verbs, None)
