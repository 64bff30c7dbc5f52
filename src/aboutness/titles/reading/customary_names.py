"""Pages with customary titles, such as "Contact". A contact page gives a phone number, and need never say "contact"."""

import re
from functools import cache

from aboutness.language.words import fold
from aboutness.titles.reading.location import Location

SEARCHED_CHARACTERS = 3000
FEWEST_CUES = 2

# The customary names of each kind of page, and the beginnings of words that such a page uses.
_KINDS = {
    """contact, contacts, contact us, get in touch, nous contacter, contactez-nous, nous joindre, nous écrire, kontakt,
    contacto, contáctanos, контакты, 联系我们, お問い合わせ""": (
        r"phone|tel\b|tél|telefon|teléfono|e-?mail|courriel|correo|\w@\w|address|adresse|dirección|message|nachricht"
        r"|write to|call us|coordonnées|formulaire|телефон|адрес|почт|电话|邮箱|地址|電話|メール|住所"
    ),
    """about, about us, who we are, our story, à propos, a propos, qui sommes-nous, über uns, quiénes somos,
    sobre nosotros, о нас, о компании, 关于我们, 会社概要, 私たちについて""": (
        r"founded|we are|our (team|mission|values|story)|since \d|established|fondée?|créée? en|nous sommes|depuis \d"
        r"|notre (équipe|mission|histoire)|gegründet|wir sind|seit \d|fundad|somos|desde \d"
        r"|основан|наша|成立|我们|設立|創業"
    ),
    """faq, faqs, frequently asked questions, foire aux questions, questions fréquentes, häufige fragen,
    preguntas frecuentes, частые вопросы, 常见问题, よくある質問""": r"\w{0,12}\s?[?？]$",
    """legal, legal notice, imprint, mentions légales, impressum, aviso legal""": (
        r"publisher|registered|hosted|vat\b|éditeur|édité|héberg|siret|directeur de|directrice de|handelsregister"
        r"|ust-id|verantwortlich|titular|nif\b|cif\b|domicilio"
    ),
    """privacy, privacy policy, confidentialité, politique de confidentialité, vie privée, datenschutz, privacidad,
    política de privacidad, политика конфиденциальности, 隐私政策, プライバシーポリシー""": (
        r"personal (data|information)|cookies|gdpr|consent|données|rgpd|personenbezogen|dsgvo|datos personales"
        r"|персональн|данных|个人信息|收集|個人情報|第三者"
    ),
    """login, log in, sign in, connexion, se connecter, anmelden, anmeldung, iniciar sesión, вход, 登录, ログイン""": (
        r"password|username|e-?mail|mot de passe|identifiant|passwort|benutzername|contraseña|usuario|пароль|логин"
        r"|密码|用户名|パスワード|ユーザー"
    ),
    """pricing, prices, fees, rates, tarifs, nos tarifs, prix, preise, precios, tarifas, цены, 价格, 料金""": (
        r"[$€£¥]\s?\d+|\d+\s?(€|euros?|руб|元|円)"
    ),
}
# These are known by their address alone.
_LISTS = (
    "archive, archives, archiv, archivo, archivos, arquivo, archivio, архив, 归档, 歸檔, アーカイブ",
    "tags, tag, étiquettes, schlagwörter, etiquetas, теги, метки, 标签, 標籤, タグ",
    "categories, category, catégories, kategorien, categorías, категории, рубрики, 分类, 分類, カテゴリー",
)
_NAMES = {name.strip(): names for names in (*_KINDS, *_LISTS) for name in names.split(",")}


def is_customary(name: str, text: str, location: Location) -> bool:
    """Whether `name` is what such a page as this is usually called, by its text or by its address."""
    if not (names := _NAMES.get(fold(name).strip(" ?!."))):
        return False
    if any(_NAMES.get(word) is names for word in f"{location.folders} {location.name}".split()):
        return True
    found = _compiled(_KINDS[names]).finditer(fold(text[:SEARCHED_CHARACTERS])) if names in _KINDS else ()
    return len({cue[0] for cue in found}) >= FEWEST_CUES


@cache
def _compiled(cues: str) -> re.Pattern[str]:
    return re.compile(cues, re.MULTILINE)
