"""The web page: an editor that the gateway serves, and the same view as one file."""
