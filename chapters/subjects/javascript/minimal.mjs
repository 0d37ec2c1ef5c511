import { createInterface } from "node:readline";
import { Quaternion, Vector3 } from "three";

console.log("driftlab protocol=1 precision=f64 quaternions.multiply quaternions.rotate");
for await (const line of createInterface({ input: process.stdin })) {
  const [operation, ...words] = line.split(" ");
  const x = words.map(Number);
  const q = new Quaternion().fromArray(x, 0);
  if (operation === "quaternions.multiply") {
    console.log(q.multiply(new Quaternion().fromArray(x, 4)).toArray().join(" "));
  } else {
    console.log(new Vector3().fromArray(x, 4).applyQuaternion(q).toArray().join(" "));
  }
}
