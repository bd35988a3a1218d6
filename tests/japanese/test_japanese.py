from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from parabox import Item, Pipeline, Status
from parabox_core.equality import same_drs
from parabox_core.formats import conll, read_documents, read_pairs

HERE = Path(__file__).parent
ENGLISH = {document.id: document for document in read_documents(HERE / "english.conll")}
ANALYSES = list(read_documents(HERE / "analyses.conll", "ja"))
PIPELINE = Pipeline(encoder="off")


def project(name, translation):
    return PIPELINE.project(ENGLISH[name], translation, "ja")


def senses(document):
    return [(token.form, token.sns) for token in document.tokens if token.sns]


@pytest.mark.parametrize("analysis", ANALYSES, ids=lambda analysis: analysis.id)
def test_each_analysis_boxes_to_the_english_drs(analysis):
    assert same_drs(PIPELINE.box(analysis).drs, PIPELINE.box(ENGLISH[analysis.id]).drs)


@pytest.mark.parametrize("analysis", ANALYSES, ids=lambda analysis: analysis.id)
def test_projection_puts_each_sense_where_the_analysis_has_it(analysis):
    result = project(analysis.id, analysis.text)
    assert (result.status, result.reason) == (Status.IDENTICAL, None)
    assert sorted(senses(result.document)) == sorted(senses(analysis))
    assert same_drs(PIPELINE.box(conll.write(result)).drs, result.source_drs)


@pytest.mark.parametrize(
    ("name", "translation"),
    [
        ("order", "犬は猫を追いかけました。"),
        ("order", "犬が猫を追いかけたんだよ。"),
        ("order", "猫は犬に追いかけられた。"),
        ("recipient", "メアリーは花をトムにあげた。"),
        ("counter", "私は３つのりんごを買いました。"),
        ("clock", "その店は９時３０分に開きます。"),
        ("potential", "彼女はこの本を読むことができません。"),
    ],
)
def test_politeness_word_order_and_script_change_nothing(name, translation):
    assert project(name, translation).status is Status.IDENTICAL


SHIFTS = {
    "negation": [
        ("order", "犬が猫を追いかけなかった。"),
        ("negation", "彼は魚を食べる。"),
        ("past-negation", "彼女はその帽子を買いました。"),
        ("never", "彼は決してコーヒーを飲む。"),
        ("adjective", "このスープは熱くない。"),
        ("copula", "彼女の父は医者ではありませんでした。"),
        ("potential", "彼女はこの本が読める。"),
    ],
    "tense": [
        ("order", "犬が猫を追いかける。"),
        ("negation", "彼は魚を食べなかった。"),
        ("past-negation", "彼女はその帽子を買いません。"),
        ("progressive", "母は手紙を書いていました。"),
        ("future", "私たちは明日先生に会いました。"),
        ("adjective", "このスープは熱かった。"),
        ("past-adjective", "部屋は暗くない。"),
        ("copula", "彼女の父は医者です。"),
        ("state", "トムはメアリーが好きだった。"),
        ("desire", "私はお茶を飲みたかった。"),
        ("necessity", "あなたはドアを閉めなければならなかった。"),
    ],
    "roles": [
        ("order", "犬を猫が追いかけた。"),
        ("order", "猫が犬を追いかけた。"),
        ("order", "猫は犬を追いかけた。"),
        ("order", "犬が猫に追いかけられた。"),
        ("recipient", "メアリーにトムが花をあげました。"),
        ("recipient", "メアリーはトムを花にあげました。"),
        ("passive", "少年はその窓に割られた。"),
        ("state", "メアリーはトムが好きだ。"),
        ("having", "弟には私がいる。"),
    ],
    "number": [
        ("counter", "私はりんごを四個買った。"),
        ("numeral", "２６人の学生が来た。"),
        ("clock", "店は九時に開く。"),
    ],
    "pronoun": [("light-verb", "彼女は歴史を勉強した。")],
    "question": [("light-verb", "彼は歴史を勉強しましたか。")],
}


@pytest.mark.parametrize(
    ("code", "name", "translation"),
    [(code, *case) for code, cases in SHIFTS.items() for case in cases],
)
def test_a_shift_in_meaning_is_named(code, name, translation):
    result = project(name, translation)
    assert (result.status, result.reason.code) == (Status.DIFFERS, code)


@pytest.mark.parametrize(
    ("name", "translation"),
    [
        ("order", "犬が馬を追いかけた。"),
        ("order", "犬が猫を追いかけさせた。"),
        ("order", "黒い犬が猫を追いかけた。"),
        ("order", "犬が猫を追いかけたそうだ。"),
        ("path", "彼女は図書館から学校まで歩いた。"),
        ("existence", "椅子の上に猫がいます。"),
        ("existence", "猫の下に椅子があります。"),
        ("possessor", "妹のトムは自転車を売った。"),
        ("comparison", "メアリーはトムより年上だ。"),
        ("reason", "彼は寝たので疲れていた。"),
        ("complement", "私は金持ちだと彼は思う。"),
        ("necessity", "あなたはドアを閉めてもいい。"),
        ("necessity", "あなたはドアを閉めてはいけない。"),
        ("relative", "女性を書いた手紙は若い。"),
        ("light-verb", "彼は歴史を勉強したかった。"),
    ],
)
def test_another_meaning_is_never_identical(name, translation):
    assert project(name, translation).status is not Status.IDENTICAL


def test_the_dictionary_vouches_for_a_word_that_the_parallel_text_lacks():
    source = (HERE / "english.conll").read_text(encoding="utf-8").split("\n\n")[0]
    source = source.replace("cat", "weasel").replace("weasel.n.01", "weasel.n.02")
    assert PIPELINE.project(source, "犬がイタチを追いかけた。", "ja").status is Status.IDENTICAL
    assert (
        PIPELINE.project(source, "犬がカワウソを追いかけた。", "ja").status is not Status.IDENTICAL
    )


@pytest.mark.parametrize(("name", "least", "most"), [("dev", 0.55, 1.0), ("mismatched", 0.0, 0.01)])
def test_the_share_of_identical_pairs(data, name, least, most):
    folder = data / "pairs" / "ja"
    pairs = read_pairs(folder / f"{name}.en.conll", folder / f"{name}.tsv", "ja")
    sample = islice(pairs, 0, None, 3)
    results = PIPELINE.project_batch(Item(source, target.text, "ja") for source, target in sample)
    statuses = Counter(result.status for result in results)
    assert least <= statuses[Status.IDENTICAL] / len(results) <= most
