// Runs a game's WebAssembly module. It is a classic script, since a page on disk cannot start a module as a worker.
"use strict";

const NODES_A_CALL = 5000;
const MAX_THINKING_TIME = 15000; // milliseconds

let engine, wasm, memory;

function remember(position) {
  memory.pos.set(position);
  wasm.remember_position();
}

function rememberGame(positions) {
  wasm.forget_game();
  positions.forEach(remember);
}

const calls = {
  async load(description, binary) {
    engine = description;
    wasm = (await WebAssembly.instantiate(binary)).instance.exports;
    memory = {};
    for (const [name, [address, length]] of Object.entries(engine.arrays)) {
      memory[name] = new Int32Array(wasm.memory.buffer, address, length);
    }
  },

  /** The turn in a position, or after a move from it. `past` is null if the game goes on from the last call. */
  turn(position, record, past) {
    if (past) rememberGame(past);
    memory.pos.set(position);
    if (record) memory.moves.set(record);
    const top = record ? wasm.play_move() : wasm.list_moves();
    const records = memory.moves.slice(engine.stride, top);
    wasm.remember_position();
    wasm.find_plights();
    const ending = wasm.judge_game(records.length === 0);
    const winners = ending && memory.reg[engine.layout.WINNERS];
    return { position: memory.pos.slice(), cell_status: memory.cell_status.slice(), records, ending, winners };
  },

  /** The record of the computer's move in the last of a game's positions. */
  think(positions, level, seed) {
    const { SEED, NOISE, BUDGET, NODES } = engine.layout;
    const deadline = performance.now() + MAX_THINKING_TIME;
    rememberGame(positions);
    memory.mind[SEED] = seed;
    memory.mind[NOISE] = level.noise;
    let going = wasm.begin_search() > 1;
    for (let left = level.nodes; going && left > 0 && performance.now() < deadline; left -= memory.mind[NODES]) {
      memory.mind[BUDGET] = Math.min(left, NODES_A_CALL);
      going = wasm.think();
    }
    return memory.moves.slice(0, engine.stride);
  },
};

/** The words for a limit that the module ran into, if that is what stopped it. */
function limit() {
  if (!memory?.reg[engine.layout.FAULT]) return null;
  const { FAULT, CULPRIT } = engine.layout;
  const [cause, reason] = [engine.faults[memory.reg[FAULT]], engine.reasons[memory.reg[CULPRIT]]];
  memory.reg[FAULT] = 0;
  return reason ? `${cause}, because of \`${reason}\`` : cause;
}

onmessage = async ({ data: [name, ...parameters], ports: [reply] }) => {
  try {
    reply.postMessage({ result: await calls[name](...parameters) });
  } catch (error) {
    reply.postMessage({ error: limit() ?? String(error) });
  }
};
