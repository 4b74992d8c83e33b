// What Emscripten builds from web/host/. web/bundle.mjs tells esbuild where the two files are.
declare module "gummy-core" {
  export interface Core {
    HEAPU8: Uint8Array<ArrayBuffer>;
    ccall(name: string, result: "number", types: string[], args: (number | string)[]): number;
    UTF8ToString(pointer: number): string;
  }
  export default function createCore(settings: { wasmBinary: Uint8Array }): Promise<Core>;
}

/** The WebAssembly, compressed. */
declare module "gummy-core.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
