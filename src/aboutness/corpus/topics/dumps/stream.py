"""Cuts a dump into batches of whole pages, without parsing them."""

import atexit
import codecs
import os
import re
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial

from aboutness.errors import AboutnessError
from aboutness.sources.files.streams import Stream
from aboutness.sources.files.text import UTF16_MARKS

BATCH_BYTES = 2**20
# MediaWiki allows a revision 2 MiB, so only a page's history is longer.
LONGEST_PAGE_BYTES = 64 * 2**20
_OPENING = re.compile(r"\s*(?:<[?!][^>]*>\s*)*+<mediawiki[\s>]")
_END = b"</page>"


class DamagedDump(AboutnessError):
    """Raised after the pages before the damage have been yielded."""


def is_dump(stream: Stream) -> bool:
    encoding = "utf-16" if stream.head.startswith(UTF16_MARKS) else "utf-8-sig"
    return bool(_OPENING.match(stream.head.decode(encoding, errors="replace")))


def batches(stream: Stream, name: str, threads: int) -> Generator[bytes, None, None]:
    """Batches of whole pages, in UTF-8. The first starts with the dump's header."""
    held, enough, damage = bytearray(), BATCH_BYTES, ""
    with closing(_unpacked(stream, name, threads)) as unpacked:
        is_wide = stream.head.startswith(UTF16_MARKS)
        try:
            for chunk in map(str.encode, codecs.iterdecode(unpacked, "utf-16", "replace")) if is_wide else unpacked:
                held += chunk
                if len(held) >= enough:
                    yield from _whole_pages(held)
                    enough = len(held) + BATCH_BYTES
                if len(held) > LONGEST_PAGE_BYTES:
                    raise AboutnessError(
                        f"{name}: a page is over the limit of {LONGEST_PAGE_BYTES >> 20} MiB; "
                        "use a dump of current revisions, such as pages-articles"
                    )
        # The bzip2 library reports damage in all these ways.
        except (OSError, RuntimeError, ValueError) as error:
            damage = f" ({error})"
    yield from _whole_pages(held)
    if damage or b"</mediawiki>" not in held:
        raise DamagedDump(f"the dump is damaged or cut short{damage}, and only the pages before that were read")


def _whole_pages(held: bytearray) -> Iterator[bytes]:
    """Removes the complete pages from `held` and yields them. A page's own text cannot hold an unescaped `</page>`."""
    if (start := held.rfind(_END)) >= 0:
        pages = bytes(held[: start + len(_END)])
        del held[: len(pages)]
        yield pages


def _unpacked(stream: Stream, name: str, threads: int) -> Generator[bytes, None, None]:
    if not _is_bzip2_file(name):
        yield from iter(partial(stream.reader.read1, BATCH_BYTES), b"")
        return
    import indexed_bzip2

    # It finds the blocks by itself, so one long stream is shared among the cores just as many short ones are.
    with indexed_bzip2.open(name, parallelization=threads) as file:
        # Its threads abort a Python that exits while a caller still holds this generator.
        atexit.register(file.close)
        try:
            yield from iter(partial(file.read, BATCH_BYTES), b"")
        finally:
            atexit.unregister(file.close)


def _is_bzip2_file(name: str) -> bool:
    """False for a pipe, which could not be opened a second time."""
    if not os.path.isfile(name):  # noqa: PTH113 (pathlib raises for a long address)
        return False
    with open(name, "rb") as file:  # noqa: PTH123
        return file.read(3) == b"BZh"
