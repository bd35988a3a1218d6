"""Training learns a convention from corrected results, and needs no gold for a new language."""

from parabox import Correction, Layer, Pipeline, Side
from parabox.training.projector import train
from parabox_core.formats import write_results
from parabox_projector import ProjectorService
from projector.asking import best, request, rows
from support.english import annotate

CONVENTION = r"(s:dcl\np)/pp"


def test_a_model_learns_from_corrected_results(tmp_path):
    pipeline, data, out = Pipeline(encoder="off"), tmp_path / "data", tmp_path / "out"
    results = []
    for name in ("Tom", "Mary", "John", "Daniel"):
        start = len(name) + 1
        fix = Correction(Side.TARGET, start, start + 5, Layer.CAT, CONVENTION)
        source = annotate(f"{name} died in the war .")
        results.append(pipeline.project(source, f"{name} starb im Krieg.", "de", corrections=[fix]))
    (data / "corrected").mkdir(parents=True)

    write_results(results * 40, "jsonl", data / "corrected" / "results.jsonl")

    train(data, out, ["de"])

    assert [path.name for path in (out / "projector").iterdir()] == ["de.npz"]
    projection = request("Tom died in the war .", "Tom starb im Krieg .", "de")
    (learnt,) = ProjectorService(out).project([projection])[0]
    assert CONVENTION in rows(learnt)["starb"]
    assert CONVENTION not in rows(best(projection))["starb"]


def test_a_language_with_no_gold_pairs_needs_no_model(tmp_path):
    train(tmp_path, tmp_path / "out", ["fr"])
    assert not (tmp_path / "out").exists()
