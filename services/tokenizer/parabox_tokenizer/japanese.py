"""Japanese: Sudachi finds the morphemes, and the patterns of a data file group them into tokens."""

import tomllib
from collections.abc import Iterator, Mapping
from itertools import accumulate
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import regex

from parabox_core.document import Sentence, Token
from parabox_core.errors import LimitError, SetupError, import_extra
from parabox_core.models import check_format_version
from parabox_tokenizer.characters import CHUNK, form_of, plain_characters
from parabox_tokenizer.rules import sentence_spans

FORMAT_VERSION = 1
_LONGEST_SENTENCE = 4000
"""In characters. Sudachi takes 48 kB at a time."""

_NAME = regex.compile(r"\$(\w+)")
_MORPHEME = regex.compile(r"<([^<>@#]*)(?:@([^<>#]*))?(?:#([^<>]*))?>")


class _Morpheme(NamedTuple):
    surface: str
    lemma: str
    tags: str
    start: int
    end: int
    """In the plain spelling of the sentence."""

    def encode(self) -> str:
        return f"\n{self.surface}\t{self.lemma}\t-{self.tags}-\r"


class JapaneseSegmenter:
    """Gives each token its dictionary form as `sym`, and its word class as a first `sem`."""

    def __init__(self, path: Path) -> None:
        try:
            table = tomllib.loads(path.read_text(encoding="utf-8"))
            check_format_version(table["format_version"], FORMAT_VERSION, path)
            self._units = [
                (_compile(unit["pattern"], table["parts"]), unit.get("lemma", "{}"))
                for unit in [*table["units"], {"pattern": "<>"}]
            ]
            self._classes = {
                semtag: _compile(pattern, table["parts"])
                for semtag, pattern in table["classes"].items()
            }
            self._potential = table["potential"]
        except (OSError, KeyError, ValueError, regex.error) as error:
            raise SetupError(f"this is not a table of units: {error}", str(path)) from error
        import_extra("sudachidict_core", "ja")
        self._analyser = import_extra("sudachipy", "ja").Dictionary().tokenizer()
        self._lock = Lock()

    def segment(self, text: str) -> list[Sentence]:
        sentences = (tuple(self._tokens(text, *span)) for span in sentence_spans(text))
        return [Sentence(tokens) for tokens in sentences if tokens]

    def _tokens(self, text: str, offset: int, limit: int) -> Iterator[Token]:
        characters, bounds = plain_characters(text[offset:limit])
        # One character may have a plain spelling of several, such as ㍉, and is never cut.
        places = dict(zip(accumulate(map(len, characters), initial=0), bounds, strict=False))
        start = None
        for first, last, lemma, semtag in self._group(list(self._analyse("".join(characters)))):
            if start is None:
                start = offset + places[first]
            if last in places:
                end = offset + places[last]
                yield Token(form_of(text[start:end]), start, end, lemma, semtag)
                start = None

    def _analyse(self, sentence: str) -> Iterator[_Morpheme]:
        if len(sentence) > _LONGEST_SENTENCE:
            raise LimitError(f"a sentence has more than {_LONGEST_SENTENCE:,} characters")
        for chunk in CHUNK.finditer(sentence):
            with self._lock:
                found = list(self._analyser.tokenize(chunk[0]))
            for each in found:
                tags = "-".join(tag for tag in each.part_of_speech() if tag != "*")
                span = chunk.start() + each.begin(), chunk.start() + each.end()
                morpheme = _Morpheme(each.surface(), each.normalized_form(), tags, *span)
                if _is_potential(morpheme) and morpheme.surface not in self._potential["except"]:
                    yield from self._cut_potential(morpheme, each.dictionary_form())
                elif morpheme.surface:
                    yield morpheme

    def _cut_potential(self, verb: _Morpheme, citation: str) -> Iterator[_Morpheme]:
        """泳げる is `can swim`, and one token cannot hold both: 泳|げる."""
        stem = len(citation) - 2
        if not 0 < stem < len(verb.surface):
            yield verb
            return
        middle = verb.start + stem
        yield verb._replace(surface=verb.surface[:stem], end=middle)
        lemma, tags = self._potential["lemma"], self._potential["tags"]
        yield _Morpheme(verb.surface[stem:], lemma, tags, middle, verb.end)

    def _group(self, morphemes: list[_Morpheme]) -> Iterator[tuple[int, int, str, str]]:
        codes = [morpheme.encode() for morpheme in morphemes]
        encoded = "".join(codes)
        indices = {at: index for index, at in enumerate(accumulate(map(len, codes), initial=0))}

        def covered(start: int, end: int) -> list[_Morpheme]:
            return morphemes[indices[start] : indices[end]]

        position = 0
        while position < len(encoded):
            match, template = next(
                (match, template)
                for pattern, template in self._units
                if (match := pattern.match(encoded, position)) and match[0]
            )
            spans = match.spans("stem") if "stem" in match.re.groupindex else [match.span()]
            stems = ("".join(each.lemma for each in covered(*span)) for span in spans)
            members = covered(*match.span())
            semtag = next((tag for tag, it in self._classes.items() if it.search(match[0])), "NIL")
            yield members[0].start, members[-1].end, template.format(*stems), semtag
            position = match.end()


def _is_potential(morpheme: _Morpheme) -> bool:
    """It inflects as an -eru verb, and is a form of a verb that is not one."""
    return (
        morpheme.tags.startswith("動詞")
        and "下一段" in morpheme.tags
        and regex.search(r"(?:[うくぐすつぬぶむ]|[^えけげせぜてでねへべめれ]る)$", morpheme.lemma)
        is not None
        and "命令形" not in morpheme.tags
        and morpheme.surface.removesuffix("る")[-1:] in "えけげせてねべめれ"
        and not morpheme.lemma.startswith(morpheme.surface)
    )


def _compile(pattern: str, parts: Mapping[str, str]) -> "regex.Pattern[str]":
    """A pattern of the data file, as a regular expression over encoded morphemes."""

    def expand(text: str) -> str:
        return _NAME.sub(lambda name: f"(?:{expand(parts[name[1]])})", text)

    def morpheme(match: "regex.Match[str]") -> str:
        surface, lemma, tags = (part or r"[^\t\r]*" for part in match.groups())
        return rf"(?:\n(?:{surface})\t(?:{lemma})\t[^\r]*?-(?:{tags})-[^\r]*\r)"

    text = _MORPHEME.sub(morpheme, expand(pattern))
    text = text.replace("{{", "(?P<stem>").replace("}}", ")").replace("(?before", "(?<=")
    return regex.compile(text, regex.VERBOSE)
