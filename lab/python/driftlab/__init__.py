"""Snapshot tests for numerical code that tell noise from drift. Ask for the pytest fixture `drift`."""

from ._drift import Drift
from ._program import VERSION as __version__

__all__ = ["Drift", "__version__"]
