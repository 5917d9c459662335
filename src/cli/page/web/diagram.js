// Draws one state of a puzzle. The types mirror `picture.rs` in the crate of the puzzles.

/**
 * @typedef {"empty" | {tile: number} | {fish: Fish} | {shark: Shark} | {card: Card} | {gap: Gap}} Cell
 * @typedef {{number: number, direction: number}} Fish
 * @typedef {{direction: number, above: ?number}} Shark
 * @typedef {{value: number, taker: ?number}} Card
 * @typedef {{cards: number, taken: boolean}} Gap
 * @typedef {{columns: ?number, cells: Cell[], marked: number[], facts: [string, string][]}} Diagram
 * @typedef {{cells: number[], facts: number[]}} Differences
 */

/** Direction 1 is the first of these. */
const DIRECTIONS = ["up", "up left", "left", "down left", "down", "down right", "right", "up right"];
const PLAYERS = ["first", "second"];

/**
 * A fish or the shark, whose body is turned to face its direction.
 * @param {"fish" | "shark"} species
 * @param {string} label
 * @param {number} direction A faulty engine may hold any number here.
 * @returns {HTMLElement}
 */
function swimmer(species, label, direction) {
  const heading = DIRECTIONS[direction - 1];
  const body = element(heading ? "span.body" : "span.body.lost");
  body.style.rotate = `${-45 * (direction - 1)}deg`;
  const made = element(`div.cell.${species}`, body, element("span.value", label, !heading && "?"));
  made.title = `${species === "fish" ? `fish ${label}` : "the shark"}, heading ${heading ?? direction}`;
  return made;
}

/**
 * @param {number} value
 * @returns {HTMLElement}
 */
function tile(value) {
  const made = element("div.cell.tile", element("span.value", value));
  made.style.setProperty("--power", String(Math.log2(value)));
  made.style.setProperty("--digits", String(String(value).length));
  return made;
}

/**
 * @param {Card} card
 * @returns {HTMLElement}
 */
function card({ value, taker }) {
  const face = element("span.value", value);
  if (taker === null) return element("div.cell.card", face);
  return element(`div.cell.card.${PLAYERS[taker]}`, face, element("span.taker", PLAYERS[taker]));
}

/**
 * @param {Cell} cell
 * @returns {HTMLElement}
 */
function drawCell(cell) {
  if (cell === "empty") return element("div.cell.empty");
  if ("tile" in cell) return tile(cell.tile);
  if ("card" in cell) return card(cell.card);
  if ("fish" in cell) return swimmer("fish", String(cell.fish.number), cell.fish.direction);
  if ("shark" in cell) {
    const { above, direction } = cell.shark;
    return swimmer("shark", above === null ? "S" : `S/${above}`, direction);
  }
  return element("div.cell.gap", `${cell.gap.cards} more${cell.gap.taken ? " taken" : ""}`);
}

/**
 * @param {Diagram} diagram
 * @param {Differences} differences
 * @returns {HTMLElement}
 */
function drawDiagram({ columns, cells, marked, facts }, differences) {
  const drawn = cells.map(drawCell);
  for (const index of marked) drawn[index].classList.add("marked");
  for (const index of differences.cells) {
    drawn[index]?.classList.add("differs");
    drawn[index]?.append(element("span.spoken", " differs"));
  }
  const board = element(columns === null ? "div.row" : "div.grid", ...drawn);
  board.style.setProperty("--columns", String(columns));
  const counters = facts.map(([name, value], index) => {
    const counter = element("li", element("span", name), " ", element("b", value));
    counter.classList.toggle("differs", differences.facts.includes(index));
    return counter;
  });
  return element("div.diagram", board, element("ul.counters", ...counters));
}
