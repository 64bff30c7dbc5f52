"""`{{convert}}`: a measure, and in brackets the same in another unit, rounded as Wikipedia's module rounds it."""

import tomllib
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from importlib.resources import files
from math import floor, log10
from typing import NamedTuple

from aboutness.corpus.topics.wikitext.functions import NUMBER, number_text

_RANGES = {"-": "–", "–": "–", "x": " × ", "×": " × ", "+/-": " ± ", "±": " ± "}
_RANGES |= {word + dash: f" {word} " for word in ("to", "and", "or", "by") for dash in ("", "(-)")}
_MULTIPLES = {"e3": ("thousand", 1e3), "e6": ("million", 1e6), "e9": ("billion", 1e9)}
MOST_DECIMALS = 12


class _Unit(NamedTuple):
    kind: str
    symbol: str
    singular: str
    plural: str
    size: float
    """In the kind's SI unit."""
    other: str
    """What it is converted to by default."""
    zero: float = 0.0


@cache
def _units() -> dict[str, _Unit]:
    table = tomllib.loads(files(__package__).joinpath("data/units.toml").read_text(encoding="utf-8"))
    units = {
        code: _Unit(kind, symbol, name.replace("(s)", "").partition("|")[0], _plural(name), *rest)
        for kind, rows in table.items()
        for codes, (symbol, name, *rest) in rows.items()
        for code in codes.split()
    }
    for prefix, (word, times) in _MULTIPLES.items():
        for code, unit in [item for item in units.items() if item[0][:2] not in _MULTIPLES]:
            name = f"{word} {unit.plural}"
            units[prefix + code] = _Unit(unit.kind, f"{word} {unit.symbol}", name, name, unit.size * times, unit.other)
    return units


def _plural(name: str) -> str:
    return name.rpartition("|")[2].replace("(s)", "s")


def convert(arguments: dict[str, str], language: str) -> str | None:
    """The text of {{convert|10|m}} is "10 metres (33 ft)".

    None for an unknown first unit. An unknown second one is left out.
    """
    parts = [value for key, value in arguments.items() if key.isdigit()]
    count = 1 + 2 * (len(parts) > 3 and parts[1] in _RANGES)
    values = [part.replace(",", "").replace("−", "-") for part in parts[:count:2]]
    if len(parts) <= count or not all(map(NUMBER.fullmatch, values)) or not (unit := _units().get(parts[count])):
        return None
    between, rest = _RANGES[parts[1]] if count > 1 else "", parts[count + 1 :]
    is_adjective = arguments.get("adj") in ("on", "mid")
    # As in "a 10-metre-long (33 ft) bridge".
    ending = rest.pop() if arguments.get("adj") == "mid" and rest else ""
    ending = f" {ending}" if ending[:1].isalnum() else ending
    abbreviate = arguments.get("abbr", "on" if unit.kind == "temperature" else "out") if language == "en" else "on"

    def shown(numbers: list[str], unit: _Unit, *, is_first: bool) -> str:
        text = between.join(number_text(language, number) for number in numbers)
        if abbreviate in ("on", "yes", "in" if is_first else "out"):
            return f"{text} {unit.symbol}{ending * is_first}"
        name = unit.singular if numbers == ["1"] or is_adjective else unit.plural
        name = name.replace("tre", "ter") if arguments.get("sp") == "us" else name
        return f"{text}-{name.replace(' ', '-')}{ending * is_first}" if is_adjective else f"{text} {name}"

    if len(rest) > 1 and NUMBER.fullmatch(rest[0]) and (smaller := _units().get(rest[1])):
        return f"{shown(values, unit, is_first=True)} {shown(rest[:1], smaller, is_first=True)}"
    codes = rest[0] if rest and not NUMBER.fullmatch(rest[0]) else unit.other
    target, display = _units().get(codes.split()[0]), arguments.get("disp", "")
    if not target or target.kind != unit.kind:
        return None if display.startswith(("out", "number")) else shown(values, unit, is_first=True)
    decimals = next((int(part) for part in rest if part.lstrip("-").isdecimal() and len(part) < 3), None)
    results = _converted(values, unit, target, decimals, arguments.get("sigfig", ""))
    if display.startswith(("out", "number")):
        return number_text(language, results[0]) if "number" in display else shown(results, target, is_first=False)
    measures = [(values, unit), (results, target)][:: -1 if "flip" in (display, arguments.get("order")) else 1]
    first, second = shown(*measures[0], is_first=True), shown(*measures[1], is_first=False)
    return f"{first} or {second}" if display == "or" else f"{first} ({second})"


def _converted(values: list[str], unit: _Unit, target: _Unit, decimals: int | None, figures: str) -> list[str]:
    results = [(float(value) - unit.zero) * unit.size / target.size + target.zero for value in values]
    if decimals is None:
        places = (
            _decimals(value, result, unit, target, figures) for value, result in zip(values, results, strict=True)
        )
        decimals = max(places)
    scale = min(decimals, MOST_DECIMALS)
    rounded = (Decimal(repr(result)).scaleb(scale).to_integral_value(ROUND_HALF_UP) for result in results)
    return [f"{Decimal(int(result)).scaleb(-scale):f}" for result in rounded]


def _decimals(value: str, result: float, unit: _Unit, target: _Unit, figures: str) -> int:
    """The decimals for the result: about as precise as the written value, with at least two significant figures."""
    whole, point, fraction = value.partition(".")
    if result and figures in tuple("123456789"):
        return int(figures) - 1 - floor(log10(abs(result)))
    if unit.kind == "temperature" or not result or not float(value):
        return len(fraction)
    written = len(fraction) if point else len(whole.rstrip("0")) - len(whole)
    # The module gives whole feet for whole metres.
    ratio = 1 / unit.size if target.symbol == "ft" and not point else abs(2 * float(value) / result)
    return max(floor(written + log10(ratio)), 1 - floor(log10(abs(result))))
