"""Weights as int8 in an ONNX graph, and back.

A matrix `w` becomes `w.int8` and `w.scale`, with a scale for each row or column. The graph's
metadata says which PyTorch weight each one was, so that a shipped model can be trained further.

ONNX Runtime gives a product's whole input one scale, so a few outliers would coarsen all the rest.
Outlying channels are therefore moved into the weights (Xiao et al. 2023), and the
feed-forward block's wide input, whose outliers are whole tokens, is scaled token by token. This
cuts the error of the encoder's output by half or more.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from corefkit.neural.arrays import Array

_WEIGHT_MAP = "corefkit.weights"
_SMALL = 4096  # numbers; smaller tensors stay as they are
# Without VNNI, x86 sums two uint8 x int8 products in 16 bits. Only 7-bit weights can't overflow.
_PRODUCT_LIMIT, _STORAGE_LIMIT = 63, 127


def quantise(model: Any, weights: Mapping[str, Array], input_peaks: Mapping[str, Array]) -> None:
    """Change `model` in place.

    `input_peaks` has, for each weight whose product is to be done in integers, the largest size
    that each channel of its input reached on sample text. For the rest, int8 only saves space.
    """
    graph = model.graph
    tensors = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    places = _locate(weights, tensors)
    peaks = {places[name][0]: peak for name, peak in input_peaks.items() if name in places}
    large = {
        name
        for name, value in tensors.items()
        if value.ndim == 2 and value.size > _SMALL and value.dtype == np.float32
    }
    factors_of: dict[str, list[str]] = defaultdict(list)
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in large and node.input[1] in peaks:
            factors_of[node.input[0]].append(node.input[1])
    factors = {name for names in factors_of.values() for name in names}
    nodes = [node for name in sorted(large - factors) for node in _stored_small(name, tensors)]
    for node in graph.node:
        node.name = node.doc_string = ""
        if node.op_type != "MatMul" or node.input[1] not in factors:
            nodes.append(node)
            continue
        if sharing := factors_of.pop(node.input[0], None):
            nodes.append(_smoothed(node.input[0], sharing, peaks[sharing[0]], tensors))
        nodes += _integer_product(node, tensors)
    kept = [numpy_helper.from_array(v, name) for name, v in tensors.items() if name not in large]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, kept))
    helper.set_model_props(model, {_WEIGHT_MAP: json.dumps(places)})
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def dequantise(model: Any) -> dict[str, Array]:
    """The PyTorch weights of a graph that `quantise` made, by name."""
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    [places] = (json.loads(p.value) for p in model.metadata_props if p.key == _WEIGHT_MAP)
    smoothing = {
        node.input[1].removesuffix(".int8"): node.doc_string
        for node in model.graph.node
        if node.op_type == "DynamicQuantizeMatMul"
    }
    weights = {}
    for name, (place, transposed) in places.items():
        value = stored.get(place)
        if value is None:
            value = stored[f"{place}.int8"] * stored[f"{place}.scale"]
        if place in smoothing:
            value = value * stored[smoothing[place]][:, None]
        weights[name] = value.T if transposed else value
    return weights


def _stored_small(name: str, tensors: dict[str, Array]) -> Iterator[Any]:
    """ONNX Runtime folds these nodes when it loads the graph."""
    tensors[f"{name}.int8"], tensors[f"{name}.scale"] = _to_int8(tensors[name], 1, _STORAGE_LIMIT)
    yield helper.make_node("Cast", [f"{name}.int8"], [f"{name}.float"], to=TensorProto.FLOAT)
    yield helper.make_node("Mul", [f"{name}.float", f"{name}.scale"], [name])


def _smoothed(source: str, factors: list[str], peaks: Array, tensors: dict[str, Array]) -> Any:
    weight_peaks = np.max([np.abs(tensors[name]).max(1) for name in factors], axis=0)
    peaks = np.maximum(peaks, np.median(peaks))
    smoothing = np.sqrt((weight_peaks + 1e-6) / (peaks + 1e-6)).astype(np.float32)
    tensors[f"{source}.smoothing"] = smoothing
    for name in factors:
        codes, scales = _to_int8(tensors[name] / smoothing[:, None], 0, _PRODUCT_LIMIT)
        tensors[f"{name}.int8"], tensors[f"{name}.scale"] = codes, scales[0]
    return helper.make_node("Mul", [source, f"{source}.smoothing"], [f"{source}.smooth"])


def _integer_product(node: Any, tensors: dict[str, Array]) -> list[Any]:
    (source, factor), [output] = node.input, node.output
    smooth, make = f"{source}.smooth", helper.make_node

    def product(given: str, result: str) -> Any:
        inputs = [given, f"{factor}.int8", f"{factor}.scale"]
        options = {"domain": "com.microsoft", "doc_string": f"{source}.smoothing"}
        return make("DynamicQuantizeMatMul", inputs, [result], **options)

    if tensors[factor].shape[0] <= tensors[factor].shape[1]:
        return [product(smooth, output)]
    # After the activation function only positive values are large, so the maximum is the peak.
    tensors["least_peak"] = np.array(0.05, dtype=np.float32)
    return [
        make("ReduceMax", [smooth], [f"{output}.max"], axes=[-1]),
        make("Max", [f"{output}.max", "least_peak"], [f"{output}.peak"]),
        make("Reciprocal", [f"{output}.peak"], [f"{output}.shrink"]),
        make("Mul", [smooth, f"{output}.shrink"], [f"{output}.even"]),
        product(f"{output}.even", f"{output}.small"),
        make("Mul", [f"{output}.small", f"{output}.peak"], [output]),
    ]


def _to_int8(matrix: Array, axis: int, limit: int) -> tuple[Array, Array]:
    scales = np.maximum(np.abs(matrix).max(axis, keepdims=True), 1e-8) / np.float32(limit)
    return np.rint(matrix / scales).astype(np.int8), scales


def _locate(
    weights: Mapping[str, Array], stored: Mapping[str, Array]
) -> dict[str, tuple[str, bool]]:
    """The exporter renames, transposes and merges weights, so they are found by their values."""
    by_value = {_fingerprint(value): name for name, value in stored.items()}
    places = {}
    for name, weight in weights.items():
        for transposed in (False, True):
            if place := by_value.get(_fingerprint(weight.T if transposed else weight)):
                places[name] = place, transposed
                break
    return places


def _fingerprint(value: Array) -> tuple[tuple[int, ...], bytes]:
    return value.shape, hashlib.sha256(value.tobytes()).digest()
