"""Ties each stage's interface in `parabox_core.stages` to its .proto file."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, get_args, get_type_hints

from google.protobuf.message import Message

from parabox_core import stages
from parabox_core.errors import Failure
from parabox_core.rpc.columns import column

METHODS = {
    "tokenizer": stages.Tokenizer.segment,
    "aligner": stages.Aligner.align,
    "projector": stages.Projector.project,
    "boxer": stages.Boxer.box,
    "annotator": stages.Annotator.annotate,
}

MAX_MESSAGE_BYTES = 64 * 2**20


class Batch:
    """Converts a batch of one type to the message that carries it, and back."""

    def __init__(self, hint: Any, field: str, message: type[Any]) -> None:
        self.hint = hint
        self.message = message
        self._column = column(hint, field, message.DESCRIPTOR)

    def encode(self, values: Sequence[Any]) -> Any:
        return self.message(**self._column.write(values))

    def decode(self, message: Message) -> list[Any | Failure]:
        return list(self._column.read(message))


class Contract:
    """A stage's one batch call."""

    def __init__(self, stage: str) -> None:
        method = METHODS[stage]
        messages = import_module(f"parabox_proto.v1.{stage}_pb2")
        stubs = import_module(f"parabox_proto.v1.{stage}_pb2_grpc")
        service = f"{stage.title()}Service"
        items, answers = (get_args(hint)[0] for hint in get_type_hints(method).values())

        self.stage = stage
        self.method = method.__name__
        self.rpc = self.method.title()
        self.service: str = messages.DESCRIPTOR.services_by_name[service].full_name
        self.request = Batch(items, "items", getattr(messages, f"{self.rpc}Request"))
        self.response = Batch(answers, "answers", getattr(messages, f"{self.rpc}Response"))
        self.stub = getattr(stubs, f"{service}Stub")
        self.add_servicer = getattr(stubs, f"add_{service}Servicer_to_server")
