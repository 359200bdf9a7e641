// Checks of what callers pass, types or no types. An error names the argument and its place in a list.

/** The name of a value's type. Unlike `instanceof`, it knows a Uint8Array of another frame or test sandbox. */
function kind(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function refuse(name: string, value: unknown, expected: string): never {
  throw new TypeError(`${name}: expected ${expected}, but got ${kind(value)}`);
}

function each<T>(name: string, list: unknown, check: (name: string, value: unknown) => T): T[] {
  if (!Array.isArray(list)) refuse(name, list, "an array");
  return Array.from(list, (value, index) => check(`${name}[${index}]`, value));
}

export function text(name: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(name, value, "a string");
}

export function bytes(name: string, value: unknown, length?: number): [Uint8Array] {
  if (kind(value) !== "Uint8Array") refuse(name, value, "a Uint8Array");
  const array = value as Uint8Array;
  if (length !== undefined && array.length !== length) {
    throw new RangeError(`${name}: expected ${length} bytes, but got ${array.length}`);
  }
  return [array];
}

export function list(name: string, values: unknown, length: number): Uint8Array[] {
  return each(name, values, (name, value) => bytes(name, value, length)[0]);
}

/** An unsigned integer of some 64-bit words, little-endian. */
export function integer(name: string, value: unknown, words = 1): [Uint8Array] {
  if (typeof value !== "number" && typeof value !== "bigint") refuse(name, value, "an integer");
  if (typeof value === "number" && !Number.isSafeInteger(value)) {
    throw new RangeError(`${name}: ${value} is not an exact integer`);
  }
  const whole = BigInt(value);
  if (whole !== BigInt.asUintN(64 * words, whole)) {
    throw new RangeError(`${name}: ${whole.toString()} is not an unsigned integer of ${64 * words} bits`);
  }
  const array = BigUint64Array.from({ length: words }, (_, word) => whole >> BigInt(64 * word));
  return [new Uint8Array(array.buffer)];
}

export function integers(name: string, values: unknown, words = 1): Uint8Array[] {
  return each(name, values, (name, value) => integer(name, value, words)[0]);
}

/** Options with none but the `known` keys, so that a misspelt one is not lost. */
export function options<T extends object>(value: T, ...known: (keyof T & string)[]): T {
  if (kind(value) !== "Object") refuse("options", value, "an object");
  const stray = Object.keys(value).find((key) => !(known as string[]).includes(key));
  if (stray !== undefined) throw new TypeError(`options: there is no ${stray}; the choices are ${known.join(", ")}`);
  return value;
}
