from aboutness import Document, Profiles, keywords


def terms(text, language):
    page = Document("page.html", html=f"<html lang={language}><title>Notes</title><p>{text}</p>")
    (found,) = keywords([page], profiles=Profiles.none())
    return {keyword.term: keyword.uses for keyword in found.keywords}


def test_a_timetable_is_not_about_its_numbers():
    text = "The ferry leaves the harbour at 10:00, 11:00 and 12:00 from pier B, and the ferries return to pier B. " * 3
    found = terms(text, "en")
    assert found["ferry"] == 6
    assert found.keys().isdisjoint({"00", "10", "b"})


def test_forms_are_joined_in_a_language_that_has_no_stemmer():
    text = "Hruška raste na vrtu. Hruške dozorijo jeseni, in vsako hruško je treba obrati z roko. " * 3
    assert [uses for term, uses in terms(text, "sl").items() if term.startswith("hrušk")] == [9]
