// Plays the replays of a report page. mod.rs, beside this file, writes their data and describes it.
// Every name in that data is a user's, so it only ever becomes `textContent` or text on a canvas.
"use strict";

/**
 * @typedef {number[]} Vector
 * @typedef {number[] | null} Pose
 * @typedef {{time: number, old: Pose[], new: Pose[]}} Frame
 * @typedef {{name: string, outside: number[][]}} NamedBody
 * @typedef {object} Header
 * @property {string} axis
 * @property {string} axis_unit
 * @property {string} unit
 * @property {boolean} is_3d
 * @property {number} up
 * @property {number} radius
 * @property {number} steps
 * @property {Vector} low
 * @property {number} first
 * @property {NamedBody[]} bodies
 * @property {number} left_out
 */

const TRAIL_FRAMES = 10;
const MOST_NAMED = 12;
const AXIS_COLOURS = ["#e69f00", "#009e73", "#56b4e9"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  node.append(...children);
  return node;
}

/** @param {number} x @param {number} digits */
function brief(x, digits) {
  return String(Number(x.toPrecision(digits)));
}

/** Returns where a quaternion, in thousandths, takes the three axes. @param {number[]} quaternion */
function turnedAxes(quaternion) {
  const [x, y, z, w] = quaternion.map((part) => part / 1000);
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
}

/** The data of one replay. */
class Recording {
  /** @param {string} jsonLines */
  constructor(jsonLines) {
    const [header, ...frames] = jsonLines.trim().split("\n").map((line) => JSON.parse(line));
    /** @type {Header} */
    this.header = header;
    /** @type {Frame[]} */
    this.frames = frames;
    this.firstDifference = this.frames.findIndex((frame) => frame.time >= this.header.first);
  }

  /** Says how a body differs at a frame, or since the one before. It is "" if it does not.
   * @param {number} body @param {number} index */
  difference(body, index) {
    const frame = this.frames[index];
    const [old, now] = [frame.old[body], frame.new[body]];
    if (!old !== !now) return old ? "gone" : "new";
    const since = index > 0 ? this.frames[index - 1].time : -Infinity;
    if (!this.header.bodies[body].outside.some(([from, to]) => from <= frame.time && to > since)) return "";
    return now?.length === 0 ? "not a number" : "moved";
  }

  /** @param {number} index */
  when(index) {
    const { axis, axis_unit } = this.header;
    const time = this.frames[index].time;
    return `${axis} = ${brief(time, Math.abs(time) < 1e5 ? 6 : 15)} ${axis_unit}`.trim();
  }

  /** @param {number} index */
  describe(index) {
    const names = this.header.bodies.flatMap(({ name }, body) => {
      const how = this.difference(body, index);
      return how === "" ? [] : [how === "moved" ? name : `${name} (${how})`];
    });
    if (names.length === 0) return "Every body is within its band.";
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
    return `Outside their band: ${names.slice(0, MOST_NAMED).join(", ")}${more}`;
  }
}

/** Draws a frame on a canvas. */
class Stage {
  /** @param {Recording} recording @param {HTMLCanvasElement} canvas */
  constructor(recording, canvas) {
    this.recording = recording;
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.up = recording.header.up;
    this.yaw = recording.header.is_3d ? 0.5 : 0;
    this.pitch = recording.header.is_3d ? 0.35 : 0;
    this.zoom = 1;
    this.pan = [0, 0];
    this.wasMoved = false;
    this.magnify = 1;
    this.width = 0;
    this.height = 0;
  }

  /** Turns a 3D view, or moves the picture, by so many pixels. @param {number} dx @param {number} dy @param {boolean} pans */
  drag(dx, dy, pans) {
    if (pans || !this.recording.header.is_3d) {
      this.pan = [this.pan[0] + dx, this.pan[1] + dy];
      this.wasMoved = true;
    } else {
      this.yaw += dx / 120;
      this.pitch = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, this.pitch + dy / 120));
    }
  }

  /** Closes in on the typical body of a frame, unless the user has moved the picture.
   * @param {number} factor @param {number} index */
  zoomBy(factor, index) {
    const { frames, header } = this.recording;
    const places = header.bodies.flatMap((_, body) => [this.locate(frames[index], body, false)].filter((at) => at !== null));
    this.pan = [this.width / 2, this.height / 2].map((centre, axis) => {
      const offsets = places.map((at) => this.onScreen(at)[axis] - centre).sort((a, b) => a - b);
      const offset = this.wasMoved ? 0 : (offsets[offsets.length >> 1] ?? 0);
      return (this.pan[axis] - offset) * factor + offset / factor;
    });
    this.zoom *= factor;
  }

  /** How many pixels the view's radius takes. */
  get scale() {
    return 0.47 * this.zoom * Math.min(this.width, this.height);
  }

  /** Returns a direction as the screen has it: right, down, and towards the viewer. @param {Vector} vector */
  facing(vector) {
    const [x, y, z] = this.up === 2 ? [vector[0], vector[2], -vector[1]] : vector;
    const near = z * Math.cos(this.yaw) - x * Math.sin(this.yaw);
    const [sin, cos] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    return [x * Math.cos(this.yaw) + z * Math.sin(this.yaw), near * sin - y * cos, near * cos + y * sin];
  }

  /** @param {Vector} place */
  project(place) {
    const [right, down, near] = this.facing(place).map((steps) => (steps * this.scale) / this.recording.header.steps);
    return [this.width / 2 + this.pan[0] + right, this.height / 2 + this.pan[1] + down, near];
  }

  /** Returns where a body is on the screen, if anywhere. @param {Frame} frame @param {number} body @param {boolean} isGhost */
  locate(frame, body, isGhost) {
    const [pose, now] = [(isGhost ? frame.old : frame.new)[body], frame.new[body]];
    if (!pose?.length) return null;
    return this.project(isGhost && now?.length ? pose.map((x, axis) => now[axis] + (x - now[axis]) * this.magnify) : pose);
  }

  /** @param {(Vector | null)[]} points @param {string} colour @param {number} width @param {number} opacity */
  line(points, colour, width, opacity) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity, lineJoin: "round" });
    this.pen.beginPath();
    points.forEach((point, index) => point && this.pen[points[index - 1] ? "lineTo" : "moveTo"](point[0], point[1]));
    this.pen.stroke();
  }

  /** @param {string} text @param {number} x @param {number} y @param {string} colour */
  label(text, x, y, colour) {
    Object.assign(this.pen, { fillStyle: colour, globalAlpha: 1, font: "13px system-ui, sans-serif" });
    this.pen.fillText(text, Math.max(2, Math.min(x, this.width - this.pen.measureText(text).width - 2)), Math.max(13, y));
  }

  /** @param {number} index */
  draw(index) {
    const { canvas, pen, recording } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const [faint, rule, calm, alarm] = ["--faint", "--rule", "--link", "--fail"].map((name) => style.getPropertyValue(name));
    this.drawGrid(rule, faint);
    const frame = recording.frames[index];
    const bodies = recording.header.bodies.map(({ name }, body) => {
      const at = this.locate(frame, body, false) ?? this.locate(frame, body, true);
      return { name, body, at, differs: recording.difference(body, index) !== "" };
    });
    bodies.sort((a, b) => Number(a.differs) - Number(b.differs) || (a.at?.[2] ?? 0) - (b.at?.[2] ?? 0));
    bodies.forEach(({ body }) => this.drawBody(index, body, true, faint));
    bodies.forEach(({ body, differs }) => this.drawBody(index, body, false, differs ? alarm : calm));
    const taken = /** @type {Vector[]} */ ([]);
    for (const { name, at } of bodies.filter((body) => body.differs).slice(-MOST_NAMED)) {
      if (!at) continue;
      const [x, y] = this.onScreen(at);
      let row = y - 12;
      while (taken.some(([left, top]) => Math.abs(left - x) < 60 && Math.abs(top - row) < 14)) row -= 14;
      taken.push([x, row]);
      this.label(x === at[0] && y === at[1] ? name : `${name} (out of view)`, x + 12, row, alarm);
    }
  }

  /** A body that has left the view stays at its edge. @param {Vector} at */
  onScreen([x, y]) {
    return [Math.max(6, Math.min(x, this.width - 6)), Math.max(6, Math.min(y, this.height - 6))];
  }

  /** @param {number} index @param {number} body @param {boolean} isGhost @param {string} colour */
  drawBody(index, body, isGhost, colour) {
    const { frames, header } = this.recording;
    const trail = frames.slice(Math.max(0, index - TRAIL_FRAMES), index + 1).map((frame) => this.locate(frame, body, isGhost));
    const at = trail[trail.length - 1];
    if (!at) return;
    this.line(trail, colour, isGhost ? 1 : 1.5, 0.4);
    const [x, y] = this.onScreen(at);
    const size = header.bodies.length > 50 ? 3 : 6;
    this.pen.beginPath();
    this.pen.arc(x, y, isGhost ? 1.6 * size : size, 0, 2 * Math.PI);
    Object.assign(this.pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.5, globalAlpha: isGhost ? 0.6 : 1 });
    this.pen[isGhost ? "stroke" : "fill"]();
    const quaternion = (isGhost ? frames[index].old : frames[index].new)[body]?.slice(3) ?? [];
    turnedAxes(quaternion).slice(0, quaternion.length && (header.is_3d ? 3 : 2)).forEach((axis, number) => {
      const [right, down] = this.facing(axis).map((part) => 3 * size * part);
      this.line([[x, y], [x + right, y + down]], isGhost ? colour : AXIS_COLOURS[number], isGhost ? 1 : 2, isGhost ? 0.6 : 1);
    });
  }

  /** Draws a level grid under the bodies, or an upright one in 2D. @param {string} colour @param {string} ink */
  drawGrid(colour, ink) {
    const { radius, steps, is_3d, unit, low } = this.recording.header;
    const power = 10 ** Math.floor(Math.log10(radius / 3));
    const length = power * ([5, 2].find((factor) => factor * power <= radius / 3) ?? 1);
    const [cell, count] = [(length / radius) * steps, Math.ceil(((is_3d ? 0.7 : 2) * radius) / length)];
    const floor = low[this.up] * steps;
    const corner = (/** @type {number} */ a, /** @type {number} */ b) =>
      this.project(is_3d && this.up === 1 ? [a * cell, floor, b * cell] : [a * cell, b * cell, is_3d ? floor : 0]);
    for (let line = -count; line <= count; line++) {
      this.line([corner(line, -count), corner(line, count), null, corner(-count, line), corner(count, line)], colour, 1, 1);
    }
    this.label(`grid: ${brief(length, 1)} ${unit}`, 8, this.height - 8, ink);
  }
}

/** Replaces the plot in `figure` by a player. @param {Element} figure */
function play(figure) {
  const recording = new Recording(figure.querySelector("metadata")?.textContent ?? "");
  const { header, frames, firstDifference } = recording;
  const last = frames.length - 1;
  const gesture = header.is_3d ? "turn the view, and with Shift move it" : "move the view";
  const canvas = element("canvas", { tabIndex: 0, role: "img", ariaLabel: `Replay. The arrow keys ${gesture}.` });
  const stage = new Stage(recording, canvas);
  const slider = element("input", { type: "range", max: String(last), ariaLabel: "Time" });
  const mark = element("i", { title: `First difference at ${recording.when(firstDifference)}` });
  mark.style.left = `calc(8px + (100% - 16px) * ${firstDifference / Math.max(1, last)})`;
  const [clock, status] = [element("output", { ariaLive: "off" }), element("p", { role: "status" })];
  let timer = 0;

  const show = (index = slider.valueAsNumber) => {
    slider.valueAsNumber = index;
    const shown = slider.valueAsNumber;
    clock.textContent = slider.ariaValueText = recording.when(shown);
    status.textContent = recording.describe(shown);
    stage.draw(shown);
  };
  const pause = () => {
    clearInterval(timer);
    [timer, playButton.textContent, status.ariaLive] = [0, "Play", "polite"];
  };
  const goTo = (/** @type {number} */ index) => {
    pause();
    show(index);
  };
  const toggle = () => {
    if (timer) return pause();
    if (slider.valueAsNumber === last) show(0);
    [playButton.textContent, status.ariaLive] = ["Pause", "off"];
    const advance = () => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : pause());
    timer = setInterval(advance, Math.max(16, Math.min(250, 8000 / frames.length)));
  };
  const step = (/** @type {number} */ by) => () => goTo(slider.valueAsNumber + by);
  const redrawn = (/** @type {() => unknown} */ change) => () => {
    change();
    show();
  };
  const [zoomIn, zoomOut] = [1.5, 1 / 1.5].map((factor) => redrawn(() => stage.zoomBy(factor, slider.valueAsNumber)));
  const button = (/** @type {string} */ text, /** @type {() => void} */ onclick, ariaLabel = "") =>
    element("button", { type: "button", onclick, ariaLabel: ariaLabel || null }, text);
  /** @param {string} title @param {[string, number][]} choices @param {"up" | "magnify"} key */
  const choice = (title, choices, key) => {
    const options = choices.map(([text, value]) => new Option(text, String(value), false, value === stage[key]));
    const select = element("select", {}, ...options);
    select.onchange = redrawn(() => (stage[key] = Number(select.value)));
    return element("label", {}, `${title} `, select);
  };
  const playButton = button("Play", toggle);

  slider.oninput = step(0);
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    stage.drag(event.movementX, event.movementY, event.shiftKey);
    show();
  };
  canvas.onkeydown = (event) => {
    const drag = (/** @type {number} */ dx, /** @type {number} */ dy) => redrawn(() => stage.drag(dx, dy, event.shiftKey));
    const arrows = { ArrowLeft: drag(-20, 0), ArrowRight: drag(20, 0), ArrowUp: drag(0, -20), ArrowDown: drag(0, 20) };
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = { ...arrows, " ": toggle, ",": step(-1), ".": step(1), "+": zoomIn, "=": zoomIn, "-": zoomOut };
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };

  const leftOut = header.left_out > 0 ? ` ${header.left_out} more bodies are left out.` : "";
  figure.replaceChildren(
    canvas,
    element("div", { className: "controls" }, playButton, button("◂", step(-1), "Step back"), button("▸", step(1), "Step forward"),
      element("span", { className: "track" }, slider, mark), clock),
    element("div", { className: "controls" }, button("First difference", () => goTo(firstDifference)),
      button("+", zoomIn, "Zoom in"), button("−", zoomOut, "Zoom out"),
      choice("Gaps", [["true size", 1], ["10 times", 10], ["100 times", 100]], "magnify"),
      header.is_3d ? choice("Up", [["y", 1], ["z", 2]], "up") : ""),
    status,
    element("small", {}, `Dots are the new run, and rings the baseline. Drag or use the arrow keys to ${gesture}.${leftOut}`),
  );
  show(firstDifference);
  new ResizeObserver(() => show()).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => show());
}

document.querySelectorAll("figure.replay").forEach(play);
