// Draws with the software renderer on another thread, one picture at a time, so that play goes on meanwhile.
import type { Engine } from "./engine";
import type { Packer, Picture, Pixels } from "./picture";
import type { Reply } from "./worker";

declare const WORKER_SCRIPT: string;
const SCRIPT_ADDRESS = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export class Painter {
  private readonly packer: Packer;
  /** Absent where workers are forbidden. */
  private worker?: Worker;

  constructor(private readonly engine: Engine) {
    this.packer = engine.packer();
    try {
      this.worker = new Worker(SCRIPT_ADDRESS);
    } catch {
      return;
    }
    this.worker.onerror = () => this.stop();
    this.worker.postMessage(engine.opening);
  }

  /** Gives back the worker's memory. From then on the page's own thread draws. */
  stop(): undefined {
    this.worker?.terminate();
    this.worker = undefined;
  }

  /** The engine's present instant. */
  async paint(picture: Picture): Promise<ImageData> {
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
