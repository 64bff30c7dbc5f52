import pytest
from hypothesis import given, strategies as st

from aboutness.page import Document, clean_text, read_page

FIRST = "The lighthouse at Port Ellen was built in 1832, and its lamp burned whale oil for the first forty years."
SECOND = "A storm took the footbridge in 1881, so the keepers had to row to work until a new one was put up."
THIRD = "It has run without a keeper since 1924, and the harbour trust now paints it every second summer."
BODY = f"{FIRST}\n{SECOND}\n{THIRD}"
MENU = ["Home", "News", "Weather", "Tides", "Ferries", "Shop", "Events", "Contact", "Sign in"]
SMALL_PRINT = [
    "© 2024 Island Press. All rights reserved.",
    "Privacy Policy | Terms of Use | Site map",
    "We use cookies to improve this website. By going on, you accept them, as our cookie policy explains at length.",
    "Sign up for our newsletter, and get the best of the island in your inbox on every Friday morning of the year.",
    "Tous droits réservés",
]


def cleaned(title="A lighthouse", **content):
    return clean_text(read_page(Document("page", title=title, **content)))


def paragraphs(*lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def test_html_markdown_and_an_extract_of_one_page_give_one_text():
    links = "".join(f'<div><a href="/{item}">{item}</a></div>' for item in MENU)
    html = f"<!doctype html><body>{links}<div>{paragraphs(FIRST, SECOND, THIRD, *SMALL_PRINT)}</div>{links}"
    items = [f"      *      [{item}](https://example.org/{item})" for item in MENU]
    markdown = "\n\n".join([*items, FIRST, SECOND, THIRD, *SMALL_PRINT, *items])
    extract = "\n".join([*MENU, FIRST, SECOND, THIRD, *MENU, *SMALL_PRINT])
    assert cleaned(html=html) == cleaned(text=markdown) == cleaned(text=extract) == BODY


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('It is <span class="x">tall</span> and <b>white</b>.', "It is tall and white."),
        ('It is [tall](https://example.org/a_(b "A") and **white **too.', "It is tall and white too."),
        ("It stands![A photo](https://example.org/a.png) there.", "It stands there."),
        ("It was[rebuilt](https://example.org/)after two [storm](/storm)s.", "It was rebuilt after two storms."),
        ("Keep a List<Item> while a <b and c> d.", "Keep a List<Item> while a <b and c> d."),
        ("Write `<div>` there.", "Write <div> there."),
        ("It was lit.\\[1\\]\\[2\\] Ships came.", "It was lit.[1][2] Ships came."),
        ("| Year | Keeper |\n|---|---|\n| 1832 | Ann Reid |", "Year | Keeper\n1832 | Ann Reid"),
        ("<table><tr><td>1832</td><td><i>Ann Reid</i></td></tr></table>", "1832 | Ann Reid"),
        ("```html\n<div>One</div>\n```", "<div>One</div>"),
        ('window.data = {"a":1,"b":[2]};track("view");', ""),
        ("Main pageContentsCurrent eventsRandom article", ""),
        (
            "The tower is made of grey stone from a quarry that\nlies a mile away, beside the road that leads to\n"
            "Kilnaughton Bay and its old burial ground.",
            "The tower is made of grey stone from a quarry that lies a mile away, beside the road that leads to "
            "Kilnaughton Bay and its old burial ground.",
        ),
    ],
)
def test_markdown_as_converters_write_it(written, read):
    found = cleaned(text=f"{FIRST}\n\n{SECOND}\n\n{written}\n\n{THIRD}")
    assert found == "\n".join(filter(None, [FIRST, SECOND, read, THIRD]))


def test_what_surrounds_an_article_goes_and_a_wrapper_of_such_a_name_stays():
    html = f"""<!doctype html><div class="has-sidebar"><p>{FIRST}</p><div class="share-bar">Tell a friend about it</div>
    <figure><figcaption>Photo: Ann Reid</figcaption></figure><p>{SECOND}</p><button>Read on</button><p>{THIRD}</p>"""
    assert cleaned(html=html) == BODY


def test_a_short_article_of_such_a_name_stays_among_long_lists():
    links = "".join(f'<li><a href="/{number}">The tide tables for week {number}</a></li>' for number in range(52))
    html = f'<!doctype html><ul>{links}</ul><div class="post tag-social">{paragraphs(FIRST, SECOND, THIRD)}</div>'
    assert cleaned(html=html) == BODY


def test_every_post_of_a_thread_stays():
    posts = "".join(
        f'<div><a href="/user">Ann</a><p>{text}</p><a href="/reply">Reply</a></div>' for text in BODY.split("\n")
    )
    assert cleaned(html=f"<!doctype html>{posts}") == BODY


@pytest.mark.parametrize(
    ("title", "line"),
    [
        ("Oat biscuits", "Leave your cookies on the tray for ten minutes, and you will find that they harden."),
        ("A bank changes its privacy rules", "“Our privacy policy was too long,” the bank's director said on Monday."),
        ("The bank", "The court found that the bank had broken its own privacy policy on three occasions."),
    ],
)
def test_prose_with_the_words_of_small_print_stays(title, line):
    assert cleaned(title, html=f"<!doctype html>{paragraphs(FIRST, line, SECOND)}") == f"{FIRST}\n{line}\n{SECOND}"


def test_a_page_without_prose_keeps_its_own_lines():
    assert cleaned(text="[Home](/)\n\nHigh tide 6:10\n\nLow tide 12:25\n\n© 2024") == "High tide 6:10\nLow tide 12:25"


def test_the_page_is_left_as_the_models_know_it():
    page = read_page(Document("page", html=f'<!doctype html><div class="share"><a href="/">Home</a></div><p>{FIRST}'))
    before = page.markup.tag_counts(99), list(page.links())
    assert clean_text(page) == clean_text(page) == FIRST
    assert (page.markup.tag_counts(99), list(page.links())) == before


PIECES = ["<a href=x>", "</a>", "<tr><td>", "<table>", "<pre>", "<h2>", "[", "](http://a)", "```", "\n", "|", "\ufdd0"]


@given(st.lists(st.sampled_from([*PIECES, "\ufdd7", "\ufdd6", "\u200b", FIRST]) | st.text(max_size=5)), st.booleans())
def test_any_content_gives_tidy_lines(pieces, is_html):
    text = cleaned(**{"html" if is_html else "text": "".join(pieces)})
    assert not text or all(line and line == " ".join(line.split()) for line in text.split("\n"))
    assert "\ufdd0" not in text
