"""How good a response is: the field's metrics, significance tests and error analysis."""

from corefkit.scoring.error_analysis import ErrorAnalysis, analyse_errors
from corefkit.scoring.results import Metric, Scores
from corefkit.scoring.scorer import score
from corefkit.scoring.significance import Comparison, compare

__all__ = ["Comparison", "ErrorAnalysis", "Metric", "Scores", "analyse_errors", "compare", "score"]
