"""The projector as a stage."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from parabox_core.errors import Failure, SetupError, attempt_each
from parabox_core.models import ModelStore
from parabox_core.stages import Analysis, Projection
from parabox_projector.classes import ClassScorer
from parabox_projector.hints import Hints
from parabox_projector.model import Model
from parabox_projector.profile import Profile
from parabox_projector.projection import analyses
from parabox_projector.readings import Scorer
from parabox_projector.support import Support

SHIPPED_MODELS = Path(__file__).parent / "models"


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
        return attempt_each(self._project, requests)

    def _project(self, request: Projection) -> tuple[Analysis, ...]:
        found = analyses(request, self._scorer(request.target.language))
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
