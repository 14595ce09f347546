"""The options of the commands that use a store."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from ..options import WrongCall
from .errors import StoreError
from .query_pool import QueryLimits

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _folder(_: click.Context, __: click.Parameter, value: str) -> Path:
    if "://" in value:
        raise click.BadParameter("give a folder; a store cannot be a URL")
    return Path(value)


store_option = click.option(
    "--store",
    metavar="DIR",
    default="lasie-store",
    envvar="LASIE_STORE",
    callback=_folder,
    show_default=True,
    show_envvar=True,
    help="The store's folder.",
)


def query_limit_options(command: _Command) -> _Command:
    """Add `--query-seconds`, `--query-memory` and `--query-size`."""
    usual = QueryLimits()
    for name, unit, default, words in (
        ("size", "MB", usual.result_megabytes, "whose results are larger"),
        ("memory", "MB", usual.memory_megabytes, "that needs more memory"),
        ("seconds", "N", usual.seconds, "that runs for longer"),
    ):
        command = click.option(
            f"--query-{name}",
            metavar=unit,
            type=click.IntRange(1, 1_000_000),
            default=default,
            show_default=True,
            help=f"Stop a query {words}.",
        )(command)
    return command


@contextmanager
def refusing_faulty_stores() -> Iterator[None]:
    """Treat a store that cannot be used as a wrong call."""
    try:
        yield
    except StoreError as error:
        raise WrongCall(str(error)) from None
