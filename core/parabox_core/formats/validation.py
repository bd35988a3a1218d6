"""What every reader demands of a document, whatever its format."""

from parabox_core.derivation import Derivation, Rule
from parabox_core.document import Document
from parabox_core.errors import LimitError, ParaboxError
from parabox_core.formats.spelling import shown
from parabox_core.limits import MAX_DERIVATION_DEPTH, MAX_DOCUMENT_CHARACTERS, MAX_SENTENCE_TOKENS

_RULES = {rule.value: rule for rule in Rule}
_CHILDREN = dict.fromkeys(Rule, 2) | {
    Rule.LEXICAL: 0,
    Rule.TYPE_CHANGE: 1,
    Rule.FORWARD_TYPE_RAISING: 1,
    Rule.BACKWARD_TYPE_RAISING: 1,
}


def read_rule(name: str, children: int) -> Rule:
    if not (rule := _RULES.get(name)):
        raise ParaboxError(f"{shown(name)} is not a combinatory rule")
    if children != _CHILDREN[rule]:
        raise ParaboxError(f"the rule {rule} takes {_CHILDREN[rule]} children, not {children}")
    return rule


def check_depth(depth: int) -> None:
    if depth > MAX_DERIVATION_DEPTH:
        raise LimitError(f"a derivation is more than {MAX_DERIVATION_DEPTH} levels deep")


def check_length(characters: int) -> None:
    if characters > MAX_DOCUMENT_CHARACTERS:
        raise LimitError(f"the document has more than {MAX_DOCUMENT_CHARACTERS:,} characters")


def check_tokens(count: int) -> None:
    if count > MAX_SENTENCE_TOKENS:
        raise LimitError(f"a sentence has more than {MAX_SENTENCE_TOKENS} tokens")


def check_leaves(derivation: Derivation, tokens: int) -> None:
    leaves = sum(1 for _ in derivation.leaves())
    if leaves != tokens:
        raise ParaboxError(f"the derivation has {leaves} leaves, and its sentence {tokens} tokens")


def checked(document: Document) -> Document:
    """The document, if it is within the limits and its spans lie in its text."""
    length = len(document.text)
    check_length(length)
    covered = 0
    for tokens, _ in document.sentences:
        check_tokens(len(tokens))
        for token in tokens:
            covered += token.end - token.start or 1
            if not 0 <= token.start <= token.end <= length:
                span = f"{token.start},{token.end}"
                raise ParaboxError(f"the span {span} of {shown(token.form)} is not in the text")
            if token.antecedent and not 0 <= token.antecedent[0] <= token.antecedent[1] <= length:
                raise ParaboxError(f"the antecedent of {shown(token.form)} is not in the text")
    # Empty and overlapping tokens must not make a short text as costly as a huge one.
    check_length(covered // 2)
    return document
