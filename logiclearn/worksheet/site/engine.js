// Calls into the worker, as promises.

const SILENCE_LIMIT_MS = 180_000;
const waiting = new Map();
let failure = null;
let nextId = 0;
let worker;

function fail(reason) {
  failure = new Error(reason);
  for (const { reject } of waiting.values()) reject(failure);
  waiting.clear();
}

try {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(event.message || "its worker did not start");
  worker.onmessage = ({ data: { id, result, error } }) => {
    const { resolve, reject } = waiting.get(id);
    waiting.delete(id);
    if (error === undefined) resolve(result);
    else reject(new Error(error));
  };
} catch (error) {
  fail(error.message);
}

export function call(method, argument) {
  return new Promise((resolve, reject) => {
    if (failure) return reject(failure);
    waiting.set(nextId, { resolve, reject });
    worker.postMessage({ id: nextId++, method, argument });
    // A download that stalls raises no error.
    setTimeout(() => reject(new Error("it did not answer in time")), SILENCE_LIMIT_MS);
  });
}
