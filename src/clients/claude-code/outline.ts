// A search outlines its lines in WebAssembly.
import { Kernel } from '../../core/io/kernel.ts';
import { NEWLINE } from '../../core/io/lines.ts';
import module from './outline.wat';

/** Offsets are into the chunk. `nested` and `flags` are an `Outline`'s. */
export type LineVisitor = (start: number, end: number, nested: number, flags: number) => void;

const BATCH_LINES = 1024;
/** The kernel's results lie at the start of its memory, and the text after them. */
const TEXT = BATCH_LINES * 12;
const PADDING = 65;

let kernel: Kernel<{ outline(from: number, to: number, out: number, most: number): number }> | undefined | null = null;

/** Visits each line of `bytes` with its structure. Returns false, having done nothing, if WebAssembly cannot run. */
export function outlineLines(bytes: Buffer, visit: LineVisitor): boolean {
  if (kernel === null) kernel = Kernel.load(module);
  if (!kernel) return false;
  const memory = kernel.bytes(TEXT + bytes.length + PADDING);
  const found = new Int32Array(memory.buffer, 0, BATCH_LINES * 3);
  memory.set(bytes, TEXT);
  const length = bytes.at(-1) === NEWLINE ? bytes.length : bytes.length + 1;
  memory[TEXT + length - 1] = NEWLINE;
  for (let start = 0; start < length; ) {
    const count = kernel.run.outline(TEXT + start, TEXT + length, 0, BATCH_LINES);
    for (let index = 0; index < count * 3; index += 3) {
      const end = (found[index] as number) - TEXT;
      visit(start, end, (found[index + 1] as number) - TEXT, found[index + 2] as number);
      start = end + 1;
    }
  }
  return true;
}
