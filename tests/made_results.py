"""Results made by hand, so that the tests of a format do not hang on a model's scores."""

import io
import random
import re
from dataclasses import replace

from aboutness.messages import catalogue
from aboutness.titles.reports import write_report
from aboutness.titles.results import DESCRIPTIVE_TITLE, HAS_TITLE, Finding, Mark, Support, TitleResult, Verdict
from aboutness.titles.rules import RULES

WORDS = "apple pear quince plum cherry walnut grafting pruning harvest cider blossom frost compost orchard".split()  # noqa: SIM905


def summary_of(rule):
    return catalogue().say(f"rule.{rule}.summary")


def result(path="page.html", *rules, title="Pruning pears", message=None, **fields):
    plain = TitleResult(
        source=f"site/{path}",
        title=title,
        score=90.0,
        outcomes={HAS_TITLE: Verdict.PASSED, DESCRIPTIVE_TITLE: Verdict.PASSED},
        findings=tuple(Finding(rule, RULES[rule].severity, message or summary_of(rule)) for rule in rules),
        suggestion=None,
        language="en",
        path=path,
        site="",
        line=4,
        marks=(),
        key_terms=("pruning", "pears"),
        duplicate_group=None,
        profile=None,
    )
    return replace(plain, **fields)


def site(size):
    """Of each ten pages, the first fails, the second is doubtful, the third was not fetched and two share a title."""
    chance = random.Random(0)
    kinds = [("unrelated-title", 0, 10), ("doubtful-title", 10, 50), ("not-fetched", 0, 0)]
    kinds += [("duplicate-title", 50, 100)] * 2 + [(None, 80, 100)] * 5
    for number in range(size):
        rule, lowest, highest = kinds[number % 10]
        subject = f"Archive {number // 10}" if rule == "duplicate-title" else " ".join(chance.sample(WORDS, 3))
        support = Support.UNSUPPORTED if rule == "unrelated-title" else Support.SUPPORTED
        marks = [Mark(*word.span(), support) for word in re.finditer(r"\w+", subject)]
        path = f"{WORDS[number % 13]}/page-{number}.html"
        made = result(
            path,
            *filter(None, [rule]),
            title=f"{subject.capitalize()} | Orchard",
            source=f"https://orchard.example/{path}",
            score=chance.uniform(lowest, highest),
            marks=(*marks, Mark(len(subject), len(subject) + 10, Support.TEMPLATE)),
            key_terms=tuple(chance.sample(WORDS, 5)),
            suggestion=f"A better title for page {number} | Orchard" if rule == "unrelated-title" else None,
            heading=" ".join(chance.sample(WORDS, 3)).capitalize(),
            first_sentence=" ".join(chance.sample(WORDS, 12)).capitalize() + ".",
            duplicate_group=number // 10 if rule == "duplicate-title" else None,
        )
        unseen = replace(made, title=None, score=None, marks=(), key_terms=(), missed=True)
        yield unseen if rule == "not-fetched" else made


def report(results, format, **options):
    stream = io.StringIO()
    write_report(results, stream, format, **options)
    return stream.getvalue()
