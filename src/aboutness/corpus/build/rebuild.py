"""Restores a corpus from its manifest."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from aboutness.corpus.build.entries import Choice, finish
from aboutness.corpus.build.outages import PostponedTopic, has_waited_enough, is_temporary
from aboutness.corpus.build.output import BuildResult, save_topics
from aboutness.corpus.nuggets import Nugget
from aboutness.corpus.passages import SourcePassage, passages
from aboutness.corpus.records import CorpusSettings, Drop, ListedSource, Listing, MatchKind
from aboutness.corpus.search.downloads import Downloader, addresses_of
from aboutness.corpus.search.local_index import LocalIndex, open_indexes
from aboutness.corpus.selection.relevance import SURE_RELEVANCE
from aboutness.corpus.selection.screen import CandidatePage, PageScreen
from aboutness.corpus.store.captures import PageCapture, restored_text
from aboutness.corpus.store.files import beside, file_digest
from aboutness.corpus.store.folder import Finished
from aboutness.corpus.store.manifest import manifest_path, read_manifest
from aboutness.corpus.store.progress import SavedProgress, saved_progress
from aboutness.corpus.support.entailment import EntailmentLike, EntailmentModel, workers_for
from aboutness.corpus.support.evidence import Fact, NuggetEvidence, PageText
from aboutness.corpus.topics import Topic
from aboutness.corpus.turns import in_turns
from aboutness.corpus.wayback.addresses import is_safe_to_request
from aboutness.corpus.wayback.client import ArchiveTrouble, Wayback, with_archive_timeout
from aboutness.corpus.wayback.responses import captured
from aboutness.errors import AboutnessError
from aboutness.genre import GenreModel
from aboutness.parallel import Workers
from aboutness.sources import Network, Progress
from aboutness.sources.web import Client, Response
from aboutness.urls import without_secrets

LOST, UNAVAILABLE = "lost", "unavailable"
# For an unchanged page in which the nugget is no longer found. The page is restored all the same.
NO_EVIDENCE = NuggetEvidence(SourcePassage("", 0, frozenset()), "", MatchKind.PARTIAL, 0.0)


@dataclass(frozen=True, slots=True)
class RebuildResult:
    folder: Path
    build: BuildResult
    identical: tuple[str, ...]
    """The addresses whose main text is what it was."""
    changed: tuple[str, ...]
    """Those whose text has changed, but is still fit to be a source."""
    lost: tuple[str, ...]
    archived: int
    """How many came from the Wayback Machine."""
    unavailable: tuple[str, ...] = ()
    """Those whose server, or the archive, still gave no answer a day after the first try. They may yet exist."""


def rebuild_corpus(
    manifest: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    search: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] = (),
    entailment: EntailmentLike = False,
    network: Network | None = None,
    allow_hosts: Sequence[str] = (),
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> RebuildResult:
    """Fetch each source again, into a folder of its own. Like a build, it resumes.

    Given local indexes to `search`, it takes the sources from those, on the `workers`, and fetches nothing.
    A manifest may be a stranger's, so the entailment model that it names is not loaded unless `entailment` asks.
    """
    path, old = manifest_path(Path(manifest)), read_manifest(Path(manifest))
    folder = (
        Path(output) if output else beside(path.parent if Path(manifest).is_dir() else path.with_suffix(""), "rebuilt")
    )
    if folder.resolve() == path.resolve().parent:
        raise AboutnessError(f"{folder} holds the manifest itself: name another folder for the rebuilt corpus")
    judge = EntailmentModel.open(entailment)
    recipe = replace(old.recipe, rebuilt_from=file_digest(path), entailment=judge.label if judge else None)
    indexes = open_indexes(search)
    with saved_progress(folder, recipe) as saved, ExitStack() as stack:
        done, least = saved.topics(), recipe.settings.least_evidence
        left = (each for each in old.topics if each.topic.id not in done)
        outcomes: Iterator[Finished | PostponedTopic]
        if indexes:
            restore = partial(_restore_from_indexes, indexes, least, judge)
            outcomes = workers_for(judge, workers or Workers()).map(restore, left)
        else:
            client = stack.enter_context(Client(network, addresses_of(allow_hosts)))
            wayback = Wayback(stack.enter_context(Client(with_archive_timeout(network), addresses_of(allow_hosts))))
            downloader = Downloader(client, [wayback.url, *allow_hosts])
            outcomes = in_turns(lambda each: _restore(each, downloader, wayback, saved, least, judge), left)
        build = save_topics([each.topic.id for each in old.topics], outcomes, saved, progress)
    sources = [source for listing in build.manifest.topics for source in listing.sources]

    def dropped(reason: str) -> tuple[str, ...]:
        return tuple(url for listing in build.manifest.topics for url in listing.dropped_pages.get(reason, ()))

    return RebuildResult(
        folder,
        build,
        identical=tuple(source.url for source in sources if source.rebuilt == "identical"),
        changed=tuple(source.url for source in sources if source.rebuilt == "changed"),
        lost=dropped(LOST),
        archived=sum(bool(source.archive_url) for source in sources),
        unavailable=dropped(UNAVAILABLE),
    )


def _restore(
    listing: Listing,
    downloader: Downloader,
    wayback: Wayback,
    saved: SavedProgress,
    least: float,
    entailment: EntailmentModel | None,
) -> Finished | PostponedTopic:
    urls = [source.url for source in listing.sources if is_safe_to_request(source.url)]
    live = {response.requested: response for response in downloader.download(urls)}
    found, missing = [], dict[str, list[str]]()
    for source in listing.sources:
        troubles: list[str] = []
        choice = _best(listing, source, _versions(source, live.get(source.url), wayback, troubles), least)
        is_same = choice and choice.rebuilt == "identical"
        if troubles and not is_same and not has_waited_enough(saved, listing.topic.id):
            reason = f"{source.url} could not be fetched just now: {troubles[0]}; run the same command again later"
            return PostponedTopic(listing.topic.id, reason)
        if choice:
            found.append(choice)
        else:
            missing.setdefault(UNAVAILABLE if troubles else LOST, []).append(without_secrets(source.url))
    return _restored(listing, found, missing, entailment)


def _restore_from_indexes(
    indexes: Sequence[LocalIndex], least: float, entailment: EntailmentModel | None, listing: Listing
) -> Finished:
    found, lost = [], []
    for source in listing.sources:
        # The index may have dated the page by the day of indexing, so identical bytes keep the manifest's date.
        versions = (
            replace(each, url=source.url, date=source.date if each.sha256 == source.sha256 else each.date)
            for index in indexes
            for each in filter(None, map(index.stored, index.addresses_of(source.url)))
        )
        if choice := _best(listing, source, versions, least):
            found.append(choice)
        else:
            lost.append(without_secrets(source.url))
    return _restored(listing, found, {LOST: lost} if lost else {}, entailment)


def _restored(
    listing: Listing, found: Sequence[Choice], missing: dict[str, list[str]], entailment: EntailmentModel | None
) -> Finished:
    dropped = listing.dropped | {name: listing.dropped.get(name, 0) + len(each) for name, each in missing.items()}
    return finish(replace(listing, dropped=dropped, dropped_pages=missing), found, entailment)


def _versions(
    source: ListedSource, live: Response | None, wayback: Wayback, troubles: list[str]
) -> Iterator[PageCapture]:
    """Yields the live page, then its archived copies. Each temporary failure is added to `troubles`."""
    if live and is_temporary(live):
        troubles.append(live.problem or "")
    elif live and isinstance(capture := captured(live), PageCapture):
        yield replace(capture, url=source.url)
    if is_safe_to_request(source.url) and wayback.may_know(source.url):
        for archived in wayback.captures(source.url, source.date, source.archive_url):
            if isinstance(archived, ArchiveTrouble):
                troubles.append(archived.reason)
            else:
                yield archived


def _best(listing: Listing, source: ListedSource, versions: Iterable[PageCapture], least: float) -> Choice | None:
    """The first version with the same text, or else the first that would still be taken as a source."""
    topic, changed = listing.topic, None
    known = (nugget for nugget in listing.nuggets if nugget.text == source.nugget)
    fact = Fact(next(known, Nugget(source.nugget, 0, 0, 0)), topic)
    for version in versions:
        capture, page = version.read_cleaned()
        text, is_same = restored_text(source, capture, page)
        if is_same or (not changed and _is_usable(topic, source, capture)):
            cut = passages(text, topic.language)
            title = source.title if is_same else page.title
            candidate = CandidatePage(source.url, capture, title, text, source.genre, source.relevance, cut)
            evidence = fact.closest(PageText(cut, source.relevance), least)
            if is_same:
                return Choice(source.nugget, candidate, evidence or NO_EVIDENCE, "identical")
            if evidence and evidence.score >= least:
                changed = Choice(source.nugget, candidate, evidence, "changed")
        # Looking for more captures is slow, so it is done only for a page that would otherwise be lost.
        if changed and capture.archive_url:
            break
    return changed


def _is_usable(topic: Topic, source: ListedSource, capture: PageCapture) -> bool:
    # Its host and date passed when it was chosen. Format 1 had a lower bar for relevance, which still holds for it.
    screen = PageScreen(topic, GenreModel.load(), CorpusSettings(keep_wikipedia=True))
    screen.add([(capture.url, capture)])
    was_unsure = source.relevance < SURE_RELEVANCE
    return bool(screen.candidates) or (was_unsure and screen.dropped[capture.url] is Drop.OTHER_TOPIC)
