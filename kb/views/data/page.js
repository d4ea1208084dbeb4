// Users' text enters a page only through these helpers, and so only as text nodes.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
  return parent;
}

/** An element from "tag.class.class" and its children; empty ones are left out. */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return fill(element, children.flat());
}

function button(selector, onclick, ...children) {
  return Object.assign(make(`button.${selector}`, ...children), { type: "button", onclick });
}

function webLink(url, text) {
  if (!/^https?:\/\//i.test(url ?? "")) return null;
  return Object.assign(make("a", text), { href: url, target: "_blank", rel: "noopener" });
}

const dotted = (...parts) => parts.filter(Boolean).flatMap((part, i) => (i ? [" · ", part] : [part]));
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Letters that Unicode does not split into a base and an accent.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** Text as search compares it: without case, accents or punctuation. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^\0-~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/[\p{P}\s]+/gu, " ");

/** A test for folded texts that hold every word of a query; null if the query has no word. */
function matcher(query) {
  const words = folded(query).split(" ").filter(Boolean);
  return words.length ? (text) => words.every((word) => text.includes(word)) : null;
}
