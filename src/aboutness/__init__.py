"""Work out what a web page is about: audit its title, or use it as a source for a summary."""

from typing import TYPE_CHECKING

from aboutness.lazy import lazy_names

if TYPE_CHECKING:
    from aboutness.errors import AboutnessError as AboutnessError
    from aboutness.page import Document as Document, Page as Page, read_page as read_page
    from aboutness.parallel import Workers as Workers
    from aboutness.sources import Inputs as Inputs, Network as Network, map_pages as map_pages
    from aboutness.titles.audit import analyse as analyse
    from aboutness.titles.baseline import Baseline as Baseline
    from aboutness.titles.profiles.store import (
        Profiles as Profiles,
        list_profiles as list_profiles,
        remove_profiles as remove_profiles,
    )
    from aboutness.titles.profiles.training import train as train
    from aboutness.titles.project import analyse_project as analyse_project, write_baseline as write_baseline
    from aboutness.titles.ranking.experiment import evaluate_titles as evaluate_titles
    from aboutness.titles.ranking.keywords import keywords as keywords
    from aboutness.titles.ranking.method import (
        PAPER as PAPER,
        Method as Method,
        Metric as Metric,
        Ranker as Ranker,
        Reduction as Reduction,
        Step as Step,
        StopWords as StopWords,
    )
    from aboutness.titles.reports import write_report as write_report
    from aboutness.titles.reports.summary import Summary as Summary
    from aboutness.titles.results import (
        Finding as Finding,
        Severity as Severity,
        TitleResult as TitleResult,
        Verdict as Verdict,
    )
    from aboutness.titles.settings import Settings as Settings, Waiver as Waiver
    from aboutness.titles.settings_file import find_settings as find_settings, load_settings as load_settings

_NAMES = {
    "errors": "AboutnessError",
    "page": "Document Page read_page",
    "parallel": "Workers",
    "sources": "Inputs Network map_pages",
    "titles.audit": "analyse",
    "titles.baseline": "Baseline",
    "titles.profiles.store": "Profiles list_profiles remove_profiles",
    "titles.profiles.training": "train",
    "titles.project": "analyse_project write_baseline",
    "titles.ranking.experiment": "evaluate_titles",
    "titles.ranking.keywords": "keywords",
    "titles.ranking.method": "PAPER Method Metric Ranker Reduction Step StopWords",
    "titles.reports": "write_report",
    "titles.reports.summary": "Summary",
    "titles.results": "Finding Severity TitleResult Verdict",
    "titles.settings": "Settings Waiver",
    "titles.settings_file": "find_settings load_settings",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = list(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)
