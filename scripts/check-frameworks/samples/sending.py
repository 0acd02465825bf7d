"""Runs one call of a sample, and lets no connection leave this machine."""
import os
import sys
from urllib.request import urlopen


def stay_local(event, arguments):
    if event not in ("socket.getaddrinfo", "socket.connect"):
        return
    host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
    if host not in ("127.0.0.1", b"127.0.0.1"):
        raise ConnectionError(f"A sample may not connect to {host}.")


sys.addaudithook(stay_local)


def send(call):
    outcome = ""
    try:
        call()
    except Exception as error:
        outcome = f"{type(error).__name__}: {error}"
    urlopen(f"{os.environ['MOCK']}/done", outcome.encode()).close()
