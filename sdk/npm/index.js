// The JSON calls of zimo.h, over the WebAssembly module. index.d.ts has the types.

import createModule from "./zimo_wasm.js";

// As in zimo.h.
const OK = 0;
const BUFFER_TOO_SMALL = 3;
const ERROR_CODES = { 1: "bad_input", 2: "not_covered", 4: "out_of_memory" };
const ANY_RULES = 1;
const ERROR_BYTES = 512;
const ENCODER_INFO_BYTES = 4 * (4 + 256);

export class ZimoError extends Error {
  constructor(code, message) {
    super(message);
    this.name = "ZimoError";
    this.code = code;
  }
}

// Moves requests and answers in and out of the module's memory.
class Runtime {
  constructor(wasm) {
    this.wasm = wasm;
    this.error = this.allocate(ERROR_BYTES);
    this.word = this.allocate(4); // For what a call returns through a pointer.
  }

  allocate(size) {
    const pointer = this.wasm._malloc(Math.max(size, 1));
    if (pointer === 0) throw new ZimoError("out_of_memory", "out of memory");
    return pointer;
  }

  readWord() {
    return this.wasm.HEAPU32[this.word >>> 2];
  }

  check(status) {
    if (status !== OK) {
      throw new ZimoError(
        ERROR_CODES[status] ?? "failure",
        this.wasm.UTF8ToString(this.error),
      );
    }
  }

  withBuffer(size, use) {
    const buffer = this.allocate(size);
    try {
      return use(buffer);
    } finally {
      this.wasm._free(buffer);
    }
  }

  withRequest(request, use) {
    return this.withText(JSON.stringify(request ?? null), use);
  }

  withText(string, use) {
    const text = this.wasm.stringToNewUTF8(string);
    try {
      return use(text);
    } finally {
      this.wasm._free(text);
    }
  }

  ask(call, request, capacity = 4096) {
    const answer = this.withRequest(request, (text) =>
      this.withBuffer(capacity, (buffer) => {
        const status = call(text, buffer, capacity, this.word, this.error);
        if (status === BUFFER_TOO_SMALL) return null;
        this.check(status);
        return JSON.parse(this.wasm.UTF8ToString(buffer));
      }),
    );
    return answer ?? this.ask(call, request, this.readWord() + 1);
  }

  describeEncoder(name) {
    return this.withText(String(name), (text) =>
      this.withBuffer(ENCODER_INFO_BYTES, (info) => {
        const at = info >>> 2;
        this.wasm.HEAPU32[at] = ENCODER_INFO_BYTES;
        this.check(this.wasm._zimo_encoder_describe(text, info, this.error));
        const [, version, bytes, channels] = this.wasm.HEAPU32.slice(
          at,
          at + 4,
        );
        const scales = [...this.wasm.HEAPF32.slice(at + 4, at + 4 + channels)];
        return { name, version, bytes, channels, scales };
      }),
    );
  }

  encoders() {
    const found = [];
    for (let name; (name = this.wasm._zimo_encoder_name(found.length));)
      found.push(this.describeEncoder(this.wasm.UTF8ToString(name)));
    return found;
  }

  encode(snapshot, encoder) {
    const { bytes } = this.describeEncoder(encoder);
    return this.withText(encoder, (name) =>
      this.withRequest(snapshot, (text) =>
        this.withBuffer(bytes, (row) => {
          this.check(
            this.wasm._zimo_encode_json_as(name, text, row, bytes, this.error),
          );
          return this.wasm.HEAPU8.slice(row, row + bytes);
        }),
      ),
    );
  }

  loadBot(source, { anyRules = false } = {}) {
    const bytes = asBytes(source);
    let handle = this.withBuffer(bytes.length, (buffer) => {
      this.wasm.HEAPU8.set(bytes, buffer);
      const flags = anyRules ? ANY_RULES : 0;
      this.check(
        this.wasm._zimo_bot_load(
          buffer,
          bytes.length,
          flags,
          this.word,
          this.error,
        ),
      );
      return this.readWord();
    });
    return {
      checksum: this.wasm.UTF8ToString(this.wasm._zimo_bot_checksum(handle)),
      decide: (snapshot) => {
        if (handle === 0)
          throw new ZimoError("bad_input", "the bot has been freed");
        return this.ask(
          (...rest) => this.wasm._zimo_decide_json(handle, ...rest),
          snapshot,
        );
      },
      free: () => {
        this.wasm._zimo_bot_free(handle);
        handle = 0;
      },
    };
  }
}

function asBytes(source) {
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source))
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  throw new ZimoError("bad_input", "a bot is loaded from its file's bytes");
}

async function readUrl(url) {
  if (url.protocol === "file:") {
    // Named indirectly, so that a bundler for the browser leaves it alone.
    const module = "node:fs/promises";
    const { readFile } = await import(
      /* webpackIgnore: true */ /* @vite-ignore */ module
    );
    return readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} from ${url}`);
  return response.arrayBuffer();
}

async function readPretrained(rules) {
  const preset = String(rules).split(":")[0].toLowerCase();
  if (!/^\w+$/.test(preset))
    throw new ZimoError("bad_input", `"${rules}" is not a preset's name`);
  try {
    return await readUrl(new URL(`./bots/${preset}.zimo`, import.meta.url));
  } catch (cause) {
    throw new ZimoError(
      "bad_input",
      `cannot read a pretrained bot for ${preset}: ${cause.message}`,
    );
  }
}

async function compile(wasmBinary, imports) {
  const bytes =
    wasmBinary ?? (await readUrl(new URL("./zimo_wasm.wasm", import.meta.url)));
  return (await WebAssembly.instantiate(bytes, imports)).instance;
}

export async function loadZimo({ wasmBinary, instantiateWasm } = {}) {
  const instantiate =
    instantiateWasm ??
    ((imports, receive) => compile(wasmBinary, imports).then(receive));
  // Emscripten's hook has no way to fail, so a rejection is passed round it.
  const wasm = await new Promise((resolve, reject) => {
    createModule({
      instantiateWasm: (imports, receive) => {
        Promise.resolve(instantiate(imports, receive)).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
  const runtime = new Runtime(wasm);
  return {
    version: wasm.UTF8ToString(wasm._zimo_version()),
    loadBot: (bytes, options) => runtime.loadBot(bytes, options),
    loadPretrained: async (preset, options) =>
      runtime.loadBot(await readPretrained(preset), options),
    hint: (request) => runtime.ask(wasm._zimo_hint_json, request),
    score: (request) => runtime.ask(wasm._zimo_score_json, request),
    encoders: runtime.encoders(),
    // As in `snapshots.map(zimo.encode)`, a second argument may be an index.
    encode: (snapshot, encoder) =>
      runtime.encode(
        snapshot,
        typeof encoder === "string" ? encoder : "features",
      ),
  };
}
