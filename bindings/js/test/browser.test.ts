// The package in a bundle, in headless Chromium. CHROMIUM is the path of its program.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import test, { after } from "node:test";

import { build } from "esbuild";
import { chromium } from "playwright-core";

import { OWN_CASES, WITH_VECTORS, names, officialCases } from "./data.js";

const entry = fileURLToPath(new URL("page.js", import.meta.url));
const bundle = await build({ entryPoints: [entry], bundle: true, minify: true, write: false });
const cases = [...OWN_CASES, ...(WITH_VECTORS.skip ? [] : officialCases())];
const files = new Map([
  ["/", ["text/html", '<!doctype html><link rel="icon" href="data:,"><script src="/page.js"></script>']],
  ["/page.js", ["text/javascript", bundle.outputFiles[0].text]],
  ["/cases.json", ["application/json", JSON.stringify(cases)]],
]);

const strays: string[] = [];
const server = createServer(({ url = "" }, response) => {
  const file = files.get(url);
  if (!file) strays.push(url);
  response.writeHead(file ? 200 : 404, { "content-type": file?.[0] ?? "text/plain" }).end(file?.[1]);
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
after(() => browser.close());
const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);

for (const [place, script] of Object.entries({ "on the main thread": "here()", "in a worker": "inWorker()" })) {
  test(`${cases.length} cases pass ${place}, with no other request`, async (context) => {
    await context.test("the official vectors are among them", WITH_VECTORS, () => {
      assert.ok(cases.length > 200);
    });
    assert.deepEqual(await page.evaluate(script), names(cases));
    assert.deepEqual(strays, []);
  });
}
