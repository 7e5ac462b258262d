"""Variational mode decomposition (Dragomiretskiy and Zosso) of many short series at once.

VMD mirrors a series before taking its spectrum. The spectrum of a mirrored series is its cosine
transform, and every VMD update multiplies it by a real filter, so the whole iteration runs on
real cosine coefficients, for odd lengths as for even.
"""

import numba
import numpy as np
from scipy.fft import dct, idct
from scipy.signal import hilbert
from scipy.special import entr

from povwatch.methods.arrays import Floats


def decompose(
    series: Floats, modes: int, penalty: float, *, tolerance: float = 1e-7, iterations: int = 500
) -> tuple[Floats, Floats]:
    """Each row's modes, (rows, modes, length), and centre frequencies in cycles per step.

    Rows never mix: each iterates until it alone has converged. Centres start evenly spread, and
    there is no dual ascent, so the modes need not add up to a noisy series.
    """
    spectra = dct(np.ascontiguousarray(series, dtype=np.float64), axis=1)
    parts = np.zeros((len(spectra), modes, spectra.shape[1]))
    centres = np.tile(np.arange(modes) / (2 * modes), (len(spectra), 1))
    _iterate(spectra, parts, centres, float(penalty), tolerance, iterations)
    return idct(parts, axis=2), centres


@numba.njit(error_model="numpy")
def _iterate(
    spectra: Floats,
    parts: Floats,
    centres: Floats,
    penalty: float,
    tolerance: float,
    iterations: int,
) -> None:
    """Fills `parts` and `centres`, and leaves the residual in `spectra`."""
    rows, modes, length = parts.shape
    spacing = 0.5 / length
    for row in range(rows):
        for _ in range(iterations):
            change = 0.0
            for mode in range(modes):
                centre = centres[row, mode]
                power = moment = 0.0
                for k in range(length):
                    old = parts[row, mode, k]
                    unexplained = spectra[row, k] + old
                    new = unexplained / (1 + penalty * (k * spacing - centre) ** 2)
                    parts[row, mode, k] = new
                    spectra[row, k] = unexplained - new
                    change += (new - old) ** 2
                    power += new * new
                    moment += new * new * k * spacing
                if power > 0:
                    centres[row, mode] = moment / power
            if change * spacing <= tolerance:
                break


def envelope_entropy(signals: Floats) -> Floats:
    """Shannon entropy of the Hilbert envelope along the last axis; low where energy is bunched.

    A silent signal has the entropy of a flat one, so that an empty mode never looks informative.
    """
    envelope = np.abs(hilbert(signals, axis=-1)) + 1e-9
    return np.asarray(entr(envelope / envelope.sum(axis=-1, keepdims=True)).sum(axis=-1))
