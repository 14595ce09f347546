"""The web page's view of each document, as one file that needs no server and fetches nothing."""

import base64
import hashlib
import json
from html import escape

from ..result import Result
from ..web.view import ASSETS, relations_in
from . import Format

_SCRIPTS = ("dom", "text", "cards", "tree", "graph", "details", "view", "report")


def _joined(names: list[str]) -> str:
    return "".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def _allowed(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"


def _render(result: Result) -> str:
    record = result.to_json()
    record |= {"relations": relations_in(result.store), "explanation": result.explain()}
    data = json.dumps(record).replace("<", "\\u003c")
    plain = escape("\n".join([result.id, *result.summary]))
    return (
        f'<script type="application/json">{data}</script>\n'
        f"<noscript><pre>{plain}</pre></noscript>\n"
    )


_STYLE, _SCRIPT = _joined(["base.css", "view.css"]), _joined([f"{name}.js" for name in _SCRIPTS])
_POLICY = f"default-src 'none'; style-src {_allowed(_STYLE)}; script-src {_allowed(_SCRIPT)}"

FORMAT = Format(
    _render,
    opening=(
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>lasie report</title>\n<style>{_STYLE}</style>\n"
        '<header class="bar"><span class="brand">lasie</span></header>\n<main>\n'
    ),
    closing=f"</main>\n<script>{_SCRIPT}</script>\n</html>\n",
)
