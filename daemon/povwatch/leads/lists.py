"""Matches the departments' lists to households, and hands the officer those who match none."""

from povwatch.database import Row, identifier, literal
from povwatch.files import replacing
from povwatch.intake.rows import open_list_rows, open_rows
from povwatch.run import Run
from povwatch.settings.leads import ListSettings
from povwatch.spreadsheets import add_sheet, new_workbook
from povwatch.staging.evaluation import columns_of, division_by_zero_unknown
from povwatch.staging.parsing import bracketed
from povwatch.staging.scopes import named

UNMATCHED_WORKBOOK = "unmatched.xlsx"


def match_lists(run: Run) -> None:
    """Fills the temporary table `list_signals`."""
    db = run.db
    db.run("leads/list_signals")
    unmatched: dict[str, list[Row]] = {}
    for name, rules in run.settings.lists.items():
        open_list_rows(run, name)
        if not db.value("select count(*) from list_rows"):
            continue
        _key_people(run, rules)
        db.temp("leads/list_matches")
        _judge_rows(run, name, rules)
        db.run("leads/add_list_signals", list=name, cause=rules.cause)
        db.run("leads/add_unmatched", list=name)
        if rows := db.rows("leads/unmatched"):
            unmatched[name] = rows
    _hand_over(run, unmatched)


def _key_people(run: Run, rules: ListSettings) -> None:
    """Gives the list's rows and the households' members the key by which they are linked."""
    db, key = run.db, run.settings.identity.person
    needed = named(db, [key], run.settings.fields) if key else []
    nobody = "null::varchar"
    if key and needed and set(needed) <= set(rules.fields):
        open_rows(run)
        person, members = f"{bracketed(key)}::varchar", "person_rows"
        if (head := run.settings.identity.head) and len(needed) == 1:
            heads = f"household_id, year, {identifier(head)} as {identifier(needed[0])}"
            members = f"(from person_rows union all by name select {heads} from household_rows)"
    else:
        person, members = nobody, "standing"
    db.execute(
        f"create or replace temp view known_people as select *, {person} as person from {members}"
    )
    extra = "" if "household_id" in columns_of(db, "list_rows") else f", {nobody} as household_id"
    db.execute(
        f"create or replace temp table keyed_list_rows as"
        f" select *, {person} as person{extra} from list_rows"
    )


def _judge_rows(run: Run, name: str, rules: ListSettings) -> None:
    """The matched rows that meet the list's condition, with the values that a lead quotes."""
    db, language = run.db, run.settings.language
    own = set(columns_of(db, "list_matches"))
    theirs = [identifier(column) for column in columns_of(db, "households") if column not in own]
    quoted = ["''"]
    for shown in rules.show:
        field = rules.fields[shown]
        label = field.label.text(language) if field.label else shown.replace("_", " ")
        form = {"number": "figure({})", "flag": "shown({}::int, true)"}.get(
            field.type, "{}::varchar"
        )
        quoted.append(
            f"format(word('list_value'), {literal(label)}, {form.format(identifier(shown))})"
        )
    db.set(list_label=rules.label.text(language) if rules.label else name.replace("_", " "))
    with division_by_zero_unknown(db):
        db.execute(
            f"create or replace temp table list_hits as"
            f" select household_id, person, taken_at, concat({', '.join(quoted)}) as quoted"
            f" from list_matches join ("
            f"select household_id, {', '.join(theirs)} from households"
            f" semi join standing using (household_id, year)) using (household_id)"
            f" where {bracketed(rules.when)}"
        )


def _hand_over(run: Run, unmatched: dict[str, list[Row]]) -> None:
    path, say = run.workspace.out / UNMATCHED_WORKBOOK, run.say
    if not unmatched:
        path.unlink(missing_ok=True)
        return
    with replacing(path) as draft, new_workbook(draft) as workbook:
        for number, (name, rows) in enumerate(unmatched.items(), start=1):
            rules = run.settings.lists[name]
            headers = [(field.headers or [key])[0] for key, field in rules.fields.items()]
            columns = ["file_name", "row_number", *rules.fields]
            add_sheet(
                workbook,
                f"{number} {name}"[:31],
                [say("leads.unmatched.file"), say("leads.unmatched.row"), *headers],
                ([row[column] for column in columns] for row in rows),
            )
            label = rules.label.text(say.language) if rules.label else name
            shown = path.relative_to(run.workspace.root).as_posix()
            message = say("leads.unmatched.problem", count=len(rows), list=label, path=shown)
            run.problem("unmatched", name, message, needs_person=False)
