"""The projector's own figures: confidence, English onto itself, derivations alone, no model.

python benchmarks/projector.py DATA [--encoder labse]
"""

import argparse
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from parabox import Item, Pipeline
from parabox.evaluation import by_characters, is_word, wrong_layers
from parabox.workers import chunks
from parabox_core.document import Token
from parabox_core.equality import same_drs
from parabox_core.formats import conll, read_documents, read_pairs
from parabox_core.result import Result, Status

LANGUAGES = ("de", "it", "nl")
BANDS = (0.5, 0.8, 0.95)


def project_dev(pipeline: Pipeline, data: Path, language: str, called: str) -> list[Result]:
    folder = data / "pairs" / language
    pairs = read_pairs(folder / "dev.en.conll", folder / "dev.tsv", language)
    return pipeline.project_batch(Item(source, target.text, called) for source, target in pairs)


def share(answers: Iterable[bool]) -> str:
    found = list(answers)
    return f"{100 * sum(found) / len(found):.1f}%"


def has_english_drs(result: Result) -> bool:
    return bool(result.drs and result.source_drs and same_drs(result.drs, result.source_drs))


def confidence(pipeline: Pipeline, data: Path) -> None:
    words, right = Counter(), Counter()
    for language in LANGUAGES:
        golds = read_documents(data / "pairs" / language / "dev.gold.conll", language)
        wanted = {gold.id: by_characters(gold) for gold in golds}
        results = project_dev(pipeline, data, language, language)
        print(f"{language}: English DRS {share(map(has_english_drs, results))}")
        for result in results:
            for span, token in by_characters(result.document).items():
                if is_word(token):
                    gold, band = (
                        wanted[result.document.id].get(span),
                        bisect(BANDS, token.confidence),
                    )
                    words[band] += 1
                    right[band] += bool(gold) and not any(wrong_layers(gold, token))
    for band, least in enumerate((0, *BANDS)):
        accuracy = 100 * right[band] / max(words[band], 1)
        print(f"confidence from {least}: {words[band]} words, {accuracy:.1f}% right in every layer")


def onto_itself(pipeline: Pipeline, data: Path) -> None:
    documents = read_documents(data / "english" / "dev.conll")
    results = pipeline.project_batch(Item(it, it.text, "en") for it in documents)
    print(f"en onto itself: same DRS {share(map(has_english_drs, results))}")


def in_fives(pipeline: Pipeline, data: Path, language: str) -> None:
    alone = project_dev(pipeline, data, language, language)
    alone = [it for it in alone if len(it.source.sentences) == len(it.document.sentences) == 1]
    kept = []
    for five in chunks(alone, 5):
        rows = (conll.write(Result(it.source, Status.BOXED)).splitlines() for it in five)
        sentences = ("\n".join(row for row in found if "\t" in row) for found in rows)
        source = "# newdoc id = five\n" + "\n\n".join(sentences)
        whole = pipeline.project(source, " ".join(it.document.text for it in five), language)
        statuses = zip(whole.document.sentences, whole.sentence_statuses, strict=True)
        proved = {_forms(it.tokens) for it, status in statuses if status is Status.IDENTICAL}
        kept += [
            _forms(it.document.tokens) in proved for it in five if it.status is Status.IDENTICAL
        ]
    print(f"{language} in documents of five: identical sentences kept {share(kept)}")


def _forms(tokens: Iterable[Token]) -> str:
    return "".join(it.form.replace("~", "") for it in tokens if not it.is_empty_element)


def derivations_alone(pipeline: Pipeline, data: Path, language: str) -> None:
    folder = data / "ccg"
    texts = (folder / f"dev.{language}.txt").read_text("utf-8").splitlines()
    pairs = zip(read_documents(folder / "dev.en.parse.tags"), texts, strict=True)
    results = pipeline.project_batch(Item(source, text, language) for source, text in pairs)
    golds = read_documents(folder / f"dev.{language}.parse.tags", language)
    right = []
    for gold, result in zip(golds, results, strict=True):
        found = {span: token.cat for span, token in by_characters(result.document).items()}
        right += [found.get(span) is token.cat for span, token in by_characters(gold).items()]
    derived = share(result.status is Status.DERIVED for result in results)
    print(f"{language} with no semantics: derived {derived}, categories {share(right)}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", default="off")
    arguments = parser.parse_args()
    pipeline, data = Pipeline(encoder=arguments.encoder), arguments.data
    for language in LANGUAGES:
        derivations_alone(pipeline, data, language)
        in_fives(pipeline, data, language)
    confidence(pipeline, data)
    onto_itself(pipeline, data)
    results = project_dev(pipeline, data, "nl", "af")
    print(f"nl as a language with no models: English DRS {share(map(has_english_drs, results))}")


if __name__ == "__main__":
    main()
