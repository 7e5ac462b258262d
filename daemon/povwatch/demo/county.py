"""Simulates the county year by year, and writes each year's exports."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
import polars as pl
import xlsxwriter

from povwatch.demo import cells, families, layouts, livelihoods, officials
from povwatch.demo.places import Places
from povwatch.demo.policy import CUSTOM_QUERY_STARTS, LAST_YEAR, MOST_YEARS
from povwatch.demo.population import Population
from povwatch.demo.snapshot import Snapshot, plant_slips, take_snapshot

# Blocks of townships are simulated and written in turn, which bounds memory and a file's size.
TOWNSHIPS_PER_BLOCK = 108
IDS_PER_BLOCK = 1_000_000
UNREGISTERED_SHARE = 0.06
YEAR_OF_THE_JUMP = LAST_YEAR - 3


@dataclass
class County:
    """What was written, and what the checks should find in it."""

    places: Places
    years: range
    files: list[Path] = field(default_factory=list)
    slips: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def write_county(
    folder: Path,
    households: int = 2000,
    years: int = 10,
    seed: int = 0,
    *,
    language: str = "zh",
    file_format: Literal["csv", "xlsx"] = "csv",
    layout: Literal["both", "person", "household"] = "both",
    medical_list: bool = True,
) -> County:
    """Writes `<folder>/<year>/...` for the years up to LAST_YEAR; the first has `households`."""
    if not 1 <= years <= MOST_YEARS:
        raise ValueError(f"years must be from 1 to {MOST_YEARS}")
    places = Places.for_households(households, language)
    county = County(places, range(LAST_YEAR - years + 1, LAST_YEAR + 1))
    villages = places.names()
    starts = range(0, places.townships, TOWNSHIPS_PER_BLOCK)

    def write(table: pl.DataFrame, year: int, name: str, title: str | None = None) -> None:
        part = f"_part{block + 1}" if len(starts) > 1 else ""
        county.files.append(folder / str(year) / f"{name}{part}.{file_format}")
        _write_table(table, county.files[-1], title)

    for block, start in enumerate(starts):
        townships = range(start, min(start + TOWNSHIPS_PER_BLOCK, places.townships))
        rng = np.random.default_rng([seed, block])
        population = _populate(rng, households, townships, county, block * IDS_PER_BLOCK + 1)
        for snapshot in _live(population, county.years):
            year = snapshot.year
            _spoil(snapshot, county, rng)
            homes = cells.household_cells(snapshot, villages)
            members = cells.member_cells(snapshot, language)
            if layout != "household":
                title = "自定义查询（模拟数据）" if year >= CUSTOM_QUERY_STARTS else None
                write(layouts.person_list(snapshot, homes, members), year, "人员信息", title)
            if layout != "person":
                write(layouts.household_sheet(snapshot, homes, members), year, "户信息")
        if medical_list:
            population.homes.newcomer[:] = False  # the bureau also knows the unregistered
            everyone = take_snapshot(population)
            bills = layouts.medical_list(everyone, cells.member_cells(everyone, language))
            write(bills, LAST_YEAR, "医保自付费用名单")
    return county


def _populate(
    rng: np.random.Generator, households: int, townships: range, county: County, first_id: int
) -> Population:
    places = county.places
    before, through = (
        households * n // places.townships for n in (townships.start, townships.stop)
    )
    unregistered = round((through - before) * UNREGISTERED_SHARE)
    count, each = through - before + unregistered, places.villages_per_township
    villages = range(townships.start * each, townships.stop * each)
    population = Population(rng, count, villages, first_id, county.years[0])
    population.homes.newcomer[rng.choice(count, unregistered, replace=False)] = True
    return population


def _live(population: Population, years: range) -> Iterator[Snapshot]:
    # Public works began before the first export, so a late start finds fewer unsafe houses.
    for _ in range(years[0] - 2016):
        livelihoods.improve_conditions(population)
    for year in years:
        population.year = year
        if year > years[0]:
            families.grow_older(population)
            livelihoods.improve_conditions(population)
        families.study_and_labour(population)
        livelihoods.work(population)
        livelihoods.earn(population)
        officials.record(population, first_year=year == years[0])
        yield take_snapshot(population)


def _spoil(snapshot: Snapshot, county: County, rng: np.random.Generator) -> None:
    if snapshot.year == YEAR_OF_THE_JUMP and snapshot.year > county.years[0]:
        second_township = snapshot.homes.village // county.places.villages_per_township == 1
        snapshot.homes.production_power[second_township] = False
    if snapshot.year == LAST_YEAR:
        for check_id, ids in plant_slips(snapshot, rng).items():
            county.slips[check_id] += cells.household_number(ids).to_list()


def _write_table(table: pl.DataFrame, path: Path, title: str | None) -> None:
    """A title takes two rows, which puts the header on row 3 as the custom query does."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".csv":
        padding = "," * (table.width - 1)
        with path.open("wb") as file:
            file.write((f"{title}{padding}\n{padding}\n" if title else "").encode("utf-8-sig"))
            file.flush()
            table.write_csv(file)
        return
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        header_row = 2 if title else 0
        sheet.write(0, 0, title)
        sheet.write_row(header_row, 0, table.columns)
        for number, row in enumerate(table.iter_rows(), header_row + 1):
            sheet.write_row(number, 0, row)
