/** @template {HTMLElement} T @param {string} selector @param {new () => T} type @returns {T} */
export function get(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** Leaves equal text alone, so that it can be selected and is not read out again. @param {string} selector @param {string} text */
export function write(selector, text) {
  const element = get(selector, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} tag @param {...(string|Node)} children strings stay text */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}
