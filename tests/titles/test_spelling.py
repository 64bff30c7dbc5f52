import random
import subprocess
import sys
import time

import pytest
from pages import SOURDOUGH, SUBJECTS, audit, audit_site, html, rules, site, write

MISSPELT, DOUBTFUL = "misspelt-title", "doubtful-spelling"
TEXTS = {
    "en": "The shed stands at the end of the garden, behind the apple trees. We keep the spades and the seed trays "
    "there, and the door is never locked during the day.",
    "fr": "Le four est allumé dès cinq heures du matin, et les premiers pains sortent avant le lever du jour. Nous "
    "travaillons avec une farine de la région et un levain que nous gardons depuis des années.",
    "de": "Der Verein trifft sich an jedem ersten Montag im Monat in der alten Schule. Wer neu im Ort ist, kann "
    "ohne Anmeldung kommen und sich die Räume und die Werkstatt ansehen.",
    "es": "El taller abre de lunes a viernes por la mañana, y los sábados solo con cita. Trabajamos con piezas "
    "nuevas y usadas, y damos un año de garantía en todos los trabajos.",
    "ru": "Мы открыты каждый день с девяти утра до семи вечера. Книги можно взять домой на две недели, а журналы "
    "и газеты читают только в зале на втором этаже.",
    "zh": "这篇文章介绍了如何在家里安装和设置这个软件。安装完成以后，请重新启动电脑，然后打开设置页面并且选择语言。",
}


def page(title, heading=None, text="", lang="en"):
    """The heading is a copy of the title unless it is given."""
    return html(title, body=f"<h1>{heading or title}</h1><p>{TEXTS[lang]}</p><p>{text}</p>", lang=lang)


def spelling(result):
    return [(finding.rule, finding.message) for finding in result.findings if finding.rule in (MISSPELT, DOUBTFUL)]


def slip(written, meant, witness="the page", rule=MISSPELT):
    return [(rule, f"the title has “{written}” where {witness} has “{meant}”")]


@pytest.mark.parametrize(
    ("lang", "title", "written", "meant"),
    [
        ("en", "Painting the {} shed", "gardn", "garden"),
        ("en", "{} the garden shed", "Paintnig", "Painting"),
        ("en", "{} the garden shed", "Ainting", "Painting"),
        ("en", "PAINTING THE {} SHED", "GARRDEN", "GARDEN"),
        ("en", "Painting the garden {}", "shedd", "shed"),
        ("en", "A {} garden shed", "simplifed", "simplified"),
        ("en", "{}", "Greenhuoses", "Greenhouses"),
        ("fr", "Les horaires de la {}", "boulangeire", "boulangerie"),
        ("fr", "Nos pains {}", "speciaux", "spéciaux"),
        ("de", "Die {} des Vereins", "Mitgleider", "Mitglieder"),
        ("de", "Die neue {} zum Verein", "Strßae", "Straße"),
        ("es", "{} del taller", "Direccion", "Dirección"),
        ("ru", "Городская {}", "бибилотека", "библиотека"),
        ("zh", "安装 {} 软件", "Calendra", "Calendar"),
    ],
)
def test_a_word_that_the_heading_spells_rightly_fails(lang, title, written, meant):
    result = audit(page(title.format(written), title.format(meant), lang=lang))
    assert (result.verdict, spelling(result)) == ("failed", slip(written, meant))


def test_an_identifier_is_mended_in_its_own_letter_case():
    text = "A SeedTrayPlanner lays out the trays. Give the SeedTrayPlanner the size of the shelf."
    result = audit(page("SeedTryPlanner class", "SeedTrayPlanner", text))
    assert spelling(result) == slip("SeedTryPlanner", "SeedTrayPlanner")


def test_the_text_shows_a_slip_that_the_heading_copied():
    result = audit(page("Storing garden tols", text="Hang the garden tools on the wall, so that they stay dry."))
    assert spelling(result) == slip("tols", "tools")


def test_the_address_shows_a_slip_that_the_heading_copied():
    result = audit(page("Shed dor hinjes"), "https://example.org/shed-dor-hinges.html")
    assert spelling(result) == slip("hinjes", "hinges")


@pytest.mark.parametrize(
    ("lang", "title", "written", "meant"),
    [
        ("en", "The shed and its {}", "equipmnet", "equipment"),
        ("en", "{} For The Garden Shed", "Instrutcions", "Instructions"),
        ("fr", "Notre four {}", "traditionel", "traditionnel"),
        ("de", "{} des Vereins", "Geschcihte", "Geschichte"),
        ("es", "El taller y sus {}", "heramientas", "herramientas"),
    ],
)
def test_the_dictionary_shows_a_slip_that_nothing_else_does(lang, title, written, meant):
    assert spelling(audit(page(title.format(written), lang=lang))) == slip(written, meant, "the dictionary")


def test_other_pages_show_a_slip_in_the_sites_name():
    pages = site("{} | Quillomere Notes") | {"shed.html": page("The garden shed | Quilomere Notes", "The garden shed")}
    for ordered in (pages, dict(reversed(pages.items()))):
        found = {path: spelling(result) for path, result in audit_site(ordered).items() if spelling(result)}
        assert found == {"shed.html": slip("Quilomere", "Quillomere", "the rest of the site")}


def test_the_sites_spelling_is_only_a_doubt_where_the_address_sides_with_the_title():
    menu = "Quilomere quilomere tiles. Quilomere floors."
    pages = {f"{n}.html": page(f"Quilomere range {n}", text=menu) for n in range(4)}
    for path, rule in ("tiles.html", MISSPELT), ("quillomere.html", DOUBTFUL):
        found = audit_site(pages | {path: page("Quillomere for the shed", "The shed")})[path]
        assert spelling(found) == slip("Quillomere", "Quilomere", "the rest of the site", rule)


def test_a_link_shows_a_slip_that_the_heading_copied():
    index = html("Notes", body=f"<p>{TEXTS['en']}</p><p><a href='a.html'>Shed roof</a></p>")
    results = audit_site({"index.html": index, "a.html": page("Shed rpof")})
    assert spelling(results["a.html"]) == slip("rpof", "roof", "a link to the page")


@pytest.mark.parametrize(
    ("title", "heading", "word"),
    [("Painting the the shed", None, "the"), ("Painting a garden garden shed", "Painting a garden shed", "garden")],
)
def test_a_doubled_word_fails(title, heading, word):
    assert spelling(audit(page(title, heading))) == [(MISSPELT, f"the title has “{word}” twice")]


@pytest.mark.parametrize(
    ("title", "heading", "expected"),
    [
        ("The garden shed manger", "The garden shed manager", slip("manger", "manager", rule=DOUBTFUL)),
        ("Kitchn and garden shed", None, slip("Kitchn", "Kitchen", "the dictionary", DOUBTFUL)),
    ],
)
def test_what_could_be_another_word_or_a_name_goes_to_review(title, heading, expected):
    result = audit(page(title, heading), threshold=0)
    assert (result.verdict, spelling(result)) == ("cantTell", expected)


@pytest.mark.parametrize(
    ("lang", "title", "heading"),
    [
        ("en", "The colour of the shed", "The color of the shed"),
        ("en", "Organize the garden centre", "Organise the garden center"),
        ("en", "A grey shed, labelled", "A gray shed, labeled"),
        ("en", "Garden sheds", "Garden shed"),
        ("en", "Shed painted", "Shed painter"),
        ("en", "The garden cafe", "The garden café"),
        ("en", "Keeping an eBike in the shed", "Keeping a bike in the shed"),
        ("en", "Building sheds with Marten Gardnor", None),
        ("en", "The gardn_tools module", None),
        ("en", "Sheds at gardn.example", None),
        ("en", "Sheds of Bora Bora", None),
        ("en", "The shed that we had had", None),
        ("en", "Personnaliser une cabane magnifique", None),
        ("en", "Stabilité des cabanes / Shed stability", "Stability des cabanes"),
        ("fr", "Ecole de boulangerie", "École de boulangerie"),
        ("fr", "Nous nous levons tôt", None),
        ("fr", "Le pain et le business", "Le pain et le bisness"),
        ("de", "Die Gärten des Vereins", "Die Garten des Vereins"),
        ("de", "Usbekische Küche im Verein", "Usbekischer Küche im Verein"),
        ("de", "Das Hoffest des Vereins", None),
        ("es", "LA DIRECCION DEL TALLER", "La dirección del taller"),
        ("ru", "Библиотека в Твери", "Библиотека, Тверь"),
    ],
)
def test_names_forms_and_variants_are_no_slips(lang, title, heading):
    assert spelling(audit(page(title, heading, lang=lang))) == []


def test_a_word_that_the_text_keeps_using_is_meant():
    text = "</p><p>".join(
        f"The gardenr is a small robot that {does} the beds for you." for does in ("digs", "weeds", "waters")
    )
    assert spelling(audit(page("The gardenr", text=text))) == []


def test_a_word_that_the_site_keeps_using_is_meant():
    assert not any(map(spelling, audit_site(site("{} with equipmnt")).values()))


def test_a_slip_anywhere_in_a_long_word_is_found_and_its_mending_passes():
    chance = random.Random(7)
    for _ in range(40):
        subject = chance.choice(list(SUBJECTS))
        word = chance.choice([word for word in subject.split() if len(word) > 5])
        at = chance.randrange(1, len(word) - 2)
        slips = (word[at + 1] + word[at], word[at + 1], word[at] + word[at : at + 2], "q" + word[at + 1])
        written = word[:at] + chance.choice(slips) + word[at + 2 :]
        found = spelling(audit(html(subject.replace(word, written), subject)))
        assert [message for _, message in found] == [message for _, message in slip(written, word) if written != word]


def test_any_letters_are_judged_without_an_error():
    chance = random.Random(11)
    for _ in range(60):
        word = "".join(chance.choices("aeßsSİıiσςΣéÉǅﬁ\xad\u0301тЁ", k=chance.randrange(4, 12)))
        at = chance.randrange(len(word))
        other = word[:at] + word[at + 1 :]
        audit(page(f"shed {word} door", f"shed {other} door", f"{other} " * 4, chance.choice(["en", "fr"])))


def test_a_page_of_near_words_takes_bounded_time():
    near = [f"gard{first}{second}ning" for first in "bcdfghjk" for second in "bcdfghjk"]
    markup = page(" ".join(near[:32]), "Sheds", " ".join(near[32:]) * 500)
    start = time.process_time()
    audit(markup)
    assert time.process_time() - start < 3


def test_an_ordinary_title_opens_no_dictionary(tmp_path):
    write(tmp_path, site("{} | Quillomere Notes"))
    script = "import sys, aboutness; list(aboutness.analyse(sys.argv[1])); sys.exit('simplemma' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, tmp_path], check=False).returncode == 0


def test_the_rule_can_be_turned_off():
    assert MISSPELT not in rules(audit(html(SOURDOUGH.replace("starter", "statrer")), ignore=[MISSPELT]))
