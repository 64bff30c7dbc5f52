"""Examples from whole real sites: their labelled titles, those that owners mended, and some copied on purpose."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from aboutness import Document, Page, Workers, map_pages, read_page
from aboutness.titles.reading.digest import Digest, digest
from aboutness.titles.reading.location import share_spelt, spelt
from aboutness.titles.rules import FAULTS
from aboutness.titles.rules.rule import Rating
from aboutness.titles.site.context import PageContext
from training.common import unpacked
from training.titles.examples import Example, all_features, contexts
from training.titles.faults import Planter
from training.titles.forms import under_heading
from training.titles.real_sites import LABELLED, MENDED, RealSite
from training.titles.suggester import Choice, choices

# Rules find these, and nothing that the scorer sees would show them.
RULES_OWN = ("typo", "leftover", "missing", "detail")
PLANTINGS = {"copied": 5, "copied with its heading": 3.5, "the home page's": 1.5, "stale": 2, "subject": 1, "detail": 1}
# A title with no label counts as fair only if its page has this much of it. The others are often stale.
LEAST_SUPPORT = 0.5
SHARE_PLANTED = 0.15
MOST_PAGES_PLANTED = 120


class Labelled(NamedTuple):
    context: PageContext
    fair: bool
    source: str
    kind: str


def read_site(site: RealSite) -> dict[str, Page]:
    folder = unpacked(site.data_set) / ("" if site.data_set == LABELLED else "before") / site.name
    return {page.document.path: page for page in map_pages(lambda page: page, folder, workers=Workers(1))}


def examples(site: RealSite) -> tuple[list[Example], list[Choice]]:
    """For the scorer, and for the suggester."""
    pages = read_site(site)
    digests = {path: digest(page) for path, page in pages.items()}
    mended = {row["path"]: _mended(pages[row["path"]].document, site) for row in site.rows if site.data_set == MENDED}
    found, owner = [], site.rows[0]["repo"]
    for context, fair, source, kind in labelled(site, digests, mended):
        if context.page.evidence and (fair or kind not in RULES_OWN or context.sharing.rival):
            row = all_features(context, context.page.evidence)
            decides = not (context.passes_outright or _breaks_rule(context))
            found.append(Example(row, fair, source, kind, owner, site.fold, calibrates=decides))
    if site.planted:
        named = {row.get("path") or row["file"].partition("/")[2] for row in site.rows if row.get("label") != "fair"}
        found += _planted(site, pages, digests, named)
    return found, subjects(site, digests, mended)


def subjects(site: RealSite, digests: dict[str, Digest], mended: dict[str, Digest]) -> list[Choice]:
    """`mended` are the pages as their owner left them."""
    doubted = {row["file"].partition("/")[2] for row in site.rows if row.get("label", "fair") != "fair"}
    doubted |= {row["path"] for row in site.rows if row.get("new_title_flawed")}
    fair = [
        context
        for context in contexts(list((digests | mended).values()))
        if (path := context.page.path) not in doubted and (path in mended or (site.planted and _seems_fair(context)))
    ]
    return list(choices(fair, set(mended), site.rows[0]["repo"], site.fold))


def labelled(site: RealSite, digests: dict[str, Digest], mended: dict[str, Digest]) -> Iterator[Labelled]:
    before = dict(zip(digests, contexts(list(digests.values())), strict=True))
    if site.data_set == LABELLED:
        for row in site.rows:
            if row["label"] in ("fair", "wrong") and (context := before.get(row["file"].partition("/")[2])):
                yield Labelled(context, row["label"] == "fair", "labelled", row["kind"] or row["role"])
        return
    after = dict(zip(digests, contexts(list((digests | mended).values())), strict=True))
    for row in site.rows:
        yield Labelled(before[row["path"]], row["kind"] == "reworded", "before", row["kind"])
        if not row["new_title_flawed"]:
            yield Labelled(after[row["path"]], True, "after", row["kind"])


def _mended(document: Document, site: RealSite) -> Digest:
    folder = unpacked(MENDED) / "after" / site.name
    return digest(read_page(replace(document, html=(folder / document.path).read_bytes())))


def _planted(site: RealSite, pages: dict[str, Page], digests: dict[str, Digest], named: set[str]) -> Iterator[Example]:
    """Pages that nothing speaks against count as fair. Some of them are given another's title."""
    rng = random.Random(site.name)
    whole = contexts(list(digests.values()))
    sound = [context for context in whole if context.page.path not in named and _seems_fair(context)]
    sound = rng.sample(sound, min(len(sound), MOST_PAGES_PLANTED))
    if len(sound) < 3:
        return
    planter = Planter([pages[one.page.path] for one in sound], [one.page for one in sound], rng)
    home = next((one.page for one in whole if one.is_front and one.page.evidence), None)
    few = rng.sample(range(len(sound)), min(len(sound), rng.randint(3, 10)))
    for numbers, audited in (range(len(sound)), dict(digests)), (few, {sound[n].page.path: sound[n].page for n in few}):
        kinds, faulty = {sound[number].page.path: "own" for number in numbers}, set()
        for number in rng.sample(numbers, max(round(SHARE_PLANTED * len(numbers)), 1)):
            context, [kind] = sound[number], rng.choices(list(PLANTINGS), list(PLANTINGS.values()))
            page, path = pages[context.page.path], context.page.path
            edits = {"subject": planter.other_subject, "detail": planter.other_detail}
            make = edits.get(kind) or rng.choice((planter.sibling, planter.unrelated))
            title, donor = make(number) or (None, None)
            giver = home if kind == "the home page's" else None if donor is None else sound[donor].page
            if (
                not title
                or kinds[path] != "own"
                or context.is_front
                or (giver and kinds.get(giver.path, "own") != "own")
            ):
                continue
            if kind == "copied with its heading":
                if not (context.headlines and sound[donor].headlines):
                    continue
                page = under_heading(page, context.headlines[0].text, sound[donor].headlines[0].text)
            if giver and (kind == "stale" or (kind == "copied with its heading" and rng.random() < 0.5)):
                audited.pop(giver.path, None)
            elif giver:
                audited[giver.path] = giver
            if giver and giver.path in kinds:
                kinds[giver.path] = "giver"
            audited[path] = digest(replace(page, title=giver.title if giver else title))
            kinds[path] = kind
            faulty.add(path)
        for context in contexts(list(audited.values())):
            if (kind := kinds.get(path := context.page.path)) and (evidence := context.page.evidence):
                row, owner = all_features(context, evidence), site.rows[0]["repo"]
                is_plain = row["title.supported"] >= LEAST_SUPPORT or context.is_front or context.page.customary
                if path in faulty or is_plain:
                    yield Example(row, path not in faulty, "real site", kind, owner, site.fold)
    yield from _one_title([pages[sound[number].page.path] for number in few], home, sound[0], site, rng)


def _one_title(
    pages: list[Page], home: Digest | None, sample: PageContext, site: RealSite, rng: random.Random
) -> Iterator[Example]:
    """A few pages that all have the home page's title, or the site's name."""
    name = (sample.template.suffix or sample.template.prefix).strip(" |-–—:·•»")
    if titles := list(filter(None, (name, home and home.title))):
        title = rng.choice(titles)
        audited = [digest(replace(page, title=title)) for page in pages]
        for context in contexts(audited + [home] * bool(home and home.title == title and rng.random() < 0.6)):
            if evidence := context.page.evidence:
                row = all_features(context, evidence)
                yield Example(row, context.is_front, "real site", "one title", site.rows[0]["repo"], site.fold)


def _breaks_rule(context: PageContext) -> bool:
    return any(rule.check(context, Rating()) for rule in FAULTS)


def _seems_fair(context: PageContext) -> bool:
    if not context.page.evidence or _breaks_rule(context):
        return False
    # These sites were gathered for their faults. Where headline and address agree on another subject, it may be one.
    name = context.page.location.name
    if (
        context.headlines
        and share_spelt(name, spelt(context.headlines[0].text)) > share_spelt(name, spelt(context.title)) + 0.5
    ):
        return False
    return not (rival := context.sharing.rival) or (context.repeats_heading and not rival.is_owner)
