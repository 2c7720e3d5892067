"""Small untrained machines."""

from pathlib import Path

import torch

from ntm_viz.machines.ntm.module import NTM
from ntm_viz.machines.parts.settings import ModelConfig
from ntm_viz.training.loop import untrained_model
from ntm_viz.training.presets import recipe

ROOT = Path(__file__).parents[2]
HARDER_TASKS = ("stories", "route", "multiplication")
PAPER_TASKS = ("copy", "repeat-copy", "associative-recall", "ngrams", "priority-sort")
OF_THE_PAPER = [task + ending for task in PAPER_TASKS for ending in ("", "-ff", "-baseline")]
SMALL = {"controller_size": 6, "memory_locations": 5, "memory_width": 3}


def small_ntm(seed=0, scale=1.0, **settings):
    """`scale` multiplies the weights that drive the heads."""
    torch.manual_seed(seed)
    ntm = NTM(ModelConfig(**{"input_size": 4, "output_size": 2, **SMALL, **settings}))
    with torch.no_grad():
        for parameter in ntm.emit.parameters():
            parameter *= scale
    return ntm


def small_model(task="copy", **settings):
    return untrained_model(recipe(task, 1, **(SMALL | settings)))
