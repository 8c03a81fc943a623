"""Compares `veridic serve` with `check_many` on the same claims, and times a claim that is sent during a document.

    python benchmarks/server_speed.py CLAIMS --library DIR --first 200
    python benchmarks/server_speed.py CLAIMS --library DIR --effort fast --memory 10000

With --memory, it sends that many requests instead, each with a claim that it has not sent before, and prints the
server's memory as they go. The clients run on the same machine, and their processor time counts against the server.
"""

import argparse
import json
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from threading import Event

from processes import request, serving, timed

import veridic
from veridic.sources.claims import read_claims

WARM_UP = 16


def post(connection, route, body):
    return request(connection, "POST", route, json.dumps(body).encode())


def send(address, claims, clients):
    """Each client sends its next claim when it has the last one's result. Returns how long each took."""
    due = iter(claims)

    def client(_):
        with closing(HTTPConnection(address)) as connection:
            return [timed(lambda claim=claim: post(connection, "check", {"claim": claim}).read()) for claim in due]

    with ThreadPoolExecutor(clients) as pool:
        return [seconds for each in pool.map(client, range(clients)) for seconds in each]


def during_a_document(address, claims, text):
    finished = Event()

    def document(connection):
        response = post(connection, "documents", {"text": text})
        while not finished.is_set():
            if not response.readline():
                sys.exit("The document ended before the claims did. Give more claims.")

    with closing(HTTPConnection(address)) as connection, ThreadPoolExecutor(1) as pool:
        running = pool.submit(document, connection)
        seconds = send(address, claims, 1)
        finished.set()
        running.result()
    return seconds


def speed(claims, arguments):
    checker = veridic.Checker(veridic.Library(arguments.library), effort=arguments.effort)
    warming, claims = claims[:WARM_UP], claims[WARM_UP:]
    checker.load()
    list(checker.check_many(warming))
    started = time.process_time()
    direct = timed(lambda: list(checker.check_many(claims)))
    direct_processor = time.process_time() - started
    with serving(arguments.library, arguments.effort) as (server, address):
        send(address, warming, arguments.clients)
        started = time.process_time() + sum(server.cpu_times()[:2])
        served = timed(lambda: send(address, claims, arguments.clients))
        served_processor = time.process_time() + sum(server.cpu_times()[:2]) - started
        alone = send(address, warming, 1)
        beside = during_a_document(address, warming, "\n\n".join(islice(cycle(claims), 1000)))
    return {
        "check_many_claims_per_s": len(claims) / direct,
        "server_claims_per_s": len(claims) / served,
        "speed_ratio": direct / served,
        "processor_time_ratio": direct_processor / served_processor,
        "claim_alone_median_s": statistics.median(alone),
        "claim_during_document_median_s": statistics.median(beside),
        "claim_during_document_worst_s": max(beside),
    }


def memory(claims, arguments):
    distinct = (f"{claim.rstrip('.')} in {number}." for number, claim in enumerate(cycle(claims)))
    step, figures = arguments.memory // 10, {}
    with serving(arguments.library, arguments.effort) as (server, address):
        for part in range(1, 11):
            send(address, list(islice(distinct, step)), arguments.clients)
            figures[f"mb_after_{part * step}"] = server.memory_info().rss / 2**20
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("claims", type=Path)
    parser.add_argument("--library", required=True)
    parser.add_argument("--first", type=int, default=200)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--effort", default="balanced")
    parser.add_argument("--memory", type=int, metavar="REQUESTS")
    arguments = parser.parse_args()
    claims = [claim.text for claim in islice(read_claims(arguments.claims, None), WARM_UP + arguments.first)]
    figures = (memory if arguments.memory else speed)(claims, arguments)
    print(json.dumps({name: round(figure, 2) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
