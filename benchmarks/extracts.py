"""What an office sends over time: twelve years, a township's correction, and a thirteenth year."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from benchmarks import panel
from povwatch.demo.county import write_county
from povwatch.demo.workspace import MAP_FILE, demo_settings

SEED = 2718  # Not the one that the profiles were taken on.


class Extracts(NamedTuple):
    settings: str
    first: list[Path]
    correction: list[Path]
    added: list[Path]


def panel_extracts(folder: Path, households: int, with_members: bool) -> Extracts:
    years = range(panel.YEARS[0], panel.YEARS[-1] + 2)
    files = [folder / f"{year}.csv" for year in years]
    for file, wave in zip(files, panel.waves(households, SEED, years), strict=True):
        (panel.members(wave) if with_members else wave).write_csv(file)
    correction = folder / "correction.csv"
    panel.correction(pl.scan_csv(files[-2], infer_schema=False)).sink_csv(correction)
    return Extracts(panel.settings(with_members), files[:-1], [correction], files[-1:])


def county_extracts(folder: Path, households: int, with_members: bool) -> Extracts:
    layout = "both" if with_members else "household"
    county = write_county(folder, households, 13, SEED, layout=layout, medical_list=False)
    county.places.write_map(folder / MAP_FILE)
    twelfth, added = (sorted((folder / str(year)).iterdir()) for year in county.years[-2:])
    first = [file for file in county.files if file not in added]
    settings = demo_settings("zh").replace(MAP_FILE, (folder / MAP_FILE).as_posix())
    return Extracts(settings, first, list(map(_corrected, twelfth)), added)


def _corrected(export: Path) -> Path:
    has_title = "序号" not in pl.read_csv(export, n_rows=0).columns
    rows = pl.read_csv(export, infer_schema=False, skip_lines=2 * has_title)
    township, income = pl.col("^乡.*$"), pl.col("^人均纯收入.*$")
    path = export.with_stem(f"{export.stem}更正")
    raised = (income.cast(float, strict=False) + 100).round(2)
    rows.filter(township == township.first()).with_columns(raised).write_csv(path)
    return path
