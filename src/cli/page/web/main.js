// The overview, the list of cases, and the keys. The types mirror `mod.rs` and `table.rs`.

/**
 * @typedef {Label & {case: ?number}} TableCell
 * @typedef {{header: string[], rows: TableCell[][]}} Table
 * @typedef {{title: string, table: ?Table, notes: string[], cases: Case[]}} Page
 */

/** @type {Page} */
const page = JSON.parse(document.getElementById("data").textContent);
const [main, list, filter] = ["case", "list", "filter"].map((id) => document.getElementById(id));
const links = page.cases.map(listEntry);
let selected = 0;
/** @type {(key: string) => (() => void) | undefined} */
let actionOfKey = () => undefined;

/**
 * @param {number} index
 * @param {...(HTMLElement | null)} children
 * @returns {HTMLElement}
 */
function linkToCase(index, ...children) {
  const link = element("a", ...children);
  link.setAttribute("href", `#case-${index + 1}`);
  return link;
}

/**
 * @param {Case} listed
 * @param {number} index
 * @returns {HTMLElement}
 */
function listEntry({ title, status, summary, file }, index) {
  const link = linkToCase(index, status && badge(status), element("b", title), element("span.about", summary));
  link.title = file ?? title;
  return link;
}

/**
 * @param {TableCell} cell
 * @returns {HTMLElement}
 */
function drawTableCell(cell) {
  const content = cell.tone === "plain" ? element("span", cell.text) : badge(cell);
  if (cell.case === null) return element("td", content);
  const link = linkToCase(cell.case, content);
  link.addEventListener("click", () => main.scrollIntoView());
  return element("td", link);
}

/**
 * @param {Table} table
 * @returns {HTMLElement}
 */
function drawTable({ header, rows }) {
  const head = element("thead", element("tr", ...header.map((name) => element("th", name))));
  const body = element("tbody", ...rows.map((row) => element("tr", ...row.map(drawTableCell))));
  return element("div.table", element("table", head, body));
}

/** Shows the case that the address names, so that links and the Back button work. */
function showAddressedCase() {
  const index = Number(location.hash.replace("#case-", "")) - 1;
  selected = index in page.cases ? index : 0;
  setCurrent(links, selected);
  reveal(list, links[selected]);
  actionOfKey = drawCase(main, page.cases[selected]);
}

/**
 * Goes to the next or the previous case that the filter lets through.
 * @param {1 | -1} direction
 */
function moveInList(direction) {
  let index = selected + direction;
  while (links[index]?.hidden) index += direction;
  links[index]?.focus({ preventScroll: true });
  links[index]?.click();
}

function applyFilter() {
  const words = /** @type {HTMLInputElement} */ (filter).value.toLowerCase().split(/\s+/);
  page.cases.forEach(({ title, status, summary, file, facts }, index) => {
    const text = [title, status?.text, summary, file, ...facts.map(([, value]) => value)].join(" ").toLowerCase();
    links[index].hidden = !words.every((word) => text.includes(word));
  });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.target === filter || event.altKey || event.ctrlKey || event.metaKey) return;
  const isInList = list.contains(/** @type {Node} */ (event.target));
  const direction = { j: 1, k: -1, ...(isInList && { ArrowDown: 1, ArrowUp: -1 }) }[event.key];
  const action = direction ? () => moveInList(direction) : actionOfKey(event.key);
  if (!action) return;
  event.preventDefault();
  action();
}

document.title = document.getElementById("title").textContent = page.title;
document.getElementById("overview").append(
  ...(page.table ? [drawTable(page.table)] : []),
  ...page.notes.map((note) => element("p.note", note)),
);
list.append(...links.map((link) => element("li", link)));
document.getElementById("cases").hidden = page.cases.length < 2;
filter.setAttribute("placeholder", `Filter ${page.cases.length} cases`);
if (page.cases.length > 0) {
  filter.addEventListener("input", applyFilter);
  addEventListener("hashchange", showAddressedCase);
  addEventListener("keydown", onKey);
  showAddressedCase();
}
