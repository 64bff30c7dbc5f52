"""Downloads a spaCy pipeline from conda-forge, since PyPI does not carry them, and checks it against a known hash."""

import hashlib
import logging
import shutil
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from aboutness.drafts import draft_in
from aboutness.errors import AboutnessError

CHANNEL = "conda-forge"
DOWNLOAD_SECONDS = 900


class PipelinePackage(NamedTuple):
    name: str
    megabytes: int
    sha256: str

    @property
    def file_name(self) -> str:
        return f"spacy-model-{self.name}-3.8.0-pyhd8ed1ab_0.conda"


# The channel never changes a published file, so its large list of packages need not be read.
PACKAGES = {
    "en": PipelinePackage("en_core_web_sm", 13, "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"),
    "de": PipelinePackage("de_core_news_sm", 14, "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc"),
    "es": PipelinePackage("es_core_news_md", 37, "d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037"),
    "fr": PipelinePackage("fr_core_news_md", 40, "39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab"),
    "zh": PipelinePackage("zh_core_web_sm", 46, "d206b612314bb9d67e0e8a9ce616086f8a34a093979c7ac534b3fa55a8d1d282"),
}


def download_pipeline(language: str, folder: Path) -> None:
    """The folder appears whole or not at all."""
    package = PACKAGES[language]
    folder.parent.mkdir(parents=True, exist_ok=True)
    print(f"Downloading the spaCy pipeline {package.name} ({package.megabytes} MB), once only...", file=sys.stderr)
    archive = _fetch(package)
    with draft_in(folder.parent) as scratch:
        _unpack(archive, scratch.resolve())
        try:
            next(scratch.rglob("config.cfg")).parent.rename(folder)
        except OSError:
            # Another process may have finished the same download first.
            if not folder.is_dir():
                raise


def _fetch(package: PipelinePackage) -> bytes:
    from aboutness.sources import Network
    from aboutness.sources.web import Api, Client

    with Client(Network(timeout=DOWNLOAD_SECONDS)) as client:
        response = client.call(Api(), _address(package))
    if response.problem:
        raise AboutnessError(response.problem)
    if hashlib.sha256(response.body).hexdigest() != package.sha256:
        raise AboutnessError(f"{package.file_name} does not match its checksum")
    return response.body


def _address(package: PipelinePackage) -> str:
    """conda-mirror knows where a channel is. It has no public call for that, so its version is pinned."""
    from conda_mirror import conda_mirror

    # Only its own command line sets the logger that this call writes to.
    conda_mirror.logger = conda_mirror.logger or logging.getLogger("conda_mirror")
    template, channel = conda_mirror._maybe_split_channel(CHANNEL)
    return str(template.format(channel=channel, platform="noarch", file_name=package.file_name))


def _unpack(archive: bytes, folder: Path) -> None:
    """A .conda file is a zip that holds its files as pkg-*.tar.zst. Only plain files are written, never links."""
    from fastwarc.stream_io import ZstdReader

    with ZipFile(BytesIO(archive)) as outer:
        packed = outer.read(next(name for name in outer.namelist() if name.startswith("pkg-")))
    with tarfile.open(fileobj=BytesIO(ZstdReader(BytesIO(packed)).read()), mode="r:") as files:
        for member in files:
            path = (folder / member.name).resolve()
            if not path.is_relative_to(folder):
                raise AboutnessError(f"its file {member.name!r} would lie outside its folder")
            if member.isfile() and (content := files.extractfile(member)):
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)
