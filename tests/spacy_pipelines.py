"""Real spaCy pipelines for tests, downloaded once into a cache that outlasts each test's own home.

Import `english`, or `pipelines` to call with other languages, into a conftest.py or a test module.
"""

import os
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from aboutness.corpus.nuggets import prepare_pipeline

CACHE = Path(os.environ.get("ABOUTNESS_TEST_CACHE") or user_cache_path("aboutness-tests", appauthor=False))


@pytest.fixture
def pipelines(home):
    """Makes the pipelines of some languages look already downloaded, to this process and to the command."""

    def provide(*languages):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ABOUTNESS_HOME", str(CACHE))
            for language in languages:
                prepare_pipeline(language)

    (CACHE / "pipelines").mkdir(parents=True, exist_ok=True)
    (home / "pipelines").symlink_to(CACHE / "pipelines", target_is_directory=True)
    return provide


@pytest.fixture
def english(pipelines):
    pipelines("en")
