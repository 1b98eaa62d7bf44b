// CP-SAT and ONNX Runtime as modules for Python. Their packages' own wrappers give promises, for which Python cannot
// wait in every browser, so these call the compiled functions beneath.

// From memory, so that the type which a file server gives a script does not matter.
async function script(blob) {
  const address = URL.createObjectURL(new Blob([blob], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

async function started(files, name, options) {
  const { default: start } = await script(files[`${name}.js`]);
  return start({ wasmBinary: await files[`${name}.wasm`].arrayBuffer(), locateFile: (path) => path, ...options });
}

// The module's memory, with its allocations freed at the end of each call.
function calling(module, work) {
  const taken = [];
  const put = (data) => {
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    taken.push(module._malloc(bytes.length));
    module.HEAPU8.set(bytes, taken.at(-1));
    return taken.at(-1);
  };
  try {
    return work({
      bytes: (data) => [put(data), data.length],
      words: (...words) => put(Uint32Array.from(words)),
      wordsAt: (address, count) => [...new Uint32Array(module.HEAPU8.buffer, address, count)],
      bytesAt: (address, count) => module.HEAPU8.slice(address, address + count),
    });
  } finally {
    for (const address of taken) module._free(address);
  }
}

async function cpSat(files) {
  const solver = await started(files, "cp_sat");
  const solve = (model, parameters) => calling(solver, (memory) => {
    const length = memory.words(0);
    const address = solver._solve_model(...memory.bytes(model.toJs()), ...memory.bytes(parameters.toJs()), length);
    const response = memory.bytesAt(address, ...memory.wordsAt(length, 1));
    solver._free_buffer(address);
    return response;
  });
  return { solve };
}

const [FLOAT, ON_CPU, ALL_OPTIMISATIONS, ERRORS_ONLY] = [1, 1, 99, 3];

async function onnxRuntime(files) {
  const ort = await started(files, "onnx_runtime", { numThreads: 1 });
  const check = (hasWorked) => {
    if (!hasWorked) throw new Error("ONNX Runtime failed.");
  };
  check(ort._OrtInit(1, ERRORS_ONLY) === 0);

  const open = (weights) => calling(ort, (memory) => {
    const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
    const session = ort._OrtCreateSession(...memory.bytes(weights.toJs()), options);
    const pair = memory.words(0, 0);
    check(session && ort._OrtGetInputOutputCount(session, pair, pair + 4) === 0);
    const [inputs, outputs] = memory.wordsAt(pair, 2);
    const names = Array.from({ length: inputs + outputs }, (_, at) => {
      check(ort._OrtGetInputOutputMetadata(session, at, pair, pair + 4) === 0);
      return memory.wordsAt(pair, 1)[0];
    });
    return (data, shape) => run(session, names, data.toJs(), shape.toJs());
  });

  const run = (session, [inputName, ...outputNames], data, shape) => calling(ort, (memory) => {
    const input = ort._OrtCreateTensor(FLOAT, ...memory.bytes(data), memory.words(...shape), shape.length, ON_CPU);
    const count = outputNames.length;
    const outputs = memory.words(...outputNames.map(() => 0));
    const status = ort._OrtRun(session, memory.words(inputName), memory.words(input), 1, memory.words(...outputNames), count, outputs, 0);
    ort._OrtReleaseTensor(input);
    check(status === 0);
    return memory.wordsAt(outputs, count).map((tensor) => taken(tensor, memory));
  });

  function taken(tensor, memory) {
    const four = memory.words(0, 0, 0, 0);
    check(ort._OrtGetTensorData(tensor, four, four + 4, four + 8, four + 12) === 0);
    const [, address, shapeAt, rank] = memory.wordsAt(four, 4);
    const shape = memory.wordsAt(shapeAt, rank);
    const data = memory.bytesAt(address, shape.reduce((size, side) => size * side, Float32Array.BYTES_PER_ELEMENT));
    ort._OrtFree(shapeAt);
    ort._OrtReleaseTensor(tensor);
    return { data, shape };
  }

  return { open };
}

const RUNTIMES = { cp_sat: cpSat, onnx_runtime: onnxRuntime };
