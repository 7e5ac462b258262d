"""The relations whose columns depend on the settings: `households` and `model_inputs`."""

from povwatch.database import identifier, literal
from povwatch.run import Run
from povwatch.schema import comment_on_column
from povwatch.staging.evaluation import columns_of


def add_columns(run: Run) -> None:
    """Widens `households` by the features and fields in `evaluated_rows`."""
    db, settings = run.db, run.settings
    rows = db.connection.sql("from evaluated_rows")
    present = {*columns_of(db, "households"), "member rows"}
    with db.transaction():
        for name, kind in zip(rows.columns, map(str, rows.types), strict=True):
            if name in present:
                continue
            comment = f"Field: {settings.label(name)}."
            if feature := settings.features.get(name):
                kind = kind if kind == "BOOLEAN" else "DOUBLE"
                formula = f", computed as {feature.sql}" if feature.sql else ""
                comment = f"Feature: {settings.label(name)}{formula}."
            db.execute(f"alter table households add column {identifier(name)} {kind}")
            comment_on_column(db, "households", name, comment)


def publish_features(run: Run) -> None:
    """Fills `features`, and gives `model_inputs` a column for each."""
    db, settings = run.db, run.settings
    (described,) = db.rows("staging/model_input_comments")
    comments, inputs = described["columns"], []
    with db.transaction():
        for position, (name, feature) in enumerate(settings.features.items(), start=1):
            money = feature.is_money(name) and settings.lines.poverty is not None
            row = [name, position, feature.dimension, feature.better, money, settings.label(name)]
            db.execute("insert into features values (?, ?, ?, ?, ?, ?)", row)
            value = identifier(name) + " / poverty_line" * money
            inputs.append(f", try_cast({value} as float) as {identifier(name)}")
            comments[name] = f"Feature: {settings.label(name)}{', over the poverty line' * money}."
        db.execute(
            "create or replace view model_inputs as"
            f" select household_id, year, row_hash{''.join(inputs)} from households"
        )
        db.execute(f"comment on view model_inputs is {literal(described['view'])}")
        for column, comment in comments.items():
            comment_on_column(db, "model_inputs", column, comment)
