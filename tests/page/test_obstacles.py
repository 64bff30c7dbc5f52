import pytest

from aboutness.page import Document, ObstacleKind, read_page

PROSE = "<p>Plum trees are pruned in summer, when the cuts heal quickly and disease is less likely to get in.</p>"
MENUS = "Departments and services, with news and events for visitors\n" * 40
SCRIPT = "<script src=app.js></script>"


def kind_of(**fields):
    obstacle = read_page(Document("page", **fields)).obstacle
    return obstacle and obstacle.kind


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        (b"%PDF-1.7 ...", ObstacleKind.UNREADABLE),
        (b"", ObstacleKind.UNREADABLE),
        ("<svg><title>Logo</title></svg>", ObstacleKind.NOT_HTML),
        (PROSE, ObstacleKind.FRAGMENT),
        ("<!doctype html><meta http-equiv=refresh content='0; url=plums/'>", ObstacleKind.REDIRECT),
        ("<!doctype html><script>location.replace('plums/')</script>", ObstacleKind.REDIRECT),
        (f"<!doctype html><title>Shop</title><div id=app></div>{SCRIPT}", ObstacleKind.SCRIPT_SHELL),
        (f"<!doctype html><title>Shop</title><p>Loading…</p>{SCRIPT}", ObstacleKind.SCRIPT_SHELL),
        ("<!doctype html><title>Shop</title><img src=a.png>", ObstacleKind.NO_TEXT),
        (f"<!doctype html><meta http-equiv=refresh content='600; url=/'>{PROSE}{SCRIPT}", None),
    ],
)
def test_markup_that_stands_in_a_page_s_place(html, kind):
    assert kind_of(html=html) is kind


@pytest.mark.parametrize(
    ("title", "text", "kind"),
    [
        ("Just a moment...", "Please stand by.", ObstacleKind.BOT_WALL),
        ("Client Challenge", "Part of this site could not load.", ObstacleKind.BOT_WALL),
        ("Human Verification", "Solve a puzzle to go on.", ObstacleKind.BOT_WALL),
        ("Oh noes!", "Protected by Anubis", ObstacleKind.BOT_WALL),
        ("Log in or sign up to view", "Email\nPassword", ObstacleKind.BOT_WALL),
        ("Vérification", "Confirmez que vous n’êtes pas un robot.", ObstacleKind.BOT_WALL),
        ("Before you continue", "We use cookies.\nAccept all", ObstacleKind.CONSENT_WALL),
        ("Orchard", "Sorry, we can't find that page.", ObstacleKind.ERROR_PAGE),
        ("504 Gateway Time-out", "nginx", ObstacleKind.ERROR_PAGE),
        ("410 Gone", "It was removed.", ObstacleKind.ERROR_PAGE),
        ("Page not found | Orchard", f"{MENUS}Sorry, we couldn't find what you wanted.", ObstacleKind.ERROR_PAGE),
        ("Orchard - 404 Not Found", f"The page you asked for does not exist.\n{MENUS}", ObstacleKind.ERROR_PAGE),
        ("Plums (fruit", f"{MENUS}Wikipedia does not have an article with this exact name.", ObstacleKind.ERROR_PAGE),
    ],
)
def test_notices(title, text, kind):
    assert kind_of(title=title, text=text) is kind


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Human verification of machine translation", "A short abstract of a paper."),
        ("Client challenges in 2020", "What our clients faced."),
        ("Page not found", f"This guide kept its template's title.\n{MENUS}"),
        ("404 Not Found - HTTP", f"The 404 status means that the server cannot find the resource.\n{MENUS}"),
        ("How to fix a page not found error", f"Sorry to say, visitors who can't find a page just leave.\n{MENUS}"),
        ("Red links", f'The wiki then says "There is currently no text in this page."\n{MENUS}'),
        ("How bot checks work", f"Sites ask you to verify that you are human.\n{MENUS}"),
    ],
)
def test_a_page_about_notices_or_with_a_stale_title_is_a_page(title, text):
    assert kind_of(title=title, text=text) is None
