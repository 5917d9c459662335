// Draws one case. The types mirror `case.rs`, `listing.rs` and `transcript.rs`.

/**
 * @typedef {{text: string, tone: "good" | "bad" | "doubt" | "plain"}} Label
 * @typedef {{title: string, first_line: number, before: string, marked: ?string, after: string, bytes_above: number, bytes_below: number}} Listing
 * @typedef {{speaker: string, text: string}} Line
 * @typedef {{note: string} | {listings: Listing[]} | {transcript: Line[]}} Section
 * @typedef {{title: string, status: ?Label, summary: string, file: ?string, facts: [string, string][], tracks: Track[], sections: Section[]}} Case
 */

/**
 * @param {Label} label
 * @returns {HTMLElement}
 */
function badge({ text, tone }) {
  return element(`span.badge.${tone}`, text);
}

/**
 * @param {number} bytes
 * @returns {HTMLElement | false}
 */
function leftOut(bytes) {
  return bytes > 0 && element("div.left-out", `… ${bytes.toLocaleString("en")} bytes left out …`);
}

/**
 * @param {Listing} listing
 * @returns {HTMLElement}
 */
function drawListing(listing) {
  const lines = [element("div.line")];
  /** @param {string} text */
  const add = (text) => {
    const [rest, ...others] = text.split("\n");
    lines.at(-1).append(rest);
    for (const other of others) lines.push(element("div.line", other));
  };
  add(listing.before);
  if (listing.marked !== null) {
    lines.at(-1).classList.add("differs");
    lines.at(-1).append(listing.marked ? element("mark", listing.marked) : element("mark.end", "ends here"));
  }
  add(listing.after);
  lines.forEach((line, index) => (line.dataset.number = String(listing.first_line + index)));
  const isEmpty = lines.length === 1 && lines[0].textContent === "";
  const shown = isEmpty ? [element("div.left-out", "empty")] : lines;
  const box = element("div.box", leftOut(listing.bytes_above), ...shown, leftOut(listing.bytes_below));
  return element("section.listing", element("h3", listing.title), box);
}

/**
 * @param {Line[]} lines
 * @returns {HTMLElement}
 */
function drawTranscript(lines) {
  const turns = lines.map(({ speaker, text }) => {
    const turn = element("div.turn", element("b", speaker), element("span", text));
    turn.classList.toggle("reply", speaker !== lines[0].speaker);
    return turn;
  });
  return element("section.listing", element("h3", "Transcript"), element("div.box", ...turns));
}

/**
 * @param {Section} section
 * @returns {HTMLElement}
 */
function drawSection(section) {
  if ("note" in section) return element("p.note", section.note);
  if ("transcript" in section) return drawTranscript(section.transcript);
  return element("div.listings", ...section.listings.map(drawListing));
}

/**
 * Draws a case into `main`, and opens it at its first difference.
 * @param {HTMLElement} main
 * @param {Case} shown
 * @returns {(key: string) => (() => void) | undefined} What a key does to the track that is open.
 */
function drawCase(main, { title, status, summary, file, facts, tracks, sections }) {
  /** @type {Stepper | undefined} */
  let active;
  const stage = element("div");
  const tabs = tracks.map((track, index) => button("button", track.title, () => openTrack(index)));

  /** @param {number} index */
  function openTrack(index) {
    active = stepper(tracks[index]);
    stage.replaceChildren(active.element);
    setCurrent(tabs, index);
    active.open();
  }

  const pairs = facts.map(([name, value]) => element("div", element("dt", name), element("dd", value)));
  main.replaceChildren(
    element("header", status && badge(status), element("h2", title), file !== null && element("code", file)),
    element("p.summary", summary),
    element("dl.facts", ...pairs),
    ...(tracks.length > 0 ? [element("section.tracks", element("div.tabs", ...tabs), stage)] : []),
    ...sections.map(drawSection),
  );
  if (tracks.length > 0) openTrack(0);
  for (const mark of main.querySelectorAll("mark")) reveal(mark.closest(".box"), mark);
  return (key) => active?.keys[key];
}
