"""Starts a real workbench for a test."""

import http.client
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit


@contextmanager
def serving(folder, port=0):
    """Gives its address. It must print no traceback."""
    words = [sys.executable, "-m", "maneuvers", "serve", str(folder), "--port", str(port), "--no-browser"]
    errors = folder.parent / f"{folder.name}.errors"
    with errors.open("w") as log, subprocess.Popen(words, stdout=subprocess.PIPE, stderr=log, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()
    assert "Traceback" not in errors.read_text(), errors.read_text()


def fetch(address, method="GET", **headers):
    """Its status and its body."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=60)
    path = address.partition(parts.netloc)[2]
    connection.request(method, path, headers={name.replace("_", "-"): each for name, each in headers.items()})
    answer = connection.getresponse()
    return answer.status, b"" if answer.status == 101 else answer.read()
