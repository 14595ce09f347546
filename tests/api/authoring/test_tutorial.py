"""Follow docs/tutorial.md: save its files, run its commands, and expect its output."""

import re
import shlex
import subprocess
from pathlib import Path

TUTORIAL = Path(__file__).parents[3] / "docs" / "tutorial.md"
STEP = re.compile(
    r"(?:(Save this as|Add this to)\s+`([^`]+)`:\s+)?^```(\w+)\n(.*?)^```", re.M | re.S
)


def test_every_step_does_what_the_page_says(run):
    output, expectations = "", 0
    for action, name, language, block in STEP.findall(TUTORIAL.read_text(encoding="utf-8")):
        if action:
            with Path(name).open("w" if action.startswith("Save") else "a") as file:
                file.write(block)
        elif language == "sh":
            output = "".join(_execute(run, line) for line in block.splitlines())
        else:
            assert language == "text", block
            for line in block.splitlines():
                assert line.strip(". ") in output
                expectations += 1
    assert expectations > 10


def _execute(run, line):
    program, *words = shlex.split(line, comments=True)
    if program != "lasie":
        return subprocess.run([program, *words], check=True, capture_output=True, text=True).stdout
    # HermiT has tests of its own, and the tutorial has to work without Java.
    result = run(*words, *["--no-hermit"] * ("check" in words))
    assert result.exit_code == line.endswith("# fails"), result.output
    return result.stdout
