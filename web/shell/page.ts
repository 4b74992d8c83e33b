// Starts a toy's page: the core, a screen, the demo or live play, and the frame loop.
import { chooseScreen } from "./choose-screen";
import { causeOf } from "./dialogs";
import { element } from "./dom";
import { Engine } from "./engine";
import { commonFlags, FlagReader, type Flags } from "./flags";
import { type Meter, runFrames, type Update } from "./frames";
import { startLive } from "./live";
import { Play } from "./play";
import { pointOn, type Screen } from "./screen";
import type { Hands, ToyPage } from "./toy";

export function openPage(toy: ToyPage): void {
  document.title = toy.title;
  start(toy).catch((problem: unknown) => showFailure(toy, problem));
}

const NEEDS_WEBASSEMBLY =
  "It needs WebAssembly with SIMD, which this browser lacks or has turned off. " +
  "A current Chrome, Edge, Firefox or Safari has it.";

function showFailure(toy: ToyPage, problem: unknown): void {
  const noCore = typeof WebAssembly === "undefined" || causeOf(problem).includes("CompileError");
  const heading = element("h1", {}, toy.title, element("span", {}, "."));
  const advice = element("p", {}, noCore ? NEEDS_WEBASSEMBLY : causeOf(problem));
  const notice = [heading, element("h2", {}, "This page cannot run."), advice];
  document.body.className = "";
  document.body.replaceChildren(element("main", { class: "failure", role: "alert" }, ...notice));
}

async function start(toy: ToyPage): Promise<void> {
  const read = new FlagReader(location.search);
  const flags = commonFlags(read);
  const play = new Play(await Engine.start(toy.name));
  setOpening(play.engine, flags, toy.flags?.(read) ?? {});
  const stage = element("main", { class: "stage" });
  document.body.replaceChildren(stage);
  const screen = chooseScreen(play.engine, stage, flags);
  screen.canvas.setAttribute("role", "img");
  screen.canvas.setAttribute("aria-label", toy.title);
  document.body.className = flags.demo ? "demo" : "live";

  const update = flags.demo ? startDemo(play.engine, screen, flags) : startLive(toy, play, screen, stage);
  const meter = runFrames(play.engine, screen, stage, update, (problem) => showFailure(toy, problem));
  const hands: Hands = {
    engine: play.engine,
    input: (...words) => play.input(...words),
    reset: () => play.reset(),
    point: (x, y) => pointOn(stage, x, y),
    frames: () => meter.frames,
  };
  Object.assign(window, toy.globals?.(hands));
  if (flags.test) Object.assign(window, { __toy: testHook(toy, hands, screen, meter) });
}

function setOpening(engine: Engine, flags: Flags, settings: Record<string, string | number | undefined>): void {
  if (flags.demo) engine.playDemo();
  if (flags.seed !== undefined) engine.reseed(flags.seed);
  for (const [name, value] of Object.entries(settings)) {
    if (value === undefined) continue;
    if (flags.demo) engine.override(`${name}=${value}`);
    else engine.input("set", name, value);
  }
}

/** The demo keeps to the clock however slow the frames are, at one quality. */
function startDemo(engine: Engine, screen: Screen, flags: Flags): Update {
  let time = 0;
  screen.rungs[screen.firstRung].apply();
  engine.seek(flags.t ?? 0);
  return (seconds) => {
    if (flags.t === undefined) engine.seek((time += seconds));
  };
}

function testHook(toy: ToyPage, hands: Hands, screen: Screen, meter: Meter) {
  return {
    ...toy.hook(hands),
    input: (line: string) => hands.input(line),
    reset: () => hands.reset(),
    take: () => hands.engine.take(),
    getState: () => ({ ...hands.engine.state(), fps: meter.fps(), renderer: screen.name }),
  };
}
