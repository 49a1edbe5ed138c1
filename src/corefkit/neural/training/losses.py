"""What training minimises. Every loss is a sum over the words or mentions of one crop."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from corefkit.document import KINDS
from corefkit.neural.arrays import Array
from corefkit.neural.mention_table import MentionDescriber
from corefkit.neural.pair_features import coarse_features, fine_features
from corefkit.neural.training.examples import Annotation, Example, Label
from corefkit.neural.training.network import Network
from corefkit.neural.windows import candidate_spans

WEIGHTS = {
    "mention": 1.0,
    "link": 1.0,
    "pruning": 0.25,
    "head": 0.3,
    "kind": 0.15,
    "type": 0.2,
    "tag": 0.15,
    "arc": 0.15,
}
_UNKNOWN = -100  # PyTorch's own mark for a target to ignore
_NEVER = -1e4
_STRAY_LOGIT = -1.0
_STRAY = -1_000_000  # entity numbers from here down mark spans that are not gold

Losses = list[tuple[str, Tensor]]


def crop_losses(network: Network, example: Example, states: Tensor, opens: Array) -> Losses:
    """`states` has a vector for each word, and `opens` says which words open a sentence."""
    settings, tensor = network.settings, network.tensor
    states = functional.dropout(states, 0.1, network.training)
    firsts, lasts = candidate_spans(opens, settings.widest_mention)
    if all(annotation.partial for annotation in example.annotations):
        firsts, lasts = firsts[:1], lasts[:1]
    span_logits, tag_logits = network.spans(states, tensor(opens), tensor(firsts), tensor(lasts))
    losses: Losses = []
    if example.tags and settings.tags:
        losses.append(("tag", _classify(network, tag_logits, example.tags, settings.tags)))
    if example.parents:
        losses.append(("arc", _arc_loss(network, states, example.parents, opens)))
    describer = MentionDescriber(example.layout)
    for annotation in example.annotations:
        own: Losses = []
        strays: list[Label] = []
        if not annotation.partial:
            logits = span_logits[:, settings.schemes.index(annotation.scheme)]
            gold = [label.first * len(opens) + label.last for label in annotation.labels]
            wanted = np.isin(firsts * len(opens) + lasts, gold)
            targets = tensor(wanted).float()
            loss = functional.binary_cross_entropy_with_logits(logits, targets, reduction="sum")
            own.append(("mention", loss))
            # The linker must also meet the kind of wrong span that it will be handed.
            scores = np.where(wanted, _NEVER, logits.detach().cpu().numpy())
            likeliest = np.argsort(-scores)[: len(gold) // 4]
            strays = [
                Label(int(firsts[index]), int(lasts[index]), _STRAY - index, -1, None, None)
                for index in likeliest[scores[likeliest] > _STRAY_LOGIT]
            ]
        if annotation.labels:
            own += _mention_losses(network, states, describer, annotation, strays)
        losses += [(name, annotation.weight * loss) for name, loss in own]
    return losses


def _mention_losses(
    network: Network,
    states: Tensor,
    describer: MentionDescriber,
    annotation: Annotation,
    strays: list[Label],
) -> Losses:
    settings, tensor = network.settings, network.tensor
    labels = sorted([*annotation.labels, *strays], key=lambda label: (label.first, -label.last))
    firsts, lasts, entities, gold_heads = np.array([label[:4] for label in labels]).T
    vectors, head_logits, kinds, types = network.mentions(states, tensor(firsts), tensor(lasts))
    head_targets = tensor(np.where(gold_heads < 0, _UNKNOWN, gold_heads))
    losses = [
        ("head", functional.cross_entropy(head_logits, head_targets, reduction="sum")),
        ("kind", _classify(network, kinds, [label.kind for label in labels], KINDS)),
        ("type", _classify(network, types, [label.type for label in labels], settings.types)),
    ]
    heads = head_logits.argmax(1).cpu().numpy()
    # A near miss of a gold span is neither right nor wrong to link, so it is left out.
    stray = entities <= _STRAY
    kept = np.flatnonzero(~(stray & np.isin(heads, heads[~stray])))
    if len(kept) < 2:
        return losses
    table = describer.table(firsts[kept], lasts[kept], heads[kept])
    scheme = settings.schemes.index(annotation.scheme)
    return losses + _link_losses(network, vectors[tensor(kept)], table, entities[kept], scheme)


def _link_losses(
    network: Network, vectors: Tensor, table: Array, entities: Array, scheme: int
) -> Losses:
    tensor = network.tensor
    anaphors, antecedents = network.roles(vectors, tensor(scheme))
    earlier = tensor(np.tri(len(table), k=-1, dtype=bool))
    right = tensor(entities[:, None] == entities) & earlier
    coarse = network.coarse(anaphors, antecedents, tensor(coarse_features(table[:, None], table)))
    coarse = coarse.masked_fill(~earlier, _NEVER)
    scores, kept = coarse.topk(min(network.settings.antecedents, len(table) - 1))
    features = tensor(fine_features(table[:, None], table[kept.cpu().numpy()]))
    scores = scores + network.fine(anaphors, antecedents, kept, features, tensor(scheme))
    return [
        ("pruning", _marginal_loss(coarse, right)),
        ("link", _marginal_loss(scores, right.gather(1, kept))),
    ]


def _marginal_loss(scores: Tensor, right: Tensor) -> Tensor:
    """Any earlier mention of the entity is a right answer; "new" is, only if there is none."""
    scores = functional.pad(scores, (1, 0))
    right = torch.cat([~right.any(1, keepdim=True), right], 1)
    return (scores.logsumexp(1) - scores.masked_fill(~right, _NEVER).logsumexp(1)).sum()


def _arc_loss(network: Network, states: Tensor, parents: Sequence[int], opens: Array) -> Tensor:
    children, governors = network.arcs(states).chunk(2, 1)
    sentences, targets = np.cumsum(opens), np.array(parents)
    reachable = (targets >= 0) & (targets < len(targets))
    reachable &= sentences[np.clip(targets, 0, len(targets) - 1)] == sentences
    logits = children @ governors.T / children.shape[1] ** 0.5
    logits = logits.masked_fill(network.tensor(sentences[:, None] != sentences), _NEVER)
    targets = np.where(reachable, targets, _UNKNOWN)
    return functional.cross_entropy(logits, network.tensor(targets), reduction="sum")


def _classify(
    network: Network, logits: Tensor, values: Sequence[str | None], inventory: Sequence[str]
) -> Tensor:
    index: dict[str | None, int] = {value: number for number, value in enumerate(inventory)}
    targets = np.array([index.get(value, _UNKNOWN) for value in values])
    return functional.cross_entropy(logits, network.tensor(targets), reduction="sum")
