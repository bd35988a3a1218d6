"""Starts the real programs that these tests talk to, all on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from parabox.examples import EXAMPLES
from parabox.item import Item

ITEMS = [
    Item(example.source, example.translations[language], language)
    for example in EXAMPLES
    for language in ("de", "it", "nl")
]
PAIR = {"source": ITEMS[0].source, "translation": ITEMS[0].translation, "language": "de"}

ROOT = Path(__file__).parents[1]
PARABOX = str(Path(sys.executable).with_name("parabox"))
STAGES = ("tokenizer", "aligner", "projector", "boxer")
PATIENCE = 120
"""Seconds to wait for what must happen. It is long, as the machine may be busy."""


def program(name):
    """The path of a program that .ci/tools installs."""
    path = shutil.which(name, path=ROOT / ".tools" / "bin") or shutil.which(name)
    return path or pytest.skip(f"needs {name}, which .ci/tools installs")


def environment(**variables):
    """This process's environment, with no settings for parabox but these."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PARABOX_")}
    return kept | variables


def run(*command, check=True, env=None, **options):
    done = subprocess.run(
        command, capture_output=True, text=True, env=environment(**env or {}), **options
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition):
    """The first true value of `condition`."""
    end = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return value


def certificate(folder, name):
    """A self-signed certificate for 127.0.0.1, and its key."""
    cert, key = folder / f"{name}.crt", folder / f"{name}.key"
    options = f"-x509 -newkey rsa:2048 -nodes -days 1 -subj /CN={name}".split()
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    run(program("openssl"), "req", *options, *names, "-out", cert, "-keyout", key)
    return cert, key


class Process:
    """A server that can be killed, and started again on the same port."""

    def __init__(self, log, command, port, ready, env=None):
        self.log, self.port, self.address = log, port, f"127.0.0.1:{port}"
        self.url = f"http://{self.address}"
        self._command, self._ready, self._env = command, ready, environment(**env or {})
        self.start()

    def start(self):
        with self.log.open("w") as log:
            self.popen = subprocess.Popen(self._command, stdout=log, stderr=log, env=self._env)
        return self

    def wait_for(self, text):
        eventually(lambda: text in self.log.read_text() or self.popen.poll() is not None)
        assert text in self.log.read_text(), self.log.read_text()
        return self

    def ready(self):
        return self.wait_for(self._ready)

    def events(self):
        return [json.loads(line) for line in self.log.read_text().splitlines()]

    def kill(self):
        self.popen.kill()
        self.popen.wait()


class Processes:
    """Starts servers without waiting for them, so that several load at once."""

    def __init__(self, folder):
        self._folder, self._started = folder, []

    def start(self, command, ready="", env=None, port=None):
        port = port or free_port()
        command = [str(part).replace("{port}", str(port)) for part in command]
        log = self._folder / f"{len(self._started)}.log"
        self._started.append(Process(log, command, port, ready, env))
        return self._started[-1]

    def service(self, stage, *options):
        command = [sys.executable, "-m", f"parabox_{stage}", "--port", "{port}", *options]
        return self.start(command, '"serving"')

    def gateway(self, **settings):
        return self.start([PARABOX, "serve", "--port", "{port}"], '"serving"', variables(settings))

    def redis(self, *options):
        command = [program("redis-server"), "--port", "{port}", "--bind", "127.0.0.1", "--save", ""]
        return self.start([*command, "--dir", self._folder, *options], "Ready to accept").ready()

    def close(self):
        for process in self._started:
            process.kill()


def variables(settings):
    return {f"PARABOX_{name.upper()}": str(value) for name, value in settings.items()}
