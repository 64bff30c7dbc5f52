"""Each walk-through runs as it is written, and prints what it shows."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from spacy_pipelines import english, pipelines  # noqa: F401

PROJECT = Path(__file__).parent.parent
_, *SECTIONS = (PROJECT / "docs" / "walkthroughs.md").read_text(encoding="utf-8").split("\n## ")
COMMANDS = "".join(
    f'{name}() {{ {shlex.quote(sys.executable)} -m {name} "$@"; }}\n' for name in ("aboutness", "mkdocs")
)


def blocks(section, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL))


@pytest.mark.skipif(not shutil.which("bash"), reason="put bash on the PATH")
@pytest.mark.usefixtures("english")
@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.partition("\n")[0])
def test_a_walkthrough_runs(section, tmp_path):
    shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    # A command exits 0 unless its comment says otherwise.
    script = re.sub(r"(?m)^(.+)# exits (\d)$", r"status=0; \1 || status=$?; test $status = \2", blocks(section, "sh"))
    done = subprocess.run(
        ["bash", "-ec", COMMANDS + script], cwd=tmp_path, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    shown, printed = blocks(section, "text").splitlines(), (done.stdout + done.stderr).replace("\xa0", " ")
    assert shown
    assert [line for line in shown if line not in printed] == []
