// The yardstick for large files: the fastest plain way to parse a whole transcript, and nothing else.
import { openSync, readSync } from 'node:fs';

const fd = openSync(process.argv[2], 'r');
const buffer = Buffer.allocUnsafe(32 * 1024 * 1024);
let held = 0;
for (let read = 1; read > 0; ) {
  read = readSync(fd, buffer, held, 1024 * 1024, null);
  const bytes = buffer.subarray(0, held + read);
  let start = 0;
  for (let end = bytes.indexOf(10); end >= 0; end = bytes.indexOf(10, start)) {
    if (end > start) JSON.parse(bytes.toString('utf8', start, end));
    start = end + 1;
  }
  held = bytes.copy(buffer, 0, start);
}
