import errno
import os
import shutil
import sys
import threading
import time

import pytest

from povwatch.intake import archive, batch, inbox
from povwatch.intake.ledger import revision
from povwatch.intake.rows import open_list_rows, open_visit_rows
from povwatch.settings.visits import VISIT_FIELDS
from tests.intake.desk import SETTINGS, xlsx

HOMES = "household,township,income,bank card,rooms\nA1,North,1,6222000011112222,3\n"
MEDICAL = """
[lists.medical.fields]
household_id = {}
id_number = { private = true }
costs = { type = "number" }
"""


def test_an_accepted_file_is_archived_byte_for_byte_and_closed_to_others(desk):
    desk.take({"2023/a.csv": HOMES.encode("utf-16")})
    (kept,) = desk.workspace.archive.glob("*/a.csv")
    assert (kept.read_bytes(), desk.files("inbox")) == (HOMES.encode("utf-16"), [])
    assert not any(path.stat().st_mode & 0o077 for path in desk.workspace.archive.rglob("*"))


def test_a_receipt_says_what_was_read(desk):
    run = desk.take({"2023/a.csv": HOMES + "A2,North,about 5,,\nA3,North,2,,\nTotal,,3,,\n"})
    for line in (
        "Year 2023: 3 households",
        "The year 2023 is taken from the folder.",
        "Rows skipped as totals (1): 5",
        "row 3, column C income: about 5",
        "Columns used (3): A household (household_id), B township (township), C income (income)",
        "Columns ignored, and not stored (2): bank card, rooms",
    ):
        assert line in desk.receipt(1)
    (problem,) = run.problems
    assert run.ok and "cells not understood: 1" in problem.message


def test_a_year_without_an_income_column_is_pointed_out(desk):
    (problem,) = desk.take({"2023/a.csv": HOMES.replace("income", "earnings")}).problems
    assert "No file of 2023 has a column for income" in problem.message


def test_a_bad_file_is_rejected_beside_its_cause_and_the_others_are_read(desk):
    run = desk.take({"2023/a.csv": HOMES, "2023/b.csv": "family,income\nSample 1,5\n"})
    note = (desk.workspace.rejected / "b.csv.txt").read_text(encoding="utf-8-sig")
    assert "Row 1 has: family, income" in note and "inbox/2023/" in note
    assert (desk.incomes(), run.ok, desk.files("inbox")) == ({"A1": 1}, False, [])
    desk.take({"2022/b.csv": ""})
    assert desk.files("rejected") == ["b (2).csv", "b (2).csv.txt", "b.csv", "b.csv.txt"]


def test_no_cell_reaches_the_log_and_no_undeclared_one_the_store(desk, caplog):
    run = desk.take(
        {
            "2023/a.csv": HOMES + "A2,North,secret,,\nA3,North,2,,\nA3,North,3,,\n",
            "2023/b.csv": "secret,secret\n",
            "2023/c.csv": "household,income\nA4,secret\n",
        }
    )
    said = caplog.text + str(run.problems) + str(desk.rows("from store.extracts"))
    assert len(run.problems) == 4 and "secret" not in said and "A3" not in said
    assert "6222000011112222" not in str(desk.rows("from store.sheet_rows"))


def test_lock_files_and_unfinished_downloads_are_left_alone(desk):
    names = ["~$a.xlsx", ".~lock.a.ods#", "a.csv.part", "Thumbs.db"]
    assert desk.take({f"2023/{name}": "x" for name in names}).problems == []
    assert desk.files("inbox") == sorted(names)


def test_a_file_named_in_gbk_is_taken_under_its_own_name(desk):
    desk.take({os.fsdecode("2023年户信息.csv".encode("gbk")): HOMES})
    assert desk.rows("select file_name from store.extracts") == [("2023年户信息.csv",)]


def _copy_slowly(path, rows):
    path.write_text("household,income\n")

    def copy():
        for number in range(rows):
            time.sleep(0.05)
            with path.open("a") as file:
                file.write(f"A{number},1\n")

    (thread := threading.Thread(target=copy)).start()
    return thread


def test_a_file_still_being_copied_is_taken_once_whole(desk):
    desk.county.configure(SETTINGS + "[intake]\nsettle_seconds = 1")
    _copy_slowly(desk.workspace.inbox / "2023.csv", 10)
    desk.take()
    assert len(desk.incomes()) == 10


def test_a_file_that_keeps_growing_is_left_and_the_others_are_taken(desk):
    desk.county.configure(SETTINGS + "[intake]\nsettle_seconds = 0.8\nwait_seconds = 0")
    copying = _copy_slowly(desk.workspace.inbox / "2022.csv", 40)
    run = desk.take({"2023/a.csv": HOMES})
    copying.join()
    assert (desk.incomes(), desk.files("inbox"), run.ok) == ({"A1": 1}, ["2022.csv"], True)


@pytest.mark.skipif(sys.platform != "linux", reason="it takes Linux's leases")
def test_a_stalled_copy_is_left_until_its_writer_closes_it(desk):
    desk.county.configure(SETTINGS + "[intake]\nsettle_seconds = 0\nwait_seconds = 0")
    with (desk.workspace.inbox / "2023.csv").open("w") as copy:
        print("household,income\nA1,1", file=copy, flush=True)
        assert [problem.kind for problem in desk.take().problems] == ["waiting"]
        print("A2,2", file=copy)
    desk.take()
    assert desk.incomes() == {"A1": 1, "A2": 2}


def test_a_file_dated_in_the_future_is_taken_once_seen_not_to_change(desk):
    desk.county.configure(SETTINGS + "[intake]\nsettle_seconds = 0.1")
    os.utime(desk.county.drop("2023/a.csv", HOMES), (time.time() + 9999,) * 2)
    desk.take()
    assert desk.incomes() == {"A1": 1}


@pytest.mark.parametrize(
    ("module", "step"), [(archive, "keep"), (batch, "settle"), (inbox, "_clear")]
)
def test_a_failure_at_any_step_loses_nothing_and_rejects_nothing(desk, monkeypatch, module, step):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(module, step, full_disk)
        desk.take({"2023/a.csv": HOMES, "2023/b.csv": HOMES.replace("A1", "A2")})
    assert (desk.files("inbox"), desk.files("rejected")) == (["a.csv", "b.csv"], [])
    desk.take()
    assert (desk.incomes(), desk.files("inbox")) == ({"A1": 1, "A2": 1}, [])
    assert desk.rows("select extract_id, batch from store.extracts") == [(1, 1), (2, 1)]


def test_a_newly_declared_or_retyped_field_is_filled_from_the_archive(desk):
    desk.take({"2023/a.csv": HOMES + "A2,North,2,,4\n"})
    desk.take({"2023/fix.csv": "household,income\nA1,9\n"})
    before = revision(desk.run(), "extract")
    for declared, rooms in (("rooms = {}", "3"), ('rooms = { type = "number" }', 3)):
        desk.county.configure(SETTINGS + declared)
        desk.take()
        assert desk.rows("select income, rooms from household_rows order by 1")[1] == (9, rooms)
    after = revision(desk.run(), "extract")
    desk.county.configure(SETTINGS + 'rooms = { type = "number", label = "Rooms" }')
    assert before != after == revision(desk.take(), "extract")


def test_a_file_gone_from_the_archive_keeps_its_rows_until_it_is_sent_again(desk):
    desk.take({"2023/a.csv": HOMES})
    shutil.rmtree(next(desk.workspace.archive.glob("*/a.csv")).parent)
    desk.county.configure(SETTINGS + "rooms = {}")
    assert "missing or changed" in desk.take().problems[0].message
    assert desk.rows("select income, rooms from household_rows") == [(1, None)]
    assert desk.take({"2023/a.csv": HOMES}).ok
    assert desk.rows("select income, rooms from household_rows") == [(1, "3")]


def test_a_department_list_is_known_by_its_own_column_and_changes_no_household(desk):
    desk.county.configure(SETTINGS + MEDICAL)
    before = revision(desk.take({"2023/a.csv": HOMES}), "extract")
    run = desk.take(
        {"m.csv": "户编号,township,证件号码,costs\nA1,South,,6000\n,,123,7000\n合计,,,1\n"}
    )

    def listed():
        columns = "select file_name, row_number, household_id, id_number, costs from list_rows"
        return desk.rows(columns, lambda run: open_list_rows(run, "medical"))

    assert listed() == [("m.csv", 2, "A1", None, 6000), ("m.csv", 3, None, "123", 7000)]
    assert revision(run, "extract") == before
    desk.withdraw("m.csv")
    assert listed() == []


def test_an_export_with_a_lists_column_among_many_facts_is_still_an_extract(desk):
    desk.county.configure(SETTINGS + MEDICAL)
    desk.take({"2023/a.csv": "household,income,water,entered,monitored,costs\nA1,1,no,,,5\n"})
    assert desk.incomes() == {"A1": 1}


def test_a_returned_visit_list_is_no_extract_although_it_names_households(desk):
    header = ["户编号", *(VISIT_FIELDS[name].headers[0] for name in ("lead_id", "result"))]
    (answer, meaning), *_ = VISIT_FIELDS["result"].values.items()
    visits = [header, ["A1", "L-1", answer], ["A2", "L-2", None]]
    desk.take({"back.xlsx": xlsx(visits=visits, others=[["户编号", "年度"], ["A3", 2023]])})
    rows = desk.rows("select sequence, lead_id, result from visit_rows", open_visit_rows)
    assert (rows, desk.incomes()) == ([(1, "L-1", meaning), (2, "L-2", None)], {})
