"""Which language a text is in."""

import re

from turbohtml.detect import detect_language

from aboutness.language.stopwords import stop_words
from aboutness.language.words import is_unspaced

SAMPLE_LENGTH = 400
FEWEST_STOP_WORDS = 8
IDEOGRAPH_WORTH = 5
# Below this length the detector is confidently wrong too often to overrule a page's own word.
SHORTEST_TRUSTED = 120

_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
# The detector answers in ISO 639-3; pages, stemmers and users speak ISO 639-1.
_PAIRS = """afr:af aka:ak amh:am ara:ar aze:az bel:be ben:bn bul:bg cat:ca ces:cs cmn:zh cym:cy dan:da deu:de
ell:el eng:en epo:eo est:et fin:fi fra:fr guj:gu heb:he hin:hi hrv:hr hun:hu hye:hy ind:id ita:it jav:jv
jpn:ja kan:kn kat:ka khm:km kor:ko lat:la lav:lv lit:lt mal:ml mar:mr mkd:mk mya:my nep:ne nld:nl nob:no
ori:or pan:pa pes:fa pol:pl por:pt ron:ro rus:ru sin:si slk:sk slv:sl sna:sn spa:es srp:sr swe:sv tam:ta
tel:te tgl:tl tha:th tuk:tk tur:tr ukr:uk urd:ur uzb:uz vie:vi yid:yi zul:zu"""
_TWO_LETTERS = dict(pair.split(":") for pair in _PAIRS.split())


def declared_code(tag: str | None) -> str | None:
    """The ISO 639-1 code in a tag such as "pt-BR", if it has one."""
    code = (tag or "").strip().lower().replace("_", "-").partition("-")[0]
    return code if len(code) == 2 and code.isalpha() else None


def identify(text: str, declared: str | None = None) -> str | None:
    """The ISO 639-1 code of a text. Templates often declare the wrong one, so clear evidence wins."""
    known = declared_code(declared)
    if known and len(text) < SHORTEST_TRUSTED:
        return known
    sample = _sample(text)
    # The detector goes by the commonest script, but an ideograph says as much as several letters.
    if is_unspaced(sample) and IDEOGRAPH_WORTH * len(ideographs := _IDEOGRAPH.findall(sample)) > len(sample):
        sample = "".join(ideographs)
    if known and _reads_like(sample, known):
        return known
    found = detect_language(sample)
    if known and found.confidence < 1:
        return known
    return _TWO_LETTERS.get(found.language or "", known)


def _reads_like(sample: str, language: str) -> bool:
    """Far quicker than detection, and most pages that declare a language are right."""
    found = sample.lower().split()
    return len(stop_words(language).intersection(found)) >= max(FEWEST_STOP_WORDS, len(found) / 6)


def _sample(text: str) -> str:
    """Long lines are prose; short ones are menus, code and captions."""
    lines = sorted(text[: 20 * SAMPLE_LENGTH].splitlines(), key=len)
    return " ".join(line[: SAMPLE_LENGTH // 2] for line in lines[:-13:-1])[:SAMPLE_LENGTH]
