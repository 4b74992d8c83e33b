// Draws with the software renderer on another thread, one picture at a time, so that play goes on meanwhile.
import type { Engine } from "./engine";
import type { Packer, Picture, Pixels } from "./picture";
import type { Reply } from "./worker";

declare const WORKER_SCRIPT: string;
const SCRIPT_ADDRESS = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** Gives nothing where workers are forbidden. */
function launch(): Worker | undefined {
  try {
    const worker = new Worker(SCRIPT_ADDRESS);
    worker.onerror = () => failed.add(worker);
    return worker;
  } catch {
    return undefined;
  }
}

const failed = new WeakSet<Worker>();
/** The first painter's worker starts while the toy is still being made. */
const standby = [launch()];

export class Painter {
  private readonly packer: Packer;
  private worker = standby.pop() ?? launch();

  constructor(private readonly engine: Engine) {
    this.packer = engine.packer();
    this.worker?.postMessage(engine.opening);
  }

  /** Gives back the worker's memory. From then on the page's own thread draws. */
  stop(): undefined {
    this.worker?.terminate();
    this.worker = undefined;
  }

  /** The engine's present instant. */
  async paint(picture: Picture): Promise<ImageData> {
    if (this.worker && failed.has(this.worker)) this.stop();
    const pixels = (this.worker && (await this.send(this.worker, picture))) ?? this.engine.picture(picture).slice();
    return new ImageData(pixels, picture.width, picture.height);
  }

  private send(worker: Worker, picture: Picture): Promise<Pixels | undefined> {
    const parcel = this.packer.pack(picture);
    worker.postMessage(parcel, [parcel.bytes.buffer]);
    return new Promise((resolve, reject) => {
      worker.onerror = () => resolve(this.stop());
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("problem" in data) return reject(new Error(data.problem));
        this.packer.spare = data.bytes;
        resolve(data.pixels);
      };
    });
  }
}
