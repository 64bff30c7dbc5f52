"""Short TeX formulas as plain text."""

import re
from html.entities import name2codepoint

LONGEST_FORMULA = 300
_RAISED = dict(zip("0123456789+-−=()inxk", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁱⁿˣᵏ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()aeijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑᵢⱼₖₘₙₚₜₓ", strict=True))
_GREEK = {name: chr(code) for name, code in name2codepoint.items() if 0x391 <= code <= 0x3C9}
_SIGNS = (
    "times× cdot· pm± div÷ le≤ leq≤ ge≥ geq≥ ne≠ neq≠ approx≈ equiv≡ sim~ infty∞ to→ rightarrow→ in∈ subset⊂ "
    "subseteq⊆ cup∪ cap∩ partial∂ nabla∇ ldots… dots… cdots… circ∘ varphiφ varepsilonε hbarħ ellℓ"
)
_COMMANDS = _GREEK | {sign[:-1]: sign[-1] for sign in _SIGNS.split()}
_COMMANDS |= {name: f" {name} " for name in ("sin", "cos", "tan", "log", "ln", "exp", "max", "min")}
_STYLES = (
    "displaystyle scriptstyle textstyle left right mathrm mathbf mathit mathbb mathcal boldsymbol text operatorname"
)
_COMMANDS |= dict.fromkeys(_STYLES.split(), "")
_PART = r"\s*(\{[^{}]*\}|[^\s{}\\])"


def formula_text(tex: str) -> str | None:
    """None for a formula that one line of text cannot show, such as a sum or a matrix."""
    if len(tex) > LONGEST_FORMULA:
        return None
    text = re.sub(r"\\[,;:! ]|~", " ", tex)
    text = re.sub(r"\\([A-Za-z]+)", lambda command: _COMMANDS.get(command[1], command[0]), text)
    before = ""
    # From the innermost braces outwards.
    while text != before:
        before = text
        text = re.sub(rf"\^{_PART}", lambda part: _shifted(part[1].strip("{}"), _RAISED) or part[0], text)
        text = re.sub(rf"_{_PART}", lambda part: _shifted(part[1].strip("{}"), _LOWERED) or part[0], text)
        text = re.sub(rf"\\sqrt(?!\[){_PART}", lambda root: f"√{_grouped(root[1])}", text)
        text = re.sub(rf"\\[dt]?frac{_PART}{_PART}", _fraction, text)
    if re.search(r"[\\^_&]", text):
        return None
    return " ".join(re.sub("[{}]", "", text).split())


def raised(text: str) -> str:
    """A power, as in km² or 10⁻³. Letters, as in 2nd, stay on the line."""
    return (re.fullmatch(r"[-−+]?[0-9]+", text) and _shifted(text, _RAISED)) or text


def _shifted(text: str, forms: dict[str, str]) -> str | None:
    text = text.replace(" ", "")
    return "".join(map(forms.__getitem__, text)) if forms.keys() >= set(text) else None


def _fraction(found: re.Match[str]) -> str:
    text = f"{_grouped(found[1])}/{_grouped(found[2])}"
    is_factor = re.match(r"\s*[\w(\\]", found.string[found.end() :])
    return f"({text})" if is_factor else text


def _grouped(part: str) -> str:
    part = part.strip("{} ")
    return part if re.fullmatch(r"[0-9.]+|\w[²³]?", part) else f"({part})"
