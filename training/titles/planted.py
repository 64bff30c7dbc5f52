"""Examples made by giving wrong titles to the pages of well-kept sites, and by taking their headlines away."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from aboutness.page import Page, read_page
from aboutness.titles.reading.digest import Digest, digest
from aboutness.titles.rules.placeholders import blandness
from aboutness.titles.site.context import PageContext
from training.titles.examples import Example, all_features, contexts
from training.titles.faults import Planter
from training.titles.forms import abridged, demoted, reheaded, with_menu, with_slug, without_headline
from training.titles.page_sets import Group, fold_of, groups

FAIR = ("real", "reworded", "paraphrased")
KINDS = {"real": 9, "reworded": 2, "unrelated": 2, "sibling": 3, "subject": 3, "detail": 2}
ROUNDS = {"intact": 3, "headless": 2, "reheaded": 1, "abridged": 1}
SHARE_WITH_STOCK_PHRASE = 0.06
SHARE_WITH_MADE_LINKS = 0.15
SHARE_IN_MENU = 0.2
SHARE_WITH_SLUG = 0.2
SMALL_SITE = 12


class _Planted(NamedTuple):
    page: Digest
    kind: str
    real_subject: str


def examples(data_set: str) -> list[Example]:
    return [example for group in groups(data_set) for example in _from_group(group)]


def _from_group(group: Group) -> Iterator[Example]:
    rng = random.Random(group.name)
    whole = [(page, found) for page in map(read_page, group.documents) if (found := digest(page)).evidence]
    uses = Counter(found.title for _, found in whole)
    # Real titles count as fair, so leave out the kinds that often are not.
    known = [
        (page, context)
        for (page, _), context in zip(whole, contexts([found for _, found in whole]), strict=True)
        if (group.one_site or uses[page.title] == 1) and _says_enough(context, group)
    ]
    pages, subjects = [page for page, _ in known], [context.template.subject for _, context in known]
    planter = Planter(pages, [context.page for _, context in known], rng)
    headless = list(map(without_headline, pages))
    slogans = [heading.text for page in pages for heading in page.headings[1:4] if len(heading.text) < 50] or subjects
    forms = {
        "intact": lambda: pages,
        "headless": lambda: headless,
        "reheaded": lambda: [reheaded(*pair, slogans, rng) for pair in zip(headless, subjects, strict=True)],
        "abridged": lambda: [abridged(page, rng) for page in headless],
    }
    for form, make in forms.items():
        for number in range(ROUNDS[form]):
            variants = make()
            if form == "intact" and number == 0:
                variants = list(map(demoted, variants))
            for company, audited in _companies(
                _plant(variants, subjects, planter, group, rng, form == "intact"), form, rng
            ):
                for (page, kind, subject), context in zip(
                    audited, contexts([one.page for one in audited]), strict=True
                ):
                    if company != "alone" and not context.inbound and rng.random() < SHARE_WITH_MADE_LINKS:
                        context = replace(context, inbound=_link_texts(subject, context.template.subject, slogans, rng))
                    row, fold = all_features(context, page.evidence), fold_of(group.data_set, group.name)
                    yield Example(row, kind in FAIR, form, f"{kind}, {company}", group.name, fold)


def _says_enough(context: PageContext, group: Group) -> bool:
    if not context.template.subject or blandness(context.template.subject):
        return False
    own = context.subject_words
    return group.one_site or (len(own) >= 3 and sum(word.supported for word in own) >= 2)


def _plant(
    pages: list[Page | None],
    subjects: list[str],
    planter: Planter,
    group: Group,
    rng: random.Random,
    has_headline: bool,
) -> list[_Planted]:
    # Among pages of many sites, the nearest page is seldom a sibling.
    sibling = planter.sibling if group.one_site or rng.random() < 0.3 else planter.unrelated
    makers = {"unrelated": planter.unrelated, "sibling": sibling, "subject": planter.other_subject}
    makers["detail"] = planter.other_detail
    planted, donors, phrase = {}, set(), _stock_phrase(subjects, rng)
    for number, page in enumerate(pages):
        if page is None:
            continue
        [kind] = rng.choices(list(KINDS), list(KINDS.values()))
        # Without a headline, nothing would show that a detail is wrong.
        kind = "subject" if kind == "detail" and not has_headline else kind
        title = planter.reworded(number) if kind == "reworded" else None
        if kind in makers and (made := makers[kind](number)):
            title, donor = made
            donors.add(donor)
        worded = title or page.title
        if rng.random() < SHARE_WITH_STOCK_PHRASE:
            subject = subjects[donor] if title and kind in ("unrelated", "sibling") else subjects[number]
            worded = worded.replace(subject, phrase.replace("\n", subject))
        if rng.random() < SHARE_IN_MENU:
            page = with_menu(page, subjects[donor] if title and kind in ("unrelated", "sibling") else subjects[number])
        if rng.random() < SHARE_WITH_SLUG:
            page = with_slug(page, subjects[number], rng)
        if (found := digest(replace(page, title=worded))).evidence:
            planted[number] = _Planted(found, kind if title else "real", subjects[number])
    # The page that a stale title came from is often gone.
    return [entry for number, entry in planted.items() if number not in donors or rng.random() < 0.3]


def _stock_phrase(subjects: list[str], rng: random.Random) -> str:
    """Some sites add the same words to a section's titles with no separator. The gap is a line end."""
    pool = " ".join(subjects).split()
    phrase = " ".join(rng.choices(pool, k=rng.randint(2, 6)))
    return rng.choice((f"\n {phrase}", f"\n {phrase}", f"{phrase} \n"))


def _link_texts(real: str, current: str, slogans: list[str], rng: random.Random) -> tuple[str, ...]:
    """Few of the saved sites link among their own pages. A menu made from titles repeats a wrong one."""
    part = " ".join(real.split()[rng.randint(0, 1) :][: rng.randint(1, 4)])
    texts = rng.choices((real, part, rng.choice(slogans), "Next", current), (6, 3, 2, 2, 1), k=rng.randint(1, 3))
    return tuple(dict.fromkeys(texts))


def _companies(planted: list[_Planted], form: str, rng: random.Random) -> Iterator[tuple[str, list[_Planted]]]:
    if form != "abridged":
        yield "site", planted
        yield "few", rng.sample(planted, min(SMALL_SITE, len(planted)))
    yield from (("alone", [entry]) for entry in planted if form == "abridged" or rng.random() < 0.3)
