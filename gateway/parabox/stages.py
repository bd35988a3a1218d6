"""Finds each stage: a client where the settings give an address, else the service's own class."""

from functools import cached_property
from importlib import import_module
from typing import cast

from parabox.settings import Settings
from parabox_core.stages import Aligner, Annotator, Boxer, Projector, Stage, Tokenizer

PROJECTION_STAGES = ("tokenizer", "aligner", "projector", "boxer")


class Stages:
    """A stage is imported and built on first use, so a command pays only for those it needs."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return cast(Tokenizer, self._build("tokenizer", self._settings.models))

    @cached_property
    def aligner(self) -> Aligner:
        return cast(Aligner, self._build("aligner", self._settings.models, self._settings.encoder))

    @cached_property
    def projector(self) -> Projector:
        return cast(Projector, self._build("projector", self._settings.models))

    @cached_property
    def boxer(self) -> Boxer:
        return cast(Boxer, self._build("boxer"))

    @cached_property
    def annotator(self) -> Annotator:
        return cast(Annotator, self._build("annotator", self._settings.models))

    def versions(self, language: str, automatic: bool = False) -> dict[str, str]:
        """What projects into `language`; with `automatic`, from a source that is plain text."""
        versions = self.versions_of(PROJECTION_STAGES, language)
        return versions | self.versions_of(("annotator",), "en") if automatic else versions

    def versions_of(self, names: tuple[str, ...], language: str) -> dict[str, str]:
        return {name: getattr(self, name).version(language) for name in names}

    def _build(self, name: str, *arguments: object) -> Stage:
        if address := getattr(self._settings, name):
            stage: Stage = import_module("parabox.remote").connect(name, address, self._settings)
        else:
            stage = getattr(import_module(f"parabox_{name}"), f"{name.title()}Service")(*arguments)
        return stage
