"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from parabox.item import Names
from parabox.output import FORMATS
from parabox_core.languages import normalise_language

if TYPE_CHECKING:

    class Format(StrEnum):
        conll = "conll"
        clf = "clf"
else:
    Format = StrEnum("Format", {name: name for name in FORMATS})

SourceArgument = Annotated[
    Path,
    Argument(
        metavar="SOURCE",
        help="English as CoNLL, .parse.tags, .drs.xml, a PMB release folder, JSON Lines or text.",
    ),
]
TranslationsArgument = Annotated[
    Path,
    Argument(metavar="TRANSLATIONS", help="id<TAB>text lines, CSV, or plain lines in order."),
]
FileArgument = Annotated[Path, Argument(metavar="FILE", help="A file, or - for standard input.")]

To = Annotated[
    str,
    Option("--to", parser=normalise_language, metavar="LANG", help="The translations' language."),
]
Lang = Annotated[
    str, Option("--lang", parser=normalise_language, metavar="LANG", help="The file's language.")
]
FormatOption = Annotated[
    Format, Option("--format", "-f", case_sensitive=False, help="Of the output.")
]
OutputPath = Annotated[
    Path | None, Option("--output", "-o", help="Write here, not to standard output.")
]
Workers = Annotated[int, Option(min=1, max=256, help="How many processes do the work.")]
Encoder = Annotated[
    str | None,
    Option(help="The aligner's encoder: off (the default), labse, minilm, or a name or folder."),
]
NamesOption = Annotated[Names, Option(help="Which language gives a name its symbol.")]
CorrectionsPath = Annotated[
    Path | None, Option(help="JSON Lines of corrections, or of corrected results.")
]
Server = Annotated[
    str | None, Option(metavar="URL", help="Send the work to a gateway, with PARABOX_API_KEY.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
