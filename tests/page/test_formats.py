import pytest

from aboutness.page import Document, ObstacleKind, read_page

XML = '<?xml version="1.0"?>'
OTHER_FORMATS = {
    f"{XML}<rss><channel><title>Nouvelles du port</title><![CDATA[<html><body><p>Marée]]></channel></rss>": "RSS",
    "<rss version='2.0'><channel><title>Cut short": "RSS",
    f"{XML}<?xml-stylesheet href='a.xsl'?><!-- built nightly --><feed><title>Hafen</title></feed>": "Atom",
    "<!DOCTYPE rdf:RDF [<!ENTITY a 'b'>]><rdf:RDF><title>港</title></rdf:RDF>": "RDF",
    f"{XML}<urlset><url><loc>https://example.org/</loc></url></urlset>": "sitemap",
    f"{XML}<tide-table><title>Mareas</title></tide-table>": "XML",
    "<Catalogue><Book><title>Knots</title></Book></Catalogue>": "XML",
    "<svg><title>Anchor</title></svg>": "SVG",
    '{"title": "Tides", "body": "<title>Tides</title><p>High at noon"}': "JSON",
    '[\n {"id": 1},\n {"id": 2}\n]': "JSON",
    "[1, 2, 3]": "JSON",
    "[]": "JSON",
}


@pytest.mark.parametrize(("content", "name"), OTHER_FORMATS.items())
@pytest.mark.parametrize(("lead", "codec"), [("", "utf-8"), ("\n\n", "utf-8-sig"), ("\r\n", "utf-16"), ("\n", None)])
def test_feeds_and_data_are_no_pages(content, name, lead, codec):
    content = lead + content
    page = read_page(Document("index.html", html=content.encode(codec) if codec else content))
    assert (page.obstacle.kind, page.title) == (ObstacleKind.NOT_HTML, None)
    assert name in page.obstacle.reason


@pytest.mark.parametrize(
    "opening",
    [
        f'{XML}<html xmlns="http://www.w3.org/1999/xhtml">',
        f'{XML}<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "strict.dtd"><site-head>',
        f"{XML}<head>",
        "<svg><symbol id=anchor /></svg>",
        "{% load static %}",
        "[1] ",
        '{"layout": "plain"}\n',
    ],
)
def test_a_page_with_an_odd_start_is_a_page(opening):
    page = read_page(Document("index.html", html=f"{opening}<title>Tides</title><p>High water is at noon.</p>"))
    assert (page.obstacle, page.title) == (None, "Tides")
