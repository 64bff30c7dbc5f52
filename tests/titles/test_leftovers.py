"""Placeholders and leftovers. Each kind has a twin: a page that really is about the thing."""

import random
from html import escape

import pytest
from pages import SOURDOUGH, audit, audit_site, html, rules, site

OWN_RULES = {"garbled-title", "generic-title", "leftover-in-title", "empty-subject", "other-language", "untidy-title"}
NAME = '<meta property="og:site_name" content="Craft Notes">'
PAGES = {
    "en": (
        SOURDOUGH,
        "Feed a sourdough starter every day with equal weights of flour and water. A healthy starter doubles "
        "within six hours and smells of yoghurt, and feeding it less often makes it sour.",
    ),
    "fr": (
        "Tailler un pommier en hiver",
        "On taille le pommier en hiver, quand la sève est au repos. Il faut tailler les branches qui se croisent "
        "et laisser entrer la lumière au centre de l'arbre, pour que les fruits mûrissent.",
    ),
    "de": (
        "Marmelade aus Quitten kochen",
        "Für die Marmelade werden die Quitten geschält und mit wenig Wasser weich gekocht. Danach kommt der Zucker "
        "dazu, und die Masse muss noch vier Minuten kochen, bis sie fest wird.",
    ),
    "es": (
        "Plantar tomates en el balcón",
        "Para plantar tomates en el balcón hace falta una maceta honda y seis horas de sol. Los tomates se riegan "
        "por la mañana, y los tallos se atan a una caña cuando empiezan a crecer.",
    ),
    "ru": (
        "Как засолить огурцы",
        "Чтобы засолить огурцы, их моют и плотно укладывают в банку с укропом и чесноком. Огурцы заливают "
        "холодным рассолом и оставляют в тепле на три дня, а потом убирают в погреб.",
    ),
    "ja": (
        "味噌汁の作り方",
        "味噌汁の作り方は簡単です。まず昆布と鰹節で出汁を取り、豆腐とわかめを入れて温めます。火を止めてから味噌を溶かすと、"
        "香りのよい味噌汁になります。最後に刻んだねぎを散らして、温かいうちに召し上がってください。残りは冷蔵庫で保存します。",
    ),
}


def page(title, lang="en", *, heading=None, text=None, path="notes/a.html"):
    """`{}` in the title stands for the page's true subject."""
    subject, own_text = PAGES[lang]
    title = title.replace("{}", subject)
    body = f"<h1>{escape(heading or subject)}</h1><p>{escape(text or own_text)}</p>"
    return audit(html(escape(title), body=body, head=NAME, lang=lang), f"https://example.org/{path}")


def own(result):
    return [rule for rule in rules(result) if rule in OWN_RULES]


@pytest.mark.parametrize("lang", PAGES)
@pytest.mark.parametrize(
    ("title", "rule"),
    [
        *[(f"{{}} | {value}", "leftover-in-title") for value in ("null", "None", "undefined", "NaN", "NA")],
        *[(f"{{}} - {status}", "leftover-in-title") for status in ("Loading...", "Server Error", "Page introuvable")],
        ("{} | [object Object]", "garbled-title"),
        ("{} %sep% %sitename%", "garbled-title"),
        ("{} | %%sitename%%", "garbled-title"),
        ("{} | [site:name]", "garbled-title"),
        ("{} - $siteName", "garbled-title"),
        ("{} - {0}", "garbled-title"),
        ("{} | [Company name]", "leftover-in-title"),
        ("{} - notes.md", "leftover-in-title"),
        ("**{}**", "leftover-in-title"),
        ("## {}", "leftover-in-title"),
        ("Copy of {}", "leftover-in-title"),
    ],
)
def test_a_leftover_beside_the_subject_fails_and_is_taken_out(title, rule, lang):
    result = page(title, lang)
    assert (result.verdict, own(result)) == ("failed", [rule])
    assert result.suggestion.startswith(PAGES[lang][0])


@pytest.mark.parametrize(
    ("lang", "subject", "rule"),
    [
        ("en", "undefined", "generic-title"),
        ("en", "%s", "garbled-title"),
        ("fr", "{titre}", "garbled-title"),
        ("de", "$title", "garbled-title"),
        ("en", "{{ page.title }}", "garbled-title"),
        ("en", "<no title>", "generic-title"),
        ("fr", "[Titre de la page]", "generic-title"),
        ("en", "Title of the page", "generic-title"),
        ("en", "Replace me with a real title", "generic-title"),
        ("en", "Your article title goes here", "generic-title"),
        ("de", "Titel hier einfügen", "generic-title"),
        ("es", "Nueva página 2", "generic-title"),
        ("ru", "Документ без названия", "generic-title"),
        ("ja", "新しいページ", "generic-title"),
        ("en", "Copy of Page 12", "generic-title"),
        ("de", "Kopie von Startseite", "generic-title"),
        ("fr", "Elementor #81", "generic-title"),
        ("en", "TODO", "generic-title"),
        ("en", "NA", "leftover-in-title"),
        ("fr", "pages.verger.title", "leftover-in-title"),
        ("es", "HOME_PAGE_TITLE", "leftover-in-title"),
        ("de", "translation missing: de.rezepte.quitte", "leftover-in-title"),
        ("en", "Breeze - Responsive HTML5 Template", "leftover-in-title"),
        ("es", "Breeze by HTML5 UP", "leftover-in-title"),
    ],
)
@pytest.mark.parametrize("is_heading_too", [False, True])
def test_a_placeholder_fails_even_when_the_heading_says_the_same(lang, subject, rule, is_heading_too):
    result = page(f"{subject} | Craft Notes", lang, heading=subject if is_heading_too else None)
    assert (result.verdict, own(result)) == ("failed", [rule])


@pytest.mark.parametrize(
    ("lang", "subject"),
    [
        ("en", "feeding-a-sourdough-starter"),
        ("fr", "tailler-un-pommier-en-hiver"),
        ("es", "plantar_tomates_en_el_balcon"),
        ("de", "quitten.pdf"),
        ("en", "bread2final"),
        ("en", "recipes.bread.starter"),
        ("en", "Page not found"),
        ("de", "Seite nicht gefunden"),
        ("ru", "Загрузка..."),
        ("en", "Posts by undefined"),
        ("en", "Sourdough, , flour and water"),
    ],
)
def test_a_leftover_in_place_of_the_subject_fails(lang, subject):
    result = page(f"{subject} | Craft Notes", lang)
    assert (result.verdict, own(result)) == ("failed", ["leftover-in-title"])


@pytest.mark.parametrize(
    ("lang", "subject", "text"),
    [
        ("en", "undefined", "A variable is undefined until it is given a value."),
        ("en", "None", "A function that returns nothing gives None."),
        ("fr", "NaN", "La valeur NaN est le résultat d'un calcul qui n'a pas de sens."),
        ("en", "Why you see [object Object]", "An object that is joined to a string shows as [object Object]."),
        ("de", "Der Platzhalter %s", "Der Platzhalter %s steht für eine Zeichenkette."),
        ("en", "The {0} field", "The first argument takes the place of {0} in the field."),
        ("en", "document.title", "Set document.title to change what the tab says."),
        ("en", "os.path.split", "Call os.path.split to part a folder from a file's name."),
        ("en", "git-merge-base", "The command git-merge-base finds the common ancestor of two commits."),
        ("en", "robots.txt", "A robots.txt file tells crawlers where they may go."),
        ("en", "Test", "Write a test for each fault, and run every test before a release."),
        ("en", "Untitled", "Untitled is a painting in oil, which the artist never named."),
        ("en", "Copy of the charter", "The town keeps its copy of the charter in the library."),
        ("en", "Page not found", "Readers see this message when a link is out of date, so mend the link."),
        ("en", "Loading a kiln", "When loading a kiln, leave a finger's width between the pots."),
        ("en", "A responsive HTML5 template", "This responsive template needs only HTML5 and one style sheet."),
        ("en", "Bora Bora", "The lagoon of Bora Bora is ringed by a reef."),
        ("en", "Tarte aux pommes", "A tarte aux pommes is baked on a thin crust."),
        ("en", "Allergens: None", "This loaf has no nuts, milk or eggs."),
        ("en", "Bread for $5, or 20% less", "Each loaf of bread costs less on Sundays."),
        ("en", "Title 9", "The law forbids schools to treat the sexes unequally."),
    ],
)
def test_a_page_may_be_about_what_looks_like_a_leftover(lang, subject, text):
    assert own(page(f"{subject} | Craft Notes", lang, heading=subject, text=f"{text} {PAGES[lang][1]}")) == []


def test_a_listing_of_a_file_may_go_by_its_name():
    body = "<pre>int main(void) {\n  return 0;\n}</pre>"
    assert own(audit(html("src/main.c", body=body), "https://example.org/src/main.c.html")) == []
    assert own(audit(html("docs/notes.md", body=body), "https://example.org/docs/notes.md.html")) == []


def test_an_index_may_be_called_one():
    body = "<h1>Index</h1><ul>" + "".join(f"<li>{word}" for word in PAGES["en"][1].split())
    assert own(audit(html("Index | Craft Notes", body=body, head=NAME), "https://example.org/terms.html")) == []
    assert own(page("Index | Craft Notes")) == ["generic-title"]


def test_only_a_later_page_of_a_list_may_go_by_its_number():
    assert own(page("Page 2 | Craft Notes", path="page/2/")) == []
    assert own(page("Page 2 | Craft Notes")) == ["generic-title"]


@pytest.mark.parametrize("lang", PAGES)
@pytest.mark.parametrize(
    "title",
    [
        "{} |",
        "- {}",
        "{} | | Craft Notes",
        "{} | Craft Notes - Craft Notes",
        "{} | Craft NotesCraft Notes",
        "`{}` | Craft Notes",
    ],
)
def test_an_untidy_title_gets_a_warning(title, lang):
    result = page(title, lang)
    assert own(result) == ["untidy-title"]
    assert "untidy-title" in [finding.rule for finding in result.findings if finding.severity == "warning"]


@pytest.mark.parametrize(
    "title", ["{}", "{} | Craft Notes", "- {} -", "« {} »", "« {} » – Craft Notes", "Craft Notes: {}"]
)
@pytest.mark.parametrize("lang", PAGES)
def test_a_tidy_title_gets_none(title, lang):
    assert own(page(title, lang)) == []


@pytest.mark.parametrize("pattern", ["{} - Fair 2031", "Fair 2031 | {}"])
def test_an_empty_subject_fails_but_on_the_home_page(pattern):
    empty = html(pattern.format("").strip())
    results = audit_site(site(pattern) | {"bread.html": empty, "index.html": empty})
    assert results["bread.html"].verdict == "failed"
    assert rules(results["bread.html"])[0] in ("empty-subject", "site-name-only")
    assert own(results["index.html"]) == ["untidy-title"]


@pytest.mark.parametrize(
    ("title", "lang"),
    [
        ("Pruning an apple tree in winter", "fr"),
        ("How to make miso soup", "ja"),
        ("Den Sauerteig richtig füttern", "en"),
        ("Faire de la confiture de coings", "de"),
        ("Выращивание помидоров на балконе", "es"),
        ("天然酵母の育て方", "en"),
    ],
)
def test_a_title_in_another_language_is_left_to_a_person(title, lang):
    result = page(f"{title} | Craft Notes", lang)
    assert (result.verdict, own(result)) == ("cantTell", ["other-language"])


def test_a_wrong_title_in_the_same_language_is_not_called_foreign():
    assert own(page("Council tax bands for rented flats")) == own(page("Les horaires de la piscine", "fr")) == []


def test_any_jumble_of_marks_is_judged_and_no_suggestion_keeps_a_leftover():
    rng = random.Random(7)
    pieces = [*"{}[]<>%$*`_#|-:,.()@\\ ", " - ", " | ", "{{", "}}", "%%", "**", "null", "title", "a.md", "語", "é"]
    for _ in range(150):
        noise = "".join(rng.choices(pieces, k=rng.choice((1, 3, 8, 300))))
        result = page(rng.choice((noise, f"{SOURDOUGH} {noise}", f"{noise} | {SOURDOUGH}")))
        if result.suggestion:
            assert "\0" not in result.suggestion
            assert not {"garbled-title", "leftover-in-title"} & set(rules(page(result.suggestion))), result.title
