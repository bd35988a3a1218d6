"""`python -m parabox_annotator --port N` runs the annotator as a gRPC service."""

from parabox_annotator import AnnotatorService
from parabox_core.rpc.server import main

if __name__ == "__main__":
    main("annotator", AnnotatorService, ["models"])
