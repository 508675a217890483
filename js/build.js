// Bundles each src/<name>/index.ts into spider_widget/static/<name>.js and <name>.css.
// `npm run build -- table` builds one of them.
import { existsSync, readdirSync } from "node:fs";
import { build } from "esbuild";

const entry = (name) => `src/${name}/index.ts`;
const asked = process.argv.slice(2);
const names = asked.length > 0 ? asked : readdirSync("src").filter((name) => existsSync(entry(name)));

await build({
  entryPoints: Object.fromEntries(names.map((name) => [name, entry(name)])),
  outdir: "../spider_widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  // esbuild only lowers syntax. Firefox has :has() from 121, ariaLabel from 123, ClipboardItem from 127.
  target: ["chrome111", "firefox128", "safari16.4"],
  loader: { ".svg": "text" },
  logLevel: "info",
});
