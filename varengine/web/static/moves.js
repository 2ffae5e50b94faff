// Move records as objects, each with the coordinate label that Python gives it.

/** The word for a value of some type. */
export const wordFor = (variant, type, value) => variant.labels.values[type]?.[value] ?? String(value);

function decode(variant, record) {
  const { layout: at, stopsAt } = variant.engine;
  const { moveTypes, sites, stepCells } = variant.labels;
  const flags = record[at.FLAGS];
  const { style, name } = moveTypes[record[at.MOVE_TYPE]];
  const choices = Array.from(record.subarray(at.CHOICES, at.CHOICES + ((flags & at.CHOICE_COUNT) >> at.CHOICE_SHIFT)))
    .map((choice) => ({ type: sites[choice & ((1 << at.SITE_BITS) - 1)], value: choice >> at.SITE_BITS }));
  while (choices.at(-1)?.type === "") choices.pop(); // declined
  const promotion = choices[0]?.type === "kind" ? choices.shift().value : 0;
  const shoots = style === "shoot" && !(flags & at.CHAINED);
  return {
    record, style, name, promotion, choices, shoots,
    origin: record[at.FROM],
    target: record[at.TO],
    mover: record[at.MOVER],
    kind: record[at.MOVER] & at.KIND,
    partner: record[at.PARTNER],
    partnerTarget: record[at.PARTNER_TO],
    aim: shoots ? stepCells[record[at.STEP]] : record[style === "castle_onto" ? at.PARTNER : at.TO],
    stops: Array.from(record.subarray(stopsAt + 1, stopsAt + record[at.STOP_COUNT])),
    victims: Array.from({ length: flags & at.VICTIM_COUNT }, (_, index) => record[at.VICTIMS + 2 * index]),
  };
}

function label(variant, move, detail = "") {
  const { cells, kinds } = variant.labels;
  const letter = kinds[move.kind].letter;
  const link = move.style === "shoot" && !move.stops.length ? "*" : "";
  const route = [move.origin, ...move.stops, move.aim].map((cell) => cells[cell]).join(link);
  const body = move.origin ? route : move.aim ? `${letter}@${cells[move.aim]}` : "0000";
  const becomes = kinds[move.promotion].letter;
  const plus = becomes === `+${letter}`;
  const promotion = plus ? "" : (becomes.startsWith("+") ? "=" : "") + becomes.toLowerCase();
  const words = move.choices.map(({ type, value }) => (type ? wordFor(variant, type, value).toLowerCase() : "-"));
  return body + promotion + [...words, detail].filter(Boolean).map((word) => `/${word}`).join("") + (plus ? "+" : "");
}

/** Give moves that share a label the first detail that tells them apart. */
function tellApart(variant, group, taken) {
  const { cells } = variant.labels;
  const shared = group[0].label;
  const details = [
    (move) => (move.partner ? cells[move.partnerTarget] : ""),
    (move) => move.name,
    (move) => (move.victims.length ? `x${move.victims.map((cell) => cells[cell]).join("")}` : ""),
    (_, index) => String(index + 1),
  ];
  for (const detail of details) {
    group.forEach((move, index) => (move.label = label(variant, move, detail(move, index))));
    const labels = new Set(group.map((move) => move.label));
    if (labels.size === group.length && [...labels].every((text) => text === shared || !taken.has(text))) return;
  }
}

export function decodeMoves(variant, records) {
  const { stride } = variant.engine;
  const moves = [];
  const groups = new Map();
  for (let start = 0; start < records.length; start += stride) {
    const move = decode(variant, records.subarray(start, start + stride));
    move.label = label(variant, move);
    if (!groups.has(move.label)) groups.set(move.label, []);
    groups.get(move.label).push(move);
    moves.push(move);
  }
  for (const group of groups.values()) if (group.length > 1) tellApart(variant, group, groups);
  return moves;
}
