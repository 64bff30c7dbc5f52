"""MediaWiki XML dumps, written as Wikimedia writes them."""

from xml.sax.saxutils import escape, quoteattr

CATEGORY = {"de": "Kategorie", "fr": "Catégorie", "es": "Categoría"}


def header(language="en", host=None):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="{language}">\n'
        f"<siteinfo><base>https://{host or f'{language}.wikipedia.org'}/wiki/Main_Page</base><namespaces>"
        f'<namespace key="14" case="first-letter">{CATEGORY.get(language, "Category")}</namespace>'
        "</namespaces></siteinfo>\n"
    )


def page(title, text="", *, namespace=0, redirect=None, revision=7, saved="2024-05-01T10:00:00Z"):
    return (
        f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>1</id>"
        + (f"<redirect title={quoteattr(redirect)} />" if redirect else "")
        + f"<revision><id>{revision}</id><timestamp>{saved}</timestamp><contributor><id>3</id></contributor>"
        f'<model>wikitext</model><text xml:space="preserve">{escape(text)}</text></revision></page>\n'
    )


def dump(*pages, **wiki):
    return f"{header(**wiki)}{''.join(pages)}</mediawiki>\n".encode()
