"""Small pages and sites for the tests of rankers and profiles."""

from itertools import product

from aboutness.page import Document, read_page
from aboutness.titles.method import Method, Reduction, StopWords
from aboutness.titles.reading.word_counts import PageWords, read_words

BARE = Method(stop_words=StopWords.NONE, reduction=Reduction.NONE, steps=frozenset())
CROPS = ("quince", "medlar", "damson", "walnut", "rhubarb", "sorrel")
TASKS = ("pruning", "grafting", "watering", "storing")


def html(title, text, *, language="en", head="", menu=""):
    return f'<!doctype html><html lang="{language}"><title>{title}</title>{head}<nav>{menu}</nav><p>{text}</p></html>'


def counted(title, text, language="en", address=None):
    return PageWords.of(address or text, language, title, text)


def passage_of(path):
    return read_words(read_page(Document(str(path), html=path.read_bytes())))


def orchard_page(crop, task, *, title=None, host=None, site="Fenwick Orchard"):
    text = (
        f"This guide covers {task} the {crop} in a small garden. Our growers find that {task} is best done on a dry "
        f"morning, when the {crop} is at rest. Members of the nursery can ask the nursery for advice at any time."
    )
    head = f'<link rel="canonical" href="https://{host}/{crop}-{task}.html">' if host else ""
    menu = '<a href="about.html">Our story</a> <a href="shop.html">Farm shop</a>'
    return html(f"{title or f'{task.title()} {crop}'} | {site}", text, head=head, menu=menu)


def write_orchard(folder, crops=CROPS, **options):
    """Four pages for each crop."""
    folder.mkdir(parents=True, exist_ok=True)
    for crop, task in product(crops, TASKS):
        (folder / f"{crop}-{task}.html").write_text(orchard_page(crop, task, **options), encoding="utf-8")
    return folder
