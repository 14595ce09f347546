"""What every measure produces: rows of precision and recall, and the mistakes behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scipy.optimize import linear_sum_assignment


@dataclass
class Score:
    """`right` of the `found` were right, and `recalled` of the `expected` were found."""

    right: float = 0
    found: float = 0
    recalled: float = 0
    expected: float = 0

    def add(
        self, right: float, found: float, expected: float, recalled: float | None = None
    ) -> None:
        self.right += right
        self.found += found
        self.recalled += right if recalled is None else recalled
        self.expected += expected

    @property
    def precision(self) -> float:
        return 100 * self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.recalled / self.expected if self.expected else 0.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class Mistake(NamedTuple):
    """`kind` is missed, spurious or wrong. `label` is a name's type, a slot or a category."""

    document: str
    layer: str
    kind: str
    label: str
    expected: str | None = None
    found: str | None = None
    begin: int | None = None
    end: int | None = None


def best_pairs(gains: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """Pair rows with columns, one to one, for the greatest gain. No pair gains nothing."""
    if not gains or not gains[0]:
        return []
    rows, columns = linear_sum_assignment(gains, maximize=True)
    return [(i, j) for i, j in zip(rows.tolist(), columns.tolist(), strict=True) if gains[i][j] > 0]
