"""What a build has done so far, kept so that it can be killed at any moment.

While a build runs, one SQLite file holds every finished topic, and the hits of those that are not. The corpus's
own files are written from it at the end. Only then is it emptied, so one of the two is always whole.
"""

import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from aboutness.corpus.records import Listing
from aboutness.corpus.store.folder import Corpus, Finished, write_corpus
from aboutness.corpus.store.manifest import CORPUS_FORMAT, MANIFEST, Manifest, Recipe
from aboutness.corpus.topics import FailedTopic, Topic
from aboutness.drafts import is_empty
from aboutness.errors import AboutnessError

PROGRESS = "aboutness-progress.sqlite"
_WAITING = "waiting since"
_TABLES = (
    "recipe (json BLOB)",
    "topics (id TEXT PRIMARY KEY, listing BLOB, line BLOB, warc BLOB)",
    "hits (topic TEXT, query TEXT, addresses BLOB, PRIMARY KEY (topic, query))",
)


class SavedProgress:
    def __init__(self, folder: Path, database: sqlite3.Connection, recipe: Recipe) -> None:
        self._folder, self._database, self._recipe = folder, database, recipe

    def topics(self) -> dict[str, Topic]:
        """The finished topics, by id."""
        rows = self._database.execute("SELECT id, listing FROM topics ORDER BY rowid")
        return {name: msgspec.json.decode(listing, type=Listing).topic for name, listing in rows}

    def hits(self, topic: str, query: str) -> list[str] | None:
        row = self._database.execute(
            "SELECT addresses FROM hits WHERE topic = ? AND query = ?", (topic, query)
        ).fetchone()
        return msgspec.json.decode(row[0], type=list[str]) if row else None

    def save_hits(self, topic: str, query: str, addresses: Sequence[str]) -> None:
        with self._database:
            self._database.execute("INSERT INTO hits VALUES (?, ?, ?)", (topic, query, msgspec.json.encode(addresses)))

    def waiting_since(self, topic: str) -> float:
        """When a run first put the topic off. It is kept with the hits, and so is forgotten when they are."""
        if not (since := self.hits(topic, _WAITING)):
            self.save_hits(topic, _WAITING, since := [str(time.time())])
        return float(since[0])

    def save(self, finished: Finished) -> None:
        with self._database:
            self._insert(finished)

    def publish(self, order: Sequence[str], unfinished: Sequence[FailedTopic]) -> Manifest:
        self._database.commit()
        manifest = write_corpus(self._folder, self._recipe, map(self._finished, order), unfinished)
        with self._database:
            self._database.execute("DELETE FROM topics")
            if not unfinished:
                self._database.execute("DELETE FROM hits")
        return manifest

    def begin(self) -> None:
        """Check that the folder is this build's, and take up what it holds. Nothing is kept until the first save."""
        run = self._database.execute
        run("BEGIN EXCLUSIVE")
        if version := self._version():
            try:
                CORPUS_FORMAT.check(self._folder / PROGRESS, CORPUS_FORMAT.name, version)
            except ValueError as error:
                raise sqlite3.DatabaseError(error) from error
        else:
            for table in _TABLES:
                run(f"CREATE TABLE {table}")
        run(f"PRAGMA user_version = {CORPUS_FORMAT.version}")
        if self._has("topics"):
            self._check(msgspec.json.decode(run("SELECT json FROM recipe").fetchone()[0], type=Recipe), version)
        elif (self._folder / MANIFEST).exists():
            corpus = Corpus(self._folder)
            self._check(corpus.manifest.recipe, corpus.manifest.version)
            for finished in corpus.parts():
                self._insert(finished)
        run("DELETE FROM recipe")
        run("INSERT INTO recipe VALUES (?)", (msgspec.json.encode(self._recipe),))

    def is_idle(self) -> bool:
        version = self._version()
        return not version or (0 < version <= CORPUS_FORMAT.version and not any(map(self._has, ("topics", "hits"))))

    def _version(self) -> int:
        return int(self._database.execute("PRAGMA user_version").fetchone()[0])

    def _has(self, table: str) -> bool:
        return bool(self._database.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone())

    def _check(self, earlier: Recipe, version: int) -> None:
        old, new = (_choices(recipe) for recipe in (earlier, self._recipe))
        if version == 1:
            # Two defaults have changed since format 1, and the command that began such a corpus must still resume it.
            old["least_evidence"] = new["least_evidence"]
            if (old["assignment"], new["assignment"]) == ("optimal", "support"):
                old["assignment"] = "support"
        if name := next((name for name in new if old[name] != new[name]), None):
            raise AboutnessError(
                f"{self._folder} holds a corpus made with other settings ({name}: {old[name]}, and now {new[name]}): "
                "repeat those to resume it, or name another folder"
            )
        if version == 1 and not earlier.rebuilt_from:
            logging.getLogger("aboutness").warning(
                "the topics that an earlier release built stay as they are: build into a new folder to choose "
                "their sources by support"
            )

    def _insert(self, finished: Finished) -> None:
        name = finished.listing.topic.id
        row = (name, msgspec.json.encode(finished.listing), finished.line, finished.warc)
        self._database.execute("INSERT INTO topics VALUES (?, ?, ?, ?)", row)
        self._database.execute("DELETE FROM hits WHERE topic = ?", (name,))

    def _finished(self, name: str) -> Finished:
        listing, line, warc = self._database.execute(
            "SELECT listing, line, warc FROM topics WHERE id = ?", (name,)
        ).fetchone()
        return Finished(msgspec.json.decode(listing, type=Listing), line, warc)


def _choices(recipe: Recipe) -> dict[str, object]:
    choices: dict[str, object] = msgspec.to_builtins(recipe) | msgspec.to_builtins(recipe.settings)
    del choices["settings"]
    return choices | {"searches": ", ".join(recipe.searches)}


@contextmanager
def saved_progress(folder: Path, recipe: Recipe) -> Iterator[SavedProgress]:
    """Holds the folder's lock. A folder with anything but a corpus made the same way is refused untouched."""
    path = folder / PROGRESS
    if not (path.is_file() or (folder / MANIFEST).is_file() or is_empty(folder)):
        raise AboutnessError(f"{folder} holds something other than a corpus: name a new or empty folder")
    is_new, is_idle = not folder.exists(), False
    folder.mkdir(parents=True, exist_ok=True)
    try:
        # `in_turns` runs each topic in a thread of its own, though only one at a time.
        with closing(sqlite3.connect(path, timeout=2, check_same_thread=False)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            progress = SavedProgress(folder, database, recipe)
            try:
                progress.begin()
                yield progress
            finally:
                database.rollback()
                is_idle = progress.is_idle()
    except (sqlite3.Error, msgspec.DecodeError) as error:
        if getattr(error, "sqlite_errorname", None) == "SQLITE_BUSY":
            raise AboutnessError(f"another build is writing to {folder}") from error
        raise AboutnessError(f"cannot use the saved progress in {path}: {error}") from error
    finally:
        if is_idle:
            path.unlink()
        if is_new and not any(folder.iterdir()):
            folder.rmdir()
