"""A pretrained model that says whether one text follows from another. It needs the `entailment` extra."""

import os
import re
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from aboutness.errors import AboutnessError
from aboutness.extras import require
from aboutness.parallel import Workers

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
MOST_TOKENS = 512
# Log-odds are clipped to this, since models differ most at the extremes and one set of weights serves them all.
SUREST_LOG_ODDS = 7.0

EntailmentLike = bool | str | os.PathLike[str]
"""True for the default model, or a model's name on the Hugging Face Hub, or its folder."""


@dataclass(frozen=True, slots=True)
class EntailmentModel:
    """It holds only a name, so it can be sent to a worker, which loads the model once."""

    name: str

    @classmethod
    def open(cls, wanted: EntailmentLike) -> "EntailmentModel | None":
        """Loads the model, after downloading it if need be, so that a fault shows before the work starts."""
        if wanted is False:
            return None
        require("entailment", "an entailment model")
        name = DEFAULT_MODEL if wanted is True else os.fspath(wanted)
        model = cls(str(Path(name).resolve()) if Path(name).is_dir() else name)
        _load(model.name)
        return model

    @property
    def label(self) -> str:
        """The model's name without any folder above it, since a manifest holds no path."""
        return Path(self.name).name if Path(self.name).is_absolute() else self.name

    def reads(self, language: str) -> bool:
        return language == "en" or self.name != DEFAULT_MODEL

    def log_odds(self, premise: str, claim: str) -> float:
        import torch

        tokenizer, model, label = _load(self.name)
        with torch.inference_mode():
            tokens = tokenizer(premise, claim, truncation=True, max_length=MOST_TOKENS, return_tensors="pt")
            chance = model(**tokens).logits[0].softmax(0)[label]
            return float(chance.logit().clamp(-SUREST_LOG_ODDS, SUREST_LOG_ODDS))


def workers_for(model: EntailmentModel | None, workers: Workers) -> Workers:
    """One process if there is a model and no cluster: torch uses every core itself, and cannot safely be forked."""
    return Workers(1) if model and not workers.scheduler else workers


@cache
def _load(name: str) -> tuple[Any, Any, int]:
    """The tokenizer, the model, and which of its outputs is entailment."""
    from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

    if not sys.stderr.isatty():
        logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        # Half precision, in which some are stored, is slow on most processors.
        model = AutoModelForSequenceClassification.from_pretrained(
            name, dtype="float32", use_safetensors=True, trust_remote_code=False
        )
    except Exception as error:  # The hub's client and each file's reader have their own exceptions.
        cause = str(error).strip().partition("\n")[0]
        raise AboutnessError(f"cannot load the entailment model {name}: {cause}") from error
    labels = model.config.id2label
    for number, label in labels.items():
        if re.match("entail|support", label, re.IGNORECASE):
            return tokenizer, model, number
    raise AboutnessError(f"{name} is no entailment model: its labels are {', '.join(labels.values())}")
