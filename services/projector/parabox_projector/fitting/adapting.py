"""Teaches a fitted model some more pairs, without the pairs that it came from.

Nothing in a few pairs pulls against a change that would harm other sentences. So the features that
name a word take the change, and general ones move only as far as many sentences bear them out.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from parabox_core.folding import fold
from parabox_projector.fitting.examples import Choice, GoldSentence, gold_tag
from parabox_projector.fitting.network import Settings, refit_network
from parabox_projector.frames import frame_of
from parabox_projector.inventory import Inventory
from parabox_projector.model import Model
from parabox_projector.profile import Profile
from parabox_projector.projection import ranked, scored
from parabox_projector.readings import Scorer

_SETTINGS = Settings(epochs=30, rate=0.1, hidden_dropout=0, language_dropout=0, decay=0)
_NAMING_A_WORD = {"@": 1, "@pair": 1, "@<": 0.3, "@>": 0.3}
"""The freedom of the features of a token's own word, and of its neighbours, if that is rare."""
_RARE = 700
"""Sightings in the parallel text. A commoner word is in many other sentences, and moves less."""
_LEAST_RARITY = 0.02
_GENERAL = 0.015
"""The freedom of any other feature, once ample sentences have it."""
_AMPLE_SENTENCES = 500
_LEAD = 12.0
"""Enough for a person's tag to win even where the search would rather keep the English DRS."""


def adapted(model: Model, sentences: Sequence[GoldSentence], insist: bool) -> Model:
    """With `insist`, the sentences are corrections, and outweigh what the model knew of a word."""
    model = replace(model, inventory=_widened(model.inventory, sentences))
    choices = [list(sentence.choices(model.inventory)) for sentence in sentences]
    if insist:
        scorer = Scorer(model, Profile(), sentences[0].hints)
        choices = [_insisted(*both, scorer) for both in zip(sentences, choices, strict=True)]
    frequencies = {
        fold(token.form): gloss.frequency
        for it in sentences
        for token, gloss in zip(it.layout.tokens, it.layout.glosses, strict=True)
    }
    counts = Counter(name for found in choices for name in _features_in(found))
    freedom = {name: _freedom(name, count, frequencies) for name, count in counts.items()}
    contexts, tags = refit_network(chain(*choices), model, freedom, _SETTINGS)
    return replace(model, contexts=contexts, tags=tags)


def _insisted(sentence: GoldSentence, choices: Sequence[Choice], scorer: Scorer) -> list[Choice]:
    layout = sentence.layout
    best = next(ranked(scored(layout, layout.graph.required(), (), scorer), scorer)).sentence
    found = (gold_tag(token) for token in best.tokens if not token.is_empty_element)
    return [
        choice if tag == choice.gold else choice._replace(lead=_LEAD)
        for choice, tag in zip(choices, found, strict=False)
    ]


def _features_in(choices: Sequence[Choice]) -> set[str]:
    return {
        name for it in choices for option in it.options for name in it.features + option.features
    }


def _freedom(feature: str, sentences: int, frequencies: Mapping[str, int]) -> float:
    kind, _, rest = feature.partition(" ")
    if kind not in _NAMING_A_WORD:
        return _GENERAL * min(sentences / _AMPLE_SENTENCES, 1)
    frequency = frequencies.get(rest.partition(" ")[0])
    rarity = 0 if frequency is None else (_RARE / max(frequency, _RARE)) ** 2
    return _NAMING_A_WORD[kind] * max(rarity, _LEAST_RARITY)


def _widened(inventory: Inventory, sentences: Sequence[GoldSentence]) -> Inventory:
    """With each gold tag on offer."""
    for english, tag in dict.fromkeys(it for sentence in sentences for it in sentence.changes()):
        if english is None or english.cat is None or tag.cat is None:
            if tag not in inventory.free:
                inventory = replace(inventory, free=(*inventory.free, tag))
            continue
        frame = frame_of(english.sem, english.cat)
        offered = inventory.tags_for(frame)
        if all(it.cat is not tag.cat for it in offered):
            seen = (*inventory.categories.get(frame.family, ()), tag.cat)
            inventory = replace(inventory, categories={**inventory.categories, frame.family: seen})
        if all(it.sem != tag.sem for it in offered):
            others = (*inventory.semtags.get(english.sem, ()), tag.sem)
            inventory = replace(inventory, semtags={**inventory.semtags, english.sem: others})
    return inventory
