// Steps through the states of one or two sides. The types mirror `track.rs`.

/**
 * @typedef {{caption: string, diagram: ?Diagram, remark: ?string}} Panel
 * @typedef {{label: string, panels: Panel[], differences: Differences}} Step
 * @typedef {{title: string, sides: string[], steps: Step[], first_number: number, first_difference: ?number, notes: string[]}} Track
 * @typedef {{element: HTMLElement, open: () => void, keys: Record<string, () => void>}} Stepper
 */

const [ROW_PIXELS, CELL_PIXELS, DIGIT_PIXELS] = [220, 18, 7];

/**
 * @param {string} side
 * @param {Panel} panel
 * @param {Differences} differences
 * @returns {HTMLElement}
 */
function drawPanel(side, { caption, diagram, remark }, differences) {
  return element(
    "figure.panel",
    element("figcaption", element("b", side), element("span", caption)),
    diagram ? drawDiagram(diagram, differences) : element("p.absent", "no state"),
    remark !== null && element("p.remark", remark),
  );
}

/**
 * How many pixels a panel needs for its numbers to be read.
 * @param {Panel} panel
 * @returns {number}
 */
function leastWidth({ diagram }) {
  if (!diagram) return 0;
  if (diagram.columns === null) return ROW_PIXELS;
  const digits = String(Math.max(...diagram.cells.map((cell) => cell.tile ?? 0))).length;
  return diagram.columns * Math.max(CELL_PIXELS, digits * DIGIT_PIXELS);
}

/**
 * @param {Track} track
 * @returns {Stepper}
 */
function stepper({ sides, steps, first_number: firstNumber, first_difference: firstDifference, notes }) {
  const last = steps.length - 1;
  let current = 0;

  const open = () => show(firstDifference ?? 0);
  const keys = {
    ArrowLeft: () => show(current - 1),
    ArrowRight: () => show(current + 1),
    Home: () => show(0),
    End: () => show(last),
    d: () => show(firstDifference ?? current),
  };
  const back = [button("button.first", "First", keys.Home), button("button.previous", "← Back", keys.ArrowLeft)];
  const forward = [button("button.next", "Next →", keys.ArrowRight), button("button.last", "Last", keys.End)];
  const jump = firstDifference !== null && button("button.jump", "First difference", open);
  const position = element("output.position");
  const chips = steps.map(({ label }, index) => {
    const chip = button("button", label, () => show(index));
    chip.classList.toggle("differs", index === firstDifference);
    chip.tabIndex = -1;
    return chip;
  });
  const timeline = element("div.timeline", ...chips);
  const panels = element("div.panels");
  panels.style.setProperty("--least-width", `${Math.max(...steps.flatMap(({ panels }) => panels.map(leastWidth)))}px`);

  /** @param {number} index */
  function show(index) {
    current = Math.min(Math.max(index, 0), last);
    const step = steps[current];
    panels.replaceChildren(...step.panels.map((panel, side) => drawPanel(sides[side], panel, step.differences)));
    position.textContent = `Step ${firstNumber + current} of ${firstNumber + last}`;
    for (const control of back) control.ariaDisabled = String(current === 0);
    for (const control of forward) control.ariaDisabled = String(current === last);
    setCurrent(chips, current);
    reveal(timeline, chips[current]);
  }

  const controls = element("div.controls", element("div.buttons", ...back, ...forward), position, jump);
  const paragraphs = notes.map((note) => element("p.note", note));
  return { element: element("div.stepper", controls, timeline, panels, ...paragraphs), open, keys };
}
