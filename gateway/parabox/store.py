"""Redis, as something that may be absent or down at any moment."""

import logging
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from parabox.settings import Settings
from parabox_core.errors import SetupError
from parabox_core.logs import log

if TYPE_CHECKING:
    from redis.client import Pipeline

TIMEOUT_SECONDS = 0.5
REST_SECONDS = 5
"""How long Redis is left alone after a failure, so that a hung one slows few requests."""


class Store:
    def __init__(self, settings: Settings) -> None:
        self._redis = _client(settings.redis_url.get_secret_value()) if settings.redis_url else None
        self._rest_until = 0.0
        self.failures = 0

    @property
    def is_set(self) -> bool:
        return self._redis is not None

    def run(self, queue: Callable[["Pipeline"], object]) -> list[Any] | None:
        """The replies to the commands that `queue` gives, or None if Redis does not take them."""
        if self._redis is None or time.monotonic() < self._rest_until:
            return None
        from redis import RedisError

        try:
            with self._redis.pipeline(transaction=False) as commands:
                queue(commands)
                replies: list[Any] = commands.execute()
                return replies
        except RedisError as error:
            self.failures += 1
            self._rest_until = time.monotonic() + REST_SECONDS
            # The error's own text may quote the command, and with it a user's text.
            cause = type(error).__name__
            log("Redis does not answer; going on without it", logging.WARNING, cause=cause)
            return None


def _client(url: str) -> Any:
    # Imported late: it takes a tenth of a second, and most runs have no Redis.
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.exceptions import ConnectionError
    from redis.retry import Retry

    try:
        return Redis.from_url(
            url,
            decode_responses=True,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 1, (ConnectionError,)),
        )
    except ValueError:
        raise SetupError("PARABOX_REDIS_URL must look like redis://host:6379/0") from None
