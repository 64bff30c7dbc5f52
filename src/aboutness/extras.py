"""Which work needs which optional libraries, and what to tell someone who lacks them."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from aboutness.errors import AboutnessError

# What each extra of pyproject.toml makes importable.
LIBRARIES = {
    "corpus": (
        "babel",
        "conda_mirror",
        "indexed_bzip2",
        "mwparserfromhell",
        "opencc",
        "pypdfium2",
        "scipy",
        "spacy",
        "spacy_pkuseg",
        "tantivy",
    ),
    "entailment": ("tokenizers", "torch", "transformers"),
    "genres": ("scipy", "sklearn"),
    "rules": ("scipy", "sklearn", "wittgenstein"),
    "render": ("playwright",),
    "cluster": ("distributed", "fsspec"),
}
_PUBLIC_NAMES = {
    "corpus": "archive_corpus build_corpus evaluate_nuggets export_corpus extract_nuggets find_nuggets index_pages "
    "read_topics rebuild_corpus report_corpus verify_corpus",
    "genres": "GenreTraining evaluate_genres train_genres",
}
EXTRA_OF_NAME = {name: extra for extra, names in _PUBLIC_NAMES.items() for name in names.split()}


def is_installed(extra: str) -> bool:
    return all(map(find_spec, LIBRARIES[extra]))


def require(extra: str, purpose: str) -> None:
    """Call it before the work starts, so that nothing is downloaded, written or handed to workers in vain."""
    if not is_installed(extra):
        raise missing_extra(extra, purpose)


def extra_with(module: str) -> str | None:
    return next((extra for extra, libraries in LIBRARIES.items() if module.partition(".")[0] in libraries), None)


def missing_extra(extra: str, purpose: str) -> AboutnessError:
    return AboutnessError(f"{purpose} needs the '{extra}' extra; install it with: {_install_command(extra)}")


def _install_command(extra: str) -> str:
    """It names this Python, so it works from any folder, and whether or not the environment is activated."""
    from shlex import join
    from subprocess import list2cmdline

    if find_spec("pip"):
        words = [sys.executable, "-m", "pip", "install"]
    else:
        # The environments that uv makes have no pip.
        words = ["uv", "pip", "install", "--python", sys.executable]
    package = Path(__file__).parent
    if package.parent.name == "src" and (package.parents[1] / "pyproject.toml").is_file():
        words += ["-e", f"{package.parents[1]}[{extra}]"]
    else:
        # aboutness is not on PyPI, but the installed copy meets this, so only the extra's libraries are fetched.
        words += [f"aboutness[{extra}]"]
    return list2cmdline(words) if os.name == "nt" else join(words)
