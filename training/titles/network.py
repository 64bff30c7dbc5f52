"""The scorer's network in torch, which `aboutness.titles.model` runs again in numpy."""

import numpy as np
import torch
from torch import nn

from aboutness.titles.scorer.features import Features

EPOCHS = 8
BATCH = 256
DECAY = 0.1
DROP = 0.07


class Pool(nn.Module):
    def __init__(self, row: int, page: int, hidden: int, out: int) -> None:
        super().__init__()
        self.first, self.context, self.second = nn.Linear(row, hidden), nn.Linear(page, hidden), nn.Linear(hidden, out)

    def forward(self, rows: torch.Tensor, sizes: torch.Tensor, pages: torch.Tensor) -> torch.Tensor:
        hidden = (
            self.first(nn.functional.dropout(rows, DROP, self.training))
            + self.context(pages).repeat_interleave(sizes, dim=0)
        ).relu()
        hidden = self.second(hidden).relu()
        totals, peaks = (torch.segment_reduce(hidden, how, lengths=sizes) for how in ("sum", "max"))
        return torch.cat((totals / sizes.sqrt()[:, None], peaks), dim=1)


class Network(nn.Module):
    def __init__(self, sample: Features) -> None:
        super().__init__()
        page = len(sample.page)
        self.words = Pool(sample.words.shape[1], page, 64, 24)
        self.terms = Pool(sample.terms.shape[1], page, 32, 12)
        self.lines = Pool(sample.lines.shape[1], page, 32, 12)
        self.joint, self.verdict = nn.Linear(2 * (24 + 12 + 12) + page, 48), nn.Linear(48, 1)

    def forward(self, batch: list[Features]) -> torch.Tensor:
        words, terms, lines, pages = zip(*batch, strict=True)
        pages = torch.from_numpy(np.stack(pages))
        pooled = [
            pool(torch.from_numpy(np.concatenate(sets)), torch.tensor(list(map(len, sets))), pages)
            for pool, sets in ((self.words, words), (self.terms, terms), (self.lines, lines))
        ]
        return self.verdict(self.joint(torch.cat((*pooled, pages), dim=1)).relu())[:, 0]


def fit(rows: list[Features], fair: np.ndarray, weights: np.ndarray, seed: int) -> Network:
    # The batches are too small to gain from threads.
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    network = Network(rows[0])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=EPOCHS * -(-len(rows) // BATCH))
    labels, shares = (
        torch.tensor(fair, dtype=torch.float32),
        torch.tensor(weights / weights.mean(), dtype=torch.float32),
    )
    for _ in range(EPOCHS):
        for chosen in torch.randperm(len(rows)).split(BATCH):
            log_odds = network([rows[number] for number in chosen.tolist()])
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(log_odds, labels[chosen], shares[chosen]).backward()
            optimiser.step()
            schedule.step()
    return network


def arrays(networks: list[Network]) -> dict[str, np.ndarray]:
    states = [network.state_dict() for network in networks]
    return {name: np.stack([state[name].numpy().T for state in states]) for name in states[0]}
