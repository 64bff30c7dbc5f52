import json
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@dataclass(frozen=True)
class Run:
    status: int
    stdout: str
    stderr: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.stdout.split("\n") if line]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps tests away from the user's stored profiles."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ABOUTNESS_HOME", str(folder))
    return folder


@pytest.fixture
def cli(tmp_path):
    """Runs the real command, in the test's own folder unless `cwd` says otherwise."""

    def run(*arguments, stdin=b"", cwd=tmp_path):
        command = [sys.executable, "-m", "aboutness", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, check=False)
        result = Run(done.returncode, done.stdout.decode(), done.stderr.decode())
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
