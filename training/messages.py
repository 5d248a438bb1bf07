"""Fit the verifier's head for the kind of a chat message, with the rest of the network fixed.

Chat messages are a small part of the training data, and one pass over them leaves the rarer kinds half learned.
"""

from random import Random

import torch
from safetensors.torch import load_file, save_file
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from tokenizers import CompiledTokenizer

from sounding.engines.builtin.heads import ADAPTER, MESSAGE
from sounding.engines.builtin.inputs import RISK_CLAIM
from training.row_examples import chat_examples
from training.verifier import Verifier, encoded

_INVERSE_PENALTY = 0.05


@torch.no_grad()
def refit_message_head(network: Verifier, tokenizer: CompiledTokenizer) -> None:
    rng = Random(0)
    chats = [example for example in chat_examples(rng) if example.claim == RISK_CLAIM]
    steps = encoded(chats, tokenizer, rng)
    features = torch.cat([network.features(ids) for ids, _ in steps])
    kinds = torch.cat([targets[:, MESSAGE].argmax(1) for _, targets in steps])

    mean, spread = features.mean(0), features.std(0) + 0.01
    standard = ((features - mean) / spread).numpy()
    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=300)
    print(f"message: {cross_val_score(model, standard, kinds, cv=3).mean():.3f} right in cross-validation")
    model.fit(standard, kinds)

    # The standardising is folded into the head, so that it reads the features as they are.
    weight = torch.from_numpy(model.coef_).float() / spread
    adapter = {name: tensor.clone() for name, tensor in load_file(ADAPTER).items()}
    adapter["head.weight"][MESSAGE] = weight
    adapter["head.bias"][MESSAGE] = torch.from_numpy(model.intercept_).float() - weight @ mean
    save_file(adapter, ADAPTER)
    ADAPTER.chmod(0o644)
