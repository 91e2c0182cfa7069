"""Ports on loopback that a test has to itself."""

import socket


def held_port():
    """A socket that listens and never answers."""
    return socket.create_server(("127.0.0.1", 0))


def free_port():
    with held_port() as held:
        return held.getsockname()[1]
