"""From bytes to words: decoding, splitting, quotations and speakers."""
