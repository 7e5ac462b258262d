import numpy as np
import pytest
from vmdpy import VMD

from povwatch.methods.vmd import decompose, envelope_entropy


def test_tones_of_2_24_and_288_cycles_are_recovered():
    time = np.arange(1, 1001) / 1000
    tones = np.array(
        [size * np.cos(2 * np.pi * n * time) for n, size in [(2, 1), (24, 1 / 4), (288, 1 / 16)]]
    )
    parts, centres = decompose(tones.sum(axis=0)[None], 3, 2000)
    assert centres[0] * 1000 == pytest.approx([2, 24, 288], abs=0.1)
    errors = np.linalg.norm(parts[0] - tones, axis=1) / np.linalg.norm(tones, axis=1)
    assert errors.max() < 0.07


@pytest.mark.parametrize(("length", "modes", "penalty"), [(6, 2, 200), (12, 3, 900), (40, 5, 3500)])
def test_modes_and_centres_agree_with_vmdpy(length, modes, penalty):
    series = np.random.default_rng(length).random((8, length))
    parts, centres = decompose(series, modes, penalty, tolerance=1e-14)
    alternating = (-1.0) ** np.arange(length)
    for row, ours, our_centres in zip(series, parts, centres, strict=True):
        theirs, _, their_centres = VMD(row, penalty, 0, modes, 0, 1, 1e-14)
        # vmdpy copies its last bin into the Nyquist bin, which is empty for a mirrored series.
        difference = theirs - ours
        difference -= np.outer(difference @ alternating / length, alternating)
        assert np.abs(difference).max() < 1e-4
        assert our_centres == pytest.approx(their_centres[-1], abs=1e-4)


def test_an_odd_length_keeps_its_last_value():
    series = np.array([[0.2, 0.2, 0.2, 0.2, 0.9]])
    parts, _ = decompose(series, 2, 0.01)
    assert parts.sum(axis=1) == pytest.approx(series, abs=1e-3)


def test_a_series_decomposes_the_same_alone_as_in_a_batch():
    series = np.random.default_rng(0).random((50, 7))
    assert decompose(series[17:18], 3, 500)[0][0] == pytest.approx(decompose(series, 3, 500)[0][17])


def test_constant_and_silent_series_go_into_the_first_mode():
    parts, centres = decompose(np.array([[0.0] * 5, [0.7] * 5]), 2, 200)
    assert parts[:, 0] == pytest.approx(np.array([[0.0] * 5, [0.7] * 5]))
    assert np.isfinite(centres).all()


def test_envelope_entropy_is_greatest_for_a_steady_tone_or_silence_and_less_for_a_burst():
    time = np.arange(256)
    tone = np.cos(2 * np.pi * time / 8)
    burst = tone * np.exp(-(((time - 128) / 10) ** 2) / 2)
    steady, silent, bunched = envelope_entropy(np.array([tone, 0 * tone, burst]))
    assert [steady, silent] == pytest.approx([np.log(256)] * 2)
    assert bunched == pytest.approx(np.log(10 * np.sqrt(2 * np.pi * np.e)), abs=1e-3)
