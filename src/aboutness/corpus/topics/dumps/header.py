"""What a dump's header tells of its wiki."""

import re
from dataclasses import dataclass
from html import unescape
from urllib.parse import quote

from aboutness.corpus.topics.languages import wiki_language
from aboutness.corpus.topics.records import Article
from aboutness.corpus.topics.wikitext.templates import template_table
from aboutness.urls import host_of

# A dump does not name its licence. Wikipedia moved to version 4.0 in June 2023.
NEWER_LICENCE_SINCE = "2023-06-07"


@dataclass(frozen=True, slots=True)
class DumpedWiki:
    language: str
    """Empty if neither the dump nor the user gives one."""
    variant: str
    """Which script to write Chinese in."""
    article_path: str
    """An article's address, less its title."""
    category_link: re.Pattern[str]
    """Matches the target of a link that puts a page in a category, with the category's name as its group."""

    def article(self, title: str, revision: int, timestamp: str) -> Article:
        url = self.article_path and self.article_path + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")
        if not (host_of(url) or "").endswith(".wikipedia.org"):
            return Article(url, revision, "", "")
        version = "4.0" if timestamp >= NEWER_LICENCE_SINCE else "3.0"
        return Article(url, revision, f"CC BY-SA {version}", f"https://creativecommons.org/licenses/by-sa/{version}/")


def read_header(first_batch: bytes, written: str) -> DumpedWiki:
    """`written` is the user's language. It is used if the dump states none, and chooses between Chinese scripts."""
    header = first_batch.partition(b"<page>")[0].decode(errors="replace")

    def found(pattern: str) -> str:
        return unescape(match[1]).strip() if (match := re.search(pattern, header)) else ""

    names = filter(None, [found(r'<namespace key="14"[^<>]*>([^<]*)'), *template_table()["pages"]["category_names"]])
    return DumpedWiki(
        wiki_language(found(r'xml:lang="([^"]*)') or written),
        written,
        found(r"<base>(https?://[^<]*?(?:title=|/))[^</=]*</base>"),
        re.compile(rf"\s*(?:{'|'.join(map(re.escape, names))})\s*:([^|\[\]\n]*)", re.IGNORECASE),
    )
