"""Titles that say nothing of their page."""

import re
from enum import Enum, auto

from aboutness.language.words import fold
from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.site.context import PageContext


class Blandness(Enum):
    PLACEHOLDER = auto()
    """Left by an editor, a framework or a failed script."""
    HOME = auto()
    """Fair for the home page, beside the site's name."""
    VAGUE = auto()
    """Fair only for a page that is about the very word."""


_PHRASES = {
    Blandness.PLACEHOLDER: """
        untitled, untitled document, untitled page, no title, title here, insert title here, title goes here,
        your title here, your page title, page title, site title, enter title, add title,
        my website, my site, my page, my title, default title, just another wordpress site, react app, vite app,
        vite react, vite react ts, vite vue, create next app, vue app, webpack app, svelte app, my react app,
        sans titre, document sans titre, document sans nom, page sans titre, titre de la page,
        insérer le titre ici, mon site, ohne titel, unbenannt, unbenanntes dokument, seitentitel,
        kein titel, sin título, documento sin título, página sin título,
        título de la página, без названия, без заголовка, документ без названия, безымянный документ,
        заголовок страницы, 无标题, 无标题文档, 无标题页, 未命名, 新建网页, 無標題, 未命名文件, 無題,
        無題ドキュメント, タイトルなし, ページタイトル, senza titolo, documento senza titolo, sem título,
        documento sem título, naamloos, naamloos document, bez tytułu""",
    Blandness.HOME: """
        home, home page, homepage, main page, start page, front page, welcome, accueil, page d accueil, bienvenue,
        startseite, willkommen, herzlich willkommen, hauptseite, inicio, página de inicio, página principal, portada,
        bienvenido, bienvenidos, главная, главная страница, добро пожаловать, 首页, 主页, 欢迎, 首頁, ホーム,
        ホームページ, トップページ, ようこそ, pagina iniziale, benvenuti, início, página inicial,
        welkom, strona główna""",
    Blandness.VAGUE: """
        title, page, document, index, default, test, test page, web page, webpage, website, template, blank, app,
        null, undefined, none, todo, tbd, lorem ipsum, hello world, loading, titre, titel, seite, dokument, título,
        página, documento, документ, страница, заголовок, 标题, 文档, タイトル, ページ, new page, new document,
        nouvelle page, neue seite, página nueva, nueva página, новая страница, 新しいページ""",
}
_BLANDNESS = {fold(phrase.strip()): kind for kind, phrases in _PHRASES.items() for phrase in phrases.split(",")}
_EDITOR_DEFAULT = re.compile(r"(welcome to|bienvenue dans|willkommen bei) adobe golive|microsoft word document\d*$")
_FILE_NAME = re.compile(r"[\w-]+\.(html?|php|aspx?|jsp|docx?)")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def blandness(subject: str) -> Blandness | None:
    """Numbers and punctuation are ignored, as in "Untitled-2" and "New Page 1"."""
    folded = fold(subject)
    phrase = _NOT_LETTERS.sub(" ", folded).strip()
    if _EDITOR_DEFAULT.match(phrase) or (subject and not any(map(str.isalnum, subject))):
        return Blandness.PLACEHOLDER
    if _FILE_NAME.fullmatch(folded):
        return Blandness.VAGUE
    found = _BLANDNESS.get(phrase)
    # "Title 9" and "Home 2" may be a law and a film.
    numbered = any(map(str.isdigit, folded))
    return Blandness.VAGUE if found is Blandness.HOME and numbered else found


@rule("generic-title", Severity.ERROR)
def generic_title(context: PageContext, rating: Rating) -> str | None:
    """The title is a placeholder, or would fit any page.

    "Untitled", "Home" and the defaults of editors and frameworks do not tell one page from another.
    "Home" is fine on the home page when the site's name stands beside it. Name the page's subject.
    """
    subject, alone = context.template.subject, context.template.subject == context.title
    match blandness(subject):
        case None:
            return None
        case Blandness.PLACEHOLDER:
            return f"'{subject}' is a placeholder{rating.about}"
        case Blandness.HOME if alone:
            return f"'{subject}' could be the title of any site{rating.about}"
        case Blandness.HOME if context.is_front:
            return None
    return None if context.repeats_heading else f"'{subject}' could be the title of any page{rating.about}"
