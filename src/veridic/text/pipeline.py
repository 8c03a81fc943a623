"""Cases through the steps, for as long as each is undecided."""

from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from veridic.labels import NEUTRAL, SUPPORTS
from veridic.library.index import Snapshot
from veridic.records import Claim, Effort, Rejected, Result
from veridic.runtime.arrays import Floats, softmax
from veridic.text.case import Case
from veridic.text.conflict import find_conflicts, rivals
from veridic.text.engine import STEPS, Engine, Step
from veridic.text.gathering import gather_support
from veridic.text.grounds import refutes_weakly
from veridic.text.hops import bridge
from veridic.text.judge import Judge
from veridic.text.model import SHIPPED, Decision
from veridic.text.rereading import reread_deciding, reread_set_aside
from veridic.text.reviews import with_fact_checks
from veridic.text.signals import signals
from veridic.text.verdict import decide

_HOPELESS = 0.8  # where a wide search finds so little, the judge finds no more


class Pipeline:
    def __init__(self, effort: Effort, model: str | PathLike[str] | None, judge: str | Path | None) -> None:
        folder = SHIPPED if model is None else Path(model)
        self._decision = Decision.load(folder)
        gates = self._decision.gates[effort]
        self._steps = [(step, gates[step.name]) for step in STEPS if step.name in gates]
        large = Judge(judge, folder) if any(step.heard for step, _ in self._steps) else None
        self.engine = Engine(folder, large)

    def load(self) -> None:
        for encoder in self.engine.encoders.values():
            encoder.load()

    @property
    def seconds(self) -> dict[str, float]:
        return {name: encoder.seconds for name, encoder in self.engine.encoders.items()}

    def __call__(self, claims: Sequence[tuple[Claim | Rejected, Snapshot]]) -> list[Result | Rejected]:
        engine = self.engine.for_batch()
        rows = [engine.open(claim, library) if isinstance(claim, Claim) else claim for claim, library in claims]
        cases = [row for row in rows if isinstance(row, Case) and (row.pool or row.aside)]
        judge = engine.judge
        engine.reason(cases)
        for step, gate in self._steps:  # cheapest first; each runs its models once for all open cases
            unsettled = [case for case in cases if not case.settled]
            if (heard := engine.take(step, unsettled)) and judge:
                for case, logits in zip(unsettled, self._decision.refitted(heard, judge.fingerprint), strict=True):
                    case.judgements.append(logits)
            for case in unsettled:
                self._weigh(case, step, gate)
        if judge:
            reread_deciding(cases, engine.skim, engine.insist)
            if judge.is_adapted:  # the stock judge takes a plan for a fact
                reread_set_aside(cases, engine.insist)
                gather_support(cases, engine.insist)
        engine.examine({case: rivals(case) for case in cases})
        find_conflicts(cases, partial(self._confirm, engine), engine.fits)
        return [self._result(row) if isinstance(row, Case) else row for row in rows]

    def _result(self, case: Case) -> Result:
        result = decide(case)
        return with_fact_checks(result, case.library, self.engine) if case.library.has_reviews else result

    def _weigh(self, case: Case, step: Step, gate: float) -> None:
        case.chances = self._decision.chances(step.name, signals(case))
        # The reader takes one sentence at a time, so only the judge can see that two together support a claim.
        if any(candidate.via for candidate in case.heard) and case.judgements[-1].argmax() == SUPPORTS:
            case.chances = max(case.chances, softmax(case.judgements[-1]), key=lambda chances: chances[SUPPORTS])
        waits = not step.heard and ((bridge(case) and case.chances.argmax() != SUPPORTS) or refutes_weakly(case))
        is_hopeless = step.name == "search" and gate <= 1 and bool(case.absent or case.chances[NEUTRAL] >= _HOPELESS)
        case.settled = ((case.chances.max() >= gate or is_hopeless) and not waits) or case.decided_in_code

    def _confirm(self, engine: Engine, pairs: Sequence[tuple[str, str]]) -> Floats:
        """A stock judge takes silence for a refutation, so it speaks through the refitted head."""
        if (judge := engine.judge) and not judge.is_adapted:
            return softmax(self._decision.refitted(judge(pairs), judge.fingerprint))
        return engine.insist(pairs)
