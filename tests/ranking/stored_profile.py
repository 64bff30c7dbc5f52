"""Writes the fixture of the current profile format. Once a format is released, its fixture never changes."""

import shutil
import sys
from pathlib import Path

from aboutness.titles.profiles.file import FORMAT
from aboutness.titles.train import train

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parent.parent))
    from ranking_pages import write_orchard

    data = Path(__file__).parent / "data"
    site = write_orchard(data / "site", host="fenwick.example")
    train(site, output=data / f"format-{FORMAT.version}.profile", replace=True)
    shutil.rmtree(site)
