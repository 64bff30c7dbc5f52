"""Examples from model-written pages of a few sentences, each with fair and wrong titles."""

import json
import random
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from itertools import product

from aboutness.language.stopwords import stop_words
from aboutness.page import Document, read_page
from aboutness.titles.reading.digest import digest
from training.common import PROJECT
from training.titles.examples import Example, all_features, contexts
from training.titles.forms import with_menu, with_slug
from training.titles.page_sets import SHORT_PAGES, fold_of
from training.titles.planted import FAIR, SHARE_IN_MENU, SHARE_WITH_SLUG

SITE_FAULTS = ("copied", "copied with its heading", "stale", "stale", "stale with its heading")
SITES_PER_PAGE = 3
SHARE_OF_HEADLESS_SITES = 0.5
# Many files are named for no subject.
PLAIN_NAMES = ("page", "post", "item", "view", "detail", "draft", "new", "content", "node", "article")


def examples() -> Iterator[Example]:
    for path in sorted((PROJECT / "training" / "data" / SHORT_PAGES).glob("*.jsonl")):
        rng = random.Random(path.stem)
        rows = list(map(json.loads, path.read_bytes().splitlines()))
        yield from _small_sites(rows, path.stem, rng)
        for number, row in enumerate(rows):
            titles = [*zip(("real", "reworded", "paraphrased"), row["fair"], strict=True)]
            titles += [*zip(("subject", "sibling"), row["wrong"], strict=True)]
            titles.append(("unrelated", rng.choice(rng.choice(rows[:number] + rows[number + 1 :])["fair"])))
            source = f"{path.stem}:{number}"
            for heading in dict.fromkeys((row["heading"], None, row["fair"][0])):
                body = f"<h1>{escape(heading)}</h1>" if heading else ""
                page = read_page(Document("0.html", html=f"<html lang={path.stem[:2]}>{body}<p>{escape(row['text'])}"))
                if rng.random() < SHARE_WITH_SLUG:
                    page = with_slug(page, rng.choice(row["fair"]), rng)
                elif rng.random() < SHARE_WITH_SLUG:
                    page = with_slug(page, rng.choice(PLAIN_NAMES), rng)
                for (kind, title), frame in product(titles, ("{}", _frame(row, rows, rng))):
                    variant = with_menu(page, title) if rng.random() < SHARE_IN_MENU else page
                    [context] = contexts([digest(replace(variant, title=frame.replace("{}", title)))])
                    if evidence := context.page.evidence:
                        found, fold = all_features(context, evidence), fold_of(SHORT_PAGES, source)
                        yield Example(found, kind in FAIR, "written", kind, SHORT_PAGES, fold)
            yield from _heading_ends(row, rng.choice(rows)["fair"][0], path.stem[:2], fold_of(SHORT_PAGES, source), rng)


def _frame(row: dict, rows: list[dict], rng: random.Random) -> str:
    """A site's name that nothing on the page declares. Some are from the page's field, as "Mill Lane Bakery" is."""
    other = rng.choice(rng.choice(rows)["fair"]).split()
    own = rng.choice((row["text"], *row["fair"][1:], *row["wrong"])).split()
    longest = [max(rng.sample(pool, min(len(pool), 3)), key=len) for pool in (other, rng.choice((own, own, other)))]
    name = " ".join(word.strip(".,。")[:12].title() for word in longest[: rng.choice((1, 2, 2))])
    return rng.choice((f"{{}} | {name}", f"{{}} | {name}", f"{{}} - {name}", f"{name} - {{}}"))


def _heading_ends(row: dict, other: str, language: str, fold: int, rng: random.Random) -> Iterator[Example]:
    """A title may be the end of its heading: its subject after a few opening words, or only the site's name."""
    joint, subject = rng.choice(sorted(stop_words(language)) + ["|", "-"] * 10), row["fair"][0]
    name = " ".join(other.title().split()[-rng.randint(2, 3) :])
    opening = " ".join(other.split()[: rng.randint(1, 3)])
    kinds = {
        "site's name": (name, f"{row['heading'] or subject} {joint} {name}", rng.choice((row["text"], opening[:1]))),
        "real": (subject, f"{opening} {joint} {subject}", row["text"]),
    }
    for kind, (title, heading, text) in kinds.items() if other != subject else ():
        html = f"<html lang={language}><title>{escape(title)}</title><h1>{escape(heading)}</h1><p>{escape(text)}"
        [context] = contexts([digest(read_page(Document("0.html", html=html)))])
        if evidence := context.page.evidence:
            yield Example(all_features(context, evidence), kind in FAIR, "written", kind, SHORT_PAGES, fold)


def _small_sites(rows: list[dict], name: str, rng: random.Random) -> Iterator[Example]:
    """A few pages under one template. The first has a wrong title, perhaps in its heading too."""
    folds = [fold_of(SHORT_PAGES, f"{name}:{number}") for number in range(len(rows))]
    for fold in folds * SITES_PER_PAGE:
        fellows = [row for row, own in zip(rows, folds, strict=True) if own == fold]
        chosen, kind = rng.sample(fellows, min(rng.randint(3, 6), len(fellows))), rng.choice(SITE_FAULTS)
        if len(chosen) < 3:
            continue
        frame, has_slugs = _frame(chosen[0], rows, rng), rng.random() < 0.5
        subjects = [rng.choices(row["fair"], (6, 2, 1))[0] for row in chosen]
        headings = [rng.choice((own, own, row["heading"])) for row, own in zip(chosen, subjects, strict=True)]
        if not kind.endswith("heading") and rng.random() < SHARE_OF_HEADLESS_SITES:
            headings = [None] * len(chosen)
        subjects[0] = subjects[1] if kind.startswith("copied") else rng.choice(rng.choice(rows)["wrong"])
        headings[0] = subjects[0] if kind.endswith("heading") else headings[0]
        pages = []
        for place, (row, subject, heading) in enumerate(zip(chosen, subjects, headings, strict=True)):
            top = f"<h1>{escape(heading)}</h1>" if heading else ""
            title = escape(frame.replace("{}", subject))
            html = f"<html lang={name[:2]}><title>{title}</title>{top}<p>{escape(row['text'])}"
            page = read_page(Document(f"site/{place}.html", path=f"{place}.html", html=html))
            slug = row["fair"][0] if has_slugs else f"{rng.choice(('', *PLAIN_NAMES))} {place}"
            pages.append(digest(with_slug(page, slug, rng)))
        for place, context in enumerate(contexts(pages)[:3]):
            if evidence := context.page.evidence:
                yield Example(all_features(context, evidence), place > 0, "written site", kind, SHORT_PAGES, fold)
