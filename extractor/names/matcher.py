"""Run one phase of a name grammar: by default, longest match, then priority, then order."""

from itertools import compress, count

from .annotations import NAME_TYPES, Annotation, AnnotationSet, Features
from .automaton import State, compile_rules
from .conditions import Conditions
from .patterns import Action, Phase, Reference

# A state, what it consumed, and the steps before it.
_Path = tuple[State, Annotation, "_Path | None"]


class Matcher:
    """One compiled phase."""

    def __init__(self, phase: Phase, conditions: Conditions) -> None:
        self._name, self._control, self.genres = phase.name, phase.control, phase.genres
        self._openers = compile_rules(phase.rules, conditions)

    def run(self, annotations: AnnotationSet) -> None:
        """Add what the phase finds. Its rules do not see one another's results."""
        made: list[Annotation] = []
        resume, openers = 0, list(map(self._openers.__getitem__, annotations.met))
        for index in compress(count(), openers):
            if index >= resume and (paths := _matches(openers[index], index, annotations)):
                stop = self._fire(paths, annotations, made)
                if stop and self._control != "all":
                    resume = len(openers) if self._control == "once" else stop
        for annotation in made:
            is_name = annotation.type in NAME_TYPES
            if not is_name or annotations.is_free(annotation.first, annotation.stop):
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


def _matches(openers: tuple[State, ...], first: int, annotations: AnnotationSet) -> list[_Path]:
    """Return the complete matches from a token, best first."""
    complete: list[_Path] = []
    seen: set[tuple[State, int]] = set()
    met, size = annotations.met, len(annotations.met)
    agenda: list[tuple[State, int, _Path | None]] = [(s, first, None) for s in openers[::-1]]
    while agenda:
        state, index, before = agenda.pop()
        if state.consumed == "Token":
            if not state.final and (index + 1 == size or not state.follow[met[index + 1]]):
                continue
            found = [Annotation("Token", index, index + 1, annotations.tokens[index])]
        else:
            found = [a for a in annotations.starts[index] if a.features.met & state.own]
        for bit in state.coextensive:
            stops = {a.stop for a in annotations.starts[index] if a.features.met & bit}
            found = [annotation for annotation in found if annotation.stop in stops]
        for annotation in found:
            stop = annotation.stop
            if (state, stop) not in seen:
                seen.add((state, stop))
                path = (state, annotation, before)
                if state.final:
                    complete.append(path)
                if stop < size and (following := state.follow[met[stop]]):
                    agenda += [(after, stop, path) for after in following[::-1]]
    if complete[1:]:
        complete.sort(key=lambda path: (-path[1].stop, -path[0].rule.priority, path[0].order))
    return complete
