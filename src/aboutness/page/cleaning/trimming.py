"""Finds the stretches of a page that are its own, by what their lines look like."""

import re
from collections.abc import Sequence

from aboutness.page.cleaning.blocks import Block
from aboutness.page.cleaning.small_print import is_small_print, is_stray_code, is_unlinked_menu
from aboutness.page.lines import size

# Sizes and worths are in letters. Starting or ending a stretch has a cost, so a stray line does not start one.
END_COST = 90
MENU_WORTH = -15
SMALL_PRINT_WORTH = -100
LABEL_SIZE = 30
FRAGMENT_WEIGHT = 0.3
ARTICLE_WORTH = 30
OUTSIDE_WEIGHT = 0.5
OUTSIDE_WORTH = -10
MENU_LINK_SHARE = 0.7
LONGEST_CREDITED = 400

_SENTENCE = re.compile(r"""[^.][.!?:。！？।؟]["'”’»)\]\d\[ ]*$|\w\w[.!?]["”’]? \w|[。！？]""")


def own_blocks(blocks: Sequence[Block], title: str) -> list[Block]:
    """A page with no stretch of prose, such as a short post or a list of results, keeps all but its menus."""
    worths, is_wanted, seen = [], [], set[str]()
    for block in blocks:
        worth, wanted = _judged(block, title)
        # Pages hold a part once for each size of screen, and repeat their teasers.
        if len(block.text) > 2 * LABEL_SIZE and not block.is_code:
            if block.text in seen:
                worth, wanted = min(worth, 0), False
            seen.add(block.text)
        worths.append(worth)
        is_wanted.append(wanted)
    inside = _best_stretches(worths)
    if not any(inside):
        inside = [True] * len(blocks)
    kept = [block for block, wanted, within in zip(blocks, is_wanted, inside, strict=True) if wanted and within]
    while kept and kept[-1].is_heading and len(kept) > 1:
        kept.pop()
    return kept


def _judged(block: Block, title: str) -> tuple[float, bool]:
    """A line's worth, which is negative for boilerplate, and whether to keep it if it falls in a kept stretch."""
    text = block.text
    if block.is_code:
        return ARTICLE_WORTH * bool(block.in_article), True
    if not any(map(str.isalnum, text)):
        return 0, False
    if block.linked >= MENU_LINK_SHARE or is_unlinked_menu(text) or is_stray_code(text):
        return (0 if block.in_article else MENU_WORTH), False
    if is_small_print(text, title):
        return (0 if block.in_article else SMALL_PRINT_WORTH), False
    own = min(size(text) * (1 - block.linked), LONGEST_CREDITED)
    if block.is_row:
        worth = FRAGMENT_WEIGHT * own
    elif block.is_heading:
        worth = LABEL_SIZE if size(text) > LABEL_SIZE / 2 and text in title else 0
    else:
        worth = (own - LABEL_SIZE) * (1 if _SENTENCE.search(text) else FRAGMENT_WEIGHT)
    if block.in_article is not None:
        worth = max(worth, 0) + ARTICLE_WORTH if block.in_article else OUTSIDE_WEIGHT * worth + OUTSIDE_WORTH
    return worth, True


def _best_stretches(worths: Sequence[float]) -> list[bool]:
    """For each line, whether it is in the set of stretches that is worth most, by Viterbi's algorithm."""
    # It tracks only the best total inside a stretch less the best outside. Switching bounds that by one end's cost.
    leads, lead = [], float(-END_COST)
    for worth in worths:
        lead = max(-END_COST, min(END_COST, lead)) + worth
        leads.append(lead)
    inside, is_inside = [], False
    for lead in reversed(leads):
        is_inside = lead >= -END_COST if is_inside else lead > END_COST
        inside.append(is_inside)
    return inside[::-1]
