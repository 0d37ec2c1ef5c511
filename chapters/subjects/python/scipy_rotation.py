"""SciPy's Rotation and RigidTransform.

To try another release, install it in a folder of its own and put that in PYTHONPATH.
"""

import warnings
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import transform
from scipy.spatial.transform import Rotation, Slerp
from serve import number, numbers, serve, word

Array = NDArray[np.float64]

warnings.filterwarnings("ignore", "Gimbal lock")


def order() -> Literal["XYZ"]:
    """Any of the twelve. Upper-case axes are intrinsic, as the lab's are."""
    return cast(Literal["XYZ"], word())


def vector() -> Array:
    return np.array(numbers(3))


def rotation() -> Rotation:
    return Rotation.from_quat(numbers(4))


def matrix(size: int) -> Array:
    """The lab sends a matrix column by column."""
    return np.array(numbers(size * size)).reshape(size, size).T


def arc() -> Array:
    start, end = vector(), vector()
    return Rotation.align_vectors([end], [start])[0].as_quat()


def slerp() -> Array:
    ends = Rotation.from_quat([numbers(4), numbers(4)])
    return Slerp([0, 1], ends)(number()).as_quat()


def to_euler() -> Array:
    axes = order()
    return rotation().as_euler(axes)


def matrix_to_euler() -> Array:
    axes = order()
    return Rotation.from_matrix(matrix(3)).as_euler(axes)


def isometry() -> "transform.RigidTransform":
    _scale, turn, translation = number(), rotation(), vector()
    return transform.RigidTransform.from_components(translation, turn)


def parts(rigid: "transform.RigidTransform") -> object:
    return 1, rigid.rotation.as_quat(), rigid.translation


def pairs(weights: list[float]) -> Array:
    start, end = [vector(), vector()], [vector(), vector()]
    return Rotation.align_vectors(end, start, weights)[0].as_quat()


def dual() -> "transform.RigidTransform":
    return transform.RigidTransform.from_dual_quat(numbers(8))


def dual_from_parts() -> Array:
    turn = rotation()
    return transform.RigidTransform.from_components(vector(), turn).as_dual_quat()


# Slerp is documented to refuse a time outside its keys.
SETTINGS = """precision=f64 interpolation.slerp_extrapolates=false
    quaternions.arc_takes_any_length=true quaternions.rotation_takes_any_length=true"""

serve(
    SETTINGS,
    {
        "transforms.isometry_multiply": lambda: parts(isometry() * isometry()),
        "transforms.isometry_inverse": lambda: parts(isometry().inv()),
        "transforms.isometry_decompose": lambda: parts(
            transform.RigidTransform.from_matrix(matrix(4))
        ),
        "angles.from_euler": lambda: Rotation.from_euler(order(), vector()).as_quat(),
        "angles.to_euler": to_euler,
        "angles.matrix_from_euler": lambda: (
            Rotation.from_euler(order(), vector()).as_matrix().T
        ),
        "angles.matrix_to_euler": matrix_to_euler,
        "quaternions.multiply": lambda: (rotation() * rotation()).as_quat(),
        "quaternions.inverse": lambda: rotation().inv().as_quat(),
        "quaternions.normalize": lambda: rotation().as_quat(),
        "quaternions.rotate": lambda: rotation().apply(vector()),
        "quaternions.angle_between": lambda: (
            rotation().inv() * rotation()
        ).magnitude(),
        "quaternions.from_axis_angle": lambda: Rotation.from_rotvec(
            vector() * number()
        ).as_quat(),
        "quaternions.from_scaled_axis": lambda: Rotation.from_rotvec(
            vector()
        ).as_quat(),
        "quaternions.to_scaled_axis": lambda: rotation().as_rotvec(),
        "quaternions.to_matrix": lambda: rotation().as_matrix().T,
        "quaternions.from_matrix": lambda: Rotation.from_matrix(matrix(3)).as_quat(),
        "quaternions.arc": arc,
        "quaternions.same_rotation": lambda: bool(
            np.all(rotation().approx_equal(rotation()))
        ),
        "quaternions.power": lambda: (rotation() ** number()).as_quat(),
        "quaternions.nearest_rotation": lambda: Rotation.from_matrix(
            matrix(3)
        ).as_quat(),
        "quaternions.align_pairs": lambda: pairs([np.inf, 1]),
        "quaternions.fit_pairs": lambda: pairs([1, 1]),
        "quaternions.dual_from_parts": dual_from_parts,
        "quaternions.dual_from_matrix": lambda: transform.RigidTransform.from_matrix(
            matrix(4)
        ).as_dual_quat(),
        "quaternions.dual_to_matrix": lambda: dual().as_matrix().T,
        "quaternions.dual_translation": lambda: dual().translation,
        "quaternions.dual_transform_point": lambda: dual().apply(vector()),
        "quaternions.dual_multiply": lambda: (dual() * dual()).as_dual_quat(),
        "quaternions.dual_inverse": lambda: dual().inv().as_dual_quat(),
        "quaternions.dual_normalize": lambda: dual().as_dual_quat(),
        "interpolation.slerp": slerp,
    },
)
