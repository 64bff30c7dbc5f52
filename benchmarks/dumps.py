"""Times reading a dump's topics, beside WikiExtractor on the same file and cores. Needs Linux or macOS."""

import argparse
import bz2
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from aboutness.parallel import cores
from aboutness.sources.files.streams import open_stream
from benchmarks.cost import COST_HEADINGS, measure
from training.common import unpacked

SAMPLE = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
READ = "import sys, aboutness\nfor _ in aboutness.read_topics(sys.argv[1]): pass"


def write_copies(dump: Path, count: int, folder: Path) -> None:
    """A small dump's pages over and over, under new titles."""
    with open_stream(dump) as stream:
        header, start, rest = stream.reader.read().partition(b"<page>")
    pages = start + rest.removesuffix(b"\n").removesuffix(b"</mediawiki>")
    copies = (pages.replace(b"</title>", b" (%d)</title>" % number) for number in range(count))
    with (folder / "dump.xml").open("wb") as plain, bz2.open(folder / "dump.xml.bz2", "wb") as packed:
        for part in (header, *copies, b"</mediawiki>\n"):
            plain.write(part)
            packed.write(part)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.dumps", description=__doc__)
    parser.add_argument("python", type=Path, help="a Python that has wikiextractor")
    parser.add_argument("--dump", type=Path, help="a small one, in UTF-8 (default: gensim's sample of Wikipedia)")
    parser.add_argument("--copies", type=int, default=30)
    options = parser.parse_args()
    dump = options.dump or next(unpacked("wikipedia-and-archive-formats").rglob(SAMPLE))
    peer = [str(options.python.absolute()), "-m", "wikiextractor.WikiExtractor", "-q", f"--processes={cores()}", "-o-"]
    jobs = {
        "aboutness": [sys.executable, "-c", READ],
        "WikiExtractor": peer,
        "--no-templates": [*peer, "--no-templates"],
    }
    print(f"{'reader':16}{'file':14} {COST_HEADINGS}")
    with TemporaryDirectory() as name:
        write_copies(dump, options.copies, Path(name))
        for file in ("dump.xml.bz2", "dump.xml"):
            for reader, command in jobs.items():
                print(f"{reader:16}{file:14} {measure([*command, file], Path(name))}", flush=True)


if __name__ == "__main__":
    main()
