"""The project's own sentences, and ways to run the command on them."""

from harness import PARABOX, run
from parabox.examples import EXAMPLES, FOLDER

LETTER, HORSE, GARDEN = EXAMPLES
SOURCES = FOLDER / "en.conll"
GERMAN = FOLDER / "de.tsv"


def parabox(*arguments, **options):
    done = run(PARABOX, *map(str, arguments), check=False, **options)
    assert "Traceback" not in done.stderr
    return done


def body(example):
    """An example's source without its id, to stand as one sentence of a longer document."""
    return example.source.partition("\n")[2] + "\n"


def token(result, form):
    return next(token for token in result.document.tokens if token.form == form)


def span(text, part):
    return text.index(part), text.index(part) + len(part)


SHE_LAUGHED = """\
# raw sent = She laughed.
She	She	female	PRO	np	female.n.02	[]
laughed	laughed	laugh	EPS	s:dcl\\np	laugh.v.01	[Agent]
.	.	.	NIL	.	O	[]

"""
