"""Runs every speed benchmark in turn, each in a process of its own. It can take two hours."""

import subprocess
import sys

BENCHMARKS = [
    "whole_run",
    "layouts",
    "layouts --households 1000",
    "intake",
    "measure",
    "treeshap",
    "mmts",
    "vmd",
    "forecast",
    "scale",
]

for benchmark in BENCHMARKS:
    print(f"\n== {benchmark}", flush=True)
    subprocess.run([sys.executable, "-m", *f"benchmarks.{benchmark}".split()], check=True)
