"""Each labelled page in the forms that the thesis compares."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from turbohtml.detect import detect

from aboutness.genre.features.prose import SAMPLE
from aboutness.genre.features.scales import graded
from aboutness.genre.training.examples import GenreExample, example_of
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import words
from aboutness.page import Page

if TYPE_CHECKING:
    from spacy.language import Language

LONGEST_TEXT = 300_000
# The bags that hold the measures of figures 6-11 to 6-13.
_FEATURES = ("style", "address-form", "sections", "markup")
# English pipelines use OntoNotes' names, and most others CoNLL's, which have no dates.
_ENTITIES = {"dates": ("DATE",), "places": ("GPE", "LOC"), "persons": ("PERSON", "PER")}
_FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")


@dataclass(frozen=True, slots=True)
class TrialPage:
    example: GenreExample
    bags: dict[str, Counter[str]]
    opening: str
    language: str | None


def sample_of(texts: tuple[str, ...], page: Page, label: str) -> TrialPage:
    example, html = example_of(page, label), page.document.html or ""
    forms = {
        "html": lambda: _stems(
            html if isinstance(html, str) else html.decode(detect(html).codec or "ascii", "replace"), page.language
        ),
        "main": lambda: _stems(page.text, page.language),
        "visible": lambda: _stems(page.visible_text, page.language),
        "address": lambda: _stems(f"{page.url or ''} {page.title or ''}", page.language),
        "features": lambda: Counter(
            f"{kind} {token}" for kind in _FEATURES for token in example.evidence.get(kind, ())
        ),
    }
    return TrialPage(example, {text: forms[text]() for text in texts}, page.text[:SAMPLE], page.language)


def add_parsed(samples: Iterable[TrialPage], pipeline: "Language") -> int:
    """Add the shares of word classes and entities to the features of each page in the pipeline's language."""
    chosen = [sample for sample in samples if sample.opening and sample.language == pipeline.lang]
    for sample, parsed in zip(chosen, pipeline.pipe((each.opening for each in chosen), batch_size=16), strict=True):
        classes, entities = Counter(token.pos_ for token in parsed), Counter(entity.label_ for entity in parsed.ents)
        counts = {
            **classes,
            **{name: sum(entities[label] for label in labels) for name, labels in _ENTITIES.items()},
            "function-words": sum(classes[name] for name in _FUNCTION_WORDS),
        }
        sample.bags["features"].update(graded({name: count / len(parsed) for name, count in counts.items()}))
    return len(chosen)


def _stems(text: str, language: str | None) -> Counter[str]:
    """As in the thesis's table 6-4: Snowball stems, without stop words."""
    stem, stops = stemmer(language), stop_words(language)
    bag: Counter[str] = Counter()
    for word, count in Counter(words(text[:LONGEST_TEXT])).items():
        if word not in stops:
            bag[stem(word)] += count
    return bag
