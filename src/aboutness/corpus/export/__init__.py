"""A corpus in other layouts. The writers load on first use, so that `settings` can serve the command's help."""

from typing import TYPE_CHECKING

from aboutness.lazy import lazy_names

if TYPE_CHECKING:
    from aboutness.corpus.export.folder import export_corpus as export_corpus
else:
    __getattr__ = lazy_names(__name__, {"export_corpus": "folder"})
