let capped = false;

/**
 * A long scan makes garbage fast, and V8 answers by growing its young generation to 48 MB, half of all our memory.
 * Later versions may not know the flag, and would say so on stderr.
 */
export function capYoungHeap(): void {
  if (capped || Number.parseInt(process.versions.node, 10) > 22) return;
  capped = true;
  void import('node:v8').then((v8) => v8.setFlagsFromString('--semi-space-growth-factor=1'));
}
