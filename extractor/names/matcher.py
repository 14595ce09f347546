"""Run one phase of a name grammar: by default, longest match, then priority, then order."""

from dataclasses import dataclass, field

from .annotations import NAME_TYPES, Annotation, AnnotationSet, Features
from .patterns import Action, Element, Group, Phase, Reference, Rule, Test


@dataclass(slots=True, eq=False)
class _State:
    """A place in a rule's pattern, and the places that may come next."""

    element: Element
    consumed: str
    tests: list[tuple[str, Test]]
    labels: tuple[str, ...]
    rule: Rule
    order: int
    follow: list["_State"] = field(default_factory=list)
    final: bool = False


# The states that can come first, those that can come last, and whether nothing matches too.
_Part = tuple[list[_State], list[_State], bool]
# A state, what it consumed, and the steps before it.
_Path = tuple[_State, Annotation, "_Path | None"]


def _passes(features: Features, tests: list[tuple[str, Test]]) -> bool:
    for name, test in tests:  # noqa: SIM110 - a generator here costs a tenth of the pass
        if not test(features.get(name, "")):
            return False
    return True


def _join(left: _Part, right: _Part) -> _Part:
    for state in left[1]:
        state.follow += right[0]
    firsts = left[0] + right[0] if left[2] else left[0]
    return firsts, left[1] + right[1] if right[2] else right[1], left[2] and right[2]


def _compile(node: Element | Group, labels: tuple[str, ...], rule: Rule, order: int) -> _Part:
    if isinstance(node, Element):
        tests = node.required.get(node.consumed, [])
        state = _State(node, node.consumed, tests, labels, rule, order)
        return [state], [state], False
    labels = (*labels, node.label) if node.label else labels
    whole: _Part = [], [], True
    for count in range(node.most if node.most is not None else max(node.least, 1)):
        firsts: list[_State] = []
        lasts: list[_State] = []
        optional = count >= node.least
        for choice in node.choices:
            sequence: _Part = [], [], True
            for part in choice:
                sequence = _join(sequence, _compile(part, labels, rule, order))
            firsts, lasts = firsts + sequence[0], lasts + sequence[1]
            optional = optional or sequence[2]
        if node.most is None:
            _join((firsts, lasts, False), (firsts, lasts, False))
        whole = _join(whole, (firsts, lasts, optional))
    return whole


class Matcher:
    """A phase compiled to an automaton, so that no pattern can backtrack without end."""

    def __init__(self, phase: Phase) -> None:
        self._name, self._control, self.genres = phase.name, phase.control, phase.genres
        self._openers: list[_State] = []
        for order, rule in enumerate(phase.rules):
            firsts, lasts, _ = _compile(rule.pattern, (), rule, order)
            self._openers += firsts
            for state in lasts:
                state.final = True

    def _opened_by(self, kind: str, features: Features) -> tuple[int, ...]:
        found = features.openings[self] = tuple(
            number
            for number, state in enumerate(self._openers)
            if state.consumed == kind and _passes(features, state.tests)
        )
        return found

    def run(self, annotations: AnnotationSet) -> None:
        """Add what the phase finds. Its rules do not see one another's results."""
        made: list[Annotation] = []
        resume, starts = 0, annotations.starts
        for index, token in enumerate(annotations.tokens):
            if index < resume:
                continue
            opened = token.openings.get(self)
            if opened is None:
                opened = self._opened_by("Token", token)
            for other in starts.get(index, ()):
                more = other.features.openings.get(self)
                opened += self._opened_by(other.type, other.features) if more is None else more
            if opened:
                states = [self._openers[number] for number in sorted(set(opened))]
                stop = self._fire(_matches(states, index, annotations), annotations, made)
                if stop and self._control != "all":
                    resume = len(annotations.tokens) if self._control == "once" else stop
        for annotation in made:
            if annotation.type not in NAME_TYPES or annotations.is_free(
                annotation.first, annotation.stop
            ):
                annotations.add(annotation)

    def _fire(self, paths: list[_Path], annotations: AnnotationSet, made: list[Annotation]) -> int:
        """Act on the matches that the control style picks, and return where the longest stops."""
        if self._control == "first":
            paths.sort(key=lambda path: path[1].stop)
        stop, fired = 0, set()
        for path in paths:
            key = path[0].order, self._control == "all" and path[1].stop
            if key not in fired and (results := self._act(path, annotations)) is not None:
                made += results
                fired.add(key)
                stop = max(stop, path[1].stop)
                if self._control not in {"brill", "all"}:
                    break
        return stop

    def _act(self, path: _Path, annotations: AnnotationSet) -> list[Annotation] | None:
        """Return a match's annotations, or None if it would take tokens from an earlier name."""
        rule = path[0].rule
        bound: dict[str, list[Annotation]] = {}
        step: _Path | None = path
        while step:
            for label in step[0].labels:
                bound.setdefault(label, []).insert(0, step[1])
            step = step[2]
        results = []
        for action in rule.actions:
            if parts := bound.get(action.label):
                first, stop = parts[0].first, parts[-1].stop
                if action.type in NAME_TYPES and not annotations.is_free(first, stop):
                    return None
                features = _features(action, bound, annotations.words)
                origins = ", ".join(dict.fromkeys(part.source for part in parts if part.source))
                source = f"{self._name}/{rule.name}" + f" ({origins})" * bool(origins)
                results.append(Annotation(action.type, first, stop, features, source))
        return results


def _features(action: Action, bound: dict[str, list[Annotation]], words: list[str]) -> Features:
    features = Features()
    for name, value in action.features.items():
        if not isinstance(value, Reference):
            features[name] = value
        elif parts := bound.get(value.label):
            if not value.type:
                features[name] = " ".join(words[parts[0].first : parts[-1].stop])
            for part in reversed(parts):
                if part.type == value.type and part.features.get(value.feature):
                    features[name] = part.features[value.feature]
    return features


def _matches(openers: list[_State], first: int, annotations: AnnotationSet) -> list[_Path]:
    """Return the complete matches from a token, best first."""
    complete = []
    seen: set[tuple[_State, int]] = set()
    agenda: list[tuple[_State, int, _Path | None]] = [(s, first, None) for s in reversed(openers)]
    while agenda:
        state, index, before = agenda.pop()
        for annotation in _consumable(state, index, annotations):
            if (state, annotation.stop) in seen:
                continue
            seen.add((state, annotation.stop))
            path = (state, annotation, before)
            if state.final:
                complete.append(path)
            if annotation.stop < len(annotations.tokens):
                agenda += [(after, annotation.stop, path) for after in reversed(state.follow)]
    return sorted(complete, key=lambda path: (-path[1].stop, -path[0].rule.priority, path[0].order))


def _consumable(state: _State, index: int, annotations: AnnotationSet) -> list[Annotation]:
    here = annotations.starts.get(index, ())
    token = annotations.tokens[index]
    if state.consumed != "Token":
        found = [a for a in here if a.type == state.consumed and _passes(a.features, state.tests)]
    else:
        found = [Annotation("Token", index, index + 1, token)] * _passes(token, state.tests)
    if not found:
        return found
    element = state.element
    for side, wanted in ((element.required, True), (element.forbidden, False)):
        for kind, tests in side.items():
            if wanted and kind == state.consumed:
                continue
            options = [token] if kind == "Token" else [a.features for a in here if a.type == kind]
            if any(_passes(features, tests) for features in options) != wanted:
                return []
    for kind, inside in element.within:
        if annotations.covers(kind, index) != inside:
            return []
    for kind in element.coextensive:
        tests = element.required[kind]
        stops = {a.stop for a in here if a.type == kind and _passes(a.features, tests)}
        found = [annotation for annotation in found if annotation.stop in stops]
    return found
