"""The last step of a build or a rebuild: saves each topic, and then writes the corpus's files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from aboutness.corpus.build.outages import PostponedTopic
from aboutness.corpus.search import SearchUnavailable
from aboutness.corpus.store.folder import Finished
from aboutness.corpus.store.manifest import Manifest
from aboutness.corpus.store.progress import SavedProgress
from aboutness.corpus.topics import FailedTopic
from aboutness.errors import AboutnessError
from aboutness.sources import Progress


@dataclass(frozen=True, slots=True)
class BuildResult:
    manifest: Manifest
    resumed: int
    """How many of the topics an earlier run had finished."""
    postponed: tuple[str, ...] = ()
    """The ids of the unfinished topics whose pages could not be had just now."""
    unused: dict[str, int] = field(default_factory=dict)
    """How many pages of a dump did not become topics, for each reason."""


def save_topics(
    order: Sequence[str], outcomes: Iterable[Finished | FailedTopic], saved: SavedProgress, progress: Progress | None
) -> BuildResult:
    """Save each outcome as it comes, then write the corpus. After an outage it holds the topics that were finished."""
    done, failed, outage = set(saved.topics()), list[FailedTopic](), None
    resumed, postponed = len(done), []
    try:
        for outcome in outcomes:
            if isinstance(outcome, FailedTopic):
                failed.append(FailedTopic(outcome.id, outcome.reason))
                if isinstance(outcome, PostponedTopic):
                    postponed.append(outcome.id)
            else:
                saved.save(outcome)
                done.add(outcome.listing.topic.id)
            if progress:
                progress(min(len(done) + len(failed), len(order)), len(order))
    except SearchUnavailable as error:
        outage = error
        settled = done.union(topic.id for topic in failed)
        failed += [FailedTopic(name, "the run stopped before it") for name in order if name not in settled]
    places = {name: place for place, name in enumerate(order)}
    failed.sort(key=lambda topic: places[topic.id])
    manifest = saved.publish([name for name in order if name in done], failed) if done else None
    if outage:
        raise SearchUnavailable(
            f"{outage}. {len(done)} of {len(order)} topics are finished; run the same command again to go on"
        ) from outage
    if not manifest:
        reasons = "; ".join(f"{topic.id}: {topic.reason}" for topic in failed[:3])
        raise AboutnessError(f"no topic could be built; {reasons}{'; and others' * (len(failed) > 3)}")
    return BuildResult(manifest, resumed, tuple(postponed))
