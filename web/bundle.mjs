// Writes one self-contained page for each NAME.ts and NAME.css of web/toys/, from the core in build/wasm/.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const web = fileURLToPath(new URL(".", import.meta.url));
const [core, pages] = ["wasm", "web"].map((folder) => join(web, "../build", folder));

function bundle(entry, format, define) {
  const { outputFiles } = buildSync({
    entryPoints: [join(web, entry)],
    bundle: true,
    write: false,
    minify: format !== "esm",
    format,
    define,
    target: ["es2022", "safari16.4"],
    loader: { ".gz": "binary" },
    alias: { "gummy-core": join(core, "core.js"), "gummy-core.gz": join(core, "core.gz") },
  });
  return outputFiles[0].text;
}

writeFileSync(join(core, "core.gz"), gzipSync(readFileSync(join(core, "core.wasm")), { level: 9 }));
const worker = { WORKER_SCRIPT: JSON.stringify(bundle("shell/worker.ts", "iife")) };
const template = readFileSync(join(web, "shell/page.html"), "utf8");
mkdirSync(pages, { recursive: true });
for (const file of readdirSync(join(web, "toys")).filter((name) => name.endsWith(".ts"))) {
  const toy = basename(file, ".ts");
  const page = join(pages, `${toy}.html`);
  // Functions, because a replacement string would give a meaning to each `$` in the script.
  const html = template
    .replace("<style>", (tag) => tag + bundle(`toys/${toy}.css`))
    .replace("<script>", (tag) => tag + bundle(`toys/${toy}.ts`, "iife", worker));
  writeFileSync(page, html);
  console.log(`${pathToFileURL(page)}  (${Math.round(Buffer.byteLength(html) / 1000)} kB)`);
}

// The parts of the shell that need no browser, for tests and benchmarks under node.
for (const part of ["calls", "engine", "ladder", "monitor", "picture", "scaler"])
  writeFileSync(join(core, `${part}.mjs`), bundle(`shell/${part}.ts`, "esm"));
