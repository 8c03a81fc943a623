"""Claims in, results out."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from os import PathLike
from pathlib import Path

from veridic.batching import stream_batches
from veridic.claims.admission import admit
from veridic.errors import ClaimError
from veridic.library.library import Library
from veridic.records import Claim, Effort, Rejected, Result
from veridic.text.pipeline import Pipeline


class Checker:
    """Checks claims against a library. Make one and keep it: it holds the models. Threads may share it."""

    def __init__(
        self,
        library: Library,
        *,
        effort: Effort | str = Effort.BALANCED,
        model: str | PathLike[str] | None = None,
        judge: str | Path | None = None,
        source: str | None = None,
        as_of: date | None = None,
    ) -> None:
        if effort not in list(Effort):
            raise ValueError(f"There is no effort {effort!r}. Choose from {', '.join(Effort)}.")
        self._snapshot = partial(library.snapshot, source, as_of)
        self._snapshot()  # a missing library should not cost a download to find out
        self._pipeline = Pipeline(Effort(effort), model, judge)

    def load(self) -> None:
        """Load every model now. Otherwise each is loaded when a claim first needs it."""
        for encoder in self._pipeline.engine.encoders.values():
            encoder.load()

    @property
    def seconds(self) -> dict[str, float]:
        """The processor time that each model has taken so far."""
        return {name: encoder.seconds for name, encoder in self._pipeline.engine.encoders.items()}

    def check(self, claim: str | Claim) -> Result:
        (result,) = self._check_batch([admit(claim, 1)])
        if isinstance(result, Rejected):
            raise ClaimError(result.error)
        return result

    def check_many(self, claims: Iterable[str | Claim | Rejected]) -> Iterator[Result | Rejected]:
        """Stream results in the claims' order. A claim that cannot be checked is a `Rejected` in its place."""
        if isinstance(claims, str):
            raise ClaimError("check_many takes a list of claims, not one text. Use check for a single claim.")
        return stream_batches(self._check_batch, (admit(claim, number) for number, claim in enumerate(claims, 1)))

    def _check_batch(self, claims: Sequence[Claim | Rejected]) -> list[Result | Rejected]:
        library = self._snapshot()
        return self._pipeline([(claim, library) for claim in claims])
