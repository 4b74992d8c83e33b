// The sheets that open over the page: a take, a photo, or what went wrong.
import { button, element, icon } from "./dom";
import { ICONS } from "./icons";

/** A sandboxed frame may not download or share, and gets no error that it could catch when it tries. */
const SANDBOXED = window !== top && origin === "null";

function openDialog(title: string, ...content: (Node | string)[]): HTMLDialogElement {
  document.querySelector("dialog")?.close();
  const close = button({ class: "round", "aria-label": "Close" }, () => dialog.close(), icon(ICONS.close));
  const heading = element("header", {}, element("h2", {}, title), close);
  const dialog = element("dialog", { "aria-label": title }, heading, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** An address for the file that lasts as long as the dialog. */
function addressOf(file: File, dialog: HTMLDialogElement): string {
  const address = URL.createObjectURL(file);
  dialog.addEventListener("close", () => URL.revokeObjectURL(address));
  return address;
}

function download(file: File, dialog: HTMLDialogElement): void {
  element("a", { href: addressOf(file, dialog), download: file.name }).click();
}

function waysOut(dialog: HTMLDialogElement, file: File, shared: File): HTMLElement[] {
  if (SANDBOXED) return [];
  const ways = [button({ class: "strong" }, () => download(file, dialog), "Download")];
  const files = [shared];
  // The promise is rejected when the user closes the sheet.
  const share = () => void navigator.share({ files }).catch(() => undefined);
  if ("canShare" in navigator && navigator.canShare({ files })) ways.push(button({ class: "plain" }, share, "Share"));
  return ways;
}

function copyButton(label: string, field: HTMLTextAreaElement): HTMLElement {
  const copy = () => {
    field.select();
    // Unlike navigator.clipboard, this works in a sandboxed frame and without https.
    made.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  };
  const made = button({ class: "plain" }, copy, label);
  return made;
}

export function showTake(title: string, name: string, text: string, command: string): void {
  const field = (label: string, rows: number, value: string) =>
    element("textarea", { readonly: "", spellcheck: "false", rows: String(rows), "aria-label": label }, value);
  const [takeField, commandField] = [field("Take", 9, text), field("Command", 2, command)];
  const dialog = openDialog(title, element("p", {}, "Save this text as ", element("code", {}, name), "."), takeField);
  // Share sheets accept only kinds of file that they know.
  const shared = new File([text], `${name}.txt`, { type: "text/plain" });
  const ways = waysOut(dialog, new File([text], name), shared);
  dialog.append(
    element("div", { class: "row" }, ...ways, copyButton("Copy take", takeField)),
    element("p", {}, "Then film it, with sound, at any size:"),
    commandField,
    element("div", { class: "row" }, copyButton("Copy command", commandField)),
  );
}

export function showPhoto(file: File): void {
  const dialog = openDialog("Your photo");
  dialog.append(
    element("img", { src: addressOf(file, dialog), alt: "The photo" }),
    SANDBOXED
      ? element("p", {}, "To save it, right-click it or press and hold.")
      : element("div", { class: "row" }, ...waysOut(dialog, file, file)),
  );
  if (!SANDBOXED) download(file, dialog);
}

export const causeOf = (problem: unknown) => (problem instanceof Error ? problem.message : String(problem));

export function showProblem(title: string, problem: unknown): void {
  openDialog(title, element("pre", { role: "alert" }, causeOf(problem)));
}
