// Fills dist/ with the library, its types and the module. It needs Rust, and clang for blst.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** @type {(program: string, ...words: string[]) => string} */
function run(program, ...words) {
  // This variable outranks the user's own flags, which are meant for the host's CPU.
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: "-Ctarget-feature=+simd128" };
  return execFileSync(program, words, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET))) run("rustup", "target", "add", TARGET);
const folder = process.env.CARGO_TARGET_DIR ?? "../../target";
const choices = ["--locked", "--release", "--package", "fixbase-js", "--target", TARGET, "--target-dir", folder];
run("cargo", "rustc", ...choices, "--", "-Cstrip=symbols");

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "src"], { stdio: "inherit" });
// As text inside a script, the module needs no file, no fetch and no rule in a bundler.
const module = readFileSync(join(folder, TARGET, "release", "fixbase_js.wasm"), "base64");
writeFileSync("dist/module.js", `export default "${module}";\n`);
