"""From a transformer's model folder to a resolver."""

import gzip
import io

import numpy as np

from corefkit.model_folder import ModelFolder
from corefkit.neural.embeddings import Embeddings
from corefkit.neural.engine import PARTS, OnnxEngine
from corefkit.neural.resolver import NeuralModel, NeuralResolver
from corefkit.neural.settings import Settings
from corefkit.neural.subwords import Subwords
from corefkit.resolver import Options

TOKENIZER, EMBEDDINGS = "tokenizer.json.gz", "embeddings.npz"


def load_resolver(name: str, folder: ModelFolder, options: Options) -> NeuralResolver:
    return NeuralResolver(name, options, read_model(folder, options.device), english=folder.english)


def read_model(folder: ModelFolder, device: str = "cpu") -> NeuralModel:
    engine = OnnxEngine(device)
    for part in PARTS:
        engine.add(part, folder.read(f"{part}.onnx"))
    return NeuralModel(engine, *read_front_end(folder))


def read_front_end(folder: ModelFolder) -> tuple[Subwords, Embeddings, Settings]:
    """All that a model has besides its network."""
    try:
        settings = Settings(**folder.settings)
        if settings.schemes != folder.schemes or not 8 <= settings.window < 1 << 20:
            raise ValueError("the schemes or the window")
    except (TypeError, ValueError) as error:
        raise folder.damaged(f"its settings are not valid ({error})") from error
    tokenizer = Subwords(gzip.decompress(folder.read(TOKENIZER)).decode())
    with np.load(io.BytesIO(folder.read(EMBEDDINGS)), allow_pickle=False) as stored:
        return tokenizer, Embeddings(**stored), settings
