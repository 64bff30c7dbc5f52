import pytest

from aboutness.page import Document, ObstacleKind, read_page

PROSE = "<p>Plum trees are pruned in summer, when the cuts heal quickly and disease is less likely to get in.</p>"
MENUS = "Departments and services, with news and events for visitors\n" * 40
ARTICLE = (
    PROSE + "<p>Take out the dead and crossing branches first, and then shorten each new shoot by a third.</p>" * 2
)
SECTIONS = "".join(f"<h2>Row {number}</h2>{PROSE}" for number in range(15))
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


def page(title, body, head=""):
    return f"<!doctype html>{'' if title is None else f'<title>{title}</title>'}{head}<body>{body}"


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Orchard", "<h1>Wrong turning</h1><p>Sorry, we can't find that page.</p>"),
        ("Orchard", "<h1>404</h1><p>The birds got here first.</p>"),
        (None, "<h1>502 Bad Gateway</h1><hr>proxy"),
        ("", "<h1>Sivua ei löydy</h1><h2>404</h2>"),
        ("Obstgarten", "<h1>Hoppla</h1><p>Die gesuchte Seite wurde leider nicht gefunden.</p>"),
        ("果园", "<h1>页面不存在</h1><p>抱歉，您访问的页面已被删除。</p>"),
        ("果樹園", "<p>お探しのページは見つかりませんでした。</p>"),
        ("Сад", "<h1>Страница не найдена</h1>"),
        ("410 Gone", "<p>We took it down.</p>"),
        ("Orchard", "<h1>Something went wrong</h1><p>Please try again later.</p>"),
        (None, f"<p>Error 404</p><h1>Aquí no crece nada</h1><p>La página que buscas no existe.</p>{SECTIONS}"),
        ("Frutteto", f"<h1>Pagina non trovata</h1><p>Ecco le nostre sezioni.</p>{SECTIONS}"),
        ("404 | Puutarha", f"<h1>404</h1><p>Tätä sivua ei ole.</p>{SECTIONS}"),
        ("Orchard", f"<h1>Sorry, we could not find that page</h1>{SECTIONS}"),
    ],
)
def test_error_pages_keep_their_titles(title, body):
    found = read_page(Document("page", html=page(title, body)))
    assert (found.obstacle and found.obstacle.kind, found.title) == (ObstacleKind.ERROR_PAGE, title)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Please wait", "<p>We need to confirm that you are human.</p>"),
        ("Vérification", "<p>Confirmez que vous n’êtes pas un robot.</p>"),
        ("Einen Moment", "<h1>obst.example</h1><p>Wir prüfen, ob Sie ein Mensch sind.</p>"),
        ("Huerto", "<h1>Acceso denegado</h1>"),
        ("果园", "<p>请完成安全验证后继续访问。</p>"),
        (None, "<h1>429</h1>"),
        ("Hetkinen", f"<p>Ratkaise tehtävä.</p><form><div data-sitekey=abc></div></form>{SCRIPT}"),
    ],
)
def test_bot_walls(title, body):
    assert kind_of(html=page(title, body)) is ObstacleKind.BOT_WALL


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Before you continue", "<p>We use cookies.</p><button>Accept all</button>"),
        ("Verger", "<p>Pour continuer, acceptez nos cookies.</p>"),
        ("Obst", "<h1>Ihre Privatsphäre</h1><p>Wir nutzen Cookies für Werbung.</p><button>Zustimmen</button>"),
    ],
)
def test_consent_walls(title, body):
    assert kind_of(html=page(title, body)) is ObstacleKind.CONSENT_WALL


@pytest.mark.parametrize(
    "body",
    [
        "<header><h1>Obsthof</h1><p>Willkommen auf unserem Hof</p></header><div id=inhalt></div>",
        "<div class=top><h1>El Huerto</h1><p>Fruta de temporada</p></div><div id=root></div>",
        "<nav><a href=/>果樹園</a></nav><main> </main><footer>© 果樹園</footer>",
        "<h1>Orchard</h1><orchard-app></orchard-app>",
        "<h1>Сад</h1><p>Загрузка…</p>",
        "<h1>Verger</h1><p>Activez JavaScript pour voir ce site.</p>",
    ],
)
def test_a_banner_and_a_script_make_a_shell(body):
    assert kind_of(html=page("Orchard", body + SCRIPT)) is ObstacleKind.SCRIPT_SHELL


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Page not found | Orchard", f"<h1>Pruning</h1>{ARTICLE}"),
        ("Seite nicht gefunden", f"<h1>Pruning</h1>{PROSE}"),
        ("Orchard - Server Error", ARTICLE),
        ("Loading...", f"<h1>Pruning</h1>{PROSE}{SCRIPT}"),
        ("Page not found", f"<h1>Page not found</h1>{ARTICLE}"),
        (
            "404 Not Found",
            f"<h1>404 Not Found</h1><p>A server sends 404 when it has nothing to show at that address.</p>{SECTIONS}",
        ),
        ("Réparer une page introuvable", f"<h1>Réparer une page introuvable</h1>{ARTICLE}"),
        ("What if a page is not found?", f"<h1>What if a page is not found?</h1><p>Try the archive.</p>{SECTIONS}"),
        ("Statuses", "<h2>404 Not Found</h2><p>No such tree.</p><h2>410 Gone</h2><p>It was felled.</p>"),
        ("Error", f"<h1>Error</h1><p>The base class.</p>{SECTIONS}"),
        ("Security check", f"<h1>Security check</h1>{PROSE}"),
        ("Bot checks", f"<h1>Bot checks</h1><p>Sites ask you to verify that you are human.</p>{ARTICLE}"),
        ("Theme", "<h1>Samples</h1><ul><li><a href=a>404 Error</a><li><a href=b>Page not found</a></ul>"),
        ("Yield", f"<h1>Yield</h1><p>This calculator requires JavaScript.</p>{ARTICLE}<div id=app></div>{SCRIPT}"),
        ("Loading a cart", f"<h1>Loading a cart</h1><p>Heavy crates go first.</p>{SCRIPT}"),
        ("Blossom", f"<h1>Blossom</h1><img src=a.jpg><img src=b.jpg><div id=root></div>{SCRIPT}"),
        ("Search", f"<nav>Orchard</nav><div id=search-results></div>{SCRIPT}"),
        ("Contact", "<h1>Contact</h1><form><input name=who><input type=email><div data-sitekey=abc></div></form>"),
        ("Hours", "<h1>Hours</h1><p>Nine to five.</p><p>We use cookies.</p><button>Accept all</button>"),
        ("Cookies", "<h1>Cookies</h1><p>We set one cookie, which remembers your basket.</p>"),
    ],
)
def test_a_page_with_something_of_its_own_is_a_page(title, body):
    assert kind_of(html=page(title, body)) is None


@pytest.mark.parametrize(
    ("delay", "body", "kind"),
    [
        (0, ARTICLE, ObstacleKind.REDIRECT),
        (5, "<p>Sie werden gleich weitergeleitet.</p>", ObstacleKind.REDIRECT),
        (5, f"<p>This site has moved.</p>{ARTICLE}", None),
        (3, "<p>すももの木は、切り口が早く治り病気の心配が少ない夏に剪定するのが最もよいとされています。</p>", None),
        (5, "<h1>Page not found</h1>", ObstacleKind.ERROR_PAGE),
    ],
)
def test_a_delayed_refresh_makes_a_stub_only_of_a_page_with_nothing_to_read(delay, body, kind):
    assert kind_of(html=page("Orchard", body, f"<meta http-equiv=refresh content='{delay}; url=/new'>")) is kind


@pytest.mark.parametrize(
    ("title", "text", "kind"),
    [
        ("Page not found | Orchard", f"{MENUS}Sorry, we couldn't find that page.", ObstacleKind.ERROR_PAGE),
        ("Orchard - 404 Not Found", f"The page you asked for does not exist.\n{MENUS}", ObstacleKind.ERROR_PAGE),
        (None, "403 Forbidden", ObstacleKind.BOT_WALL),
        (None, '{"message": "No such address"}', ObstacleKind.NOT_HTML),
        ("Page not found", f"# Page not found\nThis guide kept its template's title.\n{MENUS}", None),
        ("Human verification of machine translation", "A short abstract of a paper.", None),
    ],
)
def test_text_taken_from_a_page_is_judged_with_its_menus_still_in_it(title, text, kind):
    assert kind_of(title=title, text=text) is kind
