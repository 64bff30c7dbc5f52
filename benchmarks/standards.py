"""Audits W3C's test cases for the two ACT rules on titles, each alone, and names those with another outcome."""

import argparse

from aboutness import analyse
from training.common import manifest, unpacked

CASES = "conformance-act-rgaa-gds"


def main() -> None:
    argparse.ArgumentParser(prog="python -m benchmarks.standards", description=__doc__).parse_args()
    cases = [row for row in manifest(CASES) if row["file"].startswith("act/")]
    right = 0
    for case in cases:
        [result] = analyse(unpacked(CASES) / case["file"])
        if (outcome := result.outcomes[case["rule"]]) == case["expected"]:
            right += 1
        else:
            print(f"{case['rule']}, {case['case']}: {outcome}")
    print(f"{right} of {len(cases)} get their expected outcome")


if __name__ == "__main__":
    main()
