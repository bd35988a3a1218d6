"""The command `demo`."""

import io
import sys

from parabox.examples import EXAMPLES, Example
from parabox.pipeline import Pipeline
from parabox_core.formats import box, views
from parabox_core.result import Result

_LETTER, _HORSE, _GARDEN = EXAMPLES
_SHIFTED = "Drei Hunde schlafen im Garten."


def demo() -> None:
    """Project the project's own examples into German, Italian and Dutch."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    pipeline = Pipeline()

    def project(example: Example, language: str, translation: str | None = None) -> Result:
        text = translation or example.translations[language]
        result = pipeline.project(example.source, text, language)
        english = result.source.text if result.source else ""
        print(f"{'═' * 78}\nen  {english}\n{language}  {text}\n{result.status}", end="")
        print(f": {result.reason.message}\n" if result.reason else "\n")
        return result

    for example, language in ((_LETTER, "de"), (_HORSE, "it"), (_GARDEN, "nl")):
        result = project(example, language)
        print(views.token_table(result.document))
        print(*map(views.derivation_view, result.document.sentences), sep="\n")
        print(*box.draw(result.drs) if result.drs else (), "", sep="\n")

    differences = project(_GARDEN, "de", _SHIFTED).differences
    print("only in the English:    ", *differences.source)
    print("only in the translation:", *differences.target)
