"""How good a response is: the field's metrics, significance tests and error analysis."""

from corefkit.scoring.results import Counts, Metric, Scores
from corefkit.scoring.scorer import score

__all__ = ["Counts", "Metric", "Scores", "score"]
