"""The faults that a project already has, so that only new ones fail its build."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from aboutness.errors import AboutnessError
from aboutness.storage import replacing
from aboutness.titles.results import Accepted, Finding, TitleResult
from aboutness.titles.rules.presence import OBSTACLES

FORMAT = "aboutness-baseline"
VERSION = 1
REASON = "in the baseline"


class Known(NamedTuple):
    """The title is part of the key, so that one bad title in place of another is a new fault."""

    path: str
    rule: str
    title: str | None


@dataclass(frozen=True, slots=True)
class Baseline:
    known: frozenset[Known] = frozenset()

    @classmethod
    def of(cls, results: Iterable[TitleResult]) -> Self:
        """Every finding on a title. That a page could not be judged is never accepted."""
        return cls(
            frozenset(
                Known(file_path(result), finding.rule, result.title)
                for result in results
                for finding in result.findings
                if finding.rule not in OBSTACLES
            )
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            stored = json.loads(Path(path).read_bytes())
            if stored["format"] != FORMAT or stored["version"] < VERSION:
                raise ValueError
            if stored["version"] > VERSION:
                raise AboutnessError(f"{path}: this baseline has format {stored['version']}; upgrade aboutness")
            return cls(frozenset(Known(**entry) for entry in stored["findings"]))
        except FileNotFoundError:
            raise AboutnessError(f"{path}: there is no such baseline; make it with --write-baseline {path}") from None
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise AboutnessError(
                f"{path}{line}: not a baseline, or a damaged one; name another file, or delete it and write it again"
            ) from error

    def save(self, path: str | os.PathLike[str]) -> None:
        """Sorted, a finding to a line, so that changes are easy to review."""
        entries = sorted(self.known, key=lambda known: (known.path, known.rule, repr(known.title)))
        lines = ",".join(f"\n  {json.dumps(entry._asdict(), ensure_ascii=False)}" for entry in entries)
        text = f'{{"format": "{FORMAT}", "version": {VERSION}, "findings": [{lines}\n]}}\n'
        with replacing(Path(path)) as file:
            file.write(text.encode(errors="backslashreplace"))

    def apply(self, results: Iterable[TitleResult]) -> Iterator[TitleResult]:
        """Move known findings to `accepted`."""
        return accepting(results, self._reason) if self.known else iter(results)

    def _reason(self, result: TitleResult, finding: Finding) -> str | None:
        return REASON if Known(file_path(result), finding.rule, result.title) in self.known else None


def accepting(
    results: Iterable[TitleResult], reason_for: Callable[[TitleResult, Finding], str | None]
) -> Iterator[TitleResult]:
    """Set aside each finding for which there is a reason. An obstacle stays, or a page would pass unseen."""
    for result in results:
        reasons = {
            finding: reason
            for finding in result.findings
            if finding.rule not in OBSTACLES and (reason := reason_for(result, finding))
        }
        if reasons:
            left = tuple(finding for finding in result.findings if finding not in reasons)
            result = replace(result, findings=left, accepted=(*result.accepted, *map(Accepted._make, reasons.items())))
        yield result


def file_path(result: TitleResult) -> str:
    """The same for a page whether it was read from the site's folder or fetched from its server."""
    path = result.path.lstrip("/")
    return f"{path}index.html" if not path or path.endswith("/") else path
