"""Makes a title fit a search result, and keeps its facts and its site's name."""

from aboutness.titles.reading.parts import split
from aboutness.titles.rules.width import fits
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.template import Template
from aboutness.titles.suggestions.templates import filled, site_name


def fitted(context: PageContext, template: Template, subject: str) -> str | None:
    """A title that fits a search result, or None.

    If the whole template is too long, its sections are dropped: "Pears | Fruit | Orchard" becomes "Pears | Orchard".
    """
    if fits(title := filled(template, subject)) or fits(title := filled(_name_only(context, template), subject)):
        return title
    return None


def _name_only(context: PageContext, template: Template) -> Template:
    """The template with no part but the site's name."""
    prefix, _, suffix = template
    before, after, name = split(prefix), split(suffix), site_name(context, (prefix, suffix))
    if name is None or len(before) + len(after) < 2:
        return template
    if name in suffix:
        return Template("", "", f"{_separator(suffix[: after[0].start])}{name}")
    return Template(f"{name}{_separator(prefix[before[-1].end :])}", "", "")


def _separator(text: str) -> str:
    return text if text.strip() else " | "
