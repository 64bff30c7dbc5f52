"""The faults that a project already has, so that only new ones fail its build."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from aboutness.errors import AboutnessError
from aboutness.storage import StoredFormat, replacing
from aboutness.titles.results import Accepted, Finding, TitleResult, file_path
from aboutness.titles.rules import meaning
from aboutness.titles.rules.presence import OBSTACLES

FORMAT = StoredFormat("aboutness-baseline", 1)
REASON = "in the baseline"

# Which of these a title breaks can change with an edit to the text, or when its page is audited alone.
_MISFITS = tuple(
    rule.name
    for rule in (
        meaning.site_name_only,
        meaning.wrong_number,
        meaning.copied_title,
        meaning.unrelated_title,
        meaning.wrong_subject,
    )
)
_COVERED_BY = dict.fromkeys((*_MISFITS, meaning.doubtful_title.name), _MISFITS)


class Known(NamedTuple):
    """The title is part of the key, so that one bad title in place of another is a new fault."""

    path: str
    rule: str
    title: str | None


@dataclass(frozen=True, slots=True)
class Baseline:
    known: frozenset[Known] = frozenset()
    root: Path | None = None
    """The folder that the paths start from, so that a page is known when it is audited alone."""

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
            FORMAT.check(path, stored["format"], stored["version"])
            known = frozenset(Known(**entry) for entry in stored["findings"])
            if not all(isinstance(entry.path, str) and isinstance(entry.rule, str) for entry in known):
                raise ValueError
            return cls(known, Path(path).parent.joinpath(stored["root"]).resolve() if "root" in stored else None)
        except FileNotFoundError:
            raise AboutnessError(f"{path}: there is no such baseline; make it with --write-baseline {path}") from None
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise AboutnessError(
                f"{path}{line}: not a baseline, or a damaged one; name another file, or delete it and write it again"
            ) from error

    @classmethod
    def load_if_any(cls, path: str | os.PathLike[str]) -> Self:
        """What a new baseline is about to replace."""
        return cls.load(path) if Path(path).is_file() and Path(path).stat().st_size else cls()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Sorted, a finding to a line, so that changes are easy to review."""
        entries = sorted(self.known, key=lambda known: (known.path, known.rule, repr(known.title)))
        lines = ",".join(f"\n  {json.dumps(entry._asdict(), ensure_ascii=False)}" for entry in entries)
        head: dict[str, object] = {"format": FORMAT.name, "version": FORMAT.version}
        folder = Path(path).parent.resolve()
        # A folder elsewhere on the machine would not be there in another checkout.
        if self.root and self.root.parts[:2] == folder.parts[:2]:
            head["root"] = os.path.relpath(self.root, folder).replace(os.sep, "/")
        text = f'{json.dumps(head).removesuffix("}")}, "findings": [{lines}\n]}}\n'
        with replacing(Path(path)) as file:
            file.write(text.encode(errors="backslashreplace"))

    def apply(self, results: Iterable[TitleResult]) -> Iterator[TitleResult]:
        """Move known findings to `accepted`."""
        return accepting(results, self._reason) if self.known else iter(results)

    def _reason(self, result: TitleResult, finding: Finding) -> str | None:
        rules = (finding.rule, *_COVERED_BY.get(finding.rule, ()))
        return REASON if any(Known(file_path(result), rule, result.title) in self.known for rule in rules) else None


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
