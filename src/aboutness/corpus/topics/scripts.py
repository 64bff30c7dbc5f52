"""Chinese Wikipedia is written in both scripts at once, and converts it for each reader."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opencc import OpenCC

_TRADITIONAL = ("zh-hant", "zh-tw", "zh-hk", "zh-mo")
_SIMPLIFIED = ("zh-hans", "zh-cn", "zh-sg", "zh-my", "zh")
# As in -{zh-cn:计算机; zh-tw:電腦}-, with any flags before a bar.
_RULE = re.compile(r"-\{(?:([A-Za-z;\- ]*)\|)?([^{}]*)\}-")
_WORDING = re.compile(r"(zh(?:-[a-z]+)?)\s*:([^;]*)")


def chosen_wordings(wikitext: str, variant: str) -> str:
    """Applies the rules with which editors give a word for each region."""

    def choose(rule: re.Match[str]) -> str:
        if set(rule[1] or "") & set("HT-"):
            return ""
        return wording(dict(_WORDING.findall(rule[2])), variant) or rule[2]

    return _RULE.sub(choose, wikitext)


def wording(by_variant: dict[str, str], variant: str) -> str:
    nearest = (variant, *(_TRADITIONAL if variant in _TRADITIONAL else _SIMPLIFIED), *by_variant)
    return next((by_variant[each].strip() for each in nearest if each in by_variant), "")


def in_one_script(text: str, language: str, variant: str) -> str:
    """Chinese is simplified, unless the variant is one of those that use traditional characters."""
    if language != "zh":
        return text
    return str(_converter("s2t" if variant in _TRADITIONAL else "t2s").convert(text))


@cache
def _converter(direction: str) -> "OpenCC":
    from opencc import OpenCC

    return OpenCC(direction)
