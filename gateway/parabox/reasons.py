"""Words the reason for a status, naming the words at fault."""

from collections.abc import Iterable, Sequence

from parabox_core.document import Document
from parabox_core.result import Differences, Reason
from parabox_core.stages import Finding

MOST_FINDINGS_NAMED = 4
MOST_WORDS_NAMED = 12

_SUBJECTS = {"roles": "who does what", "word": "a word", "added": "a word", "dropped": "a word"}


def of_findings(findings: Sequence[Finding], source: Document, target: Document) -> Reason:
    """Contradictions where there are any, else the doubts."""
    decisive = [finding for finding in findings if finding.contradicts] or list(findings)
    if not decisive:
        doubtful = [n for n, token in enumerate(target.tokens) if not token.supported]
        decisive = [Finding("word", False, (), tuple(doubtful))]
    messages = dict.fromkeys(_message(finding, source, target) for finding in decisive)
    return Reason(decisive[0].code, "; ".join(list(messages)[:MOST_FINDINGS_NAMED]))


def of_differences(differences: Differences, source: Document, target: Document) -> Reason:
    english = words(source, (n for clause in differences.source for n in clause.tokens))
    translated = words(target, (n for clause in differences.target for n in clause.tokens))
    places = [f"{english} in the English"] * bool(english)
    places += [f"{translated} in the translation"] * bool(translated)
    message = "no derivation gives the English DRS"
    return Reason("other_drs", f"{message}: see {' and '.join(places)}" if places else message)


def of_no_derivation(target: Document) -> Reason:
    return Reason("no_derivation", f"no derivation was found for {excerpt(target)}")


def of_unmatched(source: Document, target: Document) -> Reason:
    if target.sentences:
        return Reason("added_sentence", f"the sentence {excerpt(target)} is not in the English")
    return Reason("dropped_sentence", f"the sentence {excerpt(source)} is not translated")


def _message(finding: Finding, source: Document, target: Document) -> str:
    english, translated = words(source, finding.source), words(target, finding.target)
    subject = _SUBJECTS.get(finding.code, f"the {finding.code}")
    if not finding.contradicts:
        if english and translated:
            return f"nothing shows that {translated} translates {english}"
        return f"nothing in the {'translation' if english else 'English'} vouches for " + (
            english or translated or subject
        )
    if english and translated:
        return f"{subject} differs: {english} is translated as {translated}"
    if english:
        return f"the translation leaves out {english}"
    return f"the translation adds {translated}" if translated else f"{subject} differs"


def words(document: Document, indices: Iterable[int]) -> str:
    tokens = document.tokens
    forms = [tokens[n].form for n in sorted(set(indices)) if not tokens[n].is_empty_element]
    more = " …" if len(forms) > MOST_WORDS_NAMED else ""
    return f"'{' '.join(forms[:MOST_WORDS_NAMED]).replace('~', ' ')}{more}'" if forms else ""


def excerpt(document: Document) -> str:
    return words(document, range(len(document.tokens)))
