// Starts a toy's page: the core, a screen, the demo or live play, and the frame loop.
import { chooseScreen } from "./choose-screen";
import { causeOf } from "./dialogs";
import { element } from "./dom";
import { Engine } from "./engine";
import { type Flags, readFlags } from "./flags";
import { runFrames, type Update } from "./frames";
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
  const flags = readFlags(location.search);
  const play = new Play(await Engine.start(toy.name));
  const stage = element("main", { class: "stage" });
  document.body.replaceChildren(stage);
  const screen = chooseScreen(play.engine, stage, flags);
  screen.canvas.setAttribute("role", "img");
  screen.canvas.setAttribute("aria-label", toy.title);
  document.body.className = flags.demo ? "demo" : "live";

  const update = flags.demo ? startDemo(play.engine, screen, flags) : startLive(toy, play, screen, stage);
  const fps = runFrames(play.engine, screen, stage, update, (problem) => showFailure(toy, problem));
  if (flags.test) Object.assign(window, { __toy: testHook(toy, play, screen, stage, fps) });
}

/** The demo keeps to the clock however slow the frames are, at one quality. */
function startDemo(engine: Engine, screen: Screen, flags: Flags): Update {
  let time = 0;
  screen.rungs[screen.firstRung].apply();
  engine.playDemo();
  engine.seek(flags.t ?? 0);
  return (seconds) => {
    if (flags.t === undefined) engine.seek((time += seconds));
  };
}

function testHook(toy: ToyPage, play: Play, screen: Screen, stage: HTMLElement, fps: () => number) {
  const hands: Hands = { input: (...words) => play.input(...words), point: (x, y) => pointOn(stage, x, y) };
  return {
    ...toy.hook(hands),
    input: (line: string) => play.input(line),
    reset: () => play.reset(),
    take: () => play.engine.take(),
    getState: () => ({ ...play.engine.state(), fps: fps(), renderer: screen.name }),
  };
}
