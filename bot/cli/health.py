"""`warroom health`: asking a running bot how it is, for a container's health check."""

import os
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from bot.settings import read_settings

_SECONDS = 8
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def ask_health() -> int:
    """Prints the answer, and returns the exit status."""
    if (address := read_settings(os.environ).health_address) is None:
        print("HEALTH_PORT is off, so there is nothing to ask.")
        return 0
    host, port = _EVERYWHERE.get(address[0], address[0]), address[1]
    try:
        with closing(HTTPConnection(host, port, timeout=_SECONDS)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            print(response.read(2000).decode(errors="replace").strip())
    except (OSError, HTTPException, UnicodeError) as error:
        print(f"No answer on {host}, port {port}: {getattr(error, 'strerror', None) or error}.")
        return 1
    return 0 if response.status == 200 else 1
