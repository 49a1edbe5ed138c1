"""The decoders by name."""

import re

from corefkit.classic.decoders.links import Decoder, aggressive_merge, best_first, closest_first
from corefkit.errors import OptionError

_GREEDY = {"closest-first": closest_first, "best-first": best_first, "aggressive": aggressive_merge}
_ILP = re.compile(r"ilp(-transitive)?(?::(\d*\.?\d+))?")


def find_decoder(name: str) -> Decoder:
    if name in _GREEDY:
        return _GREEDY[name]
    if found := _ILP.fullmatch(name):
        from corefkit.classic.decoders.ilp import Ilp

        return Ilp(bool(found[1]), float(found[2] or Ilp.seconds))
    raise OptionError(
        f"there is no clustering {name!r}. Choose from: {', '.join(_GREEDY)}, ilp, ilp-transitive. "
        "The last two take a time limit in seconds, as in ilp:30"
    )


def needs_anaphoricity(name: str) -> bool:
    return name not in _GREEDY
