"""The boxer as a stage."""

from collections.abc import Sequence
from dataclasses import replace

from parabox_boxer.anaphora import resolve
from parabox_boxer.composition import Composer
from parabox_boxer.discourse import Discourse
from parabox_boxer.meanings import Frame
from parabox_core import __version__
from parabox_core.chart import parse
from parabox_core.document import Document, Sentence
from parabox_core.errors import Failure, ParaboxError, attempt_each
from parabox_core.rules import check_derivation
from parabox_core.semtags import SEMTAGS
from parabox_core.stages import Boxed


class BoxerService:
    def version(self, language: str) -> str:
        return __version__

    def load(self) -> None:
        """The boxer has no model."""

    def box(self, documents: Sequence[Document]) -> list[Boxed | Failure]:
        return attempt_each(box_document, documents)


def box_document(document: Document) -> Boxed:
    sentences = [_derived(sentence) for sentence in document.sentences]
    tokens = document.tokens
    discourse = Discourse.of_length(len(tokens))
    box, first = None, 0
    for sentence in sentences:
        assert sentence.derivation
        previous, box = box, discourse.new_box(box, "CONTINUATION")
        box.clause = None
        if previous:
            discourse.clauses[previous.name, "CONTINUATION", (box.name,)] = ()
        Composer(discourse, sentence, first).utterance(sentence.derivation)(box, Frame())
        first += len(sentence.tokens)
    chosen = resolve(discourse, tokens, document.antecedents_given) if discourse.mentions else {}
    if chosen and not document.antecedents_given:
        first = 0
        for index, sentence in enumerate(sentences):
            updated = tuple(
                token._replace(antecedent=chosen[number]) if number in chosen else token
                for number, token in enumerate(sentence.tokens, first)
            )
            sentences[index] = Sentence(updated, sentence.derivation)
            first += len(updated)
    boxed = replace(document, sentences=tuple(sentences), antecedents_given=True)
    return Boxed(boxed, discourse.finish())


def _derived(sentence: Sentence) -> Sentence:
    categories = []
    for token in sentence.tokens:
        if token.sem not in SEMTAGS:
            raise ParaboxError(f"'{token.form}' has the unknown semtag '{token.sem}'")
        if token.cat is None:
            raise ParaboxError(f"'{token.form}' has no category")
        categories.append(token.cat)
    if sentence.derivation:
        check_derivation(sentence.derivation, categories)
        return sentence
    if derivation := parse(categories):
        return Sentence(sentence.tokens, derivation)
    raise ParaboxError("the categories of this sentence do not combine")
