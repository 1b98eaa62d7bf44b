"""The two networks and their losses. Both take pictures with the channels last, as Pillow gives them."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from tilesense.vision.geometry import CROP_SIZE, NO_FACE
from training.samples import Crops, Windows


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Finder(nn.Module):
    """For each cell of a picture: whether a tile's anchor is there, and how that tile lies."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 24, 2))
        self.middle = nn.Sequential(_layer(24, 48, 2), _layer(48, 48))
        self.coarse = nn.Sequential(_layer(48, 64, 2), _layer(64, 64), _layer(64, 48))
        self.joined = nn.Sequential(_layer(48, 48), _layer(48, 24, kernel=1))
        self.head = nn.Sequential(_layer(24, 24), nn.Conv2d(24, 8, 1))

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(pictures.permute(0, 3, 1, 2) - 0.5)
        middle = self.middle(fine)
        joined = self.joined(middle + _doubled(self.coarse(middle)))
        cells = self.head(fine + _doubled(joined))
        # Few cells hold an anchor, and the training starts better from knowing that.
        return cells[:, 0] - 3, cells[:, 1:]

    def loss(self, batch: Windows) -> Tensor:
        heat, poses = self(torch.from_numpy(batch.pictures))
        true_heat, true_poses = torch.from_numpy(batch.heat), torch.from_numpy(batch.poses)
        # Cells that are right already count for little, or the empty ones would drown the rest.
        surprise = functional.binary_cross_entropy_with_logits(heat, true_heat, reduction="none")
        finding = (surprise * (heat.sigmoid() - true_heat) ** 2).sum() / (true_heat.sum() + 1)
        near = true_heat * (true_heat > 0.3)
        importance = torch.tensor([0.5, 0.5, 3, 1, 1, 0.7, 0.7])[:, None, None]
        error = (functional.smooth_l1_loss(poses, true_poses, reduction="none", beta=0.1) * importance).sum(dim=1)
        return 4 * finding + 0.5 * (error * near).sum() / (near.sum() + 1)


class Reader(nn.Module):
    """For a crop: its face, its colour, and how far the crop is off the tile."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            *(_layer(3, 16, 2, kernel=4), _layer(16, 24)),
            *(_layer(24, 48, 2), _layer(48, 48)),
            *(_layer(48, 64, 2), _layer(64, 64)),
            _layer(64, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * CROP_SIZE[0] * CROP_SIZE[1] // 16**2, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
        )
        self.face, self.colour, self.correction = nn.Linear(160, NO_FACE + 1), nn.Linear(160, 4), nn.Linear(160, 6)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.features(crops.permute(0, 3, 1, 2) - 0.8)
        return self.face(features), self.colour(features), 0.1 * self.correction(features)

    def loss(self, batch: Crops) -> Tensor:
        faces, colours, corrections = self(torch.from_numpy(batch.pictures))
        true_faces = torch.from_numpy(batch.faces)
        is_tile = true_faces != NO_FACE
        true_corrections = torch.from_numpy(batch.corrections)[is_tile]
        return (
            functional.cross_entropy(faces, true_faces, label_smoothing=0.005)
            + 0.6 * functional.cross_entropy(colours, torch.from_numpy(batch.colours), label_smoothing=0.005)
            + 8 * functional.smooth_l1_loss(corrections[is_tile], true_corrections, beta=0.03)
        )
