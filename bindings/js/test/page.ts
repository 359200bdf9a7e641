// The script of the page and of its worker. Each runs the server's cases.

import { loadKzg } from "fixbase";

import { type Case, passing } from "./cases.js";

async function here(): Promise<string[]> {
  const cases = (await (await fetch("/cases.json")).json()) as Case[];
  return passing(await loadKzg(), cases);
}

function inWorker(): Promise<string[]> {
  return new Promise((resolve, reject) => {
    const worker = new Worker("/page.js");
    worker.onmessage = ({ data }: MessageEvent<string[] | Error>) => {
      if (data instanceof Error) reject(data);
      else resolve(data);
    };
    worker.onerror = reject;
  });
}

if ("document" in globalThis) Object.assign(globalThis, { here, inWorker });
else here().then(postMessage, postMessage);
