"""Knows the lines in which a site speaks of itself: its copyright, cookies, terms, newsletter and scripts.

The lists cover the languages of `vocabulary`, in its order, as far as sites' wording is settled in them.
"""

import re

from aboutness.page.lines import LONGEST_LABEL, asks_for_scripts, size
from aboutness.page.vocabulary import CONSENT, Words, plain

# In letters. A longer paragraph that has the same words is the page's own.
LONGEST_NOTICE = 250
LONGEST_LEGAL_NOTICE = 1200

_COPYRIGHT = re.compile(r"^\W*(?:copyright\W*)?(?:©|\(c\) ?\d{4})|(?:©|copyright) ?(?:19|20)\d\d\b", re.IGNORECASE)
_RIGHTS = Words(
    """rights reserved, droits réservés, rechte vorbehalten, derechos reservados, diritti riservati,
    direitos reservados, rechten voorbehouden, prawa zastrzeżone, права защищены, 版权所有, 版權所有,
    無断転載, 무단 전재"""
)
_TERMS = Words(
    """privacy polic*, privacy notice, privacy statement, privacy preference*, privacy settings, privacy choices,
    privacy rights, terms of use, terms of service, terms and conditions, terms conditions, user agreement,
    legal notice, not sell, politique de confidentialité, mentions légales, conditions d'utilisation,
    conditions générales, datenschutzerklärung, nutzungsbedingungen, impressum, política de privacidad*, aviso legal,
    términos y condiciones, informativa sulla privacy, termos de uso, privacybeleid, polityka prywatności,
    политика конфиденциальности, 隐私政策, プライバシーポリシー, 利用規約, 개인정보처리방침"""
)
_COOKIES = Words("cookie*, куки")
# A cookie notice has one of these words, and a recipe for cookies has none.
_OF_COOKIES = Words(
    """site, sites, website*, browser*, consent*, polic*, settings, preference*, accept*, advertis*, tracking,
    analytic*, third part*, necessary, functional*, performance, targeting, opt out, navigateur, paramètres,
    webseite*, einstellungen, akzeptieren, sitio, navegador, acept*, sito, accett*, stron*, сайт*, 网站, サイト"""
)
_OFFERS = Words(
    """newsletter*, advertisement, your inbox, unsubscribe, affiliate link*, affiliate commission, earn a commission,
    ad blocker, adblock*, recaptcha, your email address, lettre d'information, boletín, nieuwsbrief, рассылк*"""
)
_TO_READER = Words(
    """we, our, us, you, your, please, sign up, subscribe, this site, this website, these cookies, this cookie, nous,
    notre, nos, vous, votre, vos, wir, unser*, sie, ihre, nuestr*, usted, utilizamos, nostr*, noss*, você, onze, wij,
    nasz*, мы, наш*, вы, 我们, 您, 当社, 当サイト"""
)
_LEADER = re.compile(r"\.(?: ?\.){7} ?[\divx]+$")
_GLUE = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_CODE_SIGN = re.compile(r"""[{}]|":|=>|\);|&&|\|\||\w=["'\w]|\w\.\w+\(|;\s*[\w-]+:""")
# In characters for each sign of a script, a style sheet or JSON. Prose that quotes some code has far fewer.
CODE_SPACING = 40


def is_small_print(line: str, title: str) -> bool:
    """Lines about privacy, cookies or newsletters are kept if the page's title names that subject."""
    if (length := size(line)) > LONGEST_LEGAL_NOTICE:
        return False
    text, is_short = plain(_GLUE.sub(" ", line)), length <= LONGEST_NOTICE
    if _RIGHTS.occur_in(text) or (is_short and _COPYRIGHT.search(line)) or asks_for_scripts(line):
        return True
    if _TERMS.occur_in(text) or (_COOKIES.occur_in(text) and _OF_COOKIES.occur_in(text)):
        subjects = [_TERMS, CONSENT]
    elif is_short and _OFFERS.occur_in(text):
        subjects = [_OFFERS]
    else:
        return False
    is_notice = length <= LONGEST_LABEL or (is_short and not line.endswith(".")) or _TO_READER.occur_in(text)
    return is_notice and not any(subject.occur_in(plain(title)) for subject in subjects)


def is_unlinked_menu(line: str) -> bool:
    """A printed table of contents, or items that a converter ran together, as in "HomeAbout usContact"."""
    return bool(_LEADER.search(line)) or len(_GLUE.findall(line)) > max(2, line.count(" ") / 3)


def is_stray_code(line: str) -> bool:
    """Careless converters keep the text of scripts and style sheets."""
    signs = len(_CODE_SIGN.findall(line, 0, LONGEST_LEGAL_NOTICE))
    return signs > 2 and CODE_SPACING * signs > min(len(line), LONGEST_LEGAL_NOTICE)
