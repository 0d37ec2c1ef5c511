"""Each known failure of SciPy, on the library alone. It fails once that is fixed."""

import numpy as np
from scipy.spatial.transform import Rotation

# `align_vectors` of (0.48902925879759856, 0.5328143514781448, 0.690622364899078) and
# its negation, moved by one ULP in x and y, misses by 0.29 rad.
# Witness: scipy ch06 arc_nearly_opposite *_near_special
start = np.array([0.48902925879759856, 0.5328143514781448, 0.690622364899078])
end = np.array([-0.4890292587975985, -0.5328143514781449, -0.690622364899078])
image = Rotation.align_vectors([end], [start])[0].apply(start)
assert np.linalg.norm(image - end) > 0.29
