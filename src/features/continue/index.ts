// What the doors and other features use.
export { launchOf } from './launch.ts';
export { terminalOf } from './terminal.ts';
