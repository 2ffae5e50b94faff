// The routes of a turn's moves. A route is a move's `legs`, each with its `cell` and its own `victims`.
// Chains with one outcome are one move, so a move may have several routes.

import { decodeRecords, label } from "./moves.js";

const keyOf = (cells, victims) => `${cells}:${victims.toSorted((a, b) => a - b)}`;
const cellsOf = ({ origin, stops, aim }) => [origin, ...stops, aim];

/**
 * The lists of legs in the engine's log (runtime/leg_log.py), by their cells and all their victims.
 * The log may have far more than are `wanted`, so it passes over those whose ends and length no wanted record has.
 */
function readLegLog(variant, log, wanted) {
  const { LEG_HEADER_SIZE } = variant.engine.layout;
  const chains = new Map();
  const outlines = new Set(wanted.map(({ origin, stops, aim }) => `${origin} ${stops.length} ${aim}`));
  const legs = [];
  for (let at = 0; at < log.length; ) {
    const [earlierLegs, flags, origin, cell, stay, count] = log.subarray(at, (at += LEG_HEADER_SIZE));
    const victims = [...log.subarray(at, (at += count))].sort((a, b) => a - b);
    const captures = variant.labels.captures.filter(({ flag }) => flags & flag).map(({ word }) => word);
    legs.splice(earlierLegs, legs.length, { cell, victims, captures, victimsStay: Boolean(stay) });
    if (!outlines.has(`${origin} ${earlierLegs} ${cell}`)) continue;
    const key = keyOf([origin, ...legs.map((leg) => leg.cell)], legs.flatMap((leg) => leg.victims));
    if (!chains.has(key)) chains.set(key, []);
    chains.get(key).push([...legs]);
  }
  return chains;
}

/** The legs of a move that the log does not have. A victim on a stop is taken there, and the last leg takes the rest. */
function unloggedLegs({ stops, aim, victims }) {
  const takenAt = (index) => victims.filter((cell) => stops.indexOf(cell) === index);
  return [...stops.map((cell, index) => ({ cell, victims: takenAt(index) })), { cell: aim, victims: takenAt(-1) }];
}

/** For each legal move that is in the engine's list of routes, the records in that list with the same outcome. */
function mergedRecords(variant, moves, { records, groups }) {
  const members = new Map();
  const groupByRecord = new Map();
  decodeRecords(variant, records).forEach((route, index) => {
    if (!members.has(groups[index])) members.set(groups[index], []);
    members.get(groups[index]).push(route);
    groupByRecord.set(route.record.join(), groups[index]);
  });
  return new Map(moves.map((move) => [move, members.get(groupByRecord.get(move.record.join()))]));
}

/** See `Turn.otherRoutes`. */
export function otherRoutes(variant, moves, chains) {
  const merged = chains ? [...mergedRecords(variant, moves, chains)] : [];
  return new Map(merged.flatMap(([move, routes = []]) => {
    const others = routes.filter(({ record }) => record.join() !== move.record.join());
    return others.map((route) => [{ ...route, detail: move.detail }, move]);
  }));
}

/** Each route has its `move`, its `legs` and a `label`. `chains` is from the worker, if the game has chains. */
export function routesOf(variant, moves, chains) {
  if (!chains) return moves.map((move) => ({ move, label: move.label, legs: unloggedLegs(move) }));
  const merged = mergedRecords(variant, moves, chains);
  const recordsOf = (move) => [...(merged.get(move) ?? []).filter(({ stops }) => stops.length), move];
  const logged = readLegLog(variant, chains.legLog, moves.flatMap(recordsOf));
  return moves.flatMap((move) => {
    const distinct = new Map(recordsOf(move).map((record) => [keyOf(cellsOf(record), record.victims), record]));
    return [...distinct].flatMap(([key, record]) => {
      const text = label(variant, record, move.detail);
      return (logged.get(key) ?? [unloggedLegs(record)]).map((legs) => ({ move, label: text, legs }));
    });
  });
}
