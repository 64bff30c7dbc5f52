"""Tells a redirect to a login page, which hides a page, from one that says where the page has moved."""

import re
from urllib.parse import unquote

from aboutness.page import Document, Obstacle, ObstacleKind, read_page
from aboutness.urls import bare_key

# A page that explains how to log in, or has a small form beside its own text, is longer.
LONGEST_LOGIN_TEXT = 1000

_LOGIN_ADDRESS = re.compile(
    r"/(?:\w+[-_])?(?:log[-_]?[io]n|sign[-_]?[io]n|sso|saml2?|auth|authenticate|authorize|connexion|anmelden)"
    r"(?:\.\w{2,6})?(?:[/;?]|$)|//(?:login|signin|sso|auth)\.|/oauth2/|/sessions?/new\b"
    r"|[?&](?:SAMLRequest|redirect_uri|return_?(?:url|to))=|[?&](?:next|redirect\w*|return|continue)=(?:/|%2F|http)",
    re.IGNORECASE,
)
_LOGOUT_ADDRESS = re.compile(r"[/=](?:(?:log|sign)[-_]?(?:out|off)|deconnexion|abmelden)(?:[./;?&]|$)", re.IGNORECASE)
_PASSWORD = re.compile(rb"password", re.IGNORECASE)


def logs_out(url: str) -> bool:
    return bool(_LOGOUT_ADDRESS.search(url))


def leads_to_login(url: str, target: str, found: Document | None = None) -> bool:
    """`found` is what the target holds, if the redirect was followed."""
    # A link to log in or out is meant to end there.
    if bare_key(url) == bare_key(target) or _LOGIN_ADDRESS.search(unquote(url)) or logs_out(url):
        return False
    is_named_so = bool(_LOGIN_ADDRESS.search(target))
    if not found or not isinstance(found.html, bytes):
        return is_named_so
    if not is_named_so and not _PASSWORD.search(found.html):
        return False
    page = read_page(found)
    has_form = any(page.markup.attributes("input[type=password i]", "type", menus=False))
    return len(page.text) <= LONGEST_LOGIN_TEXT and (is_named_so or has_form)


def behind_login(url: str, target: str) -> Document:
    # The query may hold a token.
    place = re.split("[?;]", target)[0][:200]
    reason = f"it redirects to a login page, {place}; send a session's cookie with --header, or exclude the page"
    return Document(url, url=url, obstacle=Obstacle(ObstacleKind.NOT_FETCHED, reason))
