import pytest

from aboutness.page import Document, Heading, Link, read_page


def read(body):
    return read_page(Document("page.html", html=f"<!doctype html><body>{body}"))


def host(shadow, children="", mode="open"):
    return f"<x-card><template shadowrootmode={mode}>{shadow}</template>{children}</x-card>"


def waiting(number, placeholder):
    return f"<!--$?--><template id='B:{number}'></template>{placeholder}<!--/$-->"


def streamed(number, part):
    return f"<div hidden id='S:{number}'>{part}</div><script>$RC('B:{number}','S:{number}')</script>"


@pytest.mark.parametrize("mode", ["open", "closed"])
def test_a_shadow_root_is_shown_but_its_title_is_not_the_page_s(mode):
    page = read(host("<title>Karte</title><h1>Gezeiten</h1><a href=/flut>Flut</a>", "<title>Hafen</title>", mode))
    assert (page.title, page.title_count, page.obstacle) == ("Hafen", 1, None)
    assert (page.text, page.headings) == ("Gezeiten\nFlut", (Heading(1, "Gezeiten"),))
    assert list(page.links()) == [Link("/flut", "Flut")]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (host("<h1><slot name=a>No</slot></h1><slot></slot>", "<p>Two</p><b slot=a>One</b>"), "One\nTwo"),
        (host("<slot name=a>Default</slot>", "<p>No slot takes this</p>"), "Default"),
        (host(host("<p>One</p><slot name=b></slot>", "<slot slot=b></slot>"), "<p>Two<p>Three</p>"), "One\nTwo\nThree"),
        (host("<p>One</p><slot></slot>", host("<p>Two</p>")), "One\nTwo"),
        (host("One", "<template shadowrootmode=open>A second root</template>"), "One"),
        (host("No such mode", "One", mode="ajar"), "One"),
        (f"<template>{host('Inert')}</template>One", "One"),
    ],
)
def test_slots_are_filled_as_browsers_fill_them(body, text):
    assert read(body).text == text


def test_streamed_parts_take_the_place_of_their_placeholders():
    main = f"<main>{waiting(0, '<p>Chargement…</p><!--$--><p>…</p><!--/$--><p>Patience</p>')}<p>Fin</p></main>"
    page = read(
        main + streamed(0, f"<h1>Marées</h1>{waiting(1, '<h2>Un instant</h2>')}") + streamed(1, "<p>À midi</p>")
    )
    assert (page.text, page.headings, page.obstacle) == ("Marées\nÀ midi\nFin", (Heading(1, "Marées"),), None)


@pytest.mark.parametrize(
    "body",
    [
        streamed(0, waiting(0, "") + "bottom"),
        waiting(0, "")
        + "".join(streamed(n, f"<nav><nav>{waiting(n + 1, '')}</nav></nav>") for n in range(3000))
        + "bottom",
        f"<x-a><template shadowrootmode=open>{'<nav>' * 200}<slot></slot></template>" * 250 + "bottom",
    ],
    ids=["itself", "chain", "slots"],
)
def test_parts_within_parts_keep_their_text(body):
    assert "bottom" in read(body).visible_text


def test_a_placeholder_gives_way_to_hidden_text_however_the_script_moves_it():
    page = read("<main><p>Cargando…</p></main><div hidden><p>La marea sube a mediodía.</p></div><script>go()</script>")
    assert (page.text, page.obstacle) == ("La marea sube a mediodía.", None)
