"""An article's lead, with its links and footnotes marked, if it can be had whole."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, Node, Tag, Wikilink
from mwparserfromhell.wikicode import Wikicode

from aboutness.corpus.topics.formulas import raised
from aboutness.corpus.topics.marks import ALL_MARKED, BLOCK, GAP, HOLE, LINK_END, LINK_START, hole
from aboutness.corpus.topics.wikitext.lines import without_emphasis, without_entities, without_tables

# The parser takes quadratic time over markup left open. The longest real leads have some 300 links.
MOST_OPENINGS = 1_000
LONGEST_MARKUP = 100_000
_FILE = re.compile(r"[^:]+:.*\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|wav|mp3|flac|mid|pdf|djvu|xcf)", re.I)
_OTHER_WIKI = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]+)*|simple):.*")
_PLAIN_LINK = re.compile(r"\[\[([^\[\]|<>{}\n]++)(?:\|([^\[\]<\n]*+))?\]\]")
_BOXES = {"table", "div", "center", "references", "hr"}

_UNKNOWN = "\x04template:[^\x05]*\x05"
_ASIDE = f"(?:[ \t\x03\x0e]|\x06[0-9]+\x07|{_UNKNOWN})"
_SENTENCE_END = r"""[.!?。！？।۔։…]["'”’“»)）」\x02\x0e ]*+"""
# On a line of its own, or before the bold name that opens an article, an unknown template is a box.
_UNKNOWN_BOXES = re.compile(f"\n(?=[^\n]*[\x03\x04]){_ASIDE}++(?=\n|\\Z|''')")
# Straight after a full stop, and before the next sentence, it is a note.
_UNKNOWN_NOTES = re.compile(f"({_SENTENCE_END}(?:\x06[0-9]+\x07)*+)(?<! )(?:{_UNKNOWN})++(?=[\x06\n]|\\Z| ++(\\S))")
_ENDS_SENTENCE = re.compile(f"{_SENTENCE_END}$")
_LEFT_OPEN = re.compile(r"\{[{|]|\}\}|\[\[|\]\]|\|\}|</?[a-zA-Z]+[ />]|\n ?[|!]")


def lead_text(wikitext: str, category_link: re.Pattern[str]) -> str:
    """From expanded wikitext to one paragraph a line. What is missing is marked as a hole."""
    wikitext = without_tables(wikitext)
    openings = wikitext.count("[") // 2 + sum(map(wikitext.count, "<{\x03\x04\x06\x0e"))
    if openings > MOST_OPENINGS or len(wikitext) > LONGEST_MARKUP:
        return hole("too much markup")
    text = re.sub("__[A-ZÄÖÜА-Я_]{1,40}__", "", wikitext)
    text = _UNKNOWN_BOXES.sub(_box, text)
    if HOLE.search(text):
        text = _UNKNOWN_NOTES.sub(lambda note: note[0] if (note[2] or "").islower() else note[1], text)
    text = "\n".join(map(without_emphasis, text.split("\n")))
    # Most leads have no other markup than plain links, and building their tree would take longer than all the rest.
    text = _PLAIN_LINK.sub(lambda link: _link_text(link[1], link[2], category_link), text)
    if "[" in text or "<" in text or "\n--" in text:
        text = _text(mwparserfromhell.parse(text, skip_style_tags=True), category_link)
    text = "\n".join(_paragraphs(text.split("\n")))
    if left := _LEFT_OPEN.search(HOLE.sub("", text)):
        return hole(f"a stray {left[0].strip()}")
    return without_entities(text)


def _box(found: re.Match[str]) -> str:
    """Only the first paragraph starts with a bold name. Later, a template before bold text is part of the sentence."""
    is_inline = found.string.startswith("'", found.end()) and "'''" in found.string[: found.start()]
    return found[0] if is_inline else f"\n{BLOCK}\n"


def _text(code: Wikicode, category_link: re.Pattern[str]) -> str:
    return "".join(_node_text(node, category_link) for node in code.nodes)


def _node_text(node: Node, category_link: re.Pattern[str]) -> str:
    if isinstance(node, Wikilink):
        return _link_text(str(node.title), _text(node.text, category_link) if node.text else "", category_link)
    if isinstance(node, ExternalLink):
        return _text(node.title, category_link) if node.title else GAP if node.brackets else str(node.url)
    if not isinstance(node, Tag) or (node.wiki_markup and node.wiki_markup[0] != "-"):
        return str(node)
    tag = str(node.tag).lower()
    if tag in _BOXES:
        return f"\n{BLOCK}\n"
    text = _text(node.contents, category_link)
    return raised(text) if tag == "sup" else " " if tag == "br" else f"\n\n{text}\n\n" if tag in ("p", "li") else text


def _link_text(target: str, label: str | None, category_link: re.Pattern[str]) -> str:
    target = target.strip()
    text = label or target.removeprefix(":").replace("_", " ")
    if ":" in target:
        if _FILE.fullmatch(target):
            return BLOCK
        if category_link.match(target) or (not label and _OTHER_WIKI.fullmatch(target)):
            return GAP
        # Any other prefix leads to a help page or to another wiki.
        if re.match(r":?\w+:\S", target):
            return text
    return f"{LINK_START}{text}{LINK_END}"


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Lines run on until a blank one, a box or an item of a list."""
    paragraph = ""
    is_item = is_open = has_begun = follows_box = False
    for line in lines:
        bare = line.lstrip("*#:; \t")
        words = ALL_MARKED.sub("", HOLE.sub("\ufffc", bare)).strip()
        starts_item = line.startswith(("*", "#", ":", ";"))
        if paragraph and (not words or starts_item or is_item) and (words or GAP not in line or BLOCK in line):
            yield paragraph
            paragraph = ""
        if not words and BLOCK in line and is_open:
            yield hole("a box or table that ends a sentence")
        # Before the first paragraph, an indented line is a note on other uses of the name.
        elif words and (has_begun or not line.startswith(":")):
            if follows_box or bare.startswith(BLOCK):
                bare = hole("a box that starts a sentence") * _is_mid_sentence(words) + bare
            paragraph, is_item, has_begun = f"{paragraph} {_without_pictures(bare)}", starts_item, True
            is_open = not is_item and not _ENDS_SENTENCE.search(words[-20:])
        elif not words and paragraph:
            paragraph += bare
        follows_box = not words and (follows_box or BLOCK in line)
    yield paragraph


def _is_mid_sentence(words: str) -> bool:
    return words[0] in ",.;:()（" or (words[0].islower() and words.split()[0].islower())


def _without_pictures(line: str) -> str:
    """Drops pictures between sentences. One inside a sentence stands for a word, and so becomes a hole."""
    if BLOCK not in line:
        return line
    line = re.sub(f"(^|{_SENTENCE_END}|\x07)[ \x0e]*+{BLOCK}[ {BLOCK}]*", r"\1 ", line)
    return line.replace(BLOCK, hole("a picture or box in a sentence"))
