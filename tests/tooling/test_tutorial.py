"""Does what docs/tutorial.md says, and expects the output that it shows."""

import re
import shlex
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"


def test_the_tutorial_runs_as_written(project, code2lean):
    codes = []
    blocks = re.findall(r"(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"), re.DOTALL)
    for file, kind, text in blocks:
        if kind == "python":
            project.write(file, text)
        elif kind == "diff":
            project.edit(file, *("\n".join(line[1:] for line in text.splitlines() if line[0] == sign) for sign in "-+"))
        else:
            for command, *expected in (session.splitlines() for session in text.split("$ ")[1:]):
                program, *args = shlex.split(command)
                if program == "pytest":
                    run = project.run(*args)
                    code, output = run.code, run.output
                else:
                    # The test's own plugin, recorder.py, is not part of the tutorial.
                    code, output = code2lean(*("shipping.py" if arg == "." else arg for arg in args))
                codes.append(code)
                assert [line for line in expected if line.removesuffix("...") not in output] == [], output
    assert codes == [0, 0, 1, 1, 0, 1, 0, 0]
    assert "boxes" in project.read("report.html")
