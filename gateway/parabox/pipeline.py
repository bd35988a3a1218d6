"""The Python API. Every interface drives the stages through this one class."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from parabox.api import Api, or_raise
from parabox.corrections import Corrections, audited
from parabox.inputs import document_of, raw_document
from parabox.item import Item, Names
from parabox.plans import Plan, ask, run, together
from parabox.projection import project_document
from parabox.proof import Prover
from parabox.settings import Settings, load_settings
from parabox.stages import Stages
from parabox_core.alignment import Alignment
from parabox_core.comparison import Comparison, compare
from parabox_core.correction import Side
from parabox_core.document import Document
from parabox_core.drs import Drs
from parabox_core.errors import Failure, ParaboxError
from parabox_core.result import Result
from parabox_core.stages import Pair


class Pipeline(Api):
    """Runs the stages: in this process, or as the services that the settings name."""

    def __init__(self, settings: Settings | None = None, *, encoder: str | None = None) -> None:
        settings = settings or load_settings()
        self.settings = settings.model_copy(update={"encoder": encoder}) if encoder else settings
        self.stages = Stages(self.settings)

    def project_batch(self, items: Iterable[Item]) -> list[Result]:
        return run(together(map(self._project, items)))

    def box_batch(self, documents: Iterable[Document | str], language: str = "en") -> list[Result]:
        return run(together(self._box(document, language) for document in documents))

    def annotate_batch(self, documents: Iterable[Document]) -> list[Result]:
        return run(together(map(self._annotate, documents)))

    def segment_batch(self, documents: Sequence[Document]) -> list[Document | Failure]:
        return self.stages.tokenizer.segment(documents)

    def align_batch(self, pairs: Sequence[Pair]) -> list[Alignment | Failure]:
        return self.stages.aligner.align(pairs)

    def compare(self, first: Drs, second: Drs, synonyms: bool = False) -> Comparison:
        return compare(first, second, synonyms)

    def _project(self, item: Item) -> Plan[Result]:
        id = item.source.id if item.id is None and isinstance(item.source, Document) else item.id
        target = Document(id or "", item.language, item.translation)
        try:
            source = document_of(item.source, "en")
            id = source.id if item.id is None else item.id
            target = raw_document(id, item.language, item.translation)
            corrections = Corrections.of(item.corrections, source.text, target.text)
            result = yield from self._corrected(source, target, item.names, corrections)
            unchecked = None
            if corrections.has_checked:
                unchecked = yield from self._corrected(
                    source, target, item.names, corrections.without_checked()
                )
            models = self.stages.versions(target.language, automatic=not source.sentences)
            return audited(replace(result, models=models), corrections, unchecked)
        except Exception as error:
            failed = Result.of_failure(Failure.of(error), target)
            return replace(failed, corrections=tuple(item.corrections))

    def _corrected(
        self, source: Document, target: Document, names: Names, corrections: Corrections
    ) -> Plan[Result]:
        target = or_raise((yield from ask(self.stages.tokenizer.segment, target)))
        target = corrections.set_boundaries(target, Side.TARGET)
        if source.sentences:
            source = corrections.set_boundaries(source, Side.SOURCE)
        else:
            source = yield from self._annotated(source, corrections)
        source = corrections.set_layers(source, Side.SOURCE)
        return (
            yield from project_document(Prover(self.stages, names, corrections), source, target)
        )

    def _annotated(self, raw: Document, corrections: Corrections) -> Plan[Document]:
        segmented = or_raise((yield from ask(self.stages.tokenizer.segment, raw)))
        segmented = corrections.set_boundaries(segmented, Side.SOURCE)
        return or_raise((yield from ask(self.stages.annotator.annotate, segmented)))

    def _annotate(self, document: Document) -> Plan[Result]:
        try:
            document = raw_document(document.id, document.language, document.text)
            document = yield from self._annotated(document, Corrections())
            result = yield from self._box(document, document.language)
            names = ("tokenizer", "annotator", "boxer")
            return replace(result, models=self.stages.versions_of(names, document.language))
        except Exception as error:
            return Result.of_failure(Failure.of(error), document)

    def _box(self, given: Document | str, language: str) -> Plan[Result]:
        try:
            document = document_of(given, language)
        except ParaboxError as error:
            return Result.of_failure(Failure.of(error), None if isinstance(given, str) else given)
        if not document.sentences:
            cause = "this is plain text, with no layers to box: annotate it instead"
            return Result.of_failure(Failure("input", cause), document)
        boxed = yield from ask(self.stages.boxer.box, document)
        if isinstance(boxed, Failure):
            return Result.of_failure(boxed, document)
        return Result.of_boxed(boxed)
