"""Splitting a word into subwords, with the `tokenizers` library before or after its version 1."""

from typing import Any

import tokenizers


class Subwords:
    def __init__(self, definition: str) -> None:
        """`definition` is the content of a tokenizer.json without padding or truncation."""
        self.definition = definition
        tokenizer: Any = tokenizers.Tokenizer.from_str(definition)
        # A user's "[SEP]" or "</s>" is text like any other.
        self._options = {"add_special_tokens": False}
        if hasattr(tokenizer, "compile"):
            tokenizer = tokenizer.compile()
            self._options["encode_special_tokens"] = True
        else:
            tokenizer.encode_special_tokens = True
        self._tokenizer = tokenizer

    def ids(self, word: str) -> list[int]:
        return [int(piece) for piece in self._tokenizer.encode(word, **self._options).ids]
