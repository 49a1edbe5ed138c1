"""A model folder's int8 weights as a PyTorch network again, for fine-tuning. Needs no download."""

import json

import onnx
import torch
import transformers

from corefkit.errors import OptionError
from corefkit.model_folder import ModelFolder
from corefkit.neural.engine import PARTS
from corefkit.neural.loading import read_front_end
from corefkit.neural.training.network import Network
from corefkit.neural.training.quantising import dequantise
from corefkit.neural.training.torch_engine import part_of

ENCODER_CONFIG = "encoder_config.json"


def restore_network(folder: ModelFolder) -> Network:
    if folder.family != "transformer":
        raise OptionError(f"--from takes a transformer, and {folder.path.name} is {folder.family}")
    config = transformers.AutoConfig.for_model(**json.loads(folder.read(ENCODER_CONFIG)))
    network = Network(transformers.AutoModel.from_config(config), *read_front_end(folder))
    for part in PARTS:
        weights = dequantise(onnx.load_from_string(folder.read(f"{part}.onnx")))
        state = {name: torch.tensor(value) for name, value in weights.items()}
        # Weights that inference never uses, such as the side task's, start afresh.
        part_of(network, part).load_state_dict(state, strict=False)
    return network
