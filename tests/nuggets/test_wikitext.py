"""A dump's leads as plain text: whole, or not at all."""

import re

import pytest
from hypothesis import given, settings, strategies as st
from made_dumps import dump, page

from aboutness import ArticleChoice, Topic, Topics, Workers, read_topics


@pytest.fixture(scope="module")
def lead(tmp_path_factory):
    path = tmp_path_factory.mktemp("wikitext") / "dump.xml"

    def lead(text, language="en", variant=None):
        path.write_bytes(dump(page("Tarn", text), language=language))
        [topic] = read_topics(Topics(path, variant, choice=ArticleChoice(titles="Tarn")), workers=Workers(1))
        return topic

    return lead


@pytest.mark.parametrize(
    ("language", "markup", "text"),
    [
        ("en", "{{convert|1300|mi|km}}", "1,300 miles (2,100 km)"),
        ("en", "{{Convert|5|mi}}", "5 miles (8.0 km)"),
        ("en", "{{convert|47|m|ft|adj=on|sp=us}}", "47-meter (154 ft)"),
        ("en", "{{cvt|10|-|20|kg|lb|1}}", "10–20 kg (22.0–44.1 lb)"),
        ("en", "{{convert|-40|C}}", "−40 °C (−40 °F)"),
        ("en", "{{convert|2,381,741|km2|sqmi|sigfig=3|abbr=on}}", "2,381,741 km² (920,000 sq mi)"),
        ("en", "{{convert|6|ft|2|in|m}}", "6 feet 2 inches"),
        ("en", "{{convert|100|ft|m|order=flip}}", "30 metres (100 ft)"),
        ("en", "{{convert|1.5|e6acre|km2}}", "1.5 million acres (6,100 km²)"),
        ("en", "{{birth date and age|1879|3|14}}", "March 14, 1879"),
        ("en", "{{death date|df=yes|1955|04|18}}", "18 April 1955"),
        ("en", "{{as of|2010|3|lc=y}}", "as of March 2010"),
        ("en", "{{circa|1820}}", "c. 1820"),
        ("en", "{{formatnum:1234567.50}} {{val|6.02|e=23}} {{frac|1|2}}", "1,234,567.50 6.02×10²³ 1/2"),
        ("en", "2{{frac|1|2}} {{val|9.8|0.1|u=m|up=s}} {{as of|2010|since=y}}", "2 1/2 9.8 ± 0.1 m/s Since 2010"),
        ("en", "{{convert|10|m|ft|adj=mid|-long}} {{circa}}-{{val|3}}-odd", "10-metre-long (33 ft) c.-3-odd"),
        ("fr", "{{unité|10|à=20|km}}, {{unité|3|km||h|-1}}", "10 à 20 km, 3 km h⁻¹"),
        ("en", "{{US$|1200}}", "US$1,200"),
        ("en", "({{lang-fr|le [[Tarn (river)|Tarn]]}})", "(French: le Tarn)"),
        ("en", "{{langx|ru|Тарн|Tarn}} {{lang|de|{{nowrap|1=a = b}}}}", "Russian: Тарн, Tarn a = b"),
        ("en", "{{nihongo|Tokyo|東京|Tōkyō}}", "Tokyo (東京, Tōkyō)"),
        ("en", "({{IPAc-en|UK|'|t|ɑː|n}} {{respell|TAR|n}}; {{IPA|fr|taʁn}})", "(UK: /ˈtɑːn/ TAR-n; [taʁn])"),
        ("en", "old ({{pronunciation|Tarn.ogg}}; born 1820) ({{efn|A note.}})", "old (born 1820)"),
        ("en", "old{{sfn|Ash|1990}}{{Weasel inline|date=May 2020}}", "old"),
        ("en", "{{USS|Tarn|DD-1}}{{snd}}''Tarn''{{'s}}", "USS Tarn – Tarn's"),
        ("en", "5&nbsp;m<sup>2</sup> of H<sub>2</sub>O &amp; <nowiki>[[x]]</nowiki>", "5 m² of H2O & [[x]]"),
        ("en", "[https://a.example/ a site] [https://b.example/]", "a site"),
        ("en", r"<math>E = mc^2</math>, <math>\frac{\pi+1}{\sqrt{x_1}}</math>", "E = mc², (π+1)/(√(x₁))"),
        ("de", "({{enS|''mill''}}, {{FormatZahl|12345.6}} {{Höhe|1200|DE}})", "(Englisch mill, 12.345,6 1.200 m)"),
        ("fr", "le {{date de naissance|14|3|1879}} ou le {{date-|1 mai 1880}}", "le 14 mars 1879 ou le 1 mai 1880"),
        ("fr", "{{unité|12500|km|2}} au {{s-|XIX}}, {{1er}} {{Ier}}", "12 500 km² au XIXe siècle, 1er Ier"),
        ("fr", "{{citation|oui}}<ref>a</ref>{{,}}<ref>b</ref>", "« oui »"),
        (
            "es",
            "{{fecha|14|3|1879}}, {{siglo|19||s}} ({{lang-en|mill}})",
            "14 de marzo de 1879, siglo XIX (en inglés: mill)",
        ),
        ("ru", "{{ДатаРождения|14|3|1879}}", "14 марта 1879 г."),
    ],
)
def test_inline_markup_is_rendered(lead, language, markup, text):
    assert lead(f"'''Tarn''' x {markup} y.", language).summary == f"Tarn x {text} y."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("{{Mills}}\n{{Odd box\n|a=b}}{{x}}'''Tarn''' is old.{{x}} It is.{{x}}\n{{Mills}}", "Tarn is old. It is."),
        (":''See also [[Mill]].''\n[[Bild:a.JPG|mini|A [[mill]]]]'''Tarn''' is\nold.__NOTOC__", "Tarn is old."),
        ("{|\n|\n{|\n|a\n|}\n|}\n<div>Box</div>\n'''Tarn''' is.\n\nIt was.\n[[de:Tarn]]", "Tarn is.\nIt was."),
        ("'''Tarn''' has:\n* sails\n* a cap\nIt turns.", "Tarn has:\nsails\na cap\nIt turns."),
        ("'''Tarn''' bears the words:\n{{quote|Grind on.}}", "Tarn bears the words:\nGrind on."),
        ("'''Tarn''' is\n<!-- not new -->\nold.", "Tarn is old."),
        ("Tarn est dans l'''Express''.", "Tarn est dans l'Express."),
    ],
)
def test_what_stands_apart_from_the_prose_is_left_out(lead, markup, text):
    assert lead(markup).summary == text


@pytest.mark.parametrize(
    "markup",
    [
        "'''Tarn''' is {{x|3}} high.",
        "'''Tarn''' (born {{x|1820}}) is old.",
        "'''Tarn''' is approx.{{x|3}} metres high.",
        "'''Tarn''' is\n{{x|3}}\nhigh.",
        "'''Tarn''' is {{lang|fr|{{x}}}}.",
        "'''Tarn''' is {{convert|3|smoots}} high.",
        "'''Tarn''' was built on {{start date|1820|2|31}}.",
        "'''Tarn''' is {{#expr:2+2}} years old.",
        r"'''Tarn''' obeys <math>\sum_{i=1}^n i</math>.",
        "'''Tarn''' has the sign [[File:Sign.svg|20px]] on it.",
        "'''Tarn''' bears the words:\n\n{{x|Grind on.}}\n\nIt turns.",
        "'''Tarn''' has these parts:",
        "{{x|Tarn}} is old.",
        "{{x|\n'''Tarn'''}} is a tarn.",
        "{{x\n|name=Tarn}}\nHe was born in a mill.",
        "'''Tarn''' is {{lang|fr|vieux.",
        "'''Tarn''' is [[old.",
        "'''Tarn''' is old.<ref>Never closed. It turns.",
        "'''Tarn''' is " + "{{nowrap|" * 100 + "old" + "}}" * 100,
        "'''Tarn''' is " + '<a b="' * 20_000,
    ],
    ids=lambda markup: markup[:50],
)
def test_a_lead_with_a_hole_is_refused(lead, markup):
    assert "cannot be rendered" in lead(markup).reason


@pytest.mark.parametrize(
    ("variant", "text"), [(None, "塔恩是一台计算机（英语：mill）。"), ("zh-TW", "塔恩是一臺電腦（英語：mill）。")]
)
def test_chinese_comes_in_one_script(lead, variant, text):
    topic = lead(
        "-{H|zh-cn:a;zh-tw:b}-'''塔恩'''是一臺[[-{zh-cn:計算机; zh-tw:電腦}-]]（{{lang-en|mill}}）。", "zh", variant
    )
    assert (topic.summary, topic.language, topic.links[0].start) == (text, "zh", 5)


PIECES = (
    "[[ ]] {{ }} | = '' ''' <ref> </ref> <!-- --> <sup> </sup> ( ) , . : * & &#4; # 1 word {| |} [http://a.example ]"
)
PIECES += (
    " {{x}} {{lang|fr| {{convert|1|m {{efn| {{#date: {{formatnum: [[File:a.png| <math> </math> <br> <ref>http://a</ref>"
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\n\n", "\n==a==\n"]), max_size=14))
def test_any_markup_gives_clean_text_or_a_reason(lead, pieces):
    if isinstance(topic := lead("'''Tarn''' is " + "".join(pieces)), Topic):
        assert not re.search(r"[\x00-\x09\x0b-\x1f]|\{\{|\[\[|  |\(\)|<ref>|^ | $", topic.summary, re.MULTILINE)
        assert not re.search(r"[\x00-\x09\x0b-\x1f]", topic.article_body)
        assert all(topic.summary[start:end].strip() for start, end in topic.links)
