"""Work out what a web page is about: audit its title, or use it as a source for a summary."""

from typing import TYPE_CHECKING

from aboutness.lazy import lazy_names

if TYPE_CHECKING:
    from aboutness.corpus.build.pipeline import build_corpus as build_corpus
    from aboutness.corpus.build.rebuild import rebuild_corpus as rebuild_corpus
    from aboutness.corpus.check import (
        CheckedSummary as CheckedSummary,
        SourcedSummary as SourcedSummary,
        check_corpus as check_corpus,
    )
    from aboutness.corpus.export import export_corpus as export_corpus
    from aboutness.corpus.export.settings import ExportSettings as ExportSettings
    from aboutness.corpus.nuggets import (
        Nugget as Nugget,
        TopicNuggets as TopicNuggets,
        extract_nuggets as extract_nuggets,
        find_nuggets as find_nuggets,
    )
    from aboutness.corpus.nuggets.evaluation import evaluate_nuggets as evaluate_nuggets
    from aboutness.corpus.records import CorpusSettings as CorpusSettings, Entry as Entry, Source as Source
    from aboutness.corpus.report import report_corpus as report_corpus
    from aboutness.corpus.search import Query as Query, Search as Search, SearchUnavailable as SearchUnavailable
    from aboutness.corpus.search.index_writer import index_pages as index_pages
    from aboutness.corpus.store.folder import Corpus as Corpus
    from aboutness.corpus.store.verification import verify_corpus as verify_corpus
    from aboutness.corpus.topics import (
        ArticleChoice as ArticleChoice,
        FailedTopic as FailedTopic,
        Topic as Topic,
        Topics as Topics,
        read_topics as read_topics,
    )
    from aboutness.corpus.wayback.archive import archive_corpus as archive_corpus
    from aboutness.errors import AboutnessError as AboutnessError
    from aboutness.genre import (
        GenreGrid as GenreGrid,
        GenreModel as GenreModel,
        PageGenre as PageGenre,
        classify_genres as classify_genres,
        evaluate_genres as evaluate_genres,
        train_genres as train_genres,
    )
    from aboutness.page import Document as Document, Page as Page, read_page as read_page
    from aboutness.parallel import Workers as Workers
    from aboutness.sources import Inputs as Inputs, Network as Network, map_pages as map_pages
    from aboutness.titles.audit import analyse as analyse
    from aboutness.titles.method import (
        PAPER as PAPER,
        Method as Method,
        Metric as Metric,
        Ranker as Ranker,
        Reduction as Reduction,
        Step as Step,
        StopWords as StopWords,
    )
    from aboutness.titles.profiles.store import (
        Profiles as Profiles,
        list_profiles as list_profiles,
        remove_profiles as remove_profiles,
    )
    from aboutness.titles.project.analysis import analyse_project as analyse_project, write_baseline as write_baseline
    from aboutness.titles.project.baseline import Baseline as Baseline
    from aboutness.titles.project.fixes.edits import Edit as Edit, Remark as Remark, Unmended as Unmended
    from aboutness.titles.project.fixes.plan import Fixes as Fixes, plan_fixes as plan_fixes
    from aboutness.titles.project.settings import Settings as Settings, Waiver as Waiver
    from aboutness.titles.project.settings_file import find_settings as find_settings, load_settings as load_settings
    from aboutness.titles.ranking.experiment import evaluate_titles as evaluate_titles
    from aboutness.titles.ranking.keywords import keywords as keywords
    from aboutness.titles.reports import write_report as write_report
    from aboutness.titles.reports.causes import RootCause as RootCause, find_causes as find_causes
    from aboutness.titles.reports.summary import Summary as Summary
    from aboutness.titles.results import (
        Finding as Finding,
        Origin as Origin,
        Severity as Severity,
        TitleResult as TitleResult,
        Verdict as Verdict,
    )
    from aboutness.titles.train import train as train

_NAMES = {
    "corpus.wayback.archive": "archive_corpus",
    "corpus.build.pipeline": "build_corpus",
    "corpus.check": "CheckedSummary SourcedSummary check_corpus",
    "corpus.export": "export_corpus",
    "corpus.export.settings": "ExportSettings",
    "corpus.nuggets": "Nugget TopicNuggets extract_nuggets find_nuggets",
    "corpus.nuggets.evaluation": "evaluate_nuggets",
    "corpus.build.rebuild": "rebuild_corpus",
    "corpus.records": "CorpusSettings Entry Source",
    "corpus.report": "report_corpus",
    "corpus.search": "Query Search SearchUnavailable",
    "corpus.search.index_writer": "index_pages",
    "corpus.store.folder": "Corpus",
    "corpus.store.verification": "verify_corpus",
    "corpus.topics": "ArticleChoice FailedTopic Topic Topics read_topics",
    "errors": "AboutnessError",
    "genre": "GenreGrid GenreModel PageGenre classify_genres evaluate_genres train_genres",
    "page": "Document Page read_page",
    "parallel": "Workers",
    "sources": "Inputs Network map_pages",
    "titles.audit": "analyse",
    "titles.project.baseline": "Baseline",
    "titles.profiles.store": "Profiles list_profiles remove_profiles",
    "titles.train": "train",
    "titles.project.analysis": "analyse_project write_baseline",
    "titles.ranking.experiment": "evaluate_titles",
    "titles.ranking.keywords": "keywords",
    "titles.method": "PAPER Method Metric Ranker Reduction Step StopWords",
    "titles.reports": "write_report",
    "titles.reports.causes": "RootCause find_causes",
    "titles.reports.summary": "Summary",
    "titles.results": "Finding Origin Severity TitleResult Verdict",
    "titles.project.fixes.edits": "Edit Unmended Remark",
    "titles.project.fixes.plan": "Fixes plan_fixes",
    "titles.project.settings": "Settings Waiver",
    "titles.project.settings_file": "find_settings load_settings",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = list(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)


def __dir__() -> list[str]:
    return [*__all__, *(name for name in globals() if name.startswith("__"))]
