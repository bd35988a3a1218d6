"""`python -m parabox_projector --port N` runs the projector as a gRPC service."""

from parabox_core.rpc.server import main
from parabox_projector import ProjectorService

if __name__ == "__main__":
    main("projector", ProjectorService, ["models"])
