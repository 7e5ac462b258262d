"""Tunes a process that does one piece of work and ends."""

import atexit
import gc
import os
import sys


def prepare_process() -> None:
    # Threads that spin while they wait make a run several times slower on a shared machine, and
    # the matrices here are too small for BLAS to gain from more than one.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The collector would walk the model libraries' objects again and again, and once more at exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Threads that feed other processes would wait 5 ms for each turn.
    sys.setswitchinterval(0.0005)
    # XGBoost and kmedoids load scikit-learn if they find it, for wrappers that no run uses.
    sys.modules["sklearn"] = None  # type: ignore[assignment]


def allow_scikit_learn() -> None:
    """For `evaluate`, before it imports a model library."""
    if sys.modules.get("sklearn") is None:
        sys.modules.pop("sklearn", None)
