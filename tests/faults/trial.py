"""A run with plenty to lose, and the outcome that it must reach however it is disturbed."""

import hashlib
import shutil
from collections import Counter
from pathlib import Path

from povwatch.database import open_published
from povwatch.settings.visits import VISIT_FIELDS
from tests.county import County
from tests.small_county import WITH_MODEL_LEADS, mail_section, wave

# These say when and how the work was done, which is what a disturbance changes.
DIARIES = ("runs", "stages")

RELATIONS = """
    select table_name, list(column_name) filter (data_type not like 'TIMESTAMP%') as columns
    from duckdb_columns() where database_name = 'povwatch' group by all
"""


def published(county):
    """Every row of every published relation, less its clock times. None before the first."""
    if not county.workspace.published.exists():
        return None
    with open_published(county.workspace) as db:
        return {
            relation["table_name"]: Counter(
                repr([row[column] for column in relation["columns"]])
                for row in db.query(f"from {relation['table_name']}")
            )
            for relation in db.query(RELATIONS)
            if relation["table_name"] not in DIARIES
        }


def files(county):
    workspace = county.workspace
    kept = [*workspace.archive.rglob("*"), *workspace.rejected.glob("*.csv")]
    return {
        "kept": sorted(
            (path.relative_to(county.root).parts[0], hashlib.sha256(path.read_bytes()).hexdigest())
            for path in kept
            if path.is_file()
        ),
        "reasons": len(list(workspace.rejected.glob("*.txt"))),
        "waiting": [path.name for path in workspace.inbox.rglob("*") if path.is_file()],
        "reports": sorted(path.relative_to(workspace.out) for path in workspace.out.rglob("*")),
    }


class Trial:
    """A workspace whose inbox holds a new wave, a bad file and, unless `first`, visit results."""

    def __init__(self, folder: Path, server, first: bool):
        self._server, self._start = server, folder / "start"
        self.county = county = County(folder / "county")
        county.configure(WITH_MODEL_LEADS + mail_section(server))
        county.drop("early.csv", [row for year in range(2018, 2022) for row in wave(year)])
        if not first:
            county.run()
            lead, result = (VISIT_FIELDS[name].headers[1] for name in ("lead_id", "result"))
            leads = county.query("select lead_id from leads order by household_id limit 2")
            visits = [{lead: row["lead_id"], result: "already_helped"} for row in leads]
            county.drop("visits.csv", visits)
        county.drop("latest.csv", wave(2022, poor=6))
        county.drop("wrong.csv", "nothing,known\n1,2\n")
        shutil.copytree(county.root, self._start)
        self._before = published(county)
        self.reset()
        county.run()
        self._after = published(county)
        self._expected = self._settle()
        assert len(self._expected["mail"]) == 3, "two townships and the operator are mailed"

    def reset(self):
        shutil.rmtree(self.county.root)
        shutil.copytree(self._start, self.county.root)
        self._server.messages.clear()

    def check_recovery(self) -> int:
        """Asserts that nothing is lost, and gives the number of messages that came twice."""
        assert published(self.county) in (self._before, self._after), "half published"
        self.county.run()
        found = self._settle()
        for topic, expected in self._expected.items():
            assert found[topic] == expected, topic
        messages = self._server.messages
        repeats = len(messages) - len({message["Message-ID"] for message in messages})
        assert repeats <= 1, "only the message in flight may come twice"
        return repeats

    def _settle(self):
        # One more run publishes the dates on which the reports went out.
        assert self.county.run().ok
        letters = {
            each["Message-ID"]: (each["To"], each["Subject"]) for each in self._server.messages
        }
        return {"mail": sorted(letters.values()), **files(self.county), **published(self.county)}
