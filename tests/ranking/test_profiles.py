import json
import pickle
import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st
from loopback import serve
from ranking_pages import CROPS, html, orchard_page, passage_of, write_orchard

from aboutness.errors import AboutnessError
from aboutness.page import Document
from aboutness.parallel import Workers
from aboutness.titles.audit import analyse
from aboutness.titles.method import Method, Ranker
from aboutness.titles.profiles.store import Profiles, list_profiles, remove_profiles
from aboutness.titles.ranking.keywords import keywords
from aboutness.titles.train import train as train_anywhere

FIXTURE = Path(__file__).parent / "data" / "format-1.profile"


def train(inputs, **options):
    return train_anywhere(inputs, **{"workers": Workers(1)} | options)


def ranked(page, profiles=None, method=None):
    (found,) = keywords(page, profiles=profiles, method=method, top=50)
    return found


def saved(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_text(content, encoding="utf-8")
    return path


@pytest.fixture
def site(tmp_path):
    return write_orchard(tmp_path / "site")


def test_a_profile_teaches_which_words_every_page_has(site):
    def weights():
        found = ranked(site / "quince-pruning.html", method=Method(Ranker.TF_IDF))
        return {keyword.term: keyword.weight for keyword in found.keywords}

    assert weights()["nursery"] > 0
    train(site)
    assert weights()["quince"] > weights()["pruning"] > weights()["nursery"] == 0


def test_the_best_ranker_is_recorded_and_used(site):
    calibration = train(site).summary.calibration("en")
    assert calibration.margins[calibration.best] == max(calibration.margins.values()) > 0.5

    def scores(method):
        return [(result.score, result.key_terms) for result in analyse(site, method=method, workers=Workers(1))]

    assert [ranker for ranker in Ranker if scores(Method(ranker)) == scores(Method())] == [calibration.best]


def test_keywords_are_ranked_by_tf_idf_only_with_a_profile(site):
    assert ranked(site / "quince-pruning.html").ranker is Ranker.NAIVE_BAYES
    train(site)
    assert ranked(site / "quince-pruning.html").ranker is Ranker.TF_IDF


def test_a_site_whose_titles_follow_from_other_words_is_best_ranked_by_their_pairs():
    seasons = {"Winter": "frost", "Summer": "drought", "Autumn": "windfalls"}
    pages = [
        Document(f"{season}{n}", html=html(season, f"Watch for {sign} in row {n} of the lower field this week."))
        for season, sign in seasons.items()
        for n in range(8)
    ]
    assert train(pages).summary.calibration("en").best is Ranker.WITBROCK_MITTAL


def test_pages_with_a_host_get_only_their_own_sites_profile(tmp_path):
    site = write_orchard(tmp_path / "site", host="www.fenwick.example")
    assert train(site).name == "fenwick.example"
    page = orchard_page("fig", "pruning")
    assert ranked(Document("new", url="https://fenwick.example/fig", html=page)).profile == "fenwick.example"
    assert ranked(saved(site / "copy.html", orchard_page("fig", "pruning", host="other.example"))).profile is None


def test_files_with_no_host_are_known_by_folder_or_by_template(site, tmp_path):
    train(site)
    stranger = html("Figs | Fenwick Orchard", "Figs ripen late in the year.", menu='<a href="x.html">Other menu</a>')
    assert ranked(saved(site / "new" / "fig.html", stranger)).profile == "site"
    assert ranked(saved(tmp_path / "draft.html", orchard_page("fig", "pruning"))).profile == "site"
    assert ranked(saved(tmp_path / "site2" / "fig.html", stranger)).profile is None
    assert ranked(saved(tmp_path / "rival.html", orchard_page("fig", "pruning", site="Rival Farm"))).profile is None


def test_a_local_server_is_not_one_site():
    routes = {f"/{crop}": orchard_page(crop, "pruning") for crop in CROPS}
    with serve(routes | {"/other": html("Invoices | Ledger", "Invoices are sent monthly.")}) as server:
        name = train([server.url + path for path in routes]).name
        assert ranked(server.url + "/quince").profile == name
        assert ranked(server.url + "/other").profile is None


def test_a_named_profile_applies_to_any_page_and_none_to_none(site):
    train(site, name="orchard")
    page = Document("x", url="https://other.example/", html=orchard_page("fig", "pruning"))
    assert ranked(page, Profiles.named("orchard")).profile == "orchard"
    assert ranked(site / "quince-pruning.html", Profiles.none()).profile is None
    with pytest.raises(AboutnessError, match="no profile 'orchid': the stored ones are orchard"):
        Profiles.named("orchid")


def test_two_folders_of_one_name_keep_their_own_profiles(tmp_path):
    first, second = (write_orchard(tmp_path / name / "html", CROPS[:1], site=name) for name in ("one", "two"))
    assert [train(folder).name for folder in (first, second, first)] == ["html", "html-2", "html"]


def test_extending_gives_the_same_file_as_training_once(site, tmp_path):
    files = sorted(site.iterdir())
    train(files[10:], output=tmp_path / "steps")
    done = train(files[:15], output=tmp_path / "steps")
    train(site, output=tmp_path / "once")
    assert (done.learned, done.earlier, done.summary.pages) == (15, 9, 24)
    assert (tmp_path / "steps").read_bytes() == (tmp_path / "once").read_bytes()


def test_a_changed_or_moved_page_replaces_its_older_self(site, tmp_path):
    train(site, name="orchard")
    saved(site / "quince-pruning.html", orchard_page("fig", "pruning"))
    assert train(site, name="orchard").summary.pages == 24
    assert train(shutil.copytree(site, tmp_path / "moved"), name="orchard").summary.pages == 24
    assert train(site / "quince-pruning.html", name="orchard", replace=True).summary.pages == 1


def test_a_pool_and_a_cluster_give_the_same_file(tmp_path):
    from distributed import LocalCluster

    site = write_orchard(tmp_path / "site", [f"{crop}{n}" for crop in CROPS for n in range(6)])
    train(site, output=tmp_path / "alone")
    train(site, output=tmp_path / "pool", workers=Workers(2))
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        train(site, output=tmp_path / "cluster", workers=Workers(scheduler=cluster.scheduler_address))
    assert len({(tmp_path / name).read_bytes() for name in ("alone", "pool", "cluster")}) == 1


def test_a_projects_profile_holds_in_another_checkout(tmp_path):
    site = write_orchard(tmp_path / "laptop" / "site")
    saved(site / "index.html", html("Guides", "Guides for growers.", menu='<a href="quince-pruning.html">Shears</a>'))
    train(site, output=tmp_path / "laptop" / "site.profile")
    moved = (tmp_path / "laptop").rename(tmp_path / "ci")
    page = moved / "site" / "quince-pruning.html"
    profile = pickle.loads(pickle.dumps(Profiles.named(moved / "site.profile").pick(None, ())))
    assert profile.link_texts(passage_of(page).address) == ("Shears",)
    assert profile.statistics(without={passage_of(page).address}).pages == 24
    with zipfile.ZipFile(moved / "site.profile") as archive:
        assert not any(b"laptop" in archive.read(name) for name in archive.namelist())


def test_stored_profiles_go_with_the_work_and_survive_a_move(site, home, tmp_path, monkeypatch):
    page = saved(site / "bare.html", html("Figs", "Figs ripen late in the year."))
    train(site)
    sent = pickle.dumps(Profiles.stored())
    monkeypatch.setenv("ABOUTNESS_HOME", str(tmp_path / "another" / "home"))
    assert ranked(page, pickle.loads(sent)).profile == "site"
    shutil.copytree(home, tmp_path / "another" / "home")
    assert ranked(page).profile == "site"


def test_one_page_with_a_profile_is_judged_as_if_its_site_were_at_hand(site):
    together = {Path(result.source): result for result in analyse(site, workers=Workers(1))}
    page = site / "quince-pruning.html"
    (alone,) = analyse(page)
    train(site)
    (helped,), again = analyse(page), list(analyse(site, workers=Workers(1)))
    assert helped.score == pytest.approx(together[page].score, abs=1e-3)
    assert helped.marks == together[page].marks != alone.marks
    assert [result.score for result in again] == [result.score for result in together.values()]


def test_pages_that_teach_nothing_are_counted(site, tmp_path):
    saved(site / "empty.html", "")
    saved(site / "untitled.html", html("", "Plenty of words, and no title over them."))
    shutil.copy(site / "quince-pruning.html", site / "twin.html")
    assert train(site).skipped == {"unreadable": 1, "no-title": 1, "duplicate": 1}
    with pytest.raises(AboutnessError, match=r"no page has both a title and text.*1 unreadable"):
        train(site / "empty.html")


@pytest.mark.parametrize("name", ["../escape", "a/b", "", ".hidden", "x" * 101])
def test_a_name_never_becomes_a_path(site, name):
    with pytest.raises(AboutnessError, match="cannot name a profile"):
        train(site, name=name)
    with pytest.raises(AboutnessError, match="there is no profile"):
        remove_profiles(name)


def test_a_file_that_is_no_profile_is_not_overwritten(site, tmp_path):
    notes = saved(tmp_path / "notes.txt", "Keep me")
    with pytest.raises(AboutnessError, match=r"notes\.txt: this is damaged, or is not a profile"):
        train(site, output=notes)
    assert notes.read_text(encoding="utf-8") == "Keep me"


def test_a_damaged_stored_profile_is_named_and_can_be_removed(site):
    path = train(site).path
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(AboutnessError, match=r"site\.profile: this is damaged"):
        ranked(site / "quince-pruning.html")
    assert [(one.name, one.summary) for one in list_profiles()] == [("site", None)]
    remove_profiles("site")
    assert not list(list_profiles())


def test_a_newer_format_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "new", "w") as archive:
        archive.writestr("summary.json", json.dumps({"format": 2}))
    with pytest.raises(AboutnessError, match="has format version 2, and this release reads 1"):
        Profiles.named(tmp_path / "new")


def test_format_1_still_opens_and_can_be_extended(tmp_path):
    page = saved(tmp_path / "fig.html", orchard_page("fig", "pruning", host="fenwick.example"))
    found = ranked(page, Profiles.named(FIXTURE), Method(Ranker.NAIVE_BAYES))
    assert found.keywords[0].term == "pruning"
    assert train(page, output=shutil.copy(FIXTURE, tmp_path)).summary.pages == 25


@settings(max_examples=40)
@given(st.integers(0, FIXTURE.stat().st_size - 1), st.integers(1, 255))
def test_a_changed_byte_changes_nothing_or_gives_a_clear_error(tmp_path_factory, place, flip):
    folder, content = tmp_path_factory.mktemp("damage"), bytearray(FIXTURE.read_bytes())
    page = Document("fig", html=orchard_page("fig", "pruning"))
    content[place] ^= flip
    (folder / "profile").write_bytes(content)
    try:
        found = ranked(page, Profiles.named(folder / "profile"))
    except AboutnessError as error:
        assert str(error).startswith(str(folder / "profile"))
    else:
        assert found.keywords == ranked(page, Profiles.named(FIXTURE)).keywords
