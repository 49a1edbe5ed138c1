"""The models that ship with corefkit, and loading any model by its name or folder."""

from corefkit.models.one_call import resolve
from corefkit.models.registry import ModelEntry, find_folder, list_models, load

__all__ = ["ModelEntry", "find_folder", "list_models", "load", "resolve"]
