"""`python -m parabox_tokenizer --port N` runs the tokenizer as a gRPC service."""

from parabox_core.rpc.server import main
from parabox_tokenizer import TokenizerService

if __name__ == "__main__":
    main("tokenizer", TokenizerService, ["models"])
