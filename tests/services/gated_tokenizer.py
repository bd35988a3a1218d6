"""The real tokenizer service, held back until the test makes files in the folder GATES."""

import os
import time
from pathlib import Path

from parabox_core.errors import SetupError
from parabox_core.logs import log
from parabox_core.rpc.server import main
from parabox_tokenizer import TokenizerService


def wait_for(gate):
    log(f"waiting for {gate}")
    while not (Path(os.environ["GATES"]) / gate).exists():
        time.sleep(0.02)


class GatedTokenizer(TokenizerService):
    def load(self):
        wait_for("load")

    def segment(self, documents):
        for document in documents:
            if document.id.startswith("slow"):
                wait_for(document.id)
            if document.id == "fault":
                raise KeyError(document.text)
            if document.id == "setup":
                raise SetupError("the model is unusable")
        return super().segment(documents)


if __name__ == "__main__":
    main("tokenizer", GatedTokenizer)
