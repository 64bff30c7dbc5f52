"""The everyday words that notices are made of. No one of them makes a page an obstacle.

The lists cover English, French, German, Spanish, Italian, Portuguese, Dutch, Polish, Russian, Chinese, Japanese and
Korean, in that order. A star stands for any ending.
"""

import re
from functools import cached_property
from itertools import groupby

_WORD = re.compile(r"[^\W_]+")
_NOT = re.compile(r"n['’]t\b")
# Chinese and Japanese put no space between words, and Korean none before its particles.
FIRST_UNSPACED = "\u3040"


def plain(text: str) -> str:
    """In lower case and without punctuation, with a space at each end so that whole words can be sought."""
    text = _NOT.sub(" not", text.lower().replace("cannot", "can not"))
    return f" {' '.join(_WORD.findall(text))} "


class Words:
    """Phrases, separated by commas, to seek in a text that `plain` has prepared."""

    def __init__(self, listing: str) -> None:
        self._listing = listing

    def occur_in(self, text: str) -> bool:
        return self._pattern.search(text) is not None

    def strike_from(self, text: str) -> str:
        for phrase in filter(text.__contains__, self._phrases):
            ending = r"\w*" if phrase[0] == " " != phrase[-1] else ""
            text = re.sub(re.escape(phrase) + ending, " ", text)
        return text

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Phrases are grouped by their first letters, so that most places in a text are ruled out in one step."""
        groups = groupby(sorted(self._phrases), key=lambda phrase: phrase[0])
        rests = ((first, "|".join(re.escape(phrase[1:]) for phrase in group)) for first, group in groups)
        return re.compile("|".join(f"{re.escape(first)}(?:{rest})" for first, rest in rests))

    @cached_property
    def _phrases(self) -> list[str]:
        phrases = []
        for entry in map(str.strip, self._listing.split(",")):
            phrase = plain(entry)
            phrases.append(phrase.strip() if entry >= FIRST_UNSPACED else phrase.rstrip() if "*" in entry else phrase)
        return sorted(phrases, key=len, reverse=True)


# Error pages

PAGE = Words(
    """page, webpage, file, document, article, content, resource, url, link, address, looking for, fichier, adresse,
    contenu, lien, seite, datei, dokument, inhalt, página, archivo, dirección, contenido, enlace, pagina, indirizzo,
    endereço, conteúdo, bestand, stron*, страниц*, файл, документ, 页面, 頁面, 网页, 網頁, ページ, 페이지"""
)
MISSING = Words(
    """not found, not be found, not find, not seem to find, not locate, not be located, unable to find, able to find,
    nothing found, nothing was found, not exist, no longer, not available, unavailable, missing, removed, been moved,
    invalid, introuvable, non trouvé*, pas été trouvé*, pas trouv*, pas pu trouver, impossible de trouver,
    existe pas, existe plus, inexistante, indisponible, plus disponible, nicht gefunden, nicht finden,
    existiert nicht, existiert leider nicht, nicht mehr, gibt es nicht, gibt es leider nicht, nicht verfügbar,
    nicht vorhanden, no encontra*, no se encontr*, no se encuentra, no se ha encontrado, podido encontrar,
    no pudimos encontrar, no podemos encontrar, no se pudo encontrar, no existe, no está disponible, no disponible,
    non trovat*, non è stata trovata, non esiste, non disponibile, impossibile trovare, não encontra*,
    não foi encontrad*, não existe, indisponível, niet gevonden, niet vinden, niet worden gevonden, bestaat niet,
    niet beschikbaar, nie znalezion*, nie została znaleziona, nie istnieje, не найден*, не существует,
    не удалось найти, недоступ*, 不存在, 未找到, 找不到, 没有找到, 見つかりません, 存在しません, 찾을 수 없,
    존재하지 않"""
)
FAILURE = Words(
    """error, bad request, bad gateway, gateway timeout, gateway time out, erreur, fehler, serverfehler, errore,
    erro, fout, błąd, ошибка, 错误, 錯誤, エラー, 오류"""
)
MISHAP = Words(
    """something went wrong, error occurred, error has occurred, erreur est survenue, erreur s'est produite,
    fehler aufgetreten, fehler ist aufgetreten, algo salió mal, producido un error, verificato un errore,
    ocorreu um erro, fout opgetreden, wystąpił błąd, произошла ошибка, 出错了, 发生错误, エラーが発生, 오류가 발생"""
)
APOLOGY = Words(
    """sorry, oops, whoops, unfortunately, looking for, requested, asked for, try, home page, homepage, go back,
    typed, désolé*, oups, cherchez, recherchez, demandée, réessayer, accueil, leider, entschuldig*, gesuchte,
    angeforderte, startseite, lo sentimos, vaya, busca, buscas, solicitada, inicio, spiacenti, dispiace, cercando,
    richiesta, desculpe, procura, helaas, zoekt, przepraszamy, niestety, извините, к сожалению, запрашиваем*,
    главную, 抱歉, 对不起, 您访问, 首页, 申し訳, お探し, 죄송, 요청하신"""
)

# Bot checks and blocks

BLOCKED = Words(
    """access denied, access is denied, been denied, forbidden, been blocked, request blocked, temporarily blocked,
    not have permission, not have access, too many requests, unusual traffic, unusual activity, accès refusé,
    accès interdit, été bloqué*, zugriff verweigert, zugriff gesperrt, acceso denegado, accesso negato,
    acesso negado, toegang geweigerd, odmowa dostępu, доступ запрещ*, доступ ограничен, 访问被拒绝, 拒绝访问,
    アクセスが拒否, 접근이 거부"""
)
CHECK = Words(
    """verif*, check*, confirm*, prove, making sure, make sure, challenge, validation, are you, vérifi*, prouve*,
    êtes vous, prüf*, überprüf*, bestätig*, sicherheitsüberprüfung, comprob*, comprueb*, conferm*, controll*,
    bevestig*, controle*, potwierd*, sprawdz*, weryfik*, провер*, подтверд*, 验证, 驗證, 确认, 检查, 確認, 확인"""
)
VISITOR = Words(
    """human, a person, real person, robot, bot, captcha, your browser, connection, security, humain, une personne,
    votre navigateur, sécurité, mensch, roboter, ihr browser, ihren browser, humano, una persona, navegador,
    seguridad, umano, sicurezza, robô, segurança, mens, człowiekiem, robotem, человек, робот, браузер*, 人机, 真人,
    机器人, 機器人, 安全, 人間, ロボット, 사람, 로봇"""
)
TO_GO_ON = Words(
    """to continue, to proceed, to go on, to access, to view, to read, before you continue, before proceeding,
    pour continuer, pour accéder, avant de continuer, avant d'accéder, fortzufahren, bevor sie, weiterzulesen,
    para continuar, antes de continuar, per continuare, prima di continuare, verder te gaan, voordat,
    aby kontynuować, чтобы продолжить, прежде чем, 继续, 続行, 続ける, 계속"""
)

# Consent forms

CONSENT = Words(
    """cookie*, consent*, privacy, personal data, vie privée, confidentialité, datenschutz*, privatsphäre,
    einwilligung, privacidad*, prywatnoś*, куки, конфиденциальност*, 隐私, クッキー, プライバシー, 쿠키"""
)
CHOICE = Words(
    """accept*, agree, reject, decline, allow, refuser, akzeptieren, zustimmen, ablehnen, acept*, rechazar, accett*,
    rifiuta, aceit*, akkoord, akceptuj*, принять, принимаю, 接受, 同意, 동의"""
)

# Shells and stubs

WAITING = Words(
    """loading, please wait, a moment, one moment, one second, chargement, patienter, un instant, geladen, lädt,
    laden, bitte warten, einen moment, cargando, un momento, caricamento, carregando, aguarde, even geduld,
    ładowanie, загрузка, подождите, 加载中, 正在加载, 載入中, 请稍候, 読み込み中, お待ちください, 로딩"""
)
NEEDED = Words(
    """enabl*, turn on, requir*, need*, disabled, activ*, nécessite, requis, aktivier*, benötigt, habilit*, requiere,
    abilit*, attiv*, ativ*, inschakelen, włącz*, включ*, 启用, 开启, 有効, 활성화"""
)
MOVED = Words(
    """redirect*, moved, http*, redirig*, déménagé, weitergeleitet, weiterleit*, umgezogen, redirec*, reindirizz*,
    doorgestuurd, przekierow*, перенаправ*, 跳转, 移転, 移行, 移動, リダイレクト, 이동"""
)

# What a notice's heading has besides, and the small print that every page has.

FILLER = Words(
    """the, this, that, a, is, was, or, ca, can, could, does, we, you, are, re, not, oh, no, just, required,
    temporarily, http, status, code, server, internal, service, gone, access, client, la, le, cette, n, de, du,
    en cours, serveur, interne, die, diese, wird, wurde, interner, esta, del, servidor, interno, сервера, 正在, 你,
    您, 是不是, が, は, でした, の, 를, 습니다"""
)
SMALL_PRINT = Words("copyright, rights reserved, droits réservés, rechte vorbehalten, derechos reservados")
