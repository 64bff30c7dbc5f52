"""Has the Wayback Machine save a corpus's sources, so that it can be rebuilt when they are gone."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import msgspec

from aboutness.corpus.errors import SearchUnavailable
from aboutness.corpus.store.manifest import read_manifest
from aboutness.corpus.wayback.client import Wayback, with_archive_timeout
from aboutness.errors import AboutnessError
from aboutness.sources import Network
from aboutness.sources.web import Client, Response

# Seconds between requests. An account may save 7 pages a minute.
SAVE_PACE, POLL_PACE = 8.6, 3.0
MOST_POLLS = 60

_KEYS = ("WAYBACK_ACCESS_KEY", "WAYBACK_SECRET_KEY")
# Every other error concerns one page, such as error:unauthorized, which is the page's own 401.
_ACCOUNT_ERRORS = re.compile("error:(max-daily-bandwidth(-from-ip)?|blocked-client-ip|user-session-limit)")


class _SaveJob(msgspec.Struct):
    job_id: str | None = None
    status: str | None = None
    status_ext: str | None = None
    message: str | None = None


def archive_corpus(
    folder: str | os.PathLike[str], *, network: Network | None = None
) -> Iterator[tuple[str, str | None]]:
    """Yield each address, with the reason if it was not saved. This makes the addresses public.

    The archive skips a page that it has saved in the last 30 days, so an interrupted run can simply be repeated.
    """
    listings = read_manifest(Path(folder)).topics
    urls = dict.fromkeys(source.url for listing in listings for source in listing.sources if not source.archive_url)
    headers = {"accept": "application/json", "authorization": _authorization()}
    with Client(with_archive_timeout(network)) as client:
        wayback = Wayback(client)
        for url in urls:
            yield url, _save(wayback, url, headers) if wayback.may_know(url) else "it is not a public web address"


def _authorization() -> str:
    access, secret = (os.environ.get(name, "").strip() for name in _KEYS)
    if not (access and secret):
        raise AboutnessError(
            f"the Wayback Machine saves pages only for an account: set {' and '.join(_KEYS)} "
            "to the keys from https://archive.org/account/s3.php"
        )
    return f"LOW {access}:{secret}"


def _save(wayback: Wayback, url: str, headers: Mapping[str, str]) -> str | None:
    """Save Page Now. Gives the reason if the page was not saved."""
    job = _job(wayback.ask(SAVE_PACE, "save", form={"url": url, "if_not_archived_within": "30d"}, headers=headers))
    if not (name := job.job_id):
        # With no job and no error, there is a recent capture already.
        return (job.status_ext or "error") if job.status == "error" else None
    for _ in range(MOST_POLLS):
        job = _job(wayback.ask(POLL_PACE, f"save/status/{quote(name, safe='')}", headers=headers))
        if job.status != "pending":
            return None if job.status == "success" else job.status_ext or "error"
    return "it is still pending"


def _job(response: Response) -> _SaveJob:
    """The job in an answer.

    Raises if no other page would be saved either. The archive's message is never quoted, since it may repeat a key.
    """
    job = _SaveJob()
    with suppress(msgspec.DecodeError, UnicodeError):
        job = msgspec.json.decode(response.body, type=_SaveJob)
    if _ACCOUNT_ERRORS.fullmatch(job.status_ext or ""):
        raise SearchUnavailable(f"the Wayback Machine saves no more pages for you now ({job.status_ext}): try later")
    if response.status in (401, 403) and not job.status_ext:
        raise SearchUnavailable(f"the Wayback Machine refused the keys: check {' and '.join(_KEYS)}")
    if not (job.status_ext if response.problem else job != _SaveJob()):
        raise SearchUnavailable(
            f"the Wayback Machine will not save pages now ({response.problem or 'it took no job'}): try later"
        )
    return job
