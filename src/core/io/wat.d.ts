/** The build assembles a `.wat` file into the bytes of its module. */
declare module '*.wat' {
  const bytes: Uint8Array;
  export default bytes;
}

// Node has WebAssembly, but its types come only with the browser's.
declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
  }
  class Instance {
    constructor(module: Module);
    exports: Record<string, unknown>;
  }
  interface Memory {
    buffer: ArrayBuffer;
    grow(pages: number): number;
  }
}
