"""The errors and the warning that corefkit raises on purpose."""

import importlib
from os import PathLike
from types import ModuleType


class CorefkitError(Exception):
    """A fault that the user can mend. The message gives the cause and the remedy."""


class InputError(CorefkitError, ValueError):
    """A text, record or file that cannot be used."""

    def __init__(
        self, cause: str, *, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        place = [str(path)] if path is not None else []
        if line is not None:
            place.append(f"line {line}")
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)
        self.cause, self.path, self.line = cause, path, line


class OptionError(CorefkitError, ValueError):
    """An argument with a value that isn't offered, or arguments that contradict each other."""


class ModelError(CorefkitError):
    """A model that is unknown, damaged or too new."""


class MissingExtraError(CorefkitError, ImportError):
    """An optional dependency that isn't installed."""


class CorefkitWarning(UserWarning):
    """Something was done, but perhaps not what the user meant."""


def require(module: str, *, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name or module}, which comes with the '{extra}' extra. "
            f'In a checkout of corefkit, run: pip install ".[{extra}]"'
        ) from error
