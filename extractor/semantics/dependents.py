"""Give each phrase that depends on a verb or noun its logical role."""

from collections.abc import Callable, Iterator, Sequence

from lasie.ontology.graph import IRI
from lasie.ontology.vocabulary import LASIE, preposition

from ..syntax.tree import Node
from .instances import WORDS, Instance, Sentence, leaves
from .noun_phrases import NounPhraseReader
from .verbs import Context, is_passive, qualify, repeat_verb, surface_subjects

CLAUSES = frozenset({"S", "SBAR", "VP", "SINV", "SQ", "SBARQ"})
_NOMINAL = frozenset({"NP", "NML", "NX", "QP", "WHNP"})
_PREPOSITIONS = frozenset({"IN", "TO", "RP", "VBG", "VBN", "RB", "JJ"})
_ADVERBIAL = frozenset({"ADV", "TMP", "PRP", "MNR", "LOC"})
_WHEN = frozenset({"Date", "Time"})
_AS = preposition("as")


class DependentReader:
    """`read_clause` returns the main verbs of a nested clause."""

    def __init__(
        self, sentence: Sentence, read_clause: Callable[[Node, Context], list[Instance]]
    ) -> None:
        self._sentence, self._read_clause = sentence, read_clause
        self.nouns = NounPhraseReader(sentence, self._modify_nouns)

    def argument(self, node: Node, context: Context) -> list[Instance]:
        """Read a noun phrase, or a clause that stands where one could."""
        return (
            self._read_clause(node, context) if node.category in CLAUSES else self.nouns.read(node)
        )

    def loose(self, node: Node) -> None:
        """Read whatever a phrase holds that has no verb or noun to depend on."""
        if node.category in CLAUSES or node.category in _NOMINAL or node.name:
            self.argument(node, Context(controlled=True))
        else:
            for child in node.children:
                self.loose(child)

    def place(self, verbs: list[Instance], word: str, fillers: Sequence[Instance]) -> None:
        """Link verbs to the object of a preposition. A passive's "by" gives the subject."""
        for verb in verbs:
            agent = word == "by" and is_passive(verb) and fillers[0].sort not in _WHEN
            verb.link(LASIE.subject if agent else preposition(word), fillers)

    def fill_gap(self, verb: Instance, gap: Sequence[Instance]) -> None:
        """Place what a relative clause is about, when the clause has a subject of its own."""
        inner = verb.roles.get(LASIE.clause)
        if inner and verb.roles.get(LASIE.object) is None:  # "whom it agreed to hire"
            if not surface_subjects(inner[0]):
                inner[0].link(LASIE.object if is_passive(inner[0]) else LASIE.subject, gap)
            else:
                self.fill_gap(inner[0], gap)
        elif LASIE.object not in verb.roles:
            verb.link(LASIE.object, gap)
        elif verb.roles[LASIE.object][0].sort == "Title":  # "whom it named president"
            verb.link(LASIE.complement, verb.roles.pop(LASIE.object))
            verb.link(LASIE.object, gap)

    def attach_all(
        self, verb: Instance, nodes: Sequence[Node], *, fronted: bool = False
    ) -> list[Instance]:
        """Attach phrases to a verb. Return it, and any repeats of it that they call for."""
        verbs = [verb]
        conjoined = False
        for node in nodes:
            if conjoined and (node.category in _NOMINAL or node.name):
                self._continue_series(verbs, self.nouns.read(node))
            elif node.children or node.name or node.category in {"RP", "RB"}:
                self._attach(verbs, node, fronted=fronted)
            conjoined = node.category == "CC" and not fronted
        return verbs

    def _continue_series(self, verbs: list[Instance], fillers: list[Instance]) -> None:
        """Place a phrase that follows "and" directly under the verb."""
        verb = verbs[-1]
        has_post = _AS in verb.roles or LASIE.complement in verb.roles
        if fillers and has_post and fillers[0].sort in {"Title", "Person", "Unknown"}:
            self._repeat_for(verbs, fillers)
        else:
            verb.link(LASIE.complement if LASIE.complement in verb.roles else LASIE.object, fillers)

    def _attach(self, verbs: list[Instance], node: Node, *, fronted: bool = False) -> None:
        verb, category = verbs[-1], node.category
        if category in _NOMINAL or node.name:
            self._attach_nouns(verbs, node, fronted=fronted)
        elif category == "PP":
            node = self._without_particle(verb, node)
            for word, fillers in self._prepositional(node, self._control(verb, by_object=False)):
                kept, strays = _split_at_person(fillers)
                self.place([verb], word, kept)
                self._repeat_for(verbs, strays)
        elif category == "S" and not any(child.category == "VP" for child in node.children):
            self._attach_small_clause(verbs, node)
        elif category in CLAUSES:
            self._attach_clause(verb, node, fronted=fronted)
        elif category in {"PRT", "RP", "ADVP", "RB", "ADJP"}:
            self._attach_words(verbs, node)
        else:
            for child in node.children:
                if category == "PRN" and child.category in CLAUSES:
                    self._read_clause(child, Context())
                elif child.children or child.name:
                    self._attach(verbs, child, fronted=fronted)

    def _attach_nouns(self, verbs: list[Instance], node: Node, *, fronted: bool) -> None:
        verb = verbs[-1]
        fillers = self.nouns.read(node)
        if not fillers:
            return
        if node.function == "TMP" or fillers[0].sort in _WHEN:
            verb.link(LASIE.time, fillers)
        elif fronted or node.function in _ADVERBIAL:
            return
        elif LASIE.object in verb.roles or verb.lemma in WORDS["copula"]:
            kept, strays = _split_at_person(fillers)
            verb.link(LASIE.complement, kept)
            self._repeat_for(verbs, strays)
        else:
            # In "named Quill chairman and Hale treasurer" each person has a post of their own.
            apart = fillers[0].juxtaposed or _AS in fillers[0].roles
            verb.link(LASIE.object, fillers[:1] if apart else fillers)
            _claim_titles(verb, fillers[0] if apart else fillers[-1])
            self._repeat_for(verbs, fillers[1:] if apart else [])

    def _repeat_for(self, verbs: list[Instance], people: list[Instance]) -> None:
        for person in people:
            if person.sort == "Title":
                role = _AS if _AS in verbs[0].roles else LASIE.complement
                verbs[-1].link(role, [person])
            else:
                verbs.append(repeat_verb(self._sentence, verbs[-1], [person]))
                _claim_titles(verbs[-1], person)

    def _attach_small_clause(self, verbs: list[Instance], node: Node) -> None:
        """Read "Quill president", or several such, as the verb's own object and complement."""
        seen = False
        for child in node.children:
            parts = [part.category for part in child.children]
            if child.category == "S" and seen and parts[0] == "NP" and "VP" not in parts:
                self._repeat_for(verbs, self.nouns.read(child.children[0])[:1])
                for part in child.children[1:]:
                    self._attach(verbs, part)
            elif child.children or child.name:
                self._attach(verbs, child)
                seen = True

    def _attach_clause(self, verb: Instance, node: Node, *, fronted: bool) -> None:
        opener = next(leaves(node))
        infinitive = opener.category == "TO"
        adverbial = node.function in _ADVERBIAL or (fronted and node.function != "TPC")
        connective = ""
        if node.category == "SBAR":
            # In "two weeks after she left", a measure comes first.
            marks = (c for c in (opener, *node.children[:2]) if c.category in {"IN", "WRB"})
            connective = next(map(self._sentence.word, marks), "").replace("that", "")
            adverbial = bool(connective)
        context = self._control(verb, by_object=infinitive and not adverbial)
        if node.category == "SBAR" and self._sentence.word(opener) in WORDS["person-relative"]:
            self._read_clause(node, Context(gap=self._person_before(node)))
            return
        inner = self._read_clause(node, context)
        verb.link(LASIE.adjunct if adverbial else LASIE.clause, inner)
        for dependent in inner if connective else ():
            dependent.note(LASIE.connective, connective)
        # In "named Quill to succeed Hale", the inner subject is the outer object too.
        raised = inner and inner[0].features.get(LASIE.form) == ["infinitive"] and not infinitive
        if raised and not adverbial and LASIE.object not in verb.roles:
            verb.link(LASIE.object, surface_subjects(inner[0]))

    def _control(self, verb: Instance, *, by_object: bool) -> Context:
        objects = tuple(verb.roles.get(LASIE.object, ())) if by_object else ()
        return Context(objects or surface_subjects(verb), controlled=True)

    def _attach_words(self, verbs: list[Instance], node: Node) -> None:
        """Read a particle, adverb or adjective, and the phrases under it."""
        verb, words = verbs[-1], []
        for child in node.children or [node]:
            word = self._sentence.word(child)
            if node.category in {"PRT", "RP"} or self._is_particle(verb, child):
                if word and "_" not in verb.lemma:
                    verb.lemma += f"_{word}"
            elif word:
                words.append(word)
            else:
                self._attach(verbs, child)
        qualify(verb, tuple(word for word in words if word[0].isalpha()))

    def _is_particle(self, verb: Instance, node: Node) -> bool:
        return node.first == verb.core[1] and self._sentence.word(node) in WORDS["particle"]

    def _without_particle(self, verb: Instance, node: Node) -> Node:
        """Take "down" from "stepped (down as president)"."""
        first, *rest = node.children
        if not self._is_particle(verb, next(leaves(first))) or first.stop > first.first + 1:
            return node
        if rest and (rest[0].category in _NOMINAL or self._sentence.lemmas[first.stop] == "of"):
            return node
        verb.lemma += f"_{self._sentence.lemmas[first.first]}"
        return Node("PP", first.stop, node.stop, rest)

    def _prepositional(
        self, node: Node, context: Context, outer: str = ""
    ) -> Iterator[tuple[str, list[Instance]]]:
        words = [outer] if outer else []
        for child in node.children:
            if child.category == "PP":
                yield from self._prepositional(child, context, "_".join(words))
                words = []
            elif child.category in _PREPOSITIONS and not child.name:
                words.append(self._sentence.words[child.first].lower())
            elif child.category in {"ADVP", "ADJP", "PRN"} or not words:
                self.loose(child)
            elif (child.children or child.name) and (fillers := self.argument(child, context)):
                yield "_".join(words), fillers
            elif child.category == "CC":
                words = []

    def _modify_nouns(self, nouns: list[Instance], node: Node) -> None:
        if node.category == "PP":
            self._link_nouns(nouns, self._prepositional(node, Context(controlled=True)))
        elif node.category in CLAUSES:
            self._relative_clause(nouns, node)
        else:
            for child in node.children:
                if child.category in _NOMINAL or child.name:
                    fillers = self.nouns.read(child)
                    self._link_nouns(nouns, iter([("", fillers)]))
                elif child.children:
                    self._modify_nouns(nouns, child)
                else:
                    for noun in nouns:
                        noun.note(LASIE.qualifier, self._sentence.word(child))

    def _link_nouns(
        self, nouns: list[Instance], phrases: Iterator[tuple[str, list[Instance]]]
    ) -> None:
        for word, fillers in phrases:
            role: IRI = preposition(word) if word else LASIE.time
            for noun in nouns:
                noun.link(role, [f for f in fillers if word or f.sort in _WHEN])

    def _relative_clause(self, nouns: list[Instance], node: Node) -> None:
        opener = next(leaves(node))
        after_comma = self._sentence.words[node.first - 1] == ","
        if node.category == "SBAR":
            about = tuple(nouns)
            personal = self._sentence.word(opener) in WORDS["person-relative"]
            if personal and after_comma and not _are_people(nouns):
                about = self._person_before(node) or about
            stated = opener.category == "IN" and node.children[0] is opener  # "news that ..."
            verbs = self._read_clause(node, Context(gap=() if stated else about))
            governs = stated or opener.category == "TO"
            for verb in verbs if stated and self._sentence.word(opener) != "that" else ():
                verb.note(LASIE.connective, self._sentence.word(opener))
        else:
            governs = opener.category == "TO"
            owners = [owner for noun in nouns for owner in noun.roles.get(LASIE.possessor, ())]
            adrift = after_comma and opener.category == "VBG" and not _are_people(nouns)
            subjects = () if adrift else owners if governs else nouns
            verbs = self._read_clause(node, Context(tuple(subjects), controlled=True))
        for noun in nouns if governs else ():
            noun.link(LASIE.clause, verbs)

    def _person_before(self, node: Node) -> tuple[Instance, ...]:
        """Return the last person named, for a "who" that the parser attached elsewhere."""
        people = [
            instance
            for instance in self._sentence.instances
            if instance.sort in {"Person", "Unknown"} and instance.core[1] <= node.first
        ]
        return (max(people, key=lambda i: (i.sort == "Person", i.core)),) if people else ()


def _are_people(nouns: list[Instance]) -> bool:
    """Say whether some nouns could be people, as far as their form shows."""
    return bool(nouns) and all(
        noun.sort in {"Person", "Unknown", "pronoun"}
        or noun.features.get(LASIE.number) == ["plural"]
        or any(other.sort == "Person" for other in noun.roles.get(LASIE.apposition, ()))
        for noun in nouns
    )


def _split_at_person(fillers: list[Instance]) -> tuple[list[Instance], list[Instance]]:
    """Cut "(chairman and Hale) as treasurer" where the titles give way to a person."""
    if fillers[0].sort == "Title":
        for place, filler in enumerate(fillers):
            if filler.sort == "Person":
                return fillers[:place], fillers[place:]
    return fillers, []


def _claim_titles(verb: Instance, person: Instance) -> None:
    """Make "treasurer" the verb's complement, if the parser left it in "Nora Quill treasurer"."""
    if not person.juxtaposed:
        return
    verb.link(LASIE.complement, person.juxtaposed)
    others = [other for other in person.roles[LASIE.apposition] if other not in person.juxtaposed]
    person.roles[LASIE.apposition] = others
    person.stop = max(instance.core[1] for instance in (person, *others))
    for title in person.juxtaposed:
        title.kind = "nominal"
    person.juxtaposed = []
