"""Topics from Debian's MediaWiki, on SQLite and PHP's own server, and from the dump that it writes."""

import os
import re
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import pytest
from made_dumps import dump, page

from aboutness import ArticleChoice, Topics, read_topics
from aboutness.corpus.topics import Citation

MEDIAWIKI = Path("/usr/share/mediawiki")
pytestmark = pytest.mark.skipif(not (MEDIAWIKI.is_dir() or os.environ.get("CI")), reason="MediaWiki is not installed")

MILL = r"""{| class="infobox"
| Built in 1820<ref>[https://listed.example/7 Listed]</ref>
|}
'''Tarn Mill''' is a [[windmill]] of 90&nbsp;m<sup>2</sup>.<ref name="guide">[https://guide.example/ Guide]</ref>
Its [[sail]]s obey <math>E = \frac{1}{2} mv^2</math>, and it grinds:
* oats
* rye
== History ==
Mr. Ash built it.<ref name="guide"/>
<references/>
[[Category:Mills]]"""
PAGES = {
    "Tarn Mill": MILL,
    "Old Mill": "#REDIRECT [[Tarn Mill]]",
    "Series": r"A '''series''' is <math>\sum_{i=1}^n a_i</math> or the like.",
    "Lock": "A '''lock''' is {{Length|3}} long.",
    "風車": "'''風車'''是一种機械，不是-{zh-cn:计算机; zh-tw:電腦}-。",
}
# By default formulas are checked and drawn by Wikimedia's servers. Debian keeps caches and logs under /var.
SETTINGS = """
$wgServer = 'http://' . ($_SERVER['HTTP_HOST'] ?? 'wiki.example');
$wgMathValidModes = ['source']; $wgDefaultUserOptions['math'] = 'source'; $wgMathDisableTexFilter = 'always';
$wgCacheDirectory = __DIR__; $wgDBerrorLog = false; $wgDebugLogGroups = []; $wgJobRunRate = 0;
$wgRightsText = 'CC BY 4.0'; $wgRightsUrl = 'https://creativecommons.org/licenses/by/4.0/';
$wgHooks['PageContentLanguage'][] = function ($title, &$language) {
    if (preg_match('/\\p{Han}/u', $title->getText())) { $language = Language::factory('zh'); }
};
"""


class RealWiki(NamedTuple):
    url: str
    dump: Path


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mediawiki")
    settings = folder / "LocalSettings.php"
    environment = os.environ | {"MW_INSTALL_PATH": str(MEDIAWIKI), "MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments, **options):
        command = ["php", MEDIAWIKI / "maintenance" / f"{script}.php", *arguments]
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, **options).stdout

    places = (f"--dbpath={folder}", f"--confpath={folder}", "--scriptpath", "")
    maintain("install", "--dbtype=sqlite", *places, "--extensions=Cite,Math", f"--pass={folder}", "Mills", "Admin")
    settings.write_text(settings.read_text() + SETTINGS)
    maintain("importDump", input=dump(*(page(title, text) for title, text in PAGES.items())))
    (folder / "dump.xml").write_bytes(maintain("dumpBackup", "--current", "--quiet"))

    log = folder / "server.log"
    command = ["php", "-S", "127.0.0.1:0", "-t", MEDIAWIKI]
    with log.open("wb") as stream, subprocess.Popen(command, env=environment, stderr=stream) as server:
        try:
            while not (started := re.search(r"http://127\.0\.0\.1:\d+(?=\))", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.05)
            yield RealWiki(started[0], folder / "dump.xml")
        finally:
            server.terminate()


@pytest.fixture
def read(wiki, tmp_path):
    def read(*rows, language=None):
        (tmp_path / "titles.txt").write_text("\n".join(rows), encoding="utf-8")
        return list(read_topics(Topics(tmp_path / "titles.txt", language, "ada@example.org", f"{wiki.url}/api.php")))

    return read


def test_a_revision_gives_one_topic_by_title_by_number_and_from_the_dump(wiki, read):
    [mill] = read("Tarn Mill")
    assert mill.summary == "Tarn Mill is a windmill of 90 m². Its sails obey E = (1/2) mv², and it grinds:\noats\nrye"
    assert [mill.summary[start:end] for start, end in mill.links] == ["windmill", "sails"]
    assert (mill.article_body, mill.article.licence) == ("Mr. Ash built it.", "CC BY 4.0")
    assert mill.citations == (
        Citation("https://guide.example/", "Tarn Mill is a windmill of 90 m².", in_lead=True),
        Citation("https://guide.example/", "Mr. Ash built it."),
        Citation("https://listed.example/7", ""),
    )
    assert read("title,revision", f"Tarn Mill,{mill.article.revision}") == [mill]

    [dumped] = read_topics(Topics(wiki.dump, choice=ArticleChoice(categories="Mills")))
    for part in ("id", "summary", "links", "article_body", "citations"):
        assert getattr(dumped, part) == getattr(mill, part)
    assert dumped.article.revision == mill.article.revision


def test_a_redirect_keeps_its_title_and_a_lead_with_a_hole_is_refused(read):
    mill, series, lock, missing = read("Old Mill", "Series", "Lock", "Nowhere")
    assert (mill.title, mill.article.redirected_from) == ("Tarn Mill", "Old Mill")
    assert "cannot be rendered: a formula" in series.reason
    assert "cannot be rendered: Template:Length" in lock.reason
    assert "no such article" in missing.reason


@pytest.mark.parametrize(
    ("language", "summary"), [(None, "风车是一种机械，不是计算机。"), ("zh-Hant", "風車是一種機械，不是電腦。")]
)
def test_chinese_comes_in_one_script(read, language, summary):
    [topic] = read("風車", language=language)
    assert (topic.title, topic.summary, topic.language) == (summary[:2], summary, "zh")
