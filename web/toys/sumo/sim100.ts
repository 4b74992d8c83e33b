// Sim 100: its progress, its result card, and the best bout. The match on the screen is paused behind them.
import { button, element, icon, write } from "../../shell/dom";
import type { Engine } from "../../shell/engine";
import { ICONS } from "../../shell/icons";
import type { Control, Parts } from "../../shell/parts";
import { runTally, type Tally } from "./tally";
import { emblem, NAMES, TINTS } from "./wrestlers";

const MATCHES = 100;

export class Sim100 {
  private readonly sheet = element("section", { class: "tally", role: "dialog", "aria-label": "Sim 100", hidden: "" });
  /** The bar of the run that is wanted. */
  private progress?: HTMLProgressElement;
  private bestSeed?: number;
  private wasPaused = false;

  /** Its place over the picture. Resuming the match puts it away. */
  readonly control: Control = (parts) => {
    addEventListener("keydown", ({ key }) => key === "Escape" && this.close(parts));
    parts.watch(() => parts.play.paused || this.close(parts, false));
    return this.sheet;
  };

  get hasBest(): boolean {
    return this.bestSeed !== undefined;
  }

  async start(parts: Parts): Promise<void> {
    const { play } = parts;
    if (this.progress) return;
    const seed = Number(play.engine.state().seed);
    const ring = Number(play.engine.panel().settings.ring);
    const progress = (this.progress = element("progress", { max: String(MATCHES), "aria-label": "Matches played" }));
    const count = element("p", { class: "count" });
    const cancel = button({ class: "plain" }, () => this.close(parts), "Cancel");
    this.show(parts, count, progress, element("p", { class: "small" }, `Starting from seed ${seed}`), cancel);
    const tally = await runTally(play.engine, { matches: MATCHES, seed, ring }, ({ matches }) => {
      progress.value = matches;
      write(count, `${matches} of ${MATCHES} matches`);
      return this.progress === progress;
    });
    if (this.progress !== progress) return;
    this.progress = undefined;
    this.bestSeed = tally.bestSeed;
    const watch = button({ class: "strong", "aria-keyshortcuts": "B" }, () => this.watchBest(parts), "Watch best bout");
    this.show(parts, ...result(play.engine, tally), watch);
  }

  watchBest(parts: Parts): void {
    if (this.bestSeed === undefined) return parts.toasts.show("Run Sim 100 to find the best bout.");
    this.close(parts, false);
    parts.play.paused = false;
    parts.play.input("set show on");
    parts.play.input("watch", this.bestSeed);
  }

  /** Cancels a run, too. */
  close({ play }: Parts, paused = this.wasPaused): void {
    if (this.sheet.hidden) return;
    this.sheet.hidden = true;
    this.progress = undefined;
    play.paused = paused;
  }

  private show(parts: Parts, ...content: HTMLElement[]): void {
    if (this.sheet.hidden) this.wasPaused = parts.play.paused;
    parts.play.paused = true;
    const close = button({ class: "round", "aria-label": "Close" }, () => this.close(parts), icon(ICONS.close));
    this.sheet.replaceChildren(
      element("div", {}, element("header", {}, element("h2", {}, "Sim 100"), close), ...content),
    );
    this.sheet.hidden = false;
  }
}

function result(engine: Engine, tally: Tally): HTMLElement[] {
  const move = engine.json<{ name: string; meaning: string }>("sumo_commonest_move");
  const side = (wins: number, who: number) =>
    element("div", { class: TINTS[who] }, emblem(engine, who), element("b", {}, String(wins)), NAMES[who]);
  const share = (wins: number, who: number) => element("i", { class: TINTS[who], style: `flex: ${wins}` });
  const fact = (name: string, text: string) => element("div", {}, element("dt", {}, name), element("dd", {}, text));
  return [
    element("div", { class: "wins" }, ...tally.wins.map(side)),
    element("div", { class: "split" }, ...tally.wins.map(share)),
    element(
      "dl",
      {},
      fact("Rounds", tally.rounds.join(" – ")),
      fact("Draws", String(tally.draws)),
      fact("Starting seed", String(tally.seed)),
      fact("Most common move", `${move.name} (${move.meaning})`),
    ),
    element("p", { class: "small" }, `${tally.matches} matches · same body · same brain`),
  ];
}
