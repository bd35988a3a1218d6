"""The servers' logs: one JSON object a line, with the id of the request that is being served."""

import json
import logging
import re
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from uuid import uuid4

REQUEST_ID_HEADER = "x-request-id"

request_id: ContextVar[str] = ContextVar("request_id", default="")

_logger = logging.getLogger("parabox")
_PLAIN_ID = re.compile(r"[A-Za-z0-9_.-]{1,64}")


def begin_request(given_id: str) -> str:
    """Mark this task's logs with the caller's id, or with a new one if that is not a plain word."""
    request_id.set(given_id if _PLAIN_ID.fullmatch(given_id) else uuid4().hex)
    return request_id.get()


def log(event: str, level: int = logging.INFO, **fields: object) -> None:
    """Record an event. No field may hold a user's text."""
    _logger.log(level, event, extra={"fields": fields})


def log_as_json(service: str) -> None:
    """Send this process's logs to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter(service))
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    _logger.setLevel(logging.INFO)


class _JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "event": record.getMessage(),
            **({"request_id": request_id.get()} if request_id.get() else {}),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # The error's own text may quote the user's, so only its type and place are kept.
            frames = traceback.extract_tb(error.__traceback__)
            entry["error"] = type(error).__name__
            entry["stack"] = [f"{frame.filename}:{frame.lineno}" for frame in frames]
        return json.dumps(entry)
