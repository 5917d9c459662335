// Uses the page that page.rs has written, and leaves "passed" or the first failure in the body.

const once = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

function expect(what, actual, expected) {
  const [found, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (found !== wanted) throw new Error(`${what}: ${found}, not ${wanted}`);
}

/** Loads the page into a frame, which sets its width and the colours that it is asked for. */
async function load(width, scheme) {
  const frame = Object.assign(document.createElement("iframe"), { src: "page.html", width, height: 800 });
  frame.style.colorScheme = scheme;
  document.body.append(frame);
  await once(frame, "load");
  const view = frame.contentWindow;
  const all = (selector) => [...view.document.querySelectorAll(selector)];
  return {
    view,
    all,
    text: (selector) => all(selector).map((found) => found.textContent),
    press: (key) => view.document.body.dispatchEvent(new view.KeyboardEvent("keydown", { key, bubbles: true })),
    async open(name) {
      const link = all("#list a").find((link) => link.title === `cases/${name}`);
      if (link.hash === view.location.hash) return;
      link.click();
      await once(view, "hashchange");
    },
  };
}

async function stepping({ all, text, press, open }) {
  await open("undo.case");
  const state = () => [...text(".position"), all(".cell.differs").length];
  const click = (selector) => () => all(selector)[0].click();
  expect("at the start", state(), ["Step 3 of 3", 12]);
  for (const [action, step] of [
    [() => press("ArrowRight"), 3],
    [() => press("ArrowLeft"), 2],
    [click(".previous"), 1],
    [click("button.first"), 0],
    [() => press("ArrowLeft"), 0],
    [() => press("ArrowRight"), 1],
    [click(".next"), 2],
    [click(".jump"), 3],
    [click(".timeline button"), 0],
    [() => press("d"), 3],
  ]) {
    action();
    expect(`after ${action}`, state(), [`Step ${step} of 3`, step === 3 ? 12 : 0]);
  }
}

async function drawing({ all, text, press, open }) {
  await open("undo.case");
  expect("tiles", text(".tile .value"), ["2", "4", "2", "2", "2", "4"]);
  await open("fish.case");
  press("Home");
  const fish = all(".fish")[0];
  expect("a fish", [fish.title, fish.querySelector(".body").style.rotate], ["fish 2, heading left", "-90deg"]);
  await open("greedy.case");
  press("End");
  expect("takers", text(".panel:first-child .taker"), ["first", "second", "first", "second"]);
}

async function markup({ view, all, text, open }) {
  for (const name of ["damaged.case", "outside.case"]) {
    await open(name);
    expect(`markup in ${name}`, text("main")[0].includes("</script><img src=x"), true);
    expect(`elements in ${name}`, [all("img").length, all("script").length], [0, 2]);
  }
  expect("marks", text("mark"), ["3", "</script><img"]);
  expect("the title", view.document.title, "twincheck review");
}

async function listing({ view, all, text, press, open }) {
  expect("cases", all("#list a").length, 500);
  await open("undo.case");
  const [filter] = all("#filter");
  filter.value = "filler-499";
  filter.dispatchEvent(new view.Event("input"));
  expect("filtered", text("#list a:not([hidden]) b"), ["filler-499"]);
  press("j");
  await once(view, "hashchange");
  expect("the next case", text("h2"), ["filler-499"]);
}

async function narrowness({ all, open }) {
  for (const name of ["undo.case", "fish.case", "greedy.case", "outside.case", "damaged.case"]) {
    await open(name);
    const [root] = all("html");
    expect(`sideways scrolling in ${name}`, root.scrollWidth - root.clientWidth, 0);
  }
}

function hasLightBackground({ view }) {
  return Number(view.getComputedStyle(view.document.body).backgroundColor.match(/\d+/)[0]) > 128;
}

try {
  const [wide, narrow] = [await load(1200, "light"), await load(360, "dark")];
  for (const check of [stepping, drawing, markup, listing]) await check(wide);
  await narrowness(narrow);
  expect("light backgrounds", [wide, narrow].map(hasLightBackground), [true, false]);
  document.body.textContent = "passed";
} catch (error) {
  document.body.textContent = error.stack;
}
