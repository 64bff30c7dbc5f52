"""Reads the width of each character from Liberation Sans, which has Arial's metrics."""

import json
import subprocess
from collections import defaultdict
from statistics import mean

from aboutness.titles.rules.width import ADVANCES, pixel_width
from training.common import records


def main() -> None:
    from fontTools.ttLib import TTFont

    found = subprocess.run(["fc-match", "--format=%{file}", "Liberation Sans"], capture_output=True, text=True)
    if "LiberationSans" not in found.stdout:
        raise SystemExit("Liberation Sans is not installed (Debian: fonts-liberation)")
    font, by_width = TTFont(found.stdout), defaultdict(str)
    for code, glyph in sorted(font.getBestCmap().items()):
        by_width[round(1000 * font["hmtx"][glyph][0] / font["head"].unitsPerEm)] += chr(code)
    ADVANCES.write_text(json.dumps(by_width, ensure_ascii=False, indent=0, sort_keys=True) + "\n", encoding="utf-8")
    error = mean(abs(pixel_width(row["title"]) - row["pixel_width"]) for row in records("title-pixel-widths"))
    print(f"widths differ from Screaming Frog's by {error:.1f} pixels on average")
