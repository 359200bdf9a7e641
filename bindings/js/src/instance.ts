// Calls into the WebAssembly module. `module/src/lib.rs` is the other side.

import base64 from "./module.js";

interface Exports {
  memory: WebAssembly.Memory;
  fixbase_argument(index: number, length: number): number;
  fixbase_call(): number;
  fixbase_result_start(): number;
  fixbase_result_length(): number;
}

/** Text, or strings of bytes that go end to end. */
export type Argument = string | readonly Uint8Array[];

/** The most that a 32-bit memory can give to one argument. */
const MOST_BYTES = 2 ** 31 - 1;

let compiled: Promise<WebAssembly.Module> | undefined;

function compile(): Promise<WebAssembly.Module> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return WebAssembly.compile(bytes);
}

/** The module with a memory of its own, which holds one object. */
export class Instance {
  private constructor(private readonly wasm: Exports) {}

  /** An instance whose object is made by the call `name`. */
  static async start(name: string, ...values: Argument[]): Promise<Instance> {
    const { exports } = await WebAssembly.instantiate(await (compiled ??= compile()));
    const instance = new Instance(exports as unknown as Exports);
    instance.call(name, ...values);
    return instance;
  }

  /** A copy of the call's result. */
  call(name: string, ...values: Argument[]): Uint8Array {
    for (const [index, value] of [name, ...values].entries()) {
      this.write(index, typeof value === "string" ? [new TextEncoder().encode(value)] : value);
    }
    const succeeded = this.wasm.fixbase_call();
    const result = this.view(this.wasm.fixbase_result_start(), this.wasm.fixbase_result_length()).slice();
    if (!succeeded) throw new Error(new TextDecoder().decode(result));
    return result;
  }

  text(name: string): string {
    return new TextDecoder().decode(this.call(name));
  }

  private write(index: number, parts: readonly Uint8Array[]): void {
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    const start = length <= MOST_BYTES && this.wasm.fixbase_argument(index, length);
    if (!start) throw new Error(`WebAssembly's memory has no room for an argument of ${length} bytes`);
    const room = this.view(start, length);
    let filled = 0;
    for (const part of parts) {
      room.set(part, filled);
      filled += part.length;
    }
  }

  /** Any call may grow the memory, which detaches every earlier view of it. */
  private view(start: number, length: number): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, start >>> 0, length);
  }
}
