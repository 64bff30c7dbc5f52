"""Titles that say nothing of their page."""

import re
from enum import Enum, auto
from functools import lru_cache

from aboutness.language.words import fold, words
from aboutness.messages import message
from aboutness.titles.results import Severity
from aboutness.titles.rules.rule import Rating, rule
from aboutness.titles.rules.usage import Stretch, subject_of
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.roles import Role

LONGEST_PLACEHOLDER = 60
# An index has a term on each line, and no prose.
LONGEST_INDEX_LINE = 60


class Blandness(Enum):
    PLACEHOLDER = auto()
    """Left by an editor, a framework or a failed script."""
    HOME = auto()
    """Fair for the home page, beside the site's name."""
    VAGUE = auto()
    """Fair only for a page that is about the very words."""


_PHRASES = {
    Blandness.PLACEHOLDER: """
        untitled, no title, sans titre, sans nom, ohne titel, kein titel, unbenannt, unbenanntes, unbenannte,
        sin título, senza titolo, sem título, naamloos, naamloze, zonder titel, bez tytułu, без названия,
        без заголовка, безымянный, безымянная, 无标题, 無標題, 未命名, 無題, タイトルなし, 제목 없음,
        just another wordpress site, un site utilisant wordpress, eine weitere wordpress website,
        otro sitio realizado con wordpress, auto draft, brouillon auto, automatischer entwurf, borrador automático,
        react app, my react app, vite app, vite react, vite react ts, vite vue, vite vue ts, create next app, vue app,
        webpack app, svelte app, my website, my site, mon site, 新建网页""",
    Blandness.HOME: """
        home, home page, homepage, main page, start page, front page, welcome, accueil, page d accueil, bienvenue,
        startseite, willkommen, herzlich willkommen, hauptseite, inicio, página de inicio, página principal, portada,
        bienvenido, bienvenidos, главная, главная страница, добро пожаловать, 首页, 主页, 欢迎, 首頁, ホーム,
        ホームページ, トップページ, ようこそ, pagina iniziale, benvenuti, início, página inicial,
        welkom, strona główna""",
    Blandness.VAGUE: """
        index, default, heading, generic, test, template, blank, placeholder, null, undefined, none, todo, to do, tbd,
        fixme, xxx, asdf, change me, replace me, lorem ipsum, hello world, loading, à faire, à compléter, prueba,
        teste, тест, 测试, テスト""",
}
# Editors word their prompts in many ways, from few words: "Insert title here", "Titre de la page", "Neue Seite".
_TITLE = "title titre titel seitentitel überschrift título titolo tytuł заголовок 标题 標題 タイトル 제목"
_NAME = "name nom nombre nome naam nazwa название 名称 名"
_PAGE = """page webpage document post site website app seite webseite dokument beitrag página documento sitio entrada
    pagina sito strona strony страница страницы документ сайта 页 页面 网页 网站 文档 文件 頁面 網頁 ページ サイト
    ドキュメント 페이지 문서"""
_UNWRITTEN = """new default sample example dummy blank empty test placeholder my your nouvelle nouveau défaut exemple
    votre neue neues neuer ihr ihre dein nueva nuevo ejemplo tu su nuova nuovo tuo nova novo seu nieuwe nieuw uw nowa
    nowy новая новый ваш 新しい 新規 新 新建 默认 새"""
_PROMPT = """insert enter add put type write replace change goes real insérer insérez saisissez ajoutez ajouter
    remplacez remplacer vrai einfügen eingeben ersetzen echten inserte insertar escribe escriba añadir reemplazar
    inserisci inserire insira digite invoeren wpisz введите вставьте 输入 入力"""
_HERE = "here ici hier aquí qui aqui tutaj здесь сюда ここ 此处 这里"
_JOINING = """a an the this of for with is me please web html de du la le un ce cette par moi der des die den einen
    durch mich bitte el del va il della do da o van の を に 请 在"""


def _folded(listing: str) -> frozenset[str]:
    return frozenset(fold(listing).split())


_NOT_LETTERS = re.compile(r"[\W\d_]+")
_BLANDNESS = {
    _NOT_LETTERS.sub("", fold(phrase)): kind for kind, phrases in _PHRASES.items() for phrase in phrases.split(",")
}
_TITLES, _NAMES, _PAGES, _UNWRITTENS, _PROMPTS, _HERES, _JOININGS = map(
    _folded, (_TITLE, _NAME, _PAGE, _UNWRITTEN, _PROMPT, _HERE, _JOINING)
)
_KNOWN = _TITLES | _NAMES | _PAGES | _UNWRITTENS | _PROMPTS | _HERES | _JOININGS
_EDITOR_DEFAULT = re.compile(r".{0,20}\badobe golive[ \d]*|microsoft word\W+\w+\d|elementor(?: \w+){0,2} #\d+")
_FILE_NAME = re.compile(r"[\w-]+\.(html?|php|aspx?|jsp|docx?)")
_BRACKETED = re.compile(r"\[[^\[\]]+\]|<[^<>=]+>")
COPY_MARK = re.compile(
    r"^(?:copy of|copie de|kopie v[oa]n|c[oó]pia d[ei]|копия) "
    r"| ?(?:\((?:copy|copie|kopie|c[oó]pia|копия)\)|のコピー|的副本)$",
    re.IGNORECASE,
)


@lru_cache(maxsize=256)
def blandness(subject: str) -> Blandness | None:
    """Numbers and punctuation are ignored, as in "Untitled-2" and "New Page 1"."""
    if subject and not any(map(str.isalnum, subject)):
        return Blandness.PLACEHOLDER
    if len(subject) > LONGEST_PLACEHOLDER:
        return None
    folded = fold(subject)
    said = words(_NOT_LETTERS.sub(" ", folded))
    if found := _BLANDNESS.get("".join(said)):
        # "Home 2" may be a film.
        return Blandness.VAGUE if found is Blandness.HOME and any(map(str.isdigit, folded)) else found
    if _EDITOR_DEFAULT.fullmatch(folded) or (_BRACKETED.fullmatch(folded) and names_a_blank(folded)):
        return Blandness.PLACEHOLDER
    # "Untitled Document" is as bland as "Untitled", and "Copy of Page 7" more so than "Page 7".
    if _BLANDNESS.get("".join(word for word in said if word not in _PAGES)) is Blandness.PLACEHOLDER:
        return Blandness.PLACEHOLDER
    if (original := COPY_MARK.sub("", folded)) != folded and blandness(original):
        return Blandness.PLACEHOLDER
    return Blandness.VAGUE if _FILE_NAME.fullmatch(folded) else _prompt(set(said))


def names_a_blank(text: str) -> bool:
    """Whether it says what should have been written, as "Page title" and "Company name" do."""
    said = set(words(text))
    return bool(said & _TITLES or (len(said) > 1 and said & _NAMES))


def _prompt(said: set[str]) -> Blandness | None:
    others = len(said - _KNOWN)
    if said & _TITLES:
        if others <= 1 and said & _HERES:
            return Blandness.PLACEHOLDER
        # Such as "Article title".
        return Blandness.VAGUE if not others or (len(said) == 2 and "title" in said) else None
    if others or not said & _PAGES or (said & (_PROMPTS | _HERES) and not said & _NAMES):
        return None
    return Blandness.VAGUE


def is_borne_out(bland: Stretch, kind: Blandness) -> bool:
    """Whether the page really is about some bland words."""
    context, evidence = bland.context, bland.context.page.evidence
    if kind is Blandness.PLACEHOLDER:
        return bland.is_headed and bland.is_phrase
    if not evidence:
        # With no text to compare, only a lone word that heads nothing is surely bland.
        return bland.is_headed or " " in bland.text
    if bland.is_used and (bland.is_topic or (" " in bland.text and bland.is_phrase)):
        return True
    if fold(bland.text) == "index" and bland.is_addressed:
        return True
    if not context.repeats_heading:
        return False
    # "Title 9" may be a law, and a list need not say what it is.
    is_list = context.role is Role.LISTING or evidence.measures.line_length < LONGEST_INDEX_LINE
    is_numbered = len(said := bland.text.split()) == 2 and said[1].isdigit()
    return is_numbered or bland.is_addressed or (is_list and fold(bland.text) in ("index", "todo", "to do"))


@rule("generic-title", Severity.ERROR)
def generic_title(context: PageContext, rating: Rating) -> str | None:
    subject = subject_of(context)
    match kind := blandness(subject.text or context.title):
        case None:
            return None
        case Blandness.HOME if len(context.page.parts) == 1:
            return message("finding.any-site", text=subject.text)
        case Blandness.HOME if context.is_front or context.repeats_heading:
            return None
        case Blandness.VAGUE if context.role is Role.LATER_PAGE and any(map(str.isdigit, subject.text)):
            return None
        case Blandness.PLACEHOLDER | Blandness.VAGUE if subject.text and is_borne_out(subject, kind):
            return None
        case Blandness.PLACEHOLDER:
            return message("finding.placeholder", text=subject.text or context.title)
    return message("finding.any-page", text=subject.text)
