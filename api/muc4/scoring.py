"""Score templates as MUC-4's ALL TEMPLATES row does, with no person to judge near misses."""

import re
from dataclasses import astuple, dataclass
from itertools import product

from .keys import Fill, Template

_PLACE, _TYPE = 3, 4
_STRINGS = frozenset({6, 9, 10, 12, 18, 19})
# Templates align only if they agree, at least partly, on the type and on one of these.
_PARTICIPANTS = (9, 10, 12, 13, 18, 19, 20)
_INESSENTIAL = frozenset(
    "a an the this that these those some several many other another one two three four five six "
    "seven eight nine ten".split()
)
_MORE_GENERAL = {
    "ATTACK": {"ARSON", "BOMBING", "KIDNAPPING", "HIJACKING", "ROBBERY"},
    "GUN": {"MACHINE GUN", "MORTAR", "HANDGUN", "RIFLE"},
    "BOMB": {"VEHICLE BOMB", "DYNAMITE", "MINE", "AERIAL BOMB"},
    "EXPLOSIVE": {"BOMB", "VEHICLE BOMB", "DYNAMITE", "MINE", "GRENADE", "MOLOTOV COCKTAIL"},
    "PROJECTILE": {"MISSILE", "ROCKET"},
    "SUSPECTED OR ACCUSED": {"SUSPECTED OR ACCUSED BY AUTHORITIES"},
}


@dataclass(frozen=True)
class Tally:
    """MUC's verdicts on fills."""

    correct: int = 0
    partial: int = 0
    incorrect: int = 0
    missing: int = 0
    spurious: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def credit(self) -> float:
        """A partial match counts half."""
        return self.correct + self.partial / 2

    def measures(self) -> dict[str, float]:
        """Return recall, precision, overgeneration and F, in percent."""
        judged = self.correct + self.partial + self.incorrect
        possible, actual = judged + self.missing, judged + self.spurious
        return {
            "recall": 100 * self.credit / (possible or 1),
            "precision": 100 * self.credit / (actual or 1),
            "overgeneration": 100 * self.spurious / (actual or 1),
            "f": 200 * self.credit / (possible + actual or 1),
        }


def _essence(text: str) -> str:
    words = re.findall(r"\w+", text.lower())
    while len(words) > 1 and (words[0] in _INESSENTIAL or words[0].isdigit()):
        words.pop(0)
    return " ".join(words)


def _same_strings(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    return not set(map(_essence, ours)).isdisjoint(map(_essence, theirs))


def _credit(slot: int, response: Fill, key: Fill) -> float:
    value = response.values[0]
    if slot in _STRINGS:
        credit = float(_same_strings(response.values, key.values))
    elif value.replace(" ", "") in {other.replace(" ", "") for other in key.values}:
        credit = 1
    elif slot == _PLACE:
        credit = 0.5 * any(other.split(":")[0] == value.split(":")[0] for other in key.values)
    else:
        credit = 0.5 * (not _MORE_GENERAL.get(value, set()).isdisjoint(key.values))
    wrong_referent = key.referents and not _same_strings(response.referents, key.referents)
    return min(credit, 0.5) if wrong_referent else credit


def score_slot(slot: int, response: list[Fill], key: list[Fill]) -> Tally:
    """Take the matches first; what is left pairs up as incorrect, or is missing or spurious."""
    pairs = product(enumerate(response), enumerate(key))
    rated = sorted(((-_credit(slot, r, k), k.optional, i, j) for (i, r), (j, k) in pairs))
    ours, theirs, credits_given = set(), set(), []
    for loss, _, i, j in rated:
        if loss and i not in ours and j not in theirs:
            ours.add(i)
            theirs.add(j)
            credits_given.append(-loss)
    extra = len(response) - len(ours)
    left = [fill for j, fill in enumerate(key) if j not in theirs]
    wrong = min(extra, len(left))
    missing = max(sum(not fill.optional for fill in left) - wrong, 0)
    return Tally(credits_given.count(1), credits_given.count(0.5), wrong, missing, extra - wrong)


def _score_pair(response: Template, key: Template) -> dict[int, Tally]:
    return {
        slot: score_slot(slot, response.slots.get(slot, []), key.slots.get(slot, []))
        for slot in response.slots.keys() | key.slots.keys()
    }


def score_message(response: list[Template], key: list[Template]) -> dict[int, Tally]:
    """Align a message's templates, best pairs first, and return the tally of each slot."""
    options = []
    for (i, ours), (j, theirs) in product(enumerate(response), enumerate(key)):
        tallies = _score_pair(ours, theirs)
        agree = [tallies.get(slot, Tally()).credit for slot in (_TYPE, *_PARTICIPANTS)]
        if agree[0] and any(agree[1:]):
            options.append((-sum(tally.credit for tally in tallies.values()), i, j, tallies))
    results, used, found = [], set(), set()
    for _, i, j, tallies in sorted(options, key=lambda option: option[:3]):
        if i not in used and j not in found:
            used.add(i)
            found.add(j)
            results.append(tallies)
    results += [_score_pair(t, Template()) for i, t in enumerate(response) if i not in used]
    results += [
        _score_pair(Template(), t) for j, t in enumerate(key) if j not in found and not t.optional
    ]
    total: dict[int, Tally] = {}
    for slot, tally in (entry for tallies in results for entry in tallies.items()):
        total[slot] = total.get(slot, Tally()) + tally
    return total
