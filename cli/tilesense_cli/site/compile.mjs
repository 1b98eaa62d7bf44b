// Compiles each .py file of a folder with the browser's own Python, so that no reader's phone has to.
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", folder);
pyodide.runPython(`
import pathlib, py_compile

for path in sorted(pathlib.Path("/work").rglob("*.py")):
    name = path.relative_to("/work")
    # The standard library is smaller without its docstrings. Some packages read theirs.
    level = 2 if name.parts[0] == "stdlib" else 0
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(path, f"{path}c", "/".join(name.parts[1:]), doraise=True, optimize=level, invalidation_mode=mode)
`);
