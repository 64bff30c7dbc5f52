"""Audits each fold's sites with the models that never saw them: `python -m training.titles.measure`.

It gives the figures that depend on what is audited with a page, and those of the suggestions.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from multiprocessing import Pool
from statistics import mean

import turbohtml

from aboutness import Document, Page, Profiles, TitleResult, Workers, analyse, read_page
from aboutness.titles.reading.digest import digest
from training.titles.examples import cases, differs
from training.titles.faults import Planter
from training.titles.forms import without_headline
from training.titles.held_out import use_models_without
from training.titles.sites import FOLDS, Group, groups
from training.titles.suggester import word_f1

PAGES_PER_GROUP = 300
FAULT_SHARES = (0.02, 0.25)
CLOSE_F1 = 0.8

Observation = tuple[str, float]


def audit(documents: list[Document]) -> list[TitleResult]:
    return list(analyse(documents, workers=Workers(1), profiles=Profiles.none()))


def retitled(page: Page, title: str) -> Document:
    document = page.document
    tree = turbohtml.parse(document.html, encoding=document.charset, detect_encoding=True)
    tree.select_one("title").text = title
    return replace(document, html=tree.html)


def observe(group: Group) -> Iterator[Observation]:
    rng = random.Random(f"measure {group.name}")
    pages = [page for page in map(read_page, group.documents[:PAGES_PER_GROUP]) if digest(page).evidence]
    known = cases(list(map(digest, pages)))
    planter = Planter(pages, [case.page for case in known], rng)
    makers = [planter.unrelated, planter.other_subject, *[planter.sibling] * group.one_site]
    wrong = {number: made for number in range(len(pages)) if (made := rng.choice(makers)(number))}

    for case, page, result in zip(known, pages, audit([page.document for page in pages]), strict=True):
        for company, found in (("with its site", result), ("alone", *audit([page.document]))):
            yield f"real titles failed, {company}", found.verdict == "failed"
            yield f"real titles to review, {company}", found.verdict == "cantTell"
            if differs(case.page):
                yield f"real titles that differ from their h1 failed, {company}", found.verdict == "failed"
    for number, (title, _) in wrong.items():
        [found] = audit([retitled(pages[number], title)])
        yield "wrong titles failed, alone", found.verdict == "failed"
        yield "wrong titles failed or to review, alone", found.verdict != "passed"

    headless = list(map(without_headline, pages))
    for found in audit([page.document for page in headless]):
        yield "real titles failed, headless, with its site", found.verdict == "failed"

    for form, share in [*(("intact", share) for share in FAULT_SHARES), ("headless", FAULT_SHARES[-1])]:
        variants = pages if form == "intact" else headless
        chosen = rng.sample(sorted(wrong), max(round(share * len(wrong)), 1))
        # The page that gave its title is gone, or the fault would show as a duplicate.
        donors = {wrong[number][1] for number in chosen}.difference(chosen)
        kept = [number for number in range(len(pages)) if number not in donors]
        documents = [retitled(variants[n], wrong[n][0]) if n in chosen else variants[n].document for n in kept]
        results = dict(zip(kept, audit(documents), strict=True))
        for number in chosen:
            found, (prefix, subject, suffix) = results[number], known[number].template
            yield f"wrong titles failed, {form}, among {share:.0%} wrong", found.verdict == "failed"
            yield f"wrong titles failed or to review, {form}, among {share:.0%} wrong", found.verdict != "passed"
            if found.verdict == "failed" and share == FAULT_SHARES[-1] and subject:
                yield from _suggestion(found, variants[number], subject, (prefix, suffix), form)


def _suggestion(result: TitleResult, page: Page, subject: str, template: tuple[str, str], form: str) -> Iterator:
    frames = [*template, *(result.title[start:end] for start, end, support in result.marks if support == "template")]
    offered = result.suggestion or ""
    for frame in frames:
        offered = offered.removeprefix(frame).removesuffix(frame)
    heading = next((found.text for found in page.headings if found.level == 1), None)
    heading = heading or (page.headings[0].text if page.headings else "")
    yield f"failed pages with a suggestion, {form}", bool(offered)
    for name, text in (("suggestion", offered), ("first heading", heading)):
        yield f"{name}: mean F1 with none as 0, {form}", word_f1(text, subject)
        if text:
            yield f"{name}: share with F1 of {CLOSE_F1}, {form}", word_f1(text, subject) >= CLOSE_F1


def observe_fold(fold: int) -> list[Observation]:
    use_models_without(fold)
    return [found for data_set in FOLDS[fold] for group in groups(data_set) for found in observe(group)]


def main() -> None:
    observed = defaultdict(list)
    # A process keeps the first models that it loads.
    with Pool(maxtasksperchild=1) as pool:
        for observations in pool.imap(observe_fold, range(len(FOLDS))):
            for name, value in observations:
                observed[name].append(value)
    for name, values in sorted(observed.items()):
        print(f"{name:66}{mean(values):7.1%} of {len(values)}")


if __name__ == "__main__":
    main()
