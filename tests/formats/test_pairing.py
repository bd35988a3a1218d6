import csv
import gzip
import io
import sys
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.samples import ODD_WORDS, OTTERS
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import parse_documents, read_pairs

SOURCE = OTTERS.replace("= otters", "= p98/d7001").replace("= wren", "= p98/d7002")
ONE, TWO = "Seeotter treiben, sagt man.", '"Nein"; Wren winkte nicht.'
QUOTED = '"""Nein""; Wren winkte nicht."'
TSV = f"p98/d7001\t{ONE}\np98/d7002\t{TWO}\n"


@pytest.fixture
def pair(tmp_path):
    """Each pair as its id, and its translation or the code of its failure."""

    def pair(translations, name="de.txt", source=SOURCE):
        (tmp_path / "source").write_text(source, encoding="utf-8")
        content = translations.encode() if isinstance(translations, str) else translations
        (tmp_path / name).write_bytes(content)
        found = []
        for english, german in read_pairs(tmp_path / "source", tmp_path / name, "de"):
            assert english.id == german.id
            failure = next((side for side in (english, german) if isinstance(side, Failure)), None)
            found.append((english.id, failure.code if failure else german.text))
        return found

    return pair


@pytest.mark.parametrize(
    "translations",
    [
        TSV,
        TSV.replace("\n", "\r\n").encode("utf-8-sig"),
        gzip.compress(TSV.rstrip().encode()),
        "\n \n" + TSV.replace("\n", " \t\n\t\n"),
        "id\ttext\n" + TSV,
        "Dokument\tÜbersetzung\n" + TSV,
        "My translations, 2nd draft\n\nID\tGerman\n" + TSV,
        "My translations\n" + TSV,
        TSV.replace("\t", "  "),
        TSV.replace("\t", " ", 1),
        TSV.replace("p98/d", "98/"),
        "doc\tsatz\n" + TSV.replace("p98/d", "98/"),
        TSV + TSV,
        f"p98/d7002\t{TWO}\np98/d7001\t{ONE}\n",
        f"{ONE}\tp98/d7001\n{TWO}\tp98/d7002\n",
        f"p98/d7001\t{ONE}\np98/d7002\t{QUOTED}\n",
        f'"p98/d7001"\t"{ONE}"\n"p98/d7002"\t{QUOTED}\n',
        f'p98/d7001,"{ONE}"\np98/d7002,{QUOTED}\n',
        f"p98/d7001,{ONE}\np98/d7002,{QUOTED}\n",
        f"id;text;\np98/d7001;{ONE};\np98/d7002;{QUOTED};\n;;\n",
        f"en\tde\tid\nOtters.\t{ONE}\tp98/d7001\nNo.\t{TWO}\tp98/d7002\n",
        f"{ONE}\n{TWO}",
        f"\n{ONE}\n \n{TWO}\n\n",
        f"translation\n{ONE}\n{TWO}\n",
    ],
)
@pytest.mark.parametrize("name", ["de.txt", "de.csv"])
def test_translations_as_people_have_them(pair, translations, name):
    assert pair(translations, name) == [("p98/d7001", ONE), ("p98/d7002", TWO)]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ja, gern.", "Nein, danke."],
        ["Ja,gern.", "Nein,danke."],
        ["1990, sagt er.", "1991, sagt sie."],
        ["1,5 Liter.", "2,5 Kilo."],
        ["Erst A; dann B.", "Erst C; dann D."],
        ['"Ja", sagte er.', '"Nein."'],
        ["No, German", "Id, ego, superego"],
        ["12/2020 war kalt.", "01/2021, auch."],
        ["2020年,彼は来た。", "2021年,帰った。"],
        ["Er sagte das zu mir [sic]", "# status = gut"],
        ["Eins.", "Zwei\tdrei."],
    ],
)
def test_prose_is_never_taken_for_a_table(pair, lines):
    assert [text for _, text in pair("\n".join(lines))] == lines


@given(
    texts=st.lists(
        st.lists(st.sampled_from([*ODD_WORDS[:-2], ";", "\n", "\t", " "]), max_size=4).map(
            lambda words: f"A{''.join(words)}z"
        ),
        min_size=1,
        max_size=3,
    ),
    delimiter=st.sampled_from(",;"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes(texts, delimiter, quoting):
    rows = [(f"s{number}", text) for number, text in enumerate(texts)]
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter, quoting=quoting).writerows([("id", "text"), *rows])
    assert [(d.id, d.text) for d in parse_documents(table.getvalue(), "table")] == rows


def test_quotation_marks_in_tsv(pair):
    assert pair('p98/d7001\t"Eins\n\nzwei."\np98/d7002\t"Drei."\n') == [
        ("p98/d7001", "Eins\n\nzwei."),
        ("p98/d7002", '"Drei."'),
    ]
    assert pair('p98/d7001\t"Eins\np98/d7002\tzwei."\n') == [
        ("p98/d7001", '"Eins'),
        ("p98/d7002", 'zwei."'),
    ]


@pytest.mark.parametrize(
    ("translations", "expected"),
    [
        (f"p98/d7002\t{TWO}", [("p98/d7001", "no_translation"), ("p98/d7002", TWO)]),
        (TSV.replace(ONE, ""), [("p98/d7001", "empty"), ("p98/d7002", TWO)]),
        (f"\n{TWO}\n", [("p98/d7001", "empty"), ("p98/d7002", TWO)]),
        (TSV + "98/7001\tAnders.", [("p98/d7001", "repeated_id"), ("p98/d7002", TWO)]),
        (TSV.replace(ONE, "a" * 200_001), [("p98/d7001", "limit"), ("p98/d7002", TWO)]),
        (
            TSV + "p98/d7003\tMehr.\nOhne Nummer.",
            [
                ("p98/d7001", ONE),
                ("p98/d7002", TWO),
                ("p98/d7003", "no_source"),
                ("line 4", "no_source"),
            ],
        ),
    ],
    ids=["missing", "empty", "blank", "repeated", "long", "spare"],
)
def test_one_bad_row_costs_no_other(pair, translations, expected):
    assert pair(translations) == expected


def test_a_repeated_source_gets_an_id_of_its_own(pair):
    assert pair(TSV, source=SOURCE * 2)[2:] == [
        ("p98/d7001#2", "repeated_id"),
        ("p98/d7002#2", "repeated_id"),
    ]


def test_plain_sources(pair):
    source = "One.\nTwo.\nThree.\n"
    assert pair("Eins.\n\nDrei.\n", source=source) == [
        ("1", "Eins."),
        ("2", "empty"),
        ("3", "Drei."),
    ]
    assert pair("0\ta\n1\tb\n2\tc\n", source=source) == [("0", "a"), ("1", "b"), ("2", "c")]
    assert pair("3\tc\n1\ta\n2\tb\n", source=source) == [("1", "a"), ("2", "b"), ("3", "c")]


@pytest.mark.parametrize(
    ("source", "translations", "message"),
    [
        (SOURCE, f"{ONE}\n", "1 translations for the 2 documents"),
        (SOURCE, f"A title\n{ONE}\n{TWO}\n", "3 translations for the 2 documents"),
        ("A.\n\nB.\nC.\n", "a.\nb.\n\nc.\n", "line 2: this line is blank in"),
        (SOURCE, TSV.replace("\t", "\tEnglish.\t"), "line 1: there are more than two columns"),
        (SOURCE, "id,left,right\na1,b,c\n", "line 1: no column is headed"),
        (SOURCE, f'p98/d7001,"{ONE}\np98/d7002,x\n', "line 1: the quotes in this row are wrong"),
        (SOURCE, TSV.replace("sagt", "hört").encode("cp1252"), "line 1: this is not UTF-8"),
        (SOURCE, "\n", "holds no translations"),
        (TSV, SOURCE, "the English source comes first"),
    ],
)
def test_doubtful_files_are_refused_before_the_first_pair(tmp_path, source, translations, message):
    (tmp_path / "en").write_text(source, encoding="utf-8")
    (tmp_path / "de").write_bytes(
        translations if isinstance(translations, bytes) else translations.encode()
    )
    with pytest.raises(ParaboxError, match=message):
        next(read_pairs(tmp_path / "en", tmp_path / "de", "de"))


def test_either_file_can_be_standard_input(tmp_path, monkeypatch):
    contents = {"en": SOURCE, "de": f"{ONE}\n{TWO}\n"}
    for name, content in contents.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    expected = list(read_pairs(tmp_path / "en", tmp_path / "de", "de"))
    for name, paths in (("en", ("-", tmp_path / "de")), ("de", (tmp_path / "en", "-"))):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(contents[name].encode())))
        assert list(read_pairs(*paths, "de")) == expected
    with pytest.raises(ParaboxError, match="only one"):
        next(read_pairs("-", "-", "de"))


def test_a_corpus_is_not_held_in_memory(tmp_path):
    rows = [f"s{number}\t{'word ' * 400}\n" for number in range(2000)]
    (tmp_path / "en").write_text("".join(rows))
    (tmp_path / "de").write_text("".join(reversed(rows)))
    tracemalloc.start()
    try:
        count = sum(1 for _ in read_pairs(tmp_path / "en", tmp_path / "de", "de"))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert count == 2000
    assert peak < (tmp_path / "de").stat().st_size / 3
