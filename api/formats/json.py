"""One line of JSON for each document."""

import json
import re

from ..result import Result
from . import Format

# JSON allows these raw, but many readers of JSON Lines would end the line at them.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


def _render(result: Result) -> str:
    line = json.dumps(result.to_json(), ensure_ascii=False)
    return _LINE_BREAKS.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


FORMAT = Format(_render)
