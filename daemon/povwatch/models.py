"""Fitted models on disk, and the rule for when to fit again."""

import json
from typing import Any
from zipfile import BadZipFile

import numpy as np

from povwatch.digests import digest
from povwatch.files import private_folder, replacing
from povwatch.resources import code_version
from povwatch.row_samples import sample_rows, still_stands
from povwatch.run import Run

Model = dict[str, Any]
"""Arrays, bytes and JSON values, nested at will. Never a pickle."""

_ROWS_COMPARED = 200_000  # A sample of this size gives the changed share to within about 0.002.


class ModelShelf:
    """One stage's model, kept with a record of the rows and settings that it was fitted on."""

    def __init__(self, run: Run, name: str, settings: object = None) -> None:
        self._run = run
        self._path = run.workspace.models / f"{name}.npz"
        self._years = run.db.value("select list(year order by year) from lines") or []
        self._recipe = digest(code_version(), run.settings.fields, run.settings.features, settings)
        self._lines = digest(run.settings.lines)
        self._stored = self._read()

    def previous(self) -> Model | None:
        """The stored model, however old."""
        return self._stored["model"] if self._stored else None

    def current(self) -> Model | None:
        """The stored model, unless a wave, the settings or over a tenth of the rows changed."""
        stored = self._stored
        if stored and (stored["years"], stored["lines"]) == (self._years, self._lines):
            return self.previous() if self._stands(stored) else None
        return None

    def outlasting(self) -> Model | None:
        """As `current`, but heedless of the waves after those that it was fitted on."""
        stored = self._stored
        if not stored or stored["years"] == self._years:
            return self.current()
        has_its_years = self._years[: len(stored["years"])] == stored["years"]
        return self.previous() if has_its_years and self._stands(stored) else None

    def _stands(self, stored: Model) -> bool:
        return stored["recipe"] == self._recipe and still_stands(self._run.db, stored["rows"])

    def save(self, model: Model) -> None:
        self._stored = {
            "recipe": self._recipe,
            "years": self._years,
            "lines": self._lines,
            "rows": sample_rows(self._run.db, self._years, _ROWS_COMPARED),
        }
        self.amend(model)

    def amend(self, model: Model) -> None:
        """Replaces the model, but not the record of what it was fitted on."""
        self._stored = (self._stored or {}) | {"model": model}
        arrays: dict[str, Any] = {}

        def set_aside(value: Any) -> object:
            if isinstance(value, np.generic):
                return value.item()
            is_bytes = isinstance(value, bytes | bytearray)
            name = f"array{len(arrays)}"
            arrays[name] = np.frombuffer(value, np.uint8) if is_bytes else value
            return {"__array__": name, "bytes": is_bytes}

        outline = np.frombuffer(json.dumps(self._stored, default=set_aside).encode(), np.uint8)
        private_folder(self._path.parent)
        with replacing(self._path) as draft, draft.open("wb") as file:
            np.savez(file, allow_pickle=False, outline=outline, **arrays)

    def _read(self) -> Model | None:
        if not self._path.exists():
            return None
        try:
            with self._path.open("rb") as file, np.load(file) as arrays:

                def put_back(entry: dict[str, Any]) -> object:
                    if "__array__" not in entry:
                        return entry
                    array = arrays[entry["__array__"]]
                    return array.tobytes() if entry["bytes"] else array

                stored: Model = json.loads(arrays["outline"].tobytes(), object_hook=put_back)
                return stored
        except (BadZipFile, ValueError, KeyError, EOFError):
            message = self._run.say("core.damaged_model", path=self._path)
            self._run.problem("damaged_model", self._path.name, message, needs_person=False)
            return None
