"""Fits the judge's head, the calibrated chances at each step, and the gates between the steps."""

import warnings
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.neural_network import MLPClassifier

from veridic.errors import SourceError
from veridic.evaluation.fever import Gold
from veridic.labels import NEUTRAL
from veridic.library.index import Snapshot
from veridic.progress import Track
from veridic.records import Effort
from veridic.runtime.arrays import Floats
from veridic.text.engine import STEPS, Engine
from veridic.text.grounds import label
from veridic.text.judge import Judge
from veridic.text.model import HEAD, Decision
from veridic.text.signals import judge_signals
from veridic.training.trials import Trial, run_trials, with_undecidable

Weights = dict[str, Floats]
Folds = list[tuple[np.ndarray, np.ndarray]]
_FOLDS = 5
_FEWEST_A_LABEL = 20
_HEAD_DECAY = 1000
_HIDDEN, _DECAY = 16, 12.0
_GATES = (0.0, 0.5, 0.55, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.96, 1.01)
# For each effort: its last step, and the accuracy that it gives up to save the cost of ranking 1,000 sentences a claim.
_EFFORTS = {Effort.FAST: ("search", 0.1), Effort.BALANCED: ("rehear", 0.08), Effort.THOROUGH: ("rehear", 0.0)}


def train_decision(
    sets: Sequence[Sequence[tuple[Gold, Snapshot]]], folder: Path, judge: str | Path | None, seed: int, track: Track
) -> None:
    Decision.load(folder)  # refuse a folder that is no model before the long part
    counts = Counter(gold.label for claims in sets for gold, _ in claims)
    questions = [with_undecidable(claims, Random(seed)) for claims in sets]
    counts[NEUTRAL] += sum(withheld for each in questions for *_, withheld in each)
    if None in counts or min(counts[side] for side in range(3)) < _FEWEST_A_LABEL:
        raise SourceError(f"Fitting needs every claim labelled, and {_FEWEST_A_LABEL} or more of each label. Add some.")
    large = Judge(judge, folder)
    engine = Engine(folder, large)
    trials = [
        list(filter(None, track(run_trials(engine, each), f"Checking set {number} of {len(sets)}")))
        for number, each in enumerate(questions, 1)
    ]
    fit_decision(trials, large.fingerprint, seed).save(folder)


def fit_decision(sets: Sequence[Sequence[Trial]], fingerprint: str, seed: int) -> Decision:
    trials = [trial for each in sets for trial in each]
    labels = np.array([trial.label for trial in trials])
    folds = list(StratifiedKFold(_FOLDS, shuffle=True, random_state=seed).split(labels, labels))
    weights, judgements = _fit_head(np.array([trial.hearings for trial in trials]), labels, folds)
    chances = np.zeros((len(STEPS), len(trials), 3), np.float32)
    right = np.zeros(chances.shape[:2], bool)
    for index, step in enumerate(STEPS):
        heard = sum(earlier.heard is not None for earlier in STEPS[: index + 1])
        rows = [
            np.hstack([t.signals[index], judge_signals(j[:heard]), t.words[index]])
            for t, j in zip(trials, judgements, strict=True)
        ]
        fitted, chances[index] = _fit_chances(np.array(rows), labels, folds, seed)
        weights |= {f"{step.name}.{name}": array for name, array in fitted.items()}
        for row, trial in enumerate(trials):
            right[index, row] = label(chances[index, row], trial.grounds[index], judgements[row, :heard]) == trial.label
    # For the gates a set counts as the square root of its size, so that the largest does not decide alone.
    shares = np.concatenate([np.full(len(each), len(each) ** -0.5) for each in sets if each])
    return Decision(fingerprint, _fit_gates(trials, shares, chances, right), weights)


def _fit_head(hearings: Floats, labels: np.ndarray, folds: Folds) -> tuple[Weights, Floats]:
    def fitted(trials: np.ndarray) -> tuple[Floats, Floats]:
        features = hearings[trials].reshape(-1, hearings.shape[2])
        mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
        spread[:3] /= 10  # the judge's own logits are the starting point, so they are held back less
        targets = labels[trials].repeat(hearings.shape[1])
        model = LogisticRegression(C=1 / _HEAD_DECAY, max_iter=1000).fit((features - mean) / spread, targets)
        return _unscaled(model.coef_.T, model.intercept_, mean, spread)

    # The later models learn how far to trust the head, so they must see it on claims that it was not fitted on.
    unseen = np.zeros((*hearings.shape[:2], 3), np.float32)
    for seen, held_out in folds:
        weight, bias = fitted(seen)
        unseen[held_out] = hearings[held_out] @ weight + bias
    weight, bias = fitted(np.arange(len(labels)))
    return {f"{HEAD}.weight": weight, f"{HEAD}.bias": bias}, unseen


def _fit_chances(features: Floats, labels: np.ndarray, folds: Folds, seed: int) -> tuple[Weights, Floats]:
    """One small network a fold. Side by side, with their logits averaged, they are one wider network."""
    mean, spread = features.mean(axis=0), np.maximum(features.std(axis=0), 0.2)
    scaled = (features - mean) / spread
    unseen, models = np.zeros((len(labels), 3), np.float32), []
    for fold, (seen, held_out) in enumerate(folds):
        model = MLPClassifier((_HIDDEN,), "tanh", solver="lbfgs", alpha=_DECAY, max_iter=150, random_state=seed + fold)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # it is stopped early on purpose
            models.append(model.fit(scaled[seen], labels[seen]))
        unseen[held_out] = model.predict_proba(scaled[held_out])
    hidden_weight, hidden_bias = np.hstack([m.coefs_[0] for m in models]), np.hstack([m.intercepts_[0] for m in models])
    weight, bias = _unscaled(hidden_weight, hidden_bias, mean, spread)
    return {
        "hidden.weight": weight,
        "hidden.bias": bias,
        "output.weight": np.vstack([model.coefs_[1] for model in models]) / len(models),
        "output.bias": np.mean([model.intercepts_[1] for model in models], axis=0),
    }, unseen


def _unscaled(weight: Floats, bias: Floats, mean: Floats, spread: Floats) -> tuple[Floats, Floats]:
    return weight / spread[:, None], bias - (mean / spread) @ weight


def _fit_gates(
    trials: Sequence[Trial], shares: np.ndarray, chances: Floats, right: np.ndarray
) -> dict[str, dict[str, float]]:
    """The thresholds with the best accuracy, less the price of the work."""
    costs, sureness = np.array([trial.costs for trial in trials]).T, chances.max(axis=2)
    names, everyone = [step.name for step in STEPS], np.arange(len(trials))

    def worth(gates: tuple[float, ...], price: float) -> float:
        last = (sureness[: len(gates)] >= np.array(gates)[:, None]).argmax(axis=0)
        return float(np.average(right[last, everyone] - price * costs[last, everyone] / 1000, weights=shares))

    fitted = {}
    for effort, (last, price) in _EFFORTS.items():
        options = [(*gates, 0.0) for gates in product(_GATES, repeat=names.index(last))]
        options = [o for o in options if list(o) == sorted(o, reverse=True)]  # more work never needs more certainty
        if effort == Effort.THOROUGH:  # the reader is surest, and wrong, on prose that no dev set has
            options = [o for o in options if all(gate > 1 or step.heard for step, gate in zip(STEPS, o, strict=True))]
        fitted[effort.value] = dict(zip(names, options[np.argmax([worth(o, price) for o in options])], strict=False))
    return fitted
