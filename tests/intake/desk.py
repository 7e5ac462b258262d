"""Intake alone, without the stages that follow it."""

import io
import zipfile
from dataclasses import replace

import polars as pl
import xlsxwriter

from povwatch.intake.inbox import take_in
from povwatch.intake.reading import read_file
from povwatch.intake.rows import open_rows
from povwatch.intake.withdraw import withdraw
from povwatch.settings.loading import load_settings, parse_settings

SETTINGS = """
[fields]
household_id = { headers = ["户编号", "household"] }
year = { headers = ["年度", "year"] }
county = { headers = ["县", "county"] }
township = { headers = ["乡(镇)", "township"] }
village = { headers = ["村", "village"] }
size = { headers = ["人数", "size"] }
income = { headers = ["人均纯收入", "income"] }
water = { headers = ["饮水是否安全", "water"], type = "flag" }
entered = { headers = ["识别时间", "entered"], type = "date" }
monitored = { headers = ["监测对象类别", "monitored"], blank = "no" }
person_id = { headers = ["人编号", "person"] }
name = { headers = ["姓名", "name"], level = "person", private = true }
id_number = { headers = ["证件号码", "id number"], level = "person", private = true }
age = { headers = ["年龄", "age"], level = "person", type = "number" }
"""


def read(content, origin="2023/file", settings=SETTINGS):
    data = content.encode() if isinstance(content, str) else content
    return read_file(data, origin, parse_settings(settings))


def values(content, *fields, **options):
    """The named fields of every row read."""
    tables = read(content, **options).tables
    rows = pl.concat([table.rows.select(fields) for table in tables]).rows()
    return [row[0] for row in rows] if len(fields) == 1 else rows


def xlsx(rows=None, edit=None, **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, grid in (sheets or {"Sheet1": rows}).items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(grid):
                sheet.write_row(number, 0, row)
        if edit:
            edit(sheet)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return file.getvalue()


class Desk:
    """Keeps one connection open, which is much quicker than one for each step."""

    def __init__(self, county, run):
        self.county, self.workspace, self._run = county, county.workspace, run

    def run(self):
        self._run.db.drop_scratch()
        return replace(self._run, settings=load_settings(self.workspace.settings_file), problems=[])

    def take(self, files=None):
        """Drops these files, by their paths, and takes in whatever the inbox holds."""
        for name, content in (files or {}).items():
            self.county.drop(name, content)
        take_in(run := self.run())
        return run

    def withdraw(self, name):
        withdraw(self.run(), str(name))

    def rows(self, sql, opener=open_rows):
        opener(run := self.run())
        return [tuple(row.values()) for row in run.db.query(sql)]

    def incomes(self):
        return dict(self.rows("select household_id, income from household_rows"))

    def members(self, columns="person_id, age"):
        return self.rows(f"select {columns} from person_rows order by all")

    def receipt(self, number):
        (path,) = (self.workspace.archive / "receipts").glob(f"{number:05d} *")
        return path.read_text(encoding="utf-8-sig")

    def files(self, folder):
        root = self.workspace.root / folder
        return sorted(path.name for path in root.rglob("*") if path.is_file())
