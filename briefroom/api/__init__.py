"""The parts of the HTTP API, which api_server.py puts together."""
