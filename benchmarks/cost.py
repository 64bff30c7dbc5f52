"""What a command costs as a process of its own, so that start-up and memory count. Needs Linux or macOS."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ABOUTNESS = (sys.executable, "-m", "aboutness")
COST_HEADINGS = f"{'wall s':>8} {'CPU s':>8} {'largest MB':>10}"
PRINTED = "printed.txt"
_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    wall: float
    cpu: float
    """With the workers' time."""
    megabytes: float
    """The peak of the largest process."""

    def __str__(self) -> str:
        return f"{self.wall:8.2f} {self.cpu:8.2f} {self.megabytes:10.0f}"


def measure(command: list[str], folder: Path) -> Cost:
    """Runs it in `folder`, where its output is left as `PRINTED`. It sees none of the user's profiles."""
    environment = os.environ | {"ABOUTNESS_HOME": str(folder / "home")}
    # A child's peak memory starts at its parent's, so a small process starts the command.
    launcher = [sys.executable, "-I", __file__, *command]
    done = subprocess.run(launcher, capture_output=True, text=True, env=environment, cwd=folder)
    # An audit that finds a fault has status 1, and so has a crash.
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        raise SystemExit(done.stderr.strip())
    return Cost(*map(float, done.stdout.split()))


def _launch(command: list[str]) -> int:
    with Path(PRINTED).open("wb") as output:
        start = time.perf_counter()
        status = subprocess.call(command, stdout=output)
        wall = time.perf_counter() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _MEGABYTE)
    return status


if __name__ == "__main__":
    raise SystemExit(_launch(sys.argv[1:]))
