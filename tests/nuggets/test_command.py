"""`aboutness nuggets`"""

import json
import subprocess
import sys

MILL = json.dumps({"id": "mill", "title": "Tarn\x1b[2J Mill", "summary": "Tarn Mill is a windmill in Norfolk."})


def test_every_topic_has_a_line_and_a_failure_sets_the_status(cli, english):
    run = cli("nuggets", "-", "--format", "jsonl", "--method", "entities", stdin=f'{{"id": "x"}}\n{MILL}'.encode())
    assert run.status == 1
    assert "1 of 2 topics were skipped" in run.stderr
    failed, mill = run.rows
    assert failed == {"id": "x", "nuggets": [], "error": "-, line 1: it has no title and no summary"}
    clause = "Tarn Mill is a windmill in Norfolk"
    assert mill["nuggets"][-1] == {"text": "Norfolk", "start": 27, "end": 34, "score": 1.0, "clause": clause}


def test_text_lists_the_nuggets_and_keeps_a_title_inert(cli, english):
    run = cli("nuggets", "-", stdin=MILL.encode())
    assert (run.status, run.stderr) == (0, "")
    title, *lines = run.stdout.strip().splitlines()
    assert title == r"Tarn\x1b[2J Mill"
    assert {line.split(maxsplit=1)[1] for line in lines} == {"Tarn Mill", "windmill", "Norfolk"}


def test_a_run_with_no_usable_topic_keeps_the_earlier_output(cli, tmp_path):
    (tmp_path / "out.jsonl").write_text("earlier")
    run = cli("nuggets", "-", "--format", "jsonl", "--output", "out.jsonl", stdin=b"{}")
    assert run.status == 2
    assert (tmp_path / "out.jsonl").read_text() == "earlier"


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "aboutness", "nuggets", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "aboutness.corpus.nuggets" in imports
    assert not {"numpy", "spacy", "aiohttp", "conda_mirror"} & set(imports.split())
