"""Tells a redirect to a login page, which hides a page, from one that says where the page has moved."""

import re
from dataclasses import replace
from urllib.parse import unquote

from aboutness.messages import message
from aboutness.page import Document, Obstacle, ObstacleKind, read_page
from aboutness.urls import bare_key, last_step

# A page that explains how to log in, or has a small form beside its own text, is longer.
LONGEST_LOGIN_TEXT = 1000

_LOGIN_ADDRESS = re.compile(
    r"/(?:\w+[-_])?(?:log[-_]?[io]n|sign[-_]?[io]n|sso|saml2?|auth|authenticate|authorize|connexion|anmelden)"
    r"(?:\.\w{2,6})?(?:[/;?]|$)|//(?:login|signin|sso|auth)\.|/oauth2/|/sessions?/new\b"
    r"|[?&](?:SAMLRequest|redirect_uri|return_?(?:url|to))=|[?&](?:next|redirect\w*|return|continue)=(?:/|%2F|http)",
    re.IGNORECASE,
)
_LOGOUT_ADDRESS = re.compile(r"[/=](?:(?:log|sign)[-_]?(?:out|off)|deconnexion|abmelden)(?:[./;?&]|$)", re.IGNORECASE)
_ACCOUNT_PAGE = re.compile(
    r"(?:my|wp|your)?[-_]?(?:log[-_]?[io]n|sign[-_]?[io]n|account|admin|administrator|members?|dashboard|profile|user)"
    r"(?:[-_]?area)?(?:\.\w{2,6})?|mon-compte|mein-konto|mi-cuenta",
    re.IGNORECASE,
)
_LOGIN_TITLE = re.compile(rb"<title>[^<]{0,200}?\b(?:(?:log|sign)[- ]?[io]n\b|connexion|anmeld)", re.IGNORECASE)
_PASSWORD = re.compile(rb"password", re.IGNORECASE)


def logs_out(url: str) -> bool:
    return bool(_LOGOUT_ADDRESS.search(url))


def leads_to_login(url: str, target: str, found: Document | None = None) -> bool:
    """Whether a redirect from `url` to `target` leads to a login page.

    `found` is the target's page, if it was fetched.
    """
    # A link to log in or out is meant to end there.
    if bare_key(url) == bare_key(target) or _LOGIN_ADDRESS.search(unquote(url)) or logs_out(url):
        return False
    is_named_so = bool(_LOGIN_ADDRESS.search(target))
    if not found or not isinstance(found.html, bytes):
        return is_named_so
    if not is_named_so and not _PASSWORD.search(found.html):
        return False
    return _login_text(found, needs_form=not is_named_so) is not None


def login_in_place(found: Document) -> str | None:
    """The page's text if it is a login form served at an ordinary address, and otherwise None."""
    is_titled_so = isinstance(found.html, bytes) and _LOGIN_TITLE.search(found.html, 0, 2**16)
    return _login_text(found, needs_form=True) if is_titled_so and not _LOGIN_ADDRESS.search(found.source) else None


def _login_text(found: Document, *, needs_form: bool) -> str | None:
    page = read_page(found)
    has_form = any(page.markup.attributes("input[type=password i]", "type", menus=False))
    return page.text if len(page.text) <= LONGEST_LOGIN_TEXT and (has_form or not needs_form) else None


def excused(closed: Document) -> Document:
    """Marks a refusal at /my-account, /wp-admin or the like as hiding no page, since public sites link there."""
    if closed.obstacle and _ACCOUNT_PAGE.fullmatch(last_step(closed.source.partition("?")[0])):
        return replace(closed, obstacle=closed.obstacle._replace(hides_page=False))
    return closed


def behind_login(url: str, target: str | None = None) -> Document:
    # The query may hold a token.
    shown = target and re.split("[?;]", target)[0][:200]
    reason = message("fetch.login-redirect", target=shown) if shown else message("fetch.login-page")
    return Document(url, url=url, obstacle=Obstacle(ObstacleKind.NOT_FETCHED, reason))
