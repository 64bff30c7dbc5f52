"""Finds a spaCy pipeline for a language: the one that the user names, an installed one, or a download."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.corpus.topics import FailedTopic, Topic
from aboutness.errors import AboutnessError
from aboutness.storage import data_folder

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

FAMILIES = {"en": "en_core_web", "de": "de_core_news", "es": "es_core_news", "fr": "fr_core_news", "zh": "zh_core_web"}
SIZES = ("sm", "md", "lg")
# A pipeline only loads in the minor version of spaCy that it was made for.
SPACY_SERIES = "3.8"


class UnsupportedLanguage(AboutnessError):
    """No pipeline is known for a topic's language. Unlike other pipeline errors, it fails only that topic."""


def parse(topic: Topic, named: str | None = None) -> "Doc":
    pipeline = _load(prepare_pipeline(topic.language, named))
    doc = pipeline.make_doc(topic.summary)
    # The parser would run a heading, or a paragraph that ends in a colon, into the next one.
    for token in doc[:-1]:
        if "\n" in token.text and _ends_paragraph(token):
            token.nbor().is_sent_start = True
    return pipeline(doc)


def _ends_paragraph(gap: "Token") -> bool:
    """Whether a line break ends a paragraph, and does not merely wrap a sentence."""
    return gap.text.count("\n") > 1 or (gap.i > 0 and gap.nbor(-1).text in ".!?:。！？：" and not gap.nbor().is_lower)


def prepare_pipeline(language: str, named: str | None = None) -> str:
    """The package name or folder of the pipeline for a language, after downloading it if need be.

    Call it before handing topics to workers, so that they do not all download the same thing.
    """
    if named and _language_of(named) == language:
        return named
    if language not in FAMILIES:
        raise UnsupportedLanguage(
            f"there is no default pipeline for the language {language!r}, only for {', '.join(FAMILIES)}: "
            "name a spaCy pipeline with --pipeline, or correct the language with --language"
        )
    names = [f"{FAMILIES[language]}_{size}" for size in SIZES]
    if installed := next(filter(find_spec, names), None):
        return installed
    folder = data_folder() / "pipelines" / f"{language}-{SPACY_SERIES}"
    if not folder.is_dir():
        from aboutness.corpus.nuggets.pipeline_download import download_pipeline

        try:
            download_pipeline(language, folder)
        except AboutnessError as error:
            raise AboutnessError(
                f"cannot download a spaCy pipeline ({error}): install one with "
                f"'python -m spacy download {names[0]}', or name its folder with --pipeline"
            ) from error
    return str(folder.resolve())


def prepared(topic: Topic | FailedTopic, pipeline: str | None) -> Topic | FailedTopic:
    """The topic, once its pipeline is at hand, or a failure if its language has none."""
    try:
        if isinstance(topic, Topic):
            prepare_pipeline(topic.language, pipeline)
    except UnsupportedLanguage as error:
        return FailedTopic(topic.id, str(error))
    return topic


@cache
def _language_of(named: str) -> str:
    return str(_load(named).lang)


@cache
def _load(name: str) -> "Language":
    import spacy

    try:
        # Stems do the lemmatizer's job here, in less time.
        pipeline = spacy.load(name, exclude=["lemmatizer", "senter"])
    except Exception as error:  # Each of a pipeline's files has its own reader, with its own exceptions.
        cause = str(error).strip().partition("\n")[0]
        cure = "; delete that folder to download it again" if Path(name).is_relative_to(data_folder().resolve()) else ""
        raise AboutnessError(f"cannot load the spaCy pipeline {name}: {cause}{cure}") from error
    if missing := [part for part in ("parser", "ner") if part not in pipeline.pipe_names]:
        raise AboutnessError(f"the spaCy pipeline {name} has no {' and no '.join(missing)}, which nuggets need")
    return pipeline
