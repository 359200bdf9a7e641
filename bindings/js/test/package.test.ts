import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

const read = (path: string): string => readFileSync(path, "utf8");
const manifest = (path: string) => JSON.parse(read(path)) as Record<string, string>;

test("the manifest for git URLs leads to this package, which has the crates' version", () => {
  const [root, own] = [manifest("../../package.json"), manifest("package.json")];
  for (const key of ["name", "version", "license"]) assert.equal(root[key], own[key]);
  for (const key of ["exports", "types"]) assert.equal(root[key], own[key].replace("./", "./bindings/js/"));
  assert.ok(read("../../Cargo.toml").includes(`\nversion = "${own.version}"\n`));
});
