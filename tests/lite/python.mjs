// Run a script in Pyodide: node python.mjs PYODIDE CLONE SITE_PACKAGES SCRIPT [ARGUMENT ...]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, clone, packages, script, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ packages: ["numpy"], env: { PYTHONDONTWRITEBYTECODE: "1" } });
const sys = pyodide.pyimport("sys");
for (const [name, folder] of Object.entries({ clone, packages })) {
  pyodide.mountNodeFS(`/${name}`, folder);
  sys.path.append(`/${name}`); // last, so that a native NumPy does not hide Pyodide's
}
sys.argv = pyodide.toPy([script, ...options]);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
