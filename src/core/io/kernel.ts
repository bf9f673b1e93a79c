const PAGE_BYTES = 64 * 1024;

/** A WebAssembly module that exports `memory` and functions over it. */
export class Kernel<Functions> {
  readonly run: Functions;
  private readonly memory: WebAssembly.Memory;
  private view: Buffer;

  /** Undefined where the process may not reserve WebAssembly's address space, as under `ulimit -v`. */
  static load<Functions>(module: Uint8Array): Kernel<Functions> | undefined {
    try {
      return new Kernel(new WebAssembly.Instance(new WebAssembly.Module(module)));
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  private constructor({ exports }: WebAssembly.Instance) {
    this.run = exports as Functions;
    this.memory = exports.memory as WebAssembly.Memory;
    this.view = Buffer.from(this.memory.buffer);
  }

  /** The memory, grown to at least `size` bytes. Growing empties the views that were given out before. */
  bytes(size: number): Buffer {
    if (size > this.view.length) {
      this.memory.grow(Math.ceil((size - this.view.length) / PAGE_BYTES));
      this.view = Buffer.from(this.memory.buffer);
    }
    return this.view;
  }
}
