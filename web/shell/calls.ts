// One instance of the C core, and the ways to call it. web/host/ has the other side.
import createCore, { type Core } from "gummy-core";

type Args = (number | string)[];

export class Calls {
  private constructor(private readonly core: Core) {}

  static async load(wasmBinary: Uint8Array): Promise<Calls> {
    return new Calls(await createCore({ wasmBinary }));
  }

  /** It lasts until the next call. */
  get memory(): Uint8Array<ArrayBuffer> {
    return this.core.HEAPU8;
  }

  call(name: string, ...args: Args): number {
    const types = args.map((arg) => (typeof arg === "string" ? "string" : "number"));
    return this.core.ccall(name, "number", types, args);
  }

  text(name: string, ...args: Args): string {
    return this.core.UTF8ToString(this.call(name, ...args));
  }

  /** For entry points that return NULL, or what went wrong. */
  expect(name: string, ...args: Args): void {
    const cause = this.text(name, ...args);
    if (cause) throw new Error(cause);
  }
}
