"""Small pieces of markup that the overview and the topics share."""

from collections import Counter
from html import escape

from aboutness.genre import GENRES

DROP_NAMES = {
    "off-topic": "Not about the topic",
    "other-topic": "May be about a neighbouring topic",
    "copy-of-summary": "Copy of the summary",
    "copy-of-article": "Copy of a part of the article",
    "wikipedia": "Wikipedia or a mirror",
    "excluded-host": "On an excluded host",
    "too-late": "Published after the cut-off",
    "undated": "Of no known date",
    "near-duplicate": "Near-duplicate",
    "other-language": "In another language",
    "no-nugget": "States no fact of the summary",
    "not-needed": "Usable, but not needed",
    "not-indexed": "Cited, but not in the index",
    "not-fetched": "Could not be fetched",
    "not-html": "Neither HTML nor PDF",
    "junk": "Looks like a wall or an error",
}


def drop_name(reason: str) -> str:
    return DROP_NAMES.get(reason) or reason.replace("-", " ").capitalize()


def colour(genre: str) -> str:
    """A class of the style sheet. The genres of a user's own model borrow the ten colours."""
    return f"g{GENRES.index(genre) if genre in GENRES else sum(genre.encode()) % len(GENRES)}"


def chip(genre: str) -> str:
    return f'<span class="chip"><i class="{colour(genre)}"></i>{escape(genre)}</span>'


def bars(rows: list[tuple[str, int, str]]) -> str:
    """A table of counts. Each row is a label, a count and the class of its bar."""
    most = max((count for _, count, _ in rows), default=0)
    cells = "".join(
        f'<tr><th scope="row">{escape(label)}</th><td><i class="{shade}" style="width:{count / most:.1%}"></i></td>'
        f"<td>{count:,}</td></tr>"
        for label, count, shade in rows
    )
    return f'<table class="bars">{cells}</table>' if rows else '<p class="note">None.</p>'


def strip(genres: Counter[str], most: int) -> str:
    """A topic's sources as one bar, a colour for each genre."""
    ordered = sorted(genres.items(), key=lambda item: colour(item[0]))
    label = escape(", ".join(f"{count} {genre}" for genre, count in ordered) or "no sources")
    cells = "".join(f'<i class="{colour(genre)}" style="width:{count / most:.1%}"></i>' for genre, count in ordered)
    return f'<span class="strip" role="img" aria-label="{label}" title="{label}">{cells}</span>'
