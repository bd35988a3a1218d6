"""The gRPC edge: core types as messages, and the scaffold that every service runs on."""
