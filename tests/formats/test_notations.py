"""What the formats that hold only a DRS look like."""

from dataclasses import replace

import pytest
from wcwidth import wcswidth

from formats.samples import NOT_WAVING, OTTERS, boxed, drs, only
from parabox_core.equality import same_drs
from parabox_core.errors import ParaboxError
from parabox_core.formats import box, clf, parse_documents, read_drss, render, sbn, views

_, WREN = parse_documents(OTTERS, "otters")


def body(result, format):
    return [line for line in render(result, format).splitlines() if line and line[0] != "%"]


def sequence(clauses):
    return " ".join(word for line in body(boxed(clauses), "sbn") for word in line.split()[:-1])


def read_sbn(text):
    (found,) = sbn.read(text.splitlines(), "a.sbn")
    return found


def test_clauses_and_concepts_name_their_tokens():
    result = boxed('b1 REF x1; b1 Name x1 "wren"; b1 female "n.02" x1', WREN)
    clauses = tuple(clause._replace(tokens=(0,)) for clause in result.drs.clauses)
    result = replace(result, drs=replace(result.drs, clauses=clauses))
    assert render(result, "clf").startswith("%%% wren\n")
    assert body(result, "clf")[2:4] == [
        'b1 female "n.02" x1  % Wren [0...4]',
        "                     % did [5...8]",
    ]
    assert body(result, "sbn") == ['female.n.02 Name "Wren" % Wren [0-4]']


def test_a_bad_clause_names_its_line_and_spares_the_next_drs():
    lines = ["%%% one", "b1 REF", " ", "% a remark", "", 'b1 Name x1 "a % b" % c']
    bad, good = clf.read(lines, "a.clf")
    assert (bad.id, bad.message[:15]) == ("one", "a.clf, line 2: ")
    assert good.drs.clauses[0].arguments == ("x1", '"a % b"')


def test_layers_and_drss_are_not_taken_for_each_other(tmp_path):
    (tmp_path / "layers").write_text(OTTERS)
    with pytest.raises(ParaboxError, match="holds layers, not DRSs"):
        read_drss(tmp_path / "layers")
    with pytest.raises(ParaboxError, match="holds only DRSs"):
        only(render(boxed(NOT_WAVING), "clf"))


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        (
            NOT_WAVING,
            'female.n.02 Name "wren" NEGATION -1 time.n.08 TPR now wave.v.01 Agent -2 Time -1',
        ),
        (
            'b REF t; b time "n.08" t; b TPR "now" t; b DayOfMonth t "04"',
            "time.n.08 TSU now DayOfMonth 4",
        ),
        ('b REF x; b quantity "n.01" x; b EQU x "-1"', 'quantity.n.01 EQU "-1"'),
        ("a CONTINUATION c; a NEGATION b", "NEGATION -1 CONTINUATION -2"),
        ("a IMP b c; c NOT d", "CONDITION -1 CONSEQUENCE -1 NEGATION -1"),
        (
            'a REF e; a hope "v.01" e; a ATTRIBUTION b; a Proposition e b',
            "hope.v.01 Proposition +1 ATTRIBUTION -1",
        ),
        (
            'a REF x; a otter "n.01" x; a NEGATION b; b Name x "pip"',
            'otter.n.01 NEGATION -1 otter.n.01 EQU -1 Name "pip"',
        ),
    ],
)
def test_sbn(clauses, expected):
    assert sequence(clauses) == expected


def test_sbn_of_release_5_and_in_rows():
    expected = read_sbn("hope.v.01 Proposition +1\nATTRIBUTION -1 % a remark\notter.n.01").drs
    found = read_sbn("s1\tHope for otters.\thope.v.01 Proposition >1 ATTRIBUTION <1 otter.n.01")
    assert (found.id, found.drs) == ("s1", expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("otter.n.01\nfloat.v.01 Theme -2", "line 2: 'Theme -2' points to nothing"),
        ("NEGATION -2", "line 1: 'NEGATION -2' points to nothing"),
        ("otter.n.01 Name", "line 1: 'Name' is neither a concept nor an operator with a value"),
        ("Theme +1 otter.n.01", "line 1: 'Theme' has no concept before it"),
    ],
)
def test_bad_sbn(text, message):
    assert read_sbn(text).message == f"a.sbn, {message}"


def test_the_gold_clauses_of_the_release_give_its_sbn(data):
    folders = sorted((data / "release").glob("*/*"))
    assert len(folders) == 7
    for folder in folders:
        (clauses,), (gold,) = read_drss(folder / "en.drs.clf"), read_drss(folder / "en.drs.sbn")
        written = sbn.write(replace(boxed(""), drs=clauses.drs))
        assert same_drs(read_sbn(written).drs, gold.drs), folder


def test_boxes():
    assert box.draw(drs(NOT_WAVING)) == [
        "┌─ b1, presupposed by b2 ─┐",
        "│ x1                      │",
        "├─────────────────────────┤",
        "│ Name(x1, wren)          │",
        "│ female.n.02(x1)         │",
        "└─────────────────────────┘",
        "┌─ b2 ────────────────┐",
        "│ t1                  │",
        "├─────────────────────┤",
        "│ time.n.08(t1)       │",
        "│ t1 ≺ now            │",
        "│   ┌─ b3 ──────────┐ │",
        "│ ¬ │ e1            │ │",
        "│   ├───────────────┤ │",
        "│   │ wave.v.01(e1) │ │",
        "│   │ Agent(e1, x1) │ │",
        "│   │ Time(e1, t1)  │ │",
        "│   └───────────────┘ │",
        "└─────────────────────┘",
    ]


def test_wide_and_control_characters_keep_a_box_square():
    lines = box.draw(drs('a DIS b c; b Name x "川獺の花子"; c Name x "zoe\u0308\x1b[2J"'))
    assert len(set(map(wcswidth, lines))) == 1
    assert "\x1b" not in "".join(lines)


@pytest.mark.parametrize(
    ("clauses", "formula"),
    [
        (
            'a NEGATION b; p PRESUPPOSITION b; p REF x; p Name x "zoë"; b REF e; b PartOf e x',
            '(? [X] : (name(actual,X,"zo<eb>") & ~ (? [E] : part(actual,X,E))))',
        ),
        (
            "a NEGATION b; b REF x; p PRESUPPOSITION b; p REF y; p User y x",
            "~ (? [X,Y] : user(actual,Y,X))",
        ),
        (
            'a REF x; a otter "n.01" x; a CONSEQUENCE b; b REF e; b Theme e x',
            "(! [X] : ('otter.n.01'(actual,X) => (? [E] : theme(actual,E,X))))",
        ),
        (
            'a NECESSITY b; b REF x; b EQU x "now"',
            '(! [B] : (accessible_world(actual,B) => (? [X] : (X = "now"))))',
        ),
        (
            "a REF e; a Proposition e b; a ATTRIBUTION b; b REF x; b Agent x e",
            "(? [B,E] : (proposition(actual,E,B) & "
            "(attribution_world(actual,B) & (? [X] : agent(B,X,E)))))",
        ),
        (
            'a REF x; a DIS b c; b EQU x "1"; c EQU x "+"',
            '(? [X] : ((X = "1") | equ(actual,X,"+")))',
        ),
    ],
)
def test_first_order_logic(clauses, formula):
    assert body(boxed(clauses), "fol") == ["fof('d', axiom,", f"    {formula})."]


def test_views():
    document = only(
        "# derivation = [ba s [lx np n] s\\np]\n"
        "川獺 otter CON n O []\n浮く float ENS s\\np O [Theme]"
    )
    assert views.token_table(document).splitlines() == [
        "token  sym    sem  cat   sns  rol",
        "川獺   otter  CON  n     O    []",
        "浮く   float  ENS  s\\np  O    [Theme]",
    ]
    assert views.derivation_view(document.sentences[0]).splitlines() == [
        "川獺  浮く",
        "────  ────",
        " n    s\\np",
        "───*",
        " np",
        "─────────<",
        "    s",
    ]
