// What Emscripten builds from web/host/. web/bundle.mjs tells esbuild where the two files are.
declare module "gummy-core" {
  export interface Core {
    HEAPU8: Uint8Array<ArrayBuffer>;
    ccall(name: string, result: "number", types: string[], args: (number | string)[]): number;
    UTF8ToString(pointer: number): string;
  }
  export default function createCore(settings: { wasmBinary: Uint8Array }): Promise<Core>;
}

declare module "gummy-core.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
