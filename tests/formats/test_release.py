"""The files of a PMB release: `.parse.tags`, `.drs.xml` and the folder itself."""

from dataclasses import replace

import pytest

from formats.samples import NOT_WAVING, OTTERS, boxed, only
from parabox_core.derivation import Rule
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import parse_documents, read_documents, write_results
from parabox_core.result import Result, Status

TERMS = r"""
:- op(601, xfx, (/)).

ccg(1,
 rp(s:dcl,
  fa(s:dcl,
   lx(s:X/(s:X\np), np,
    lp(np,
     t(,, ',', [from:0, to:1, lemma:',', sem:'NIL', wordnet:'O']),
     t(np, 'O\'Wren', [from:2, to:8, lemma:'o''wren', sem:'PER', wordnet:'female.n.02']))),
   t(s:dcl\np, 'waved', [from:9, to:14, lemma:'wave', sem:'EPS', verbnet:['Agent']])),
  t(., '.', [from:14, to:15, lemma:'.', sem:'NIL', wordnet:'O']))).

ccg(2,
 t(np, 'She', [antecedent:'2,8', from:16, to:19, lemma:'female', sem:'PRO'])).
"""
XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE xdrs-output SYSTEM "xdrs.dtd">
<xdrs-output><xdrs><taggedtokens>
<tagtoken xml:id="i1001"><tags><tag type="tok">ø</tag><tag type="from">0</tag>
  <tag type="to">-1</tag></tags></tagtoken>
<tagtoken xml:id="i1002"><tags><tag type="tok">&amp;</tag><tag type="cat">conj:np</tag>
  <tag type="from">0</tag><tag type="to">1</tag></tags></tagtoken>
<tagtoken xml:id="i2001"><tags><tag type="tok">Wave</tag><tag type="sym">wave</tag>
  <tag type="verbnet" n="1">[Agent]</tag>
  <tag type="from">2</tag><tag type="to">6</tag></tags></tagtoken>
</taggedtokens></xdrs></xdrs-output>
"""
OTTER, WREN = parse_documents(OTTERS, "otters")


def test_terms_whose_offsets_go_on_are_one_document():
    document = only(TERMS, "release/p98/d7001/en.parse.tags")
    assert (document.id, document.text) == ("p98/d7001", ", O'Wren waved. She")
    assert [str(token.cat) for token in document.tokens] == [",", "np", r"s:dcl\np", ".", "np"]
    assert (document.tokens[1].sym, document.tokens[2].rol) == ("o'wren", ("Agent",))
    assert document.tokens[4].antecedent == (2, 8)
    raised = document.sentences[0].derivation.children[0].children[0]
    assert (raised.rule, str(raised.category)) == (Rule.FORWARD_TYPE_RAISING, r"s/(s\np)")


@pytest.mark.parametrize("span", ["from:0, to:3", "pos:'PRP'"])
def test_terms_whose_offsets_start_again_are_documents(span):
    found = parse_documents(TERMS.replace("antecedent:'2,8', from:16, to:19", span), "sample")
    assert [(d.id, d.text) for d in found] == [("1", ", O'Wren waved."), ("2", "She")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("'waved',", "'waved'", "line 11: this term cannot go on with '[from:9"),
        (r"t(s:dcl\np", r"t(s:dcl\vp", "line 11: malformed category"),
        ("lp(np", "zz(np", "line 8: 'zz' is not a combinatory rule"),
        ("'O']))).", "'O']))", "line 12: this term ends too soon"),
        (
            "ccg(1,",
            "ccg(1," + "lx(n, n," * 400 + "t(n, 'a', [])" + ")" * 400 + ").\nccg(1,",
            "line 4: a derivation is more",
        ),
    ],
    ids=["syntax", "category", "rule", "cut", "deep"],
)
def test_a_bad_term_names_its_line_and_spares_the_next_document(old, new, message):
    bad, *_, good = parse_documents(TERMS.replace(old, new) + TERMS, "a.parse.tags")
    assert bad.message.startswith(f"a.parse.tags, {message}")
    assert len(good.sentences) == 2


def test_xml_tokens():
    document = only(XML)
    assert document.text == "& Wave"
    assert [[token.form for token in s.tokens] for s in document.sentences] == [["&"], ["Wave"]]
    assert (str(document.tokens[0].cat), document.tokens[1].rol) == ("conj", ("Agent",))


def test_xml_reads_no_entity_and_no_dtd(tmp_path):
    dtd = tmp_path / "words.dtd"
    dtd.write_text('<!ENTITY word "Wave">')
    using = XML.replace(">Wave<", ">&word;<")
    for declaration in ('[<!ENTITY word "Wave">]', f'[<!ENTITY word SYSTEM "{dtd.as_uri()}">]'):
        with pytest.raises(ParaboxError, match="line 2: XML entities are not allowed"):
            only(using.replace('SYSTEM "xdrs.dtd"', declaration))
    with pytest.raises(ParaboxError, match="line 8: this is not well-formed XML: undefined entity"):
        only(using.replace("xdrs.dtd", dtd.as_uri()))


def test_xml_errors_name_their_line():
    assert only(XML.replace("conj:np", "n/")).message.startswith("sample, line 6: malformed")
    with pytest.raises(ParaboxError, match="sample, line 1: the XML is more than 300 levels"):
        only("<xdrs>" * 5000)


def test_a_folder_has_the_files_of_a_release(tmp_path):
    result = boxed(NOT_WAVING, replace(WREN, id="p98/d7001"))
    write_results([replace(result, layer_status={"sem": "gold"})], "pmb", tmp_path)
    files = {path.name: path.read_text() for path in (tmp_path / "p98/d7001").iterdir()}
    suffixes = ["drs.clf", "drs.sbn", "parse.tags", "raw", "status", "tok.iob", "tok.off"]
    assert sorted(files) == [f"en.{suffix}" for suffix in suffixes]
    assert files["en.tok.off"].splitlines()[4:6] == ["16 17 1005 .", "18 21 2001 She"]
    assert "".join(files["en.tok.iob"].split()[1::2]) == "SIIIOTIITIIOTIIITOSIIOTIIITO"
    assert files["en.status"].startswith("tok\tbronze\nsem\tgold\n")


def test_no_id_leaves_the_folder_or_shares_one(tmp_path):
    ids = ["../up", "/up", "UP", "up", "up", "..", "a" * 999, "p98/d7001", "98/7001", "p98/d7001"]
    results = [Result(replace(OTTER, id=id), Status.PARTIAL) for id in ids]
    results.append(Result.of_failure(Failure("empty", "no text", "bad")))
    for _ in range(2):
        write_results(results, "pmb", tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert sorted(item.id for item in read_documents(tmp_path / "out")) == sorted([*ids, "bad"])


def test_files_from_elsewhere_are_never_overwritten(tmp_path):
    folder = tmp_path / "p98" / "d7001"
    folder.mkdir(parents=True)
    (folder / "en.parse.tags").write_text(TERMS)
    english = replace(OTTER, id="p98/d7001")
    write_results([Result(replace(english, language="de"), Status.PARTIAL)], "pmb", tmp_path)
    with pytest.raises(ParaboxError, match="are not parabox's"):
        write_results([Result(english, Status.PARTIAL)], "pmb", tmp_path)
    assert [document.text for document in read_documents(tmp_path)] == [", O'Wren waved. She"]


@pytest.mark.parametrize(("span", "gap"), [("from:16, to:19", "\n"), ("from:17, to:20", "\r\n")])
def test_raw_text_with_crlf_fits_the_offsets(tmp_path, span, gap):
    (tmp_path / "en.parse.tags").write_text(TERMS.replace("from:16, to:19", span))
    (tmp_path / "en.raw").write_bytes(b", O'Wren waved.\r\nShe\r\n")
    assert next(read_documents(tmp_path)).text == f", O'Wren waved.{gap}She"


def test_a_folder_without_documents_is_refused(tmp_path):
    with pytest.raises(ParaboxError, match=r"there is no en\.parse\.tags"):
        next(read_documents(tmp_path))


def test_a_failed_run_leaves_the_earlier_file(tmp_path):
    def results():
        yield Result(OTTER, Status.BOXED)
        raise ParaboxError("the source ends badly")

    (tmp_path / "out").write_text("earlier")
    with pytest.raises(ParaboxError, match="ends badly"):
        write_results(results(), "conll", tmp_path / "out")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
    with pytest.raises(ParaboxError, match="cannot write here"):
        write_results([], "conll", tmp_path / "missing" / "out")


def test_the_real_release(data, tmp_path):
    documents = list(read_documents(data / "release"))
    assert len(documents) == 7
    write_results([Result(document, Status.PARTIAL) for document in documents], "pmb", tmp_path)
    for document in documents:
        folder = data / "release" / document.id
        (from_xml,) = read_documents(folder / "en.drs.xml")
        assert [t._replace(cat=None) for t in from_xml.tokens] == [
            t._replace(cat=None) for t in document.tokens
        ]
        for name in ("en.raw", "en.tok.off", "en.tok.iob"):
            gold = (folder / name).read_text().replace("\n13 O", "")
            assert (tmp_path / document.id / name).read_text() == gold


def test_the_real_derivations_are_a_document_each(data):
    documents = list(read_documents(data / "ccg" / "dev.de.parse.tags", "de"))
    assert [len(document.sentences) for document in documents] == [1] * 50
