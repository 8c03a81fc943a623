"""A Ray node that listens on loopback only, and calls no other host.

`ray.init()` cannot start one. With the dashboard and usage statistics both off, it still starts the dashboard's server,
which asks the clouds' metadata addresses where it is running.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ray
from ray._private import ray_constants
from ray._private.node import Node
from ray._private.parameter import RayParams

from veridic.errors import VeridicError, needs_extra

_SERIES = "2.61."  # whose source this follows. Read a later one for what it starts, before allowing it
_STORE_BYTES = 1 << 30


class _Unreported(Node):
    def start_api_server(self, **_: Any) -> None:
        """Nothing that Veridic uses needs it."""


@contextmanager
def loopback_node(head: str | None = None, cores: int | None = None) -> Iterator[str]:
    """Start a cluster, or join the one at `head`, and give its address. The node ends when this process does."""
    if not ray.__version__.startswith(_SERIES):
        raise VeridicError(
            f"--ray local can keep Ray {_SERIES}x to this machine, and this is {ray.__version__}. "
            + needs_extra("It", "ray")
        )
    if ray_constants.ENABLE_RAY_CLUSTER:
        raise VeridicError("Ray was imported before it could be kept to this machine. Run this in a new process.")
    with tempfile.TemporaryDirectory(prefix="ray-", ignore_cleanup_errors=True) as scratch:
        settings = RayParams(
            gcs_address=head,
            node_ip_address="127.0.0.1",
            num_cpus=cores,
            num_gpus=0,
            resources={"TPU": 0},  # on finding one, Ray asks the metadata address about it
            object_store_memory=_STORE_BYTES,
            temp_dir=scratch,
            session_name=None if head else "run",  # short, because a socket's path has a limit of about 100 bytes
            no_monitor=True,
            include_log_monitor=False,  # type: ignore[arg-type]
        )
        try:
            node = _Unreported(settings, head=head is None, shutdown_at_exit=False)
        except Exception as error:  # Ray raises plain ones
            raise VeridicError(f"Ray did not start ({error}). Leave out --ray: one process uses every core.") from error
        try:
            yield node.address
        finally:
            node.kill_all_processes(check_alive=False, allow_graceful=True, wait=True)
