/**
 * Returns what a Go module imports from WASI: clocks, random bytes, and a standard error. It has no files.
 * @param {WebAssembly.Module} module
 * @param {() => DataView} memory
 * @param {(line: string) => void} log
 */
export function wasi(module: WebAssembly.Module, memory: () => DataView, log: (line: string) => void): Record<string, (...args: any[]) => number>;
