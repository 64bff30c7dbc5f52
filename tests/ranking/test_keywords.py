import pytest

from aboutness import Document, Method, Profiles, Ranker, keywords


def terms(text, language, **options):
    page = Document("page.html", html=f"<html lang={language}><title>Notes</title><p>{text}</p>")
    (found,) = keywords([page], profiles=Profiles.none(), **options)
    return {keyword.term: keyword.uses for keyword in found.keywords}


def test_a_timetable_is_not_about_its_numbers():
    text = "The ferry leaves the harbour at 10:00, 11:00 and 12:00 from pier B, and the ferries return to pier B. " * 3
    found = terms(text, "en")
    assert found["ferry"] == 6
    assert found.keys().isdisjoint({"00", "10", "b"})


def test_forms_are_joined_in_a_language_that_has_no_stemmer():
    text = "Hruška raste na vrtu. Hruške dozorijo jeseni, in vsako hruško je treba obrati z roko. " * 3
    assert [uses for term, uses in terms(text, "sl").items() if term.startswith("hrušk")] == [9]


STORY = "The ferry sank in the harbour, and divers raised the ferry from the harbour mud. "


@pytest.mark.parametrize("ranker", [None, *Ranker])
@pytest.mark.parametrize(
    "aside",
    [
        "https://www.qzx.example/news/wreck.htm?id=7",
        "(www.qzx.fr)",
        "desk.qzx@mail.example.org",
        "[edit]",
        "[modifier | modifier le code]",
        "1st 22nd 3e 1ère 8ème",
    ],
)
def test_addresses_notes_and_ordinals_are_no_keywords(aside, ranker):
    def written(text):
        return {term: uses for term, uses in terms(text, "en", method=Method(ranker), top=200).items() if uses}

    assert written(STORY + f"{aside} " * 5) == written(STORY)


def test_a_name_or_a_word_that_looks_like_part_of_an_address_stays():
    text = "Qzxshop.com moved from ASP.NET to Node.js for HTTP and 5G. See the [guide](http://qzx.example/a)."
    found = terms(text, "en", top=50)
    assert found.keys() >= {"qzxshop", "net", "js", "5g", "guide"}
    assert ("com" in found, found["http"]) == (False, 1)


def test_an_address_ends_where_chinese_text_begins():
    assert "周末" in terms("详情请见https://example.org/a图书馆周末开放。", "zh")


@pytest.mark.parametrize("ranker", [None, Ranker.TF_IDF])
def test_a_page_that_names_countries_is_not_about_their_alliances(ranker):
    text = "Cheese from France, Belgium, Italy, Germany, Norway, Canada and Spain won prizes at the cheese fair. " * 3
    assert all(term in text.lower() for term in terms(text, "en", method=Method(ranker), top=50))


def test_with_no_profile_a_rare_name_in_passing_does_not_lead():
    credits = "Photographs by Qzxa Vrbnik and Qzxb Oyelaran for Wmqr. Reported by Qzxa Vrbnik for Wmqr."
    opening = "A school library opened. The school built the library, and the library lends books to the whole school."
    text = f"{opening} {' '.join(map(str, range(100)))}. {credits}"
    assert terms(text, "en", top=2).keys() == {"school", "library"}
    assert "qzxa" in terms(text, "en", top=2, method=Method(Ranker.TF_IDF))
