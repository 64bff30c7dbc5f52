"""Recognises what stands in a page's place: stubs, shells, walls and error messages."""

import re
from functools import cache

import turbohtml
from turbohtml import Doctype, Element

from aboutness.page.content import Content
from aboutness.page.records import Document, Obstacle, ObstacleKind

# Walls and error messages are short. A longer text with the same words is a page about them.
LONGEST_NOTICE = 1200
# Up to this length, the words may stand anywhere. Past it, they must be in the title or the opening.
BRIEF_NOTICE = 300
# Text taken from a whole page keeps the menus and cookie forms around the notice.
LONGEST_FRAMED_NOTICE = 15_000
LONGEST_SHELL = 100
LONGEST_STUB = 600
LONGEST_REDIRECT_DELAY = 5

_NOTICES = {
    Obstacle(ObstacleKind.BOT_WALL, "a bot check or an access block was served in its place"): (
        r"(verif|check|confirm|prov|mak)\w* (sure )?(that |if |whether )?you( a|['’])re (not )?(a |an )?(real )?"
        r"(human|person|robot|bot)\b|are you (a )?(human|robot)\b|checking (if the site connection|your browser)"
        r"|^just a moment\W*$|^attention required|you(['’]ve| have) been blocked|^(error:? )?access (is )?denied\W*$"
        r"|access to this page has been denied|unusual (traffic|activity) from your|^403\W+forbidden"
        r"|(complete|solve) the (captcha|security check)|request (was|has been) (blocked|rejected)"
        r"|enable javascript and cookies to continue|pardon our interruption|^(429\W+)?too many requests\W*$"
        r"|you don['’]t have permission to access|performing security verification|requiring captcha"
        r"|^(client challenge|human verification|robot challenge screen|challenge validation)$|^request blocked\."
        r"|^(security )?verification required\b|checking the site connection security|^request unsuccessful\. incapsula"
        r"|^protected by anubis|you['’]re temporarily blocked|^log in or sign up to view$|确认你是不是机器人"
        r"|vous (n['’])?êtes (pas )?(bien )?un (humain|robot)|^accès refusé|dass sie (ein mensch|kein roboter) sind"
        r"|^zugriff verweigert|que (no )?(eres|es) (un )?(ser )?(humano|robot)|^acceso denegado|что вы не робот"
        r"|^доступ запрещ[её]н|人机验证|请完成安全验证|访问被拒绝|ロボットではない|人間であることを確認"
    ),
    Obstacle(ObstacleKind.ERROR_PAGE, "it is an error message, not the page that was asked for"): (
        r"page (was |is |could |can)?not (be )?found|^(error\W*)?404(\W+(error|not found|file not found))?\W*$"
        r"|^not found\W*$|(could ?|can ?|can|did ?|unable to )(not|n?['’]t)? (seem to )?(find|locate) (that|this|the) "
        r"(requested )?page|page (you\W?\w* ?\w* (looking for|requested) )?(does ?n(o|['’])t exist|no longer exists"
        r"|can['’]t be found|could(n['’]t| not) be found|is(n['’]t| not| no longer) available)"
        r"|requested url .{0,200}was not found|^(50[0-4]\W+)?(internal server error|bad gateway"
        r"|service unavailable|gateway time-?out)\W*$|^(http (error |status )?)?(400\W+bad request|410\W+gone)\W*$"
        r"|^http error [45]\d\d$|^(an error occurred: |file or directory )not found\W*$|<error><code>\w+</code>"
        r"|^bad title - wiki|^something went wrong, but don['’]t fret"
        r"|page (est )?(introuvable|non trouvée)|page .{0,40}n['’]existe (pas|plus)|seite .{0,40}nicht gefunden"
        r"|seite existiert nicht|página no (encontrada|existe)|no se (ha )?(encontr\w+|pudo encontrar) la página"
        r"|страница не (найдена|существует)|页面(不存在|未找到)|找不到.{0,6}页面|ページ[がは]見つかりません"
    ),
    Obstacle(ObstacleKind.CONSENT_WALL, "a cookie consent form was served in its place"): (
        r"^before you continue|^we (value|care about|respect) your privacy|^avant d['’]accéder à|^bevor sie zu"
        r"|(accept|agree|consent)\w* .{0,40}cookies.{0,40} to (continue|proceed|access|go on|read|view)"
        r"|to (continue|proceed|go on|read on).{0,60}(accept|agree|consent).{0,40}cookies"
        r"|accept\w+ .{0,30}cookies pour (continuer|accéder)|pour continuer.{0,60}accept.{0,30}cookies"
        r"|cookies .{0,40}um fortzufahren|acept\w+ .{0,30}cookies para continuar"
        r"|^(accept|reject|allow) all( cookies)?$|^tout (accepter|refuser)$|^alle (akzeptieren|ablehnen)$"
        r"|^aceptar todo$|^принять все$|^全部接受$|^すべて(同意|受け入れる)$"
    ),
    Obstacle(ObstacleKind.SCRIPT_SHELL, "its text comes from scripts; judge it with --render"): (
        r"(enable|turn on|requires?|activer|activez|habilit\w+) javascript|javascript (is )?(required|disabled)"
        r"|aktivieren sie javascript|включите javascript|启用 ?javascript|javascript ?を有効"
    ),
}
_SCRIPT_SHELL, _ERROR_PAGE = (
    next(obstacle for obstacle in _NOTICES if obstacle.kind is kind)
    for kind in (ObstacleKind.SCRIPT_SHELL, ObstacleKind.ERROR_PAGE)
)
# Among a site's menus, a notice needs two witnesses. A title alone may be stale, or that of a page about errors.
_LOST_TITLE = (
    r"(^|[-|–—:/] )((error )?404\W*(error\W*)?)?((requested )?(page|file) not found|(?<=\W)not found|^404)"
    r"( \(404 error\))?($| [-|–—:])"
)
_LOST_APOLOGY = (
    r"^\W*(oops|sorry|we\b|the (page|file)|th(at|is) page|it (looks|seems)|unfortunately).{0,80}"
    r"((n['’]t|not|unable to) (seem to )?(be )?(find|found|locate|exist)|nothing was found|no longer|been (re)?moved)"
)
_MISSING_ENTRY = ("does not have an article with this exact name.", "There is currently no text in this page.")
_MISSING_LINE = rf"^(Wikipedia )?({'|'.join(_MISSING_ENTRY)})"
_WAITING = re.compile(
    r"\W*(loading|please wait|chargement|wird geladen|lädt|cargando|загрузка|加载中|読み込み中)",
    re.IGNORECASE,
)
_SCRIPT_REDIRECT = re.compile(r"\s*(window\.|document\.)?location(\.href\s*=|\s*=|\.replace\()\s*['\"]([^'\"]+)")


def markup_obstacle(tree: turbohtml.Document, document: Document, *, has_title: bool) -> Obstacle | None:
    # The parser supplies html, head and body; only those that were written have a line.
    written = [part.source_line for part in (tree.root, *(tree.root or ())) if isinstance(part, Element)]
    doctype = next((node.name for node in tree if isinstance(node, Doctype)), None)
    if not any(written) and doctype != "html" and not has_title and document.title is None:
        return Obstacle(ObstacleKind.FRAGMENT, "it is a fragment, with no doctype, html, head or body")
    delay, target = tree.meta_refresh() or (0, "")
    if target and (not delay or (delay <= LONGEST_REDIRECT_DELAY and len(tree.to_text()) < LONGEST_STUB)):
        return _redirect(target)
    return None


def text_obstacle(title: str | None, content: Content) -> Obstacle | None:
    # An unclosed title can hold the whole page, and the patterns are meant for short texts.
    title, text = (title or "")[:BRIEF_NOTICE], content.text
    if len(text) <= LONGEST_FRAMED_NOTICE and _is_framed_error(title, text):
        return _ERROR_PAGE
    if len(text) > LONGEST_NOTICE:
        return None
    scripts = content.tree.select("script:not([type$=json])") if content.tree else []
    if len(content.visible_text) < LONGEST_SHELL and (
        moved := next(filter(None, (_SCRIPT_REDIRECT.match(script.text) for script in scripts)), None)
    ):
        return _redirect(moved[3])
    notice = f"{title}\n{text if len(text) <= BRIEF_NOTICE else text[: BRIEF_NOTICE // 2]}".lower()
    for obstacle, wording in _NOTICES.items():
        if _compiled(wording).search(notice):
            return obstacle
    if scripts and len(content.visible_text) < LONGEST_SHELL and (not text or _WAITING.match(text)):
        return _SCRIPT_SHELL
    if not any(map(str.isalnum, text)):
        return Obstacle(ObstacleKind.NO_TEXT, "it has no text")
    return None


def _is_framed_error(title: str, text: str) -> bool:
    title = title.lower()
    if "404" in title or "not found" in title:
        return bool(_compiled(_LOST_TITLE).search(title) and _compiled(_LOST_APOLOGY).search(text.lower()))
    # MediaWiki serves a missing entry under the title that was asked for.
    return any(notice in text for notice in _MISSING_ENTRY) and bool(_compiled(_MISSING_LINE).search(text))


def _redirect(target: str) -> Obstacle:
    return Obstacle(ObstacleKind.REDIRECT, f"it only redirects to {target[:200]}")


@cache
def _compiled(wording: str) -> re.Pattern[str]:
    """Most runs meet no page short enough to need these, and compiling them is slow."""
    return re.compile(wording, re.MULTILINE)
