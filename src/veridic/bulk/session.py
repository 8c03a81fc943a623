"""Joins a Ray cluster, or starts one that keeps to this machine."""

import logging
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from urllib.parse import urlsplit

from veridic.errors import VeridicError, needs_extra

LOCAL = "local"
_ANSWER_SECONDS = 10
# Ray reads these when it is imported, and its processes inherit them.
_QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Despite its name, on every system: otherwise Ray finds the machine's outward address by a socket to 8.8.8.8,
    # and uses that in place of 127.0.0.1. A program that joins a cluster takes its address from the node beside it.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # under `uv run`, it would upload the working folder and install packages
}


def confine(*, own_cluster: bool) -> None:
    """To be called before Ray is imported. A cluster of our own is closed to the machine's other users too."""
    os.environ.update(_QUIET)
    if own_cluster:
        os.environ.update(RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex(32))
        os.environ.pop("RAY_REDIS_ADDRESS", None)


@contextmanager
def connected(address: str) -> Iterator[None]:
    if not (find_spec("ray") and find_spec("pyarrow")):
        raise VeridicError(needs_extra("--ray", "ray"))
    if address != LOCAL:
        _knock(address)
    confine(own_cluster=address == LOCAL)
    import ray

    with ExitStack() as stack:
        if address == LOCAL:
            from veridic.bulk.node import loopback_node

            address = stack.enter_context(loopback_node())
        stack.callback(ray.shutdown)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError, ray.exceptions.RayError) as error:
            raise VeridicError(
                f"Cannot join the Ray cluster at {address} ({error.__cause__ or error}). Run this on one of the "
                "cluster's machines, with its versions of Python and Ray, and its token."
            ) from error
        yield


def _knock(address: str) -> None:
    """Ray itself tries a dead address for minutes."""
    try:
        parts = urlsplit(f"//{address}")
        if not (parts.hostname and parts.port and parts.netloc == address):
            raise ValueError(address)
        socket.create_connection((parts.hostname, parts.port), _ANSWER_SECONDS).close()
    except ValueError:
        raise VeridicError(
            f"--ray {address} is not a cluster's address. Give `local`, or HOST:PORT as `ray start --head` prints it."
        ) from None
    except OSError as error:
        raise VeridicError(
            f"No Ray cluster answers at {address} ({error.strerror or error}). Check the address with `ray status`, "
            "or use --ray local."
        ) from error
