/** The WebAssembly module in base 64, which `build.js` writes. */
declare const module: string;
export default module;
