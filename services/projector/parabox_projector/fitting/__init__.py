"""Fits the projector's models to gold pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeVar

from parabox_core.alignment import Alignment, Evidence, Gloss, Link
from parabox_core.document import Document
from parabox_core.folding import fold
from parabox_core.stages import Projection
from parabox_projector.features import OWN
from parabox_projector.fitting.adapting import adapted
from parabox_projector.fitting.examples import ANY, GoldSentence
from parabox_projector.fitting.logistic import confidence_examples, fit_logistic, joining_examples
from parabox_projector.fitting.network import Settings, fit_network
from parabox_projector.frames import frame_of
from parabox_projector.hints import Hints
from parabox_projector.inventory import Inventory
from parabox_projector.model import Embedding, Model
from parabox_projector.profile import Profile
from parabox_projector.readings import Scorer
from parabox_projector.support import Support

__all__ = ["ANY", "Corpus", "Settings", "adapt", "fit"]

_ONE_IN = 3
_VOCABULARY = 12_000
_ENOUGH_ENGLISH = 2
_Value = TypeVar("_Value")


class Corpus(NamedTuple):
    pairs: Sequence[Projection]
    """One sentence each, with the target's gold layers left on."""
    spaced: Sequence[Projection]
    """The same pairs, with the target's multiword tokens taken apart."""
    english: Sequence[Document]
    """Gold English, with derivations."""
    words: Mapping[str, Counter[str]]
    """For each language, how often each word occurs in running text."""


def fit(corpus: Corpus, support: Support, settings: Settings) -> dict[str, Model]:
    """A model for each language of the pairs, and one for `any` other."""
    hints = {it: Hints(support, it) for it in {pair.target.language for pair in corpus.pairs}}
    gold = [GoldSentence.of(pair, hints[pair.target.language]) for pair in corpus.pairs]
    english = [GoldSentence.of(pair) for pair in _onto_itself(corpus.english)]
    both = zip(corpus.spaced, corpus.pairs, strict=True)
    joining = fit_logistic(
        it for spaced, pair in both for it in joining_examples(spaced, pair.target)
    )
    calibration = _calibration(gold, english, settings)
    semtags, roles = _usual_semtags(corpus.english), _usual_roles(gold)
    return {
        language: replace(
            model,
            words=_usual_words(
                [it.target for it in corpus.pairs if it.target.language == language]
            ),
            roles=roles,
            semtags=semtags,
            vocabulary=_vocabulary(corpus.words.get(language, Counter())),
            joining=joining,
            calibration=calibration,
        )
        for language, model in _scoring_models(gold + english, settings).items()
    }


def adapt(model: Model, language: str, corpus: Corpus, support: Support, insist: bool) -> Model:
    """`model`, taught the corpus's pairs too. With `insist`, they are corrections."""
    hints = Hints(support, language)
    gold = [GoldSentence.of(pair, hints) for pair in corpus.pairs]
    return replace(
        adapted(model, gold, insist),
        words={**_usual_words([pair.target for pair in corpus.pairs]), **model.words},
        roles={**_usual_roles(gold), **model.roles},
        vocabulary=model.vocabulary or _vocabulary(corpus.words.get(language, Counter())),
    )


def _scoring_models(sentences: Sequence[GoldSentence], settings: Settings) -> dict[str, Model]:
    inventory = Inventory.learn(change for it in sentences for change in it.changes())
    random = Random(settings.seed)
    harder = [it.with_a_word_unlinked(random) for it in sentences[::_ONE_IN] if it.language != ANY]
    choices = (choice for it in (*sentences, *harder) for choice in it.choices(inventory))
    contexts, tags = fit_network(choices, inventory, settings)
    languages = {it.language for it in sentences} | {ANY}
    return {it: Model(inventory, _for_language(contexts, it), tags) for it in sorted(languages)}


def _calibration(
    gold: Sequence[GoldSentence], english: Sequence[GoldSentence], settings: Settings
) -> list[float]:
    """How far to trust a model, learnt from the mistakes of one that lacked some of the pairs."""
    folds = settings.calibration_folds
    seen = [it for number, it in enumerate(gold) if folds and (number + 1) % folds]
    if not folds or not seen:
        return []
    models = _scoring_models([*seen, *english], settings)
    hints = {it.language: it.hints for it in gold}
    scorers = {it: Scorer(models.get(it, models[ANY]), Profile(), hints[it]) for it in hints}
    return fit_logistic(
        example
        for it in gold[folds - 1 :: folds]
        for example in confidence_examples(it, scorers[it.language])
    )


def _vocabulary(counts: Counter[str]) -> dict[str, int]:
    common = (it for it in counts.most_common(_VOCABULARY) if len(it[0]) >= 3 and it[1] >= 3)
    return {word: count.bit_length() for word, count in sorted(common)}


def _onto_itself(english: Sequence[Document]) -> Iterator[Projection]:
    """English with its rarer tags, which teach the model to copy what it has not seen changed."""
    seen: Counter[tuple[str, object]] = Counter()
    for document in english:
        tags = [(token.sem, token.cat) for token in document.tokens]
        if len(document.sentences) == 1 and min(seen[tag] for tag in tags) < _ENOUGH_ENGLISH:
            seen.update(tags)
            links = tuple(Link(it, it, 0.99, Evidence.FOR) for it in range(len(tags)))
            alignment = Alignment((), links, (Gloss(),) * len(tags))
            yield Projection(document, replace(document, language=ANY), alignment)


def _for_language(contexts: Embedding, language: str) -> Embedding:
    rows, names = [], []
    for row, name in enumerate(contexts.names):
        owner, mark, rest = name.partition(OWN)
        shared = not mark or " " in owner
        if shared or owner == language:
            rows.append(row)
            names.append(name if shared else mark + rest)
    return Embedding(names, contexts.vectors[rows])


def _commonest(pairs: Iterable[tuple[str, _Value]], least: int = 1) -> dict[str, _Value]:
    counts: defaultdict[str, Counter[_Value]] = defaultdict(Counter)
    for key, value in pairs:
        counts[key][value] += 1
    return {
        key: it.most_common(1)[0][0] for key, it in sorted(counts.items()) if it.total() >= least
    }


def _usual_words(documents: Sequence[Document]) -> dict[str, tuple[str, str]]:
    tokens = (token for document in documents for token in document.tokens)
    return _commonest(((f"{fold(it.form)} {it.sem}", (it.sym, it.sns)) for it in tokens), least=2)


def _usual_roles(sentences: Sequence[GoldSentence]) -> dict[str, tuple[str, ...]]:
    """Of the words that translate no English word, and take no role from the English either."""
    usual = _commonest(
        (str(tag), token.rol)
        for it in sentences
        for token, tag, origin in zip(it.layout.tokens, it.tags, it.origins, strict=False)
        if tag.cat and not origin and not frame_of(tag.sem, tag.cat).relates
    )
    return {tag: roles for tag, roles in usual.items() if roles}


def _usual_semtags(documents: Sequence[Document]) -> dict[str, str]:
    tokens = [token for document in documents for token in document.tokens]
    usual = _commonest((str(token.cat), token.sem) for token in tokens)
    by_word = _commonest(((f"{fold(it.form)} {it.cat}", it.sem) for it in tokens), least=2)
    return usual | {
        key: sem for key, sem in by_word.items() if sem != usual[key.rpartition(" ")[2]]
    }
