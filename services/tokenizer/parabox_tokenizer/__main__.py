"""`python -m parabox_tokenizer --port N` runs the tokenizer as a gRPC service."""

from parabox_tokenizer import TokenizerService
from parabox_core.rpc.server import main

if __name__ == "__main__":
    main("tokenizer", TokenizerService, ["models"])
