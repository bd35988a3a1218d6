"""Builds requests with the real boxer and aligner, or from given links."""

from dataclasses import replace

from parabox.inputs import pretokenised
from parabox_aligner import AlignerService
from parabox_boxer import BoxerService
from parabox_core.alignment import Alignment, Evidence, Gloss, Link
from parabox_core.document import Document
from parabox_core.equality import same_drs
from parabox_core.stages import Boxed, Pair, Projection
from parabox_projector import ProjectorService
from support.english import annotate

ALIGNER, BOXER, PROJECTOR = AlignerService(), BoxerService(), ProjectorService()


def english(*sentences: str) -> Document:
    """With derivations. The words are those of the tests' small dictionary."""
    documents = [BOXER.box([annotate(sentence)])[0].document for sentence in sentences]
    return replace(documents[0], sentences=tuple(it.sentences[0] for it in documents))


def request(source: str, translation: str, language: str, links: str | None = None) -> Projection:
    """`links` lists the English token behind each target token, or `-` for none."""
    document, target = english(source), pretokenised(translation.split(), language)
    if links is None:
        return Projection(document, target, ALIGNER.align([Pair(document, target)])[0])
    found = [
        Link(int(word), position, 0.95, Evidence.FOR)
        for position, words in enumerate(links.split())
        for word in words.split("+")
        if word != "-"
    ]
    return Projection(
        document, target, Alignment((), tuple(found), (Gloss(),) * len(target.tokens))
    )


def best(projection: Projection):
    (analysis,) = PROJECTOR.project([projection])[0]
    return analysis


def rows(analysis) -> dict[str, str]:
    """Each token's semtag, category and roles."""
    return {
        token.form: f"{token.sem} {token.cat} {','.join(token.rol)}".strip()
        for token in analysis.document.tokens
    }


def keeps_meaning(projection: Projection, analysis) -> bool:
    source, target = BOXER.box([projection.source, analysis.document])
    return isinstance(target, Boxed) and same_drs(source.drs, target.drs)
