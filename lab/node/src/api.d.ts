/** Says how a value is compared. With no rule, a number may move by a relative 1e-9. */
export interface Rules {
  /** The parts of a tolerance, which add up. `of_peak` is a share of the largest magnitude in the series. */
  abs?: number;
  rel?: number;
  of_peak?: number;
  ulps_f32?: number;
  ulps_f64?: number;
  /** Values that differ by a whole number of periods are equal. */
  period?: number;
  /** Compares vectors by distance, quaternions by angle, or lines by their words and numbers. */
  as?: "point" | "rotation" | "text";
  /** The name of the series that is this one's axis. */
  over?: string;
  /** The name of the column by which rows are matched. */
  by?: string;
  /** Whether the time steps may differ from the snapshot's. */
  resample?: boolean;
  /** How early or late a value may be, in the axis's unit. */
  shift?: number;
  ignore?: boolean;
  /** The share of its range that a noise band may reach. */
  noise_limit?: number;
  unit?: string;
}

export interface Options {
  /** The floats that the code computes in. An engine that is compiled to WebAssembly mostly has `"f32"`. */
  precision?: "f32" | "f64";
}

/** Collects the values of one run of a body: numbers, texts, arrays, typed arrays and objects of these. */
export interface Lab {
  /** Records a value. */
  metric(name: string, value: unknown, rules?: Rules): void;
  /** Adds one item to the end of a series. */
  sample(name: string, value: unknown, rules?: Rules): void;
  /**
   * Records one item of a series, and returns the snapshot's item in that place. Continue from what it returns.
   * It returns `value` itself if there is no snapshot, and past the end or the shape of the stored series.
   */
  anchor<T>(name: string, value: T, rules?: Rules): T;
  /** Returns `value`, except while calibrating, when each number in it is moved by up to 8 ULPs. */
  jitter<T>(value: T): T extends number ? number : T;
  /** Gives rules to a part of a metric, as in `"car.speed"`, or to all that a pattern with `*` names. */
  rule(key: string, rules: Rules): void;
}

/**
 * Runs `body`, and throws if what it records differs from the snapshot called `name`. If the body is async, return or
 * await the result. Accepting and calibrating run the body several times, so it must build its own world.
 */
export function drift(name: string, body: (lab: Lab) => PromiseLike<unknown>): Promise<void>;
export function drift(name: string, body: (lab: Lab) => void): void;
export function drift(name: string, options: Options, body: (lab: Lab) => PromiseLike<unknown>): Promise<void>;
export function drift(name: string, options: Options, body: (lab: Lab) => void): void;
