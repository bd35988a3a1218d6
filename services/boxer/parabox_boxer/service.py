"""The boxer as a stage: check the layers, find derivations, compose, bind, check the DRS."""

from collections.abc import Mapping, Sequence

from parabox_boxer.binding import resolve
from parabox_boxer.composition import Composer
from parabox_boxer.discourse import CONTINUATION, Discourse
from parabox_boxer.meanings import Frame
from parabox_core import __version__
from parabox_core.category import Category
from parabox_core.chart import parse
from parabox_core.derivation import Derivation
from parabox_core.document import Document, Sentence, Span, Token
from parabox_core.errors import Failure, LimitError, ParaboxError, attempt_each
from parabox_core.limits import MAX_SENTENCE_TOKENS
from parabox_core.rules import check_derivation
from parabox_core.semtags import SEMTAGS
from parabox_core.stages import Boxed
from parabox_core.wellformed import check


class BoxerService:
    def version(self, language: str) -> str:
        return __version__

    def load(self) -> None:
        """There is no model to load."""

    def box(self, documents: Sequence[Document]) -> list[Boxed | Failure]:
        # One step for the whole batch, then the next: each finds its code in the CPU's caches.
        return attempt_each(_checked, attempt_each(_boxed, attempt_each(_derived, documents)))


def _derived(document: Document) -> tuple[Document, list[Derivation]]:
    if not document.tokens:
        raise ParaboxError("the document has no tokens")
    return document, [_derivation(*it) for it in enumerate(document.sentences, 1)]


def _boxed(derived: tuple[Document, list[Derivation]]) -> Boxed:
    document, derivations = derived
    tokens = document.tokens
    discourse = _compose(derivations, tokens)
    antecedents = resolve(discourse, tokens, document.antecedents_given)
    sentences = _completed(document.sentences, derivations, antecedents)
    analysed = Document(
        document.id, document.language, document.text, sentences, True, document.automatic
    )
    return Boxed(analysed, discourse.finish())


def _derivation(number: int, sentence: Sentence) -> Derivation:
    try:
        if len(sentence.tokens) > MAX_SENTENCE_TOKENS:
            raise LimitError(f"it has more than {MAX_SENTENCE_TOKENS} tokens")
        categories = [_checked_category(token) for token in sentence.tokens]
        if sentence.derivation:
            check_derivation(sentence.derivation, categories)
            return sentence.derivation
        if derivation := parse(categories):
            return derivation
        raise ParaboxError(f"no rule joins the categories of {_quoted(sentence.tokens)}")
    except ParaboxError as error:
        raise type(error)(f"sentence {number}: {error}") from None


def _checked_category(token: Token) -> Category:
    if token.sem not in SEMTAGS:
        fault = f"the unknown semtag '{token.sem}'" if token.sem else "no semtag"
        raise ParaboxError(f"'{token.form}' has {fault}")
    if token.cat is None:
        raise ParaboxError(f"'{token.form}' has no category")
    return token.cat


def _compose(derivations: Sequence[Derivation], tokens: Sequence[Token]) -> Discourse:
    discourse = Discourse(len(tokens))
    composer = Composer(discourse, tokens)
    box = None
    try:
        for derivation in derivations:
            box = discourse.open(box, CONTINUATION, (composer.position + 1,))
            box.first = box
            composer.utterance(derivation)(box, Frame())
    except RecursionError:
        raise LimitError("a sentence nests too deeply") from None
    return discourse


def _checked(boxed: Boxed) -> Boxed:
    for fault in check(boxed.drs):
        tokens = boxed.document.tokens
        at_fault = [tokens[index] for index in fault.clause.tokens] if fault.clause else tokens
        raise ParaboxError(f"{_quoted(at_fault)} gives an ill-formed DRS: {fault.message}")
    return boxed


def _completed(
    sentences: Sequence[Sentence],
    derivations: Sequence[Derivation],
    antecedents: Mapping[int, Span],
) -> tuple[Sentence, ...]:
    completed, first = [], 0
    for (tokens, _), derivation in zip(sentences, derivations, strict=True):
        if antecedents:
            tokens = tuple(
                token._replace(antecedent=antecedents[index]) if index in antecedents else token
                for index, token in enumerate(tokens, first)
            )
        completed.append(Sentence(tokens, derivation))
        first += len(tokens)
    return tuple(completed)


def _quoted(tokens: Sequence[Token]) -> str:
    shown = " ".join(token.form for token in tokens[:12])
    return f"'{shown}{' ...' * (len(tokens) > 12)}'"
