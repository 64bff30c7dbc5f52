"""Reports in another language."""

import json

import pytest
from loopback import Reply, page, serve
from made_results import report, result
from pages import BICYCLE, audit, html, site, write

from aboutness.titles.reports import FORMATS
from aboutness.titles.results import Origin


def test_a_finding_is_a_string_that_can_be_translated():
    english = audit(html("Feeding a tortoise"))
    french = english.translated("fr")
    assert json.loads(json.dumps(french.findings)) == [
        ["wrong-subject", "error", "le titre contient «\xa0tortoise\xa0», que la page ne mentionne jamais"]
    ]
    assert french.translated("en") == english


@pytest.mark.parametrize("format", sorted({*FORMATS} - {"earl"}))
def test_every_format_gives_its_findings_in_french(format):
    text = report([audit(html("Untitled"))], format, language="FR")
    assert "est un titre par d" in text and "a placeholder" not in text


def test_the_terminal_report_in_french():
    fields = {"heading": "Le cidre", "first_sentence": "Nous le pressons.", "origin": Origin("docs/cidre.md", 2)}
    text = report([result("a.html", "generic-title", score=1.25, **fields)], "text", language="fr")
    assert text.splitlines()[:7] == [
        "en échec         site/a.html:4  score 1,2",
        "  titre          Pruning pears",
        "  source         docs/cidre.md:2",
        "  intitulé       Le cidre",
        "  début          Nous le pressons.",
        "  erreur         generic-title\xa0: Le titre est un titre par défaut, "
        "ou conviendrait à n’importe quelle page.",
        "  à faire        Nommez le sujet de la page, puis le site.",
    ]
    assert text.endswith("1 page\xa0: 1 en échec\n")


def test_what_kept_a_page_from_being_judged_is_said_in_french(cli, tmp_path):
    write(tmp_path, {"feed.html": "<?xml version='1.0'?><rss></rss>", "pages.jsonl": '{"url": 1}\n'})
    routes = {"/gone": Reply(status=404), "/loop": Reply(status=302, headers={"Location": "/loop"})}
    with serve(routes) as server:
        inputs = ("feed.html", "pages.jsonl", *(server.url + path for path in routes))
        run = cli("analyse", *inputs, "--language", "fr", "--format", "jsonl")
    assert [row["findings"][0]["message"] for row in run.rows] == [
        "c’est un flux RSS, et non une page",
        "pages.jsonl, line 1\xa0: «\xa0url\xa0» doit être une chaîne de caractères",
        "le serveur a répondu HTTP 404 Not Found",
        "les redirections tournent en boucle, ou sont trop nombreuses",
    ]


def test_a_baseline_is_the_same_in_any_language_and_a_french_report_can_be_replaced(cli, tmp_path):
    write(tmp_path / "site", site() | {"1.html": html("Untitled", BICYCLE)})
    for language in "fr", "en":
        run = cli("analyse", "site", "--language", language, "--write-baseline", f"{language}.json", "-o", "a.html")
        assert run.status == 0
    assert (tmp_path / "fr.json").read_bytes() == (tmp_path / "en.json").read_bytes()
    run = cli("analyse", "site", "--language", "fr", "--baseline", "en.json", "--format", "jsonl")
    assert (run.status, run.rows[1]["accepted"][0]["reason"]) == (0, "dans la liste de référence")


def test_the_notes_of_a_french_audit_are_in_french(cli, tmp_path):
    write(tmp_path, {"aboutness.toml": "threshold = 0\n"})
    links = ["a", "b", "draft", "/shop", "/cart"]
    with serve({"/docs/": page("Orchard", links=links), "/docs/a": page("Pears")}) as server:
        options = [
            "--crawl",
            "--exclude",
            "*draft",
            "--max-pages",
            "2",
            "--language",
            "fr",
            "--write-baseline",
            "known.json",
            "-o",
            "a.md",
        ]
        run = cli("analyse", f"{server.url}/docs/", *options)
    notes = run.stderr.replace("\xa0", " ").splitlines()
    assert notes[:5] + notes[-1:] == [
        "Réglages lus dans aboutness.toml",
        "Non suivis : 2 liens hors de /docs/",
        "arrêt après 2 pages, avant la fin ; --max-pages fixe cette limite",
        "1 page exclue par son chemin",
        "Liste de référence écrite : known.json",
        "Fichier écrit : a.md",
    ]


def test_an_unknown_language_stops_the_audit_before_it_starts(cli):
    run = cli("analyse", "nowhere", "--language", "tlh")
    assert (run.status, "choose from en, fr" in run.stderr) == (2, True)
