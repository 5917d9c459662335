// The scripts in this folder are joined into one module, so they share their top-level names.

/**
 * Makes an element. Strings become text nodes, so nothing in the data is ever read as markup.
 * @param {string} selector A tag with any classes, such as "p.note".
 * @param {...(Node | string | number | false | null | undefined)} children Those that are false or missing are left out.
 * @returns {HTMLElement}
 */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.className = classes.join(" ");
  made.append(...children.filter((child) => child !== false && child != null));
  return made;
}

/**
 * @param {string} selector
 * @param {string} text
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function button(selector, text, action) {
  const made = /** @type {HTMLButtonElement} */ (element(selector, text));
  made.addEventListener("click", action);
  return made;
}

/**
 * Marks one of the items as the current one.
 * @param {HTMLElement[]} items
 * @param {number} index
 */
function setCurrent(items, index) {
  items.forEach((item, place) => (item.ariaCurrent = place === index ? "true" : null));
}

/**
 * Brings an item to the middle of its box, unless it is in sight. The page itself stays still.
 * @param {HTMLElement} box
 * @param {HTMLElement} item
 */
function reveal(box, item) {
  const [outer, inner] = [box.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
