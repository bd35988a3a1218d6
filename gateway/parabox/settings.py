"""Settings, from `PARABOX_*` variables. docs/settings.md describes each."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    Field,
    FilePath,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from parabox_core.errors import SetupError


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


_Commas = BeforeValidator(_split)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PARABOX_", env_ignore_empty=True, frozen=True)

    models: Path | None = None
    encoder: str = "off"

    # Each is `host:port`, or several with commas between, where the stage runs as a service.
    # Unset, the stage runs in this process.
    tokenizer: str | None = None
    aligner: str | None = None
    projector: str | None = None
    boxer: str | None = None
    annotator: str | None = None
    deadline_seconds: PositiveFloat = Field(default=120, le=86_400)
    grpc_ca: FilePath | None = None
    grpc_cert: FilePath | None = None
    grpc_key: FilePath | None = None

    redis_url: SecretStr | None = None
    cache_seconds: int = Field(default=86_400, ge=0)

    api_keys: Annotated[tuple[SecretStr, ...], NoDecode, _Commas] = ()
    allow_anonymous: bool = False
    cors_origins: Annotated[tuple[str, ...], NoDecode, _Commas] = ()
    requests_per_minute: PositiveInt = 30_000
    threads: int = Field(default=4, ge=1, le=40)
    queue_size: int = Field(default=32, ge=0)


def load_settings(**overrides: Any) -> Settings:
    """The environment's settings, under those overrides that are not None."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        raise SetupError(f"PARABOX_{str(fault['loc'][0]).upper()}: {fault['msg']}") from None
