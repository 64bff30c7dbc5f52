"""A page's own text, fit to be stored and read: without markup, menus, forms or small print.

`Page.text` is quicker and keeps more. The title scorer and the genre model were trained on that.
"""

from aboutness.page.cleaning.blocks import html_blocks, markdown_blocks, plain_blocks
from aboutness.page.cleaning.trimming import own_blocks
from aboutness.page.records import Page


def clean_text(page: Page) -> str:
    """A block to a line, in the page's order."""
    document = page.document
    if not page.text:
        return ""
    if document.html is not None:
        blocks = html_blocks(page.markup.content_copy())
    else:
        blocks = plain_blocks(page.text) if document.text is None else markdown_blocks(document.text)
    return "\n".join(block.text for block in own_blocks(blocks, page.title or ""))
