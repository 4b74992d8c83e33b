// A painter's own thread. web/bundle.mjs puts this script into each page as text.
import { Calls } from "./calls";
import { drawParcel, type Parcel, type Pixels } from "./picture";

/** The first message. Each later one is a parcel, and gets a reply. */
export interface Opening {
  toy: string;
  wasmBinary: Uint8Array;
}

export type Reply = { pixels: Pixels; bytes: Parcel["bytes"] } | { problem: string };

async function open({ toy, wasmBinary }: Opening): Promise<Calls> {
  const core = await Calls.load(wasmBinary);
  core.expect("parcel_make_room", toy);
  return core;
}

async function answer(core: Promise<Calls>, parcel: Parcel): Promise<void> {
  try {
    const pixels = drawParcel(await core, parcel).slice();
    postMessage({ pixels, bytes: parcel.bytes } satisfies Reply, { transfer: [pixels.buffer, parcel.bytes.buffer] });
  } catch (problem) {
    postMessage({ problem: problem instanceof Error ? problem.message : String(problem) } satisfies Reply);
  }
}

onmessage = ({ data }: MessageEvent<Opening>) => {
  const core = open(data);
  onmessage = ({ data: parcel }: MessageEvent<Parcel>) => void answer(core, parcel);
};
