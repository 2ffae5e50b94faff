"""Runs `varengine serve` as a user does."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection


@contextmanager
def serving(*arguments, folder=None):
    """Gives the port of a server on this computer."""
    command = [sys.executable, "-m", "varengine", "serve", *arguments, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            line = server.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", line)
            assert address, f"the server printed {line!r}"
            yield int(address[1])
        finally:
            server.terminate()


def ask(port, method, path, body=None):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, None if body is None else json.dumps(body))
        response = connection.getresponse()
        media_type, content = response.headers.get_content_type(), response.read().decode()
    finally:
        connection.close()
    content = json.loads(content) if media_type == "application/json" else content
    return {"status": response.status, "type": media_type, "content": content}
