"""`corefkit models`: the models that have a name."""

import json
from typing import Annotated

from typer import Option

from corefkit.cli.reporting import tell
from corefkit.errors import ModelError
from corefkit.model_folder import open_folder
from corefkit.models import ModelEntry, list_models


def _schemes(entry: ModelEntry) -> list[str]:
    try:
        return list(open_folder(entry.folder).schemes)
    except ModelError as error:
        tell(f"warning: {error}")
        return []


def command(as_json: Annotated[bool, Option("--json", help="Print a JSON list.")] = False) -> None:
    """List the models."""
    entries = list_models()
    if as_json:
        rows = [
            entry._asdict() | {"folder": str(entry.folder), "schemes": _schemes(entry)}
            for entry in entries
        ]
        print(json.dumps(rows, indent=2, ensure_ascii=False))
        return
    width = max(len(entry.name) for entry in entries)
    for entry in entries:
        print(f"{entry.name:{width}}  {entry.summary}\n{'':{width}}  {entry.paper}")
