"""Tells a whole phrase from one that was cut inside brackets or quotation marks."""

_PAIRS = ("()", "[]", "«»", "（）", "「」")


def is_closed(text: str, *, also: str) -> bool:
    """Whether each opening mark has its closing one. `also` is one more pair, such as "<>" for names in code."""
    return text.count('"') % 2 == 0 and all(text.count(pair[0]) == text.count(pair[1]) for pair in (*_PAIRS, also))
