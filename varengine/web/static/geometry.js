// Lays out a board of any shape: turns each plane to face a player, and fits the planes into a space.

const compare = (a, b) => (a > b) - (a < b);

const MARGIN = 44; // round a plane, for its coordinates
const TITLE = 44;
const LABEL_DISTANCE = 73;

function rotated([x, y], quarters) {
  for (let count = 0; count < quarters; count++) [x, y] = [y, -x];
  return [x, y];
}

function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/** A label for each file or rank, beyond whichever of its ends is nearer the bottom left. */
function coordinates(cells, part, heading) {
  const other = part === "file" ? "rank" : "file";
  const sorted = cells.toSorted((a, b) => compare(a[other], b[other]));
  const names = [...new Set(cells.map((cell) => cell[part]))].sort(compare);
  return names.map((name) => {
    const line = sorted.filter((cell) => cell[part] === name).map((cell) => cell.centre);
    const ends = [line, line.toReversed()].map(([end, inner]) => {
      if (!inner) return { end, direction: heading };
      const length = Math.hypot(end[0] - inner[0], end[1] - inner[1]);
      return { end, direction: [(end[0] - inner[0]) / length, (end[1] - inner[1]) / length] };
    });
    const downAndLeft = ({ direction: [x, y] }) => y - x;
    const { end, direction } = ends.reduce((a, b) => (downAndLeft(a) >= downAndLeft(b) ? a : b));
    heading = direction;
    return { text: String(name), at: [0, 1].map((axis) => end[axis] + LABEL_DISTANCE * direction[axis]) };
  });
}

/** The cells' centres and the labels, in as many columns of planes as make the cells largest in `space`. */
export function boardGeometry(picture, quarters, space) {
  const outline = picture.outline.map((corner) => rotated(corner, quarters));
  const planes = picture.planes.map(({ title, cells }) => ({
    title,
    cells: cells.map((cell) => ({ ...cell, centre: rotated(cell.centre, quarters) })),
  }));
  const boxes = planes.map(({ cells }) => bounds(cells.map((cell) => cell.centre)));
  const [tile, heading] = [bounds(outline), planes.length > 1 ? TITLE : 0];
  const width = Math.max(...boxes.map((box) => box.width)) + tile.width + 2 * MARGIN;
  const height = Math.max(...boxes.map((box) => box.height)) + tile.height + 2 * MARGIN + heading;
  const rows = (columns) => Math.ceil(planes.length / columns);
  const scale = (columns) => Math.min(space.width / (columns * width), space.height / (rows(columns) * height));
  const columns = planes.map((_, index) => index + 1).reduce((a, b) => (scale(b) > scale(a) ? b : a));
  const geometry = { outline, cells: [], labels: [], width: columns * width, height: rows(columns) * height };
  planes.forEach(({ title, cells }, index) => {
    const [left, top] = [(index % columns) * width, Math.floor(index / columns) * height];
    const x = left + MARGIN - tile.left - boxes[index].left;
    const y = top + heading + MARGIN - tile.top - boxes[index].top;
    for (const cell of cells) cell.centre = [cell.centre[0] + x, cell.centre[1] + y];
    geometry.cells.push(...cells);
    geometry.labels.push(...coordinates(cells, "file", [0, 1]), ...coordinates(cells, "rank", [-1, 0]));
    if (title) geometry.labels.push({ text: title, at: [left + width / 2, top + TITLE + 6], isTitle: true });
  });
  return { ...geometry, scale: scale(columns) };
}

/** The edges, each a pair of points, that have a zone on one side and not on the other. */
export function borders({ cells, outline }, zones) {
  const key = ([x, y]) => `${Math.round(x)},${Math.round(y)}`;
  const byCentre = new Map(cells.map(({ cell, centre }) => [key(centre), cell]));
  const sets = zones.map((zone) => new Set(zone));
  return cells.flatMap(({ cell, centre: [x, y] }) =>
    outline.flatMap(([ax, ay], index) => {
      const [bx, by] = outline.at(index - 1);
      const beyond = byCentre.get(key([x + ax + bx, y + ay + by]));
      const differs = beyond > cell && sets.some((zone) => zone.has(cell) !== zone.has(beyond));
      return differs ? [[[x + ax, y + ay], [x + bx, y + by]]] : [];
    }),
  );
}

/** The cell that an arrow key leads to: the nearest in that direction, preferring one straight ahead. */
export function neighbour(geometry, from, [dx, dy]) {
  let best = { cell: from, cost: Infinity };
  for (const cell of geometry.cells) {
    const [x, y] = [cell.centre[0] - from.centre[0], cell.centre[1] - from.centre[1]];
    const ahead = x * dx + y * dy;
    const cost = ahead + 1.5 * Math.abs(x * dy - y * dx);
    if (ahead > 1 && cost < best.cost) best = { cell, cost };
  }
  return best.cell;
}
