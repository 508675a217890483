// Run a script in Pyodide: node python.mjs PYODIDE_FOLDER SCRIPT [FOLDER_TO_IMPORT_FROM ...]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, script, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ packages: ["numpy"], env: { PYTHONDONTWRITEBYTECODE: "1" } });
for (const [index, folder] of folders.entries()) {
  pyodide.mountNodeFS(`/mounted/${index}`, folder);
  // Last on the path, so that a native NumPy in the folder does not hide Pyodide's.
  pyodide.pyimport("sys").path.append(`/mounted/${index}`);
}
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
