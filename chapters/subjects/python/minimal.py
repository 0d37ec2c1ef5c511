import sys

from scipy.spatial.transform import Rotation

print(
    "driftlab protocol=1 precision=f64",
    "quaternions.multiply quaternions.rotate",
    flush=True,
)
for line in sys.stdin:
    operation, *words = line.split()
    x = [float(word) for word in words]
    q = Rotation.from_quat(x[:4])
    if operation == "quaternions.multiply":
        print(*(q * Rotation.from_quat(x[4:])).as_quat(), flush=True)
    else:
        print(*q.apply(x[4:]), flush=True)
