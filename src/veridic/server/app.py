"""The page and the API as one application, and the server that runs it."""

import mimetypes
import socket
from collections.abc import Mapping

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from veridic.errors import LibraryError, ModelError, VeridicError
from veridic.server.access import Access
from veridic.server.api import VERSION, api
from veridic.server.bodies import JSON_BYTES
from veridic.server.guard import Guard
from veridic.server.holdings import Holdings, NotHeldError
from veridic.server.page import page
from veridic.server.replies import failure
from veridic.server.service import Service

_STATUSES: Mapping[type, int] = {NotHeldError: 404, LibraryError: 409, ModelError: 503}
_EXPLANATIONS = {
    400: "The body cannot be read. Send JSON in UTF-8, no more deeply nested than /openapi.json describes.",
    404: "There is no such route. /openapi.json lists them.",
}


def application(service: Service, holdings: Holdings, access: Access, queue: int) -> Guard:
    app = FastAPI(
        title="Veridic",
        version=VERSION,
        summary="Checks claims against your own documents, and quotes the sentences that decide them.",
        docs_url=None,  # both viewers load their scripts from a CDN
        redoc_url=None,
        max_body_size=JSON_BYTES,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={VeridicError: _explain, RequestValidationError: _explain_fields, HTTPException: _restate},
    )
    app.include_router(api(service, holdings))
    app.include_router(page(service))
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which no browser runs
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    return Guard(app, access, queue)


async def _explain(request: Request, error: VeridicError) -> Response:
    return failure(_STATUSES.get(type(error), 422), str(error))


async def _explain_fields(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[:5]
    faults = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in first)
    if isinstance(error.body, bytes):
        remedy = "Send JSON, with Content-Type: application/json."
    elif any(each["type"].endswith("too_long") and each["loc"][0] == "body" for each in first):
        remedy = "Send it in parts."
    else:
        remedy = "/openapi.json describes each request."
    return failure(422, f"The request is not valid ({faults}). {remedy}")


async def _restate(request: Request, error: HTTPException) -> Response:
    response = failure(error.status_code, _EXPLANATIONS.get(error.status_code, error.detail))
    response.headers.update(error.headers or {})
    return response


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise VeridicError(
            f"Cannot listen on {host}, port {port} ({error}). Choose another --port or --host."
        ) from error
    # Otherwise each response's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: Guard) -> uvicorn.Server:
    """It keeps no access log, because an address can hold a file's name."""
    return uvicorn.Server(
        uvicorn.Config(
            app, access_log=False, log_level="warning", ws="none", server_header=False, timeout_graceful_shutdown=5
        )
    )
