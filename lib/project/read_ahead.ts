const BATCH_FILES = 50;
const BATCH_BYTES = 1 << 20;
const BATCHES_AHEAD = 8;

/** Where one batch is read to. Touching fresh memory costs more than the reading does, so a few take turns. */
interface Slot {
  bytes: Uint8Array;
  /** Where each file ends in `bytes`, and then where its digest does; -1 for one that was not read. */
  ends: Int32Array;
  /** One more than the number of the batch that it holds. */
  holds: Int32Array;
}

/** What the two threads share. */
export interface Job {
  /** The paths of each batch, joined by NULs. A file that must not be opened has an empty one. */
  batches: string[];
  slots: Slot[];
  /** How many batches a thread has begun to read. */
  claimed: Int32Array;
  /** How many have been taken out of their slots. */
  taken: Int32Array;
}

/** What a worker makes of a file, to spare the main thread the work. */
export type Digest = (path: string, bytes: Uint8Array) => Uint8Array | undefined;

/** A worker that gives each job it gets to `serveJob`, with a digest of its own. */
export interface Helper {
  start(): Worker;
  fewestFiles: number;
  /**
   * For a worker that is slower than the main thread. Whenever fewer than this many batches lie ahead, read or begun, the
   * main thread takes the next for itself, so the work is shared and neither waits.
   */
  reserve?: number;
}

const PLAIN_READER: Helper = {
  start() {
    const program = `self.onmessage = ({ data }) => (${serveJob})(data, undefined, ${readBatch})`;
    return new Worker(`data:text/javascript,${encodeURIComponent(program)}`, { type: "module" });
  },
  // With fewer files, starting a worker costs more than it saves.
  fewestFiles: 1500,
};

/**
 * Reads the next batch, unless there is none or its slot is in use. What fails or does not fit is left out. It also runs in
 * the worker, so it may use nothing from this module.
 */
function readBatch({ batches, slots, claimed, taken }: Job, digest?: Digest): boolean {
  const batch = Atomics.load(claimed, 0);
  if (batch >= Math.min(batches.length, Atomics.load(taken, 0) + slots.length)) return false;
  if (Atomics.compareExchange(claimed, 0, batch, batch + 1) !== batch) return true;
  const { bytes, ends, holds } = slots[batch % slots.length]!;
  let end = 0;
  batches[batch]!.split("\0").forEach((path, index) => {
    ends.fill(-1, 2 * index, 2 * index + 2);
    if (path === "") return;
    try {
      const file = Deno.openSync(path);
      let at = end;
      try {
        for (let read; at < bytes.length && (read = file.readSync(bytes.subarray(at, at + 65_536))) !== null;) {
          at += read;
        }
      } finally {
        file.close();
      }
      if (at === bytes.length) return;
      const extra = digest?.(path, bytes.slice(end, at));
      ends[2 * index] = end = at;
      if (extra !== undefined && end + extra.length < bytes.length) {
        bytes.set(extra, end);
        ends[2 * index + 1] = end += extra.length;
      }
    } catch { /* whoever wants the file tries again, and names the cause */ }
  });
  Atomics.store(holds, 0, batch + 1);
  Atomics.notify(holds, 0);
  return true;
}

/** A worker's whole task. Like `readBatch`, it may use nothing from this module. */
export function serveJob(job: Job, digest?: Digest, read: typeof readBatch = readBatch): void {
  while (Atomics.load(job.claimed, 0) < job.batches.length) {
    const taken = Atomics.load(job.taken, 0);
    if (!read(job, digest)) Atomics.wait(job.taken, 0, taken);
  }
}

/**
 * Yields each item with the bytes of its file, if a second thread or this one has read them ahead, and any digest. They are good only until
 * the next item. `pathOf` is undefined for an item that must not be opened.
 */
export function* readAhead<T>(
  items: readonly T[],
  pathOf: (item: T) => string | undefined,
  helper: Helper = PLAIN_READER,
): Generator<{ item: T; bytes: Uint8Array | undefined; digest?: Uint8Array }> {
  if (items.length < helper.fewestFiles || navigator.hardwareConcurrency === 1 || !items.some(pathOf)) {
    for (const item of items) yield { item, bytes: undefined };
    return;
  }
  const worker = helper.start();
  // This thread reads whatever the worker has not begun, so it never waits for one that is slow to start, or cannot.
  worker.onerror = (event): void => event.preventDefault();
  const groups = Array.from(
    { length: Math.ceil(items.length / BATCH_FILES) },
    (_, batch) => items.slice(batch * BATCH_FILES, (batch + 1) * BATCH_FILES),
  );
  const { reserve = 0 } = helper;
  const job = jobFor(groups.map((group) => group.map(pathOf).join("\0")), reserve + BATCHES_AHEAD);
  // A decoder would copy each file out of shared memory.
  const own = new Uint8Array(BATCH_BYTES);
  try {
    worker.postMessage(job);
    for (const [batch, group] of groups.entries()) {
      // The last few are left to the worker, which would otherwise be idle while this thread uses up its reserve.
      const wanted = Math.min(batch + reserve, groups.length - reserve / 2);
      while (Atomics.load(job.claimed, 0) < wanted) readBatch(job);
      const slot = job.slots[batch % job.slots.length]!;
      for (let held; (held = Atomics.load(slot.holds, 0)) !== batch + 1;) {
        if (!readBatch(job)) Atomics.wait(slot.holds, 0, held);
      }
      const ends = slot.ends.slice(0, 2 * group.length);
      own.set(slot.bytes.subarray(0, Math.max(0, ...ends)));
      Atomics.store(job.taken, 0, batch + 1);
      Atomics.notify(job.taken, 0);
      for (let index = 0, start = 0; index < group.length; index++) {
        const end = ends[2 * index]!;
        const digestEnd = ends[2 * index + 1]!;
        const bytes = end < 0 ? undefined : own.subarray(start, start = end);
        yield {
          item: group[index]!,
          bytes,
          digest: digestEnd < 0 ? undefined : own.subarray(start, start = digestEnd),
        };
      }
    }
  } finally {
    worker.terminate();
  }
}

function jobFor(batches: string[], slotCount: number): Job {
  const numbers = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(length * 4));
  const slots = Array.from({ length: slotCount }, () => ({
    bytes: new Uint8Array(new SharedArrayBuffer(BATCH_BYTES)),
    ends: numbers(2 * BATCH_FILES),
    holds: numbers(1),
  }));
  return { batches, slots, claimed: numbers(1), taken: numbers(1) };
}
