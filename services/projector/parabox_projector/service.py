"""The projector as a stage."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias, TypeVar

from parabox_core.errors import Failure, SetupError, attempt_each
from parabox_core.models import ModelStore
from parabox_core.stages import Analysis, Projection
from parabox_projector.classes import ClassScorer
from parabox_projector.hints import Hints
from parabox_projector.layout import Layout
from parabox_projector.model import Model
from parabox_projector.profile import Profile
from parabox_projector.projection import Scored, analyses, laid_out, scored
from parabox_projector.readings import Scorer
from parabox_projector.support import Support

SHIPPED_MODELS = Path(__file__).parent / "models"
_SIDE_BY_SIDE = 64

_Part = TypeVar("_Part")
_Underway: TypeAlias = tuple[Projection, Scorer, list[_Part]]


class ProjectorService:
    """Gives a translation the layers of its English source, and a derivation of its own."""

    def __init__(self, models: Path | None = None) -> None:
        self._store = ModelStore("projector", SHIPPED_MODELS, models)
        self._support = Support(self._store)
        self._scorer = lru_cache(maxsize=64)(self._find_scorer)
        self._model = lru_cache(maxsize=64)(Model.load)

    def load(self) -> None:
        for language in self._store.languages():
            self._scorer(language)
        self._support.load()

    def version(self, language: str) -> str:
        return self._store.version(language)

    def project(self, requests: Sequence[Projection]) -> list[tuple[Analysis, ...] | Failure]:
        answers: list[tuple[Analysis, ...] | Failure] = []
        for start in range(0, len(requests), _SIDE_BY_SIDE):
            # One step for many requests, then the next: each finds its code in the CPU's caches.
            layouts = attempt_each(self._lay_out, requests[start : start + _SIDE_BY_SIDE])
            found = attempt_each(self._search, attempt_each(self._score, layouts))
            answers += attempt_each(self._vet, found)
        return answers

    def _lay_out(self, request: Projection) -> _Underway[tuple[Layout, int]]:
        scorer = self._scorer(request.target.language)
        return request, scorer, laid_out(request, scorer.model)

    def _score(self, underway: _Underway[tuple[Layout, int]]) -> _Underway[Scored]:
        request, scorer, layouts = underway
        return request, scorer, [scored(*it, request.corrections, scorer) for it in layouts]

    def _search(self, underway: _Underway[Scored]) -> _Underway[Analysis]:
        request, scorer, sentences = underway
        return request, scorer, analyses(request, sentences, scorer)

    def _vet(self, underway: _Underway[Analysis]) -> tuple[Analysis, ...]:
        request, _, found = underway
        if not request.source.has_semantics:
            return tuple(found)
        return tuple(self._support.vet(request, analysis) for analysis in found)

    def _find_scorer(self, language: str) -> Scorer:
        model = self._store.find(f"{language}.npz") or self._store.find("any.npz")
        if model is None:
            raise SetupError("the projector has no model: run `parabox train`")
        data_file = self._store.find(f"{language}.toml")
        profile = Profile.load(data_file) if data_file else Profile()
        scorer = ClassScorer if profile.classes else Scorer
        return scorer(self._model(model), profile, Hints(self._support, language))
