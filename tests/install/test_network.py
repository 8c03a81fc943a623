"""With the models cached, no command connects or looks up a name. strace sees native libraries as well as Python."""

import os
import re
import shutil
import socket
import subprocess
import sys

import pytest

from tests import invented
from tests.docs.manual import ROOT
from tests.docs.test_references import commands
from tests.install.every_command import FILES, LINES

pytestmark = pytest.mark.skipif(not shutil.which("strace"), reason="it needs strace, which .ci/run installs")

# Some libraries keep quiet under these, and a user has none of them.
HUSHING = re.compile(r"^CI$|^GITHUB_|TELEMETRY|_OFFLINE$|DO_NOT_TRACK|_proxy$|^PYTEST_", re.I)
LOOPBACK_UP = (
    "import fcntl, os, socket, struct, sys;"
    "fcntl.ioctl(socket.socket(), 0x8914, struct.pack('16sH22x', b'lo', 0x41));"  # SIOCSIFFLAGS: up and running
    "os.execvp(sys.argv[1], sys.argv[1:])"
)


def calls_of(folder, *arguments, **variables):
    """The calls that name an address, or that begin a look-up. Where the system allows, loopback is all there is."""
    alone = ["unshare", "--map-root-user", "--net"]
    is_allowed = shutil.which("unshare") and not subprocess.run([*alone, "true"], capture_output=True).returncode
    trace = [
        "strace",
        "-fqq",
        "--seccomp-bpf",
        "--trace=connect,sendto,sendmsg,sendmmsg,openat",
        "-o",
        folder / "trace",
    ]
    line = [*([*alone, sys.executable, "-c", LOOPBACK_UP] if is_allowed else []), *trace, sys.executable, *arguments]
    environment = {name: value for name, value in os.environ.items() if not HUSHING.search(name)} | variables
    done = subprocess.run(line, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr
    calls = (folder / "trace").read_text(errors="replace").splitlines()
    return [call for call in calls if re.search(r'sa_family=AF_INET|"/etc/(hosts|resolv\.conf)"|systemd/resolve', call)]


def test_the_trace_sees_a_native_connection_and_a_look_up(tmp_path):
    listening = "import socket; server = socket.create_server(('127.0.0.1', 0));"
    assert not calls_of(tmp_path, "-c", listening)
    assert calls_of(tmp_path, "-c", f"{listening} socket.socket().connect(server.getsockname())")
    assert calls_of(tmp_path, "-c", "import ctypes; ctypes.CDLL(None).gethostbyname(b'localhost')")


def test_every_command_is_traced():
    known = commands()
    traced = [f"veridic {line} " for line in (*LINES, "serve", "mcp")]
    assert [name for name in known if not any(line.startswith(f"{name} ") for line in traced)] == []


def test_no_command_uses_the_network(tmp_path, borrowed_cache):
    invented.write_training_set(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as bait:
        for name, content in FILES.items():
            file = invented.write(tmp_path / name, content)
            file.write_text(file.read_text().replace(":PORT", f":{bait.getsockname()[1]}"))
        calls = calls_of(tmp_path, "-m", "tests.install.every_command", tmp_path)
    own = f'sin_port=htons({(tmp_path / "port").read_text()}), sin_addr=inet_addr("127.0.0.1")'
    assert calls and [call for call in calls if own not in call] == []
