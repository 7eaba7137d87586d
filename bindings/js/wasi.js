const BAD_FILE = 8;
const UNSUPPORTED = 52;
const MAX_RANDOM_BYTES = 65536; // in one call of getRandomValues

/**
 * Returns what a Go module imports from WASI: clocks, random bytes, and a standard error. It has no files.
 * @param {WebAssembly.Module} module
 * @param {() => DataView} memory
 * @param {(line: string) => void} log
 */
export function wasi(module, memory, log) {
  const decoder = new TextDecoder();
  let line = "";
  let skipped = 0n;

  /** @type {(at: number, size: number) => Uint8Array} */
  const bytes = (at, size) => new Uint8Array(memory().buffer, at >>> 0, size >>> 0);
  /** @type {(count: number, size: number) => number} */
  const none = (count, size) => {
    bytes(count, 4).fill(0);
    bytes(size, 4).fill(0);
    return 0;
  };

  /** @type {Record<string, (...args: any[]) => number>} */
  const calls = {
    args_sizes_get: none,
    args_get: () => 0,
    environ_sizes_get: none,
    environ_get: () => 0,
    sched_yield: () => 0,
    fd_prestat_get: () => BAD_FILE,

    clock_time_get(clock, _precision, time) {
      const now = clock === 0 ? BigInt(Date.now()) * 1000000n : BigInt(Math.ceil(performance.now() * 1e6)) + skipped;
      memory().setBigUint64(time >>> 0, now, true);
      return 0;
    },

    // Nothing can happen while the only thread sleeps, so the steady clock jumps to the end of the sleep.
    // Go's first subscription is its timer, and there are no files to add others.
    poll_oneoff(subscriptions, events, _count, eventCount) {
      skipped += memory().getBigUint64((subscriptions >>> 0) + 24, true);
      bytes(events, 32).fill(0).set(bytes(subscriptions, 8));
      memory().setUint32(eventCount >>> 0, 1, true);
      return 0;
    },

    random_get(at, size) {
      for (let done = 0; done < size; done += MAX_RANDOM_BYTES) {
        crypto.getRandomValues(bytes(at + done, Math.min(size - done, MAX_RANDOM_BYTES)));
      }
      return 0;
    },

    fd_write(file, pieces, count, written) {
      if (file !== 1 && file !== 2) return BAD_FILE;
      let total = 0;
      for (let at = pieces >>> 0; count > 0; count--, at += 8) {
        const piece = bytes(memory().getUint32(at, true), memory().getUint32(at + 4, true));
        line += decoder.decode(piece, { stream: true });
        total += piece.length;
      }
      memory().setUint32(written >>> 0, total, true);
      const lines = line.split("\n");
      line = lines.pop() ?? "";
      for (const whole of lines) log(whole);
      return 0;
    },

    proc_exit(code) {
      throw new WebAssembly.RuntimeError(`the library exited with status ${code}: the console has the cause`);
    },
  };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from === "wasi_snapshot_preview1") calls[name] ??= () => UNSUPPORTED;
  }
  return calls;
}
