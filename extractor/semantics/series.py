"""Tell coordination from apposition in a series of noun phrases.

"Quill, president and treasurer, and Hale" is flat in many trees, so the phrases' sorts decide.
"""

from lasie.ontology.vocabulary import LASIE, preposition

from .base_phrases import describe, share_premodifiers
from .instances import Instance

_NAMED = frozenset({"Person", "Organization", "Unknown"})


def _family(instance: Instance) -> str:
    if instance.sort in _NAMED:
        return "name"
    return "description" if instance.sort in {"Title", "nominal", "appositive"} else instance.sort


class Series:
    """`heads` are the conjuncts so far; `group` are those that a following modifier describes."""

    def __init__(self) -> None:
        self.heads: list[Instance] = []
        self.group: list[Instance] = []
        self.is_coordination = False
        self._anchors: list[Instance] = []
        self._apposed = self._juxtaposed = False
        self._marks = ""

    def separate(self, *, conjunction: bool, bracket: bool = False) -> None:
        """Note a conjunction or a punctuation mark before the next phrase."""
        self._marks += "&" if conjunction else "(" if bracket else ","

    def modifiable(self) -> list[Instance]:
        """Return what a modifier here attaches to: after a comma, not a closed apposition."""
        return self._anchors if self._marks and self._apposed else self.group

    def add(self, item: list[Instance], *, conjunction_follows: bool) -> None:
        """Join the next phrase's heads to the series."""
        if not item:
            return
        marks, self._marks = self._marks, ""
        if not self.heads:
            self._conjoin(item)
        elif "&" not in marks and item[0].lemma.isdigit():
            return  # an age
        elif self._titles_precede_name(item[0]):
            titles = [head for head in self.heads if head in self.group]
            for title in titles[:1]:
                for own in item[0].roles[LASIE.apposition]:
                    share_premodifiers(title, own)
            describe(item[0], titles)
            self.heads = [head for head in self.heads if head not in titles]
            self.group = []
            self._conjoin(item)
        elif "&" not in marks and self._qualifies(item[0], marks, conjunction_follows):
            role = preposition("in" if item[0].sort == "Location" else "of")
            titles = [other for other in self.group if other.sort == "Title"]
            for other in titles if item[0].sort == "Organization" and titles else self.group[-1:]:
                other.link(role, item)
        elif self._is_apposition(item[0], marks, conjunction_follows):
            self._appose(item, marks)
        else:
            self._conjoin(item)

    def _titles_precede_name(self, item: Instance) -> bool:
        """Say whether this is the name in "president and chief executive Nora Quill"."""
        titled = any(
            other.sort == "Title" and other.stop <= item.core[0]
            for other in item.roles.get(LASIE.apposition, ())
        )
        bare = all(
            head.sort == "Title" and LASIE.apposition not in head.roles for head in self.group
        )
        return titled and bare and not self._apposed

    def _qualifies(self, item: Instance, marks: str, conjunction_follows: bool) -> bool:
        """Say whether this is the second part of "President, Acme" or "Austin, Texas"."""
        last = self.group[-1]
        if item.sort == "Location":
            in_list = last.sort == "Location" and conjunction_follows
            return last.sort in {"Organization", "Location", "Title"} and not in_list
        if last.sort != "Title" or not marks:
            return False
        is_bare = item.sort == "nominal" and LASIE.determiner not in item.features
        if item.sort in {"Organization", "Unknown"}:
            return not any(LASIE.possessor in title.roles for title in self.group)
        return is_bare and (not self._apposed or not conjunction_follows)

    def _is_apposition(self, item: Instance, marks: str, conjunction_follows: bool) -> bool:
        anchor = self._anchors[-1]
        if self._apposed:
            if _family(item) != _family(anchor):
                return _family(item) == _family(self.group[-1]) or "&" not in marks
            return "&" not in marks and not conjunction_follows and item.sort != anchor.sort
        if "(" in marks:
            return True
        if "&" in marks or item.sort == anchor.sort != "nominal":
            return False
        return _family(item) != _family(anchor) or not conjunction_follows

    def _appose(self, item: list[Instance], marks: str) -> None:
        if not self._apposed:
            # "Quill and Hale, both directors", but "Quill and Hale, the treasurer".
            plural = item[0].features.get(LASIE.number) == ["plural"]
            titles = all(head.sort == "Title" for head in self.group)
            self._anchors = list(self.group) if plural or titles else self.group[-1:]
            self._juxtaposed = not marks and self._anchors[-1].sort in {"Person", "Unknown"}
            self._apposed, self.group = True, []
        self._extend_group(item)
        for anchor in self._anchors:
            describe(anchor, item)
            if self._juxtaposed:
                anchor.juxtaposed += item

    def _conjoin(self, item: list[Instance]) -> None:
        self.is_coordination = bool(self.heads)
        if self._apposed:
            self.group = []
        self._apposed = False
        self.heads += item
        self._extend_group(item)
        self._anchors = item

    def _extend_group(self, item: list[Instance]) -> None:
        for earlier in self.group:
            for later in item:
                share_premodifiers(earlier, later)
                _share_employer(later, earlier)
        self.group = [*self.group, *item]


def _share_employer(later: Instance, earlier: Instance) -> None:
    """Read "president and (chairman of Acme)" as both of Acme."""
    if later.sort != "Title" or earlier.sort != "Title":
        return
    for role in map(preposition, ("of", "at", "for")):
        particular = [
            other
            for other in later.roles.get(role, ())
            if other.name or LASIE.determiner in other.features or LASIE.possessor in other.roles
        ]
        if not any(other.name for other in earlier.roles.get(role, ())):
            earlier.link(role, particular)
