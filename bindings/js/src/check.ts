// WebAssembly would turn 1.5, "1" and 2 ** 32 + 1 into 1, and NaN into 0. So each argument
// passes one of these checks first. Whether it fits the game is left to the crate.

import { ReiheError } from "./error.js";

export type Check<T> = (value: unknown, name: string) => T;

export function refuse(value: unknown, name: string, expected: string): never {
  throw new ReiheError("invalid_argument", `${name} must be ${expected}, not ${show(value)}`);
}

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

function such<T>(expected: string, holds: (value: unknown) => boolean): Check<T> {
  return (value, name) => (holds(value) ? (value as T) : refuse(value, name, expected));
}

export function integer(least: number, most: number): Check<number> {
  const holds = (value: number): boolean => value >= least && value <= most;
  return such(`a whole number from ${least} to ${most}`, (it) => Number.isInteger(it) && holds(it as number));
}

export function oneOf<T extends string>(...choices: T[]): Check<T> {
  return such(`one of ${choices.join(", ")}`, (it) => choices.includes(it as T));
}

/** The most bytes of a file, or characters of a text, that are copied into WebAssembly. */
const MAX_LENGTH = 256 * 2 ** 20;

function bounded<T extends { length: number }>(check: Check<T>): Check<T> {
  return (value, name) => {
    const checked = check(value, name);
    if (checked.length <= MAX_LENGTH) return checked;
    throw new ReiheError("invalid_argument", `${name} is longer than the limit of 256 MiB`);
  };
}

export const index = integer(0, 2 ** 32 - 1);
export const positive = integer(1, 2 ** 32 - 1);
export const signed = integer(-(2 ** 31), 2 ** 31 - 1);
export const count = integer(0, Number.MAX_SAFE_INTEGER);
export const player = integer(1, 255);
export const flag = such<boolean>("true or false", (it) => typeof it === "boolean");
export const text = bounded(such<string>("a string", (it) => typeof it === "string"));
export const callback = such<(value: never) => void>("a function", (it) => typeof it === "function");
export const signal = such<AbortSignal>("an AbortSignal", (it) => it instanceof AbortSignal);
export const millis = such<number>(
  "a number of milliseconds from 0",
  (it) => typeof it === "number" && it >= 0 && it <= Number.MAX_SAFE_INTEGER,
);

export const seed: Check<bigint> = (value, name) =>
  typeof value === "bigint" && BigInt.asUintN(64, value) === value ? value : BigInt(count(value, name));

/** Unlike `instanceof`, this holds for a value from a frame or from outside Jest's sandbox. */
function isOf(type: string, value: unknown): boolean {
  return Object.prototype.toString.call(value) === `[object ${type}]`;
}

/** What `save` or `toJSON` has given. */
export const save: Check<string> = (value, name) => text(isOf("Object", value) ? JSON.stringify(value) : value, name);

export const file = bounded<string | Uint8Array>((value, name) => {
  if (typeof value === "string" || isOf("Uint8Array", value)) return value as string | Uint8Array;
  if (isOf("ArrayBuffer", value)) return new Uint8Array(value as ArrayBuffer);
  return refuse(value, name, "a string, a Uint8Array or an ArrayBuffer");
});

export function optional<T>(check: Check<T>): Check<T | undefined> {
  return (value, name) => (value === undefined ? undefined : check(value, name));
}

export function nullable<T>(check: Check<T>): Check<T | null> {
  return (value, name) => (value === null ? null : check(value, name));
}

export function list<T>(check: Check<T>): Check<T[]> {
  return (value, name) =>
    Array.isArray(value)
      ? Array.from(value, (item, at) => check(item, `${name}[${at}]`))
      : refuse(value, name, "an array");
}

type Checks = Record<string, Check<unknown>>;
type Checked<C extends Checks> = { [K in keyof C]: ReturnType<C[K]> };

/** An object with these fields and no others, so that a misspelt one is not passed over. */
export function fields<C extends Checks>(checks: C): Check<Checked<C>> {
  return (value, name) => {
    if (!isOf("Object", value)) refuse(value, name, "an object");
    const given = value as Record<string, unknown>;
    const stray = Object.keys(given).find((key) => !Object.hasOwn(checks, key));
    if (stray !== undefined) {
      const known = Object.keys(checks).join(", ");
      throw new ReiheError("invalid_argument", `${name} has no ${show(stray)}; choose ${known}`);
    }
    const entries = Object.entries(checks).map(([key, check]) => [key, check(given[key], `${name}.${key}`)]);
    return Object.fromEntries(entries) as Checked<C>;
  };
}

/** As {@link fields}, of which each may be missing. */
export function options<C extends Checks>(checks: C): Check<Partial<Checked<C>>> {
  const all = fields(Object.fromEntries(Object.entries(checks).map(([key, check]) => [key, optional(check)])));
  return (value, name) => {
    const given = Object.entries(all(value, name)).filter(([, field]) => field !== undefined);
    return Object.fromEntries(given) as Partial<Checked<C>>;
  };
}

const cell = fields({ row: index, col: index });

export const move: Check<{ name: string } | { row: number; col: number }> = (value, name) => {
  if (typeof value === "string") return { name: text(value, name) };
  if (typeof value !== "object") refuse(value, name, "a string or { row, col }");
  return cell(value, name);
};
