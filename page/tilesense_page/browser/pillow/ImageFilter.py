from dataclasses import dataclass


@dataclass(frozen=True)
class GaussianBlur:
    radius: float
