"""Tells a temporary failure from a page that is gone, so that its topic can be tried again later."""

import time
from typing import TYPE_CHECKING

from aboutness.corpus.store.progress import SavedProgress
from aboutness.corpus.topics import FailedTopic
from aboutness.corpus.wayback.addresses import archived
from aboutness.corpus.wayback.responses import is_excluded, is_replayed
from aboutness.errors import AboutnessError

if TYPE_CHECKING:
    from aboutness.sources.web import Response

# Some hosts answer 503 or time out for good, and must not hold a topic back for ever.
PATIENCE_SECONDS = 24 * 3600


class Postponed(AboutnessError):
    """A topic's pages cannot be had just now. It is not stored, so the next run tries it again."""


class PostponedTopic(FailedTopic):
    """A topic that failed only because of an outage, and that the next run tries again."""


def is_temporary(response: "Response") -> bool:
    if is_replayed(response):
        return False  # An archived error never changes.
    is_turned_away = response.status == 403 and archived(response.url) and not is_excluded(response)
    return response.is_temporary or bool(is_turned_away)


def has_waited_enough(saved: SavedProgress, topic: str) -> bool:
    """Whether a day has passed since this was first asked of the topic."""
    return time.time() - saved.waiting_since(topic) >= PATIENCE_SECONDS
