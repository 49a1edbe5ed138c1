"""Documents as one self-contained web page."""

from corefkit.output.viewer.page import render_page

__all__ = ["render_page"]
