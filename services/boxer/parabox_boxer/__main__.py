"""`python -m parabox_boxer --port N` runs the boxer as a gRPC service."""

from parabox_boxer import BoxerService
from parabox_core.rpc.server import main

if __name__ == "__main__":
    main("boxer", BoxerService)
