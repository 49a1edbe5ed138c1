"""A new network around a pretrained Hugging Face encoder."""

import json
from typing import Any

import torch
import transformers

from corefkit.errors import ModelError
from corefkit.neural.embeddings import Embeddings
from corefkit.neural.settings import Settings
from corefkit.neural.subwords import Subwords
from corefkit.neural.training.network import Network


def new_network(
    encoder: str, *, window: int, schemes: list[str], types: list[str], tags: list[str]
) -> Network:
    transformer, wrapper = load_encoder(encoder)
    definition = json.loads(wrapper.backend_tokenizer.to_str())
    tokenizer = Subwords(json.dumps(definition | {"padding": None, "truncation": None}))
    sample = wrapper("a", return_special_tokens_mask=True)
    inner = [index for index, special in enumerate(sample.special_tokens_mask) if not special]
    # RoBERTa's first two positions are reserved.
    positions = getattr(transformer.config, "max_position_embeddings", window + 2) - 2
    settings = Settings(
        encoder=encoder,
        window=min(window, positions),
        prefix=sample.input_ids[: inner[0]],
        suffix=sample.input_ids[inner[-1] + 1 :],
        unknown=wrapper.unk_token_id or 0,
        schemes=schemes,
        types=types,
        tags=tags,
    )
    embeddings = Embeddings.pack(transformer.get_input_embeddings().weight.detach().numpy())
    return Network(transformer, tokenizer, embeddings, settings)


def load_encoder(name: str) -> tuple[Any, Any]:
    """The transformer and its tokenizer, from the hub or a folder."""
    verbosity = transformers.logging.get_verbosity()
    # The report on the unused language-model head would only alarm.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        # Attention dropout rules out the fused kernel, and slows a CPU by a third.
        for option in ("attention_probs_dropout_prob", "attention_dropout"):
            if hasattr(config, option):
                setattr(config, option, 0.0)
        transformer = transformers.AutoModel.from_pretrained(
            name, config=config, dtype=torch.float32
        )
        return transformer, transformers.AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise ModelError(
            f"cannot load the encoder {name!r}: {cause} Give a Hugging Face name or a folder."
        ) from error
    finally:
        transformers.logging.set_verbosity(verbosity)
