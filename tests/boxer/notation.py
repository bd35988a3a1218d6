"""A short way to write layers and DRSs in tests."""

import re

from parabox_boxer import BoxerService
from parabox_core.category import parse_category
from parabox_core.document import Document, Sentence, Token
from parabox_core.drs import Clause, Drs
from parabox_core.errors import Failure

SHORT_CATEGORIES = {
    "VP": r"(s:dcl\np)",
    "INF": r"(s:b\np)",
    "TO": r"(s:to\np)",
    "PT": r"(s:pt\np)",
    "ING": r"(s:ng\np)",
    "PSS": r"(s:pss\np)",
    "ADJ": r"(s:adj\np)",
    "ADV": r"((s\np)\(s\np))",
    "PREADV": r"((s\np)/(s\np))",
}
WORDS = {
    "Ada": "PER|n|female.n.02",
    "Bo": "PER|n|male.n.02",
    "I": "PRO|np|=speaker",
    "you": "PRO|np|=hearer",
    "he": "PRO|np|=male",
    "she": "PRO|np|=female",
    "it": "PRO|np|=entity",
    "a": "DIS|np/n",
    "the": "DEF|np/n",
    "every": "AND|np/n",
    "no": "NOT|np/n",
    "not": "NOT|ADV",
    "otter": "CON|n|otter.n.01",
    "kite": "CON|n|kite.n.03",
    "hums": "ENS|VP|hum.v.01|Agent",
    "hummed": "EPS|VP|hum.v.01|Agent",
    "hum": "EXS|INF|hum.v.01|Agent",
    "mended": "EPS|VP/np|mend.v.01|Patient,Agent",
    "mend": "EXS|INF/np|mend.v.01|Patient,Agent",
    "does": "NOW|VP/INF",
    "did": "PST|VP/INF",
    "can": "POS|VP/INF",
    "is": "NOW|VP/ADJ",
    "calm": "IST|ADJ|calm.a.01|Attribute",
    "to": "NIL|TO/INF",
    ".": "NIL|.",
}


def category(text):
    return parse_category(re.sub("[A-Z]+", lambda match: SHORT_CATEGORIES[match[0]], text))


def document(text, **fields):
    """Words are `form|semtag|category`, then any of `sense.n.01`, `Role,Role` and `=symbol`.

    A word in `WORDS` needs only its form. ` // ` parts sentences.
    """
    sentences, forms, start = [], [], 0
    for sentence in text.split(" // "):
        tokens = []
        for word in sentence.split():
            form, _, layers = word.partition("|")
            semtag, cat, *more = (layers or WORDS[form]).split("|")
            symbol = next((it[1:] for it in more if it[0] == "="), form.lower())
            sense = next((it for it in more if it[0].islower()), "")
            roles = next((tuple(it.split(",")) for it in more if it[0].isupper()), ())
            end = start + len(form) * (form != "ø")
            tokens.append(Token(form, start, end, symbol, semtag, category(cat), sense, roles))
            forms.append(form.replace("ø", ""))
            start = end + 1
        sentences.append(Sentence(tuple(tokens)))
    return Document("test", "en", " ".join(forms), tuple(sentences), **fields)


def boxed(source):
    (result,) = BoxerService().box([document(source) if isinstance(source, str) else source])
    assert not isinstance(result, Failure), result.message
    return result


def drs(text):
    """Boxes are parted by `;`, as in `b1: dog.n.01 x1, Agent e1 x1; b2: ...`.

    The first concept of a referent also introduces it, and `PRE` is `PRESUPPOSITION`.
    """
    clauses, introduced = [], set()
    for part in text.split(";"):
        box, _, conditions = part.strip().partition(":")
        for condition in conditions.split(","):
            operator, *terms = condition.replace("PRE ", "PRESUPPOSITION ").split()
            terms = [term if re.fullmatch(r"[bestx]\d", term) else f'"{term}"' for term in terms]
            if "." in operator:
                operator, _, sense = operator.partition(".")
                if terms[0] not in introduced:
                    introduced.add(terms[0])
                    clauses.append(Clause(box, "REF", (terms[0],)))
                terms.insert(0, f'"{sense}"')
            clauses.append(Clause(box, operator, tuple(terms)))
    return Drs(tuple(clauses))
