"""Bound how much costly work runs and waits, so that overload is refused and never queued."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from werkzeug.exceptions import ServiceUnavailable

from .settings import Settings

RETRY_SECONDS = 2


class Gate:
    """Admits one kind of work, such as "queries"."""

    def __init__(self, work: str, settings: Settings) -> None:
        self._work, self._patience = work, settings.patience_seconds
        self._admitted = threading.Semaphore(settings.running + settings.waiting)
        self._running = threading.Semaphore(settings.running)

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place among those that run, or answer 503."""
        with self.admission(), self.turn():
            yield

    def admission(self) -> AbstractContextManager[None]:
        """Hold a place among those that run or wait, or answer 503 at once."""
        return self._holding(self._admitted, 0)

    def turn(self) -> AbstractContextManager[None]:
        """Once admitted, wait to run."""
        return self._holding(self._running, self._patience)

    @contextmanager
    def _holding(self, places: threading.Semaphore, seconds: float) -> Iterator[None]:
        if not places.acquire(timeout=seconds):
            raise ServiceUnavailable(
                f"too many {self._work} are waiting; try again shortly", retry_after=RETRY_SECONDS
            )
        try:
            yield
        finally:
            places.release()
