import pytest
from hypothesis import given, strategies as st

from aboutness.errors import AboutnessError
from aboutness.page import Document, read_page
from aboutness.titles.ranking.concept_table import ConceptTable

TEXT = "Bill Gates met José Núñez in Redmond."
DBR, DBO = "<http://dbpedia.org/resource/", "<http://dbpedia.org/ontology/"


def implied(table, text=TEXT):
    page = read_page(Document("page", text=text))
    return table.enrich(page).text.removeprefix(page.text).strip()


def read(tmp_path, content, encoding="utf-8"):
    (tmp_path / "table").write_bytes(content.encode(encoding))
    return ConceptTable.read(tmp_path / "table")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        "Bill Gates,Microsoft\nJosé Núñez,Acme\n",
        "bill gates\tMicrosoft\r\n\r\nJOSÉ NÚÑEZ\tAcme",
        'Our people\n;\nName;Belongs to\n"Bill Gates" ; Microsoft;\n;\nJosé Núñez;Acme\n',
        'note\tname\tbelongs to\n\t"Bill\nGates"\tMicrosoft\nnew\tJosé Núñez\tAcme\n',
        "Organisation,Since,Person\nMicrosoft,1975,Bill Gates\nAcme,,José Núñez\n",
        f"# started\n{DBR}Microsoft> {DBO}keyPerson> {DBR}Bill_Gates> .\n"
        f'{DBR}Microsoft> {DBO}slogan> "Be what\'s next."@en .\n'
        f"{DBR}Jos\\u00E9_N%C3%BA%C3%B1ez_(chemist)> {DBO}employer> {DBR}Acme> .\n",
        "@prefix dbr: <http://dbpedia.org/resource/> .\ndbr:Acme a dbo:Company .\n"
        "dbr:Microsoft dbo:headquarter dbr:Bill_Gates,_Washington .\ndbr:José_Núñez dbo:team dbr:Acme .\n",
    ],
)
def test_every_way_of_saving_a_table_gives_the_same_concepts(tmp_path, content, encoding):
    assert implied(read(tmp_path, content, encoding)) == "Microsoft, Acme"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Bill Gates,Microsoft\n\nSteve Ballmer\n", "table, line 3: expected a name"),
        ("Bill Gates,1975,Microsoft\n", "table, line 1: expected a name"),
        ("dbr:Microsoft dbo:keyPerson dbr:Bill_Gates ;\n", "table, line 1: expected one whole triple"),
        ("just words\n", "found no concepts"),
        ("", "found no concepts"),
    ],
)
def test_a_bad_table_names_its_fault(tmp_path, content, message):
    with pytest.raises(AboutnessError, match=message):
        read(tmp_path, content)


def test_the_longest_name_wins_and_vague_names_are_ignored():
    crowded = [("London", f"Firm {n}") for n in range(6)]
    table = ConceptTable([("Gates", "Fencing"), ("Bill Gates", "Microsoft"), ("The Who", "Rock"), *crowded])
    text = "Bill Gates was in London for the week, and he asked about the who and the why of the whole matter."
    assert implied(table, text) == "Microsoft"


@given(st.text(alphabet='ab,;\t"\n<>.: ', max_size=40))
def test_any_file_is_a_table_or_a_clear_error(tmp_path_factory, content):
    try:
        table = read(tmp_path_factory.mktemp("table"), content)
    except AboutnessError as error:
        assert "table" in str(error)
    else:
        assert implied(table) == ""
