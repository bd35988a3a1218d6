"""`python -m parabox_aligner --port N` runs the aligner as a gRPC service."""

from parabox_aligner import AlignerService
from parabox_core.rpc.server import main

if __name__ == "__main__":
    main("aligner", AlignerService, ["models", "encoder"])
