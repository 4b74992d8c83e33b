// What goes in and out of the page: recorded takes, opened takes and photos.
import { showPhoto, showProblem, showTake } from "./dialogs";
import { element } from "./dom";
import type { Toasts } from "./labels";
import { put } from "./monitor";
import { Painter } from "./painter";
import type { Play } from "./play";

/** `gummy render`'s default, in which its `--frames` count. */
export const FILM_FPS = 60;
const PHOTO_SIDE = 1080;

export class Studio {
  private readonly picker = element("input", { type: "file" });
  private developing = false;

  constructor(
    private readonly toy: string,
    private readonly play: Play,
    private readonly toasts: Toasts,
  ) {
    this.picker.addEventListener("change", () => {
      void this.open(this.picker.files);
      this.picker.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.receive(event.dataTransfer, "dropped text");
    });
    addEventListener("paste", (event) => {
      if (!(event.target instanceof HTMLInputElement && event.target.type === "text"))
        this.receive(event.clipboardData, "pasted text");
    });
  }

  toggleRecording(): void {
    const { engine } = this.play;
    if (this.play.markedFrom !== undefined) this.stop("Your take");
    else if (engine.panel().recording) this.play.markedFrom = engine.state().t;
    else this.toasts.show("The take is at its length limit. Reset starts a new one.");
  }

  /** Call it now and then while play goes on. */
  checkLength(recording: boolean): void {
    if (!recording) this.stop("Recording stopped at the length limit");
  }

  private stop(title: string): void {
    const { engine, markedFrom } = this.play;
    if (markedFrom === undefined) return;
    this.play.markedFrom = undefined;
    // The take begins at the last reset, since the marked part depends on all that came before it.
    const end = Math.min(engine.state().t, engine.panel().duration);
    const last = Math.max(Math.ceil(end * FILM_FPS) - 1, 0);
    const first = Math.min(Math.floor(markedFrom * FILM_FPS), last);
    const name = `${this.toy}.take`;
    const command = `gummy render --take ${name} --frames ${first}-${last} -o ${this.toy}.mp4`;
    showTake(title, name, `${engine.take()}# ${command}\n`, command);
  }

  pickTake(): void {
    this.picker.click();
  }

  private receive(data: DataTransfer | null, name: string): void {
    const text = data?.getData("text/plain");
    if (data?.files.length) void this.open(data.files);
    else if (text) void this.open([new File([text], name)]);
  }

  private async open(files: ArrayLike<File> | null): Promise<void> {
    if (!files?.length) return;
    const { engine } = this.play;
    const file = files[0];
    try {
      if (files.length > 1) throw new Error(`${files.length} files were given, and the page plays one at a time`);
      if (this.play.markedFrom !== undefined) throw new Error("It would replace the recording. Press Stop first.");
      if (file.size > engine.takeLimit) {
        throw new Error(`${file.name}: larger than the page's limit of ${engine.takeLimit / 2 ** 20} MiB`);
      }
      this.play.open(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (problem) {
      return showProblem("This take cannot be played", problem);
    }
    document.querySelector("dialog")?.close();
    this.toasts.show(`Playing ${file.name}`);
    if (engine.otherRelease) this.toasts.show(`Recorded by release ${engine.otherRelease}: the motion may differ.`);
  }

  takePhoto(): void {
    if (this.developing) return;
    this.developing = true;
    this.toasts.show("Developing…");
    const { engine } = this.play;
    const painter = new Painter(engine);
    // Live frames fall between ticks. This makes it the very frame that the take gives at that time.
    engine.seek(engine.state().t);
    painter
      .paint({ width: PHOTO_SIDE, height: PHOTO_SIDE, quality: "standard" })
      .then((pixels) => this.print(pixels))
      .catch((problem: unknown) => showProblem("The photo could not be taken", problem))
      .finally(() => {
        painter.stop();
        this.developing = false;
      });
  }

  private print(pixels: ImageData): void {
    const canvas = element("canvas");
    put(canvas, pixels);
    canvas.toBlob((png) => png && showPhoto(new File([png], `${this.toy}.png`, { type: png.type })));
  }
}
