// Only the rows in sight are in the document, so the page is as quick with many events as with few.
const ROW = 28;
const SPARE_ROWS = 6;
const ROWS_AT_FIRST = 120;
const MOST_RAILS = 10;
const NARROWEST_BAR = 6;
const LETTER_WIDTH = 6.3;
const [SHORTEST_VIEW, LONGEST_VIEW] = [4 * DAY, 40000];

const [tree, axis, search] = ["tree", "axis", "search"].map(byId);
const rows = linkedRows();
const root = rows[0];
let shown = [];
let selected = root;
let matches = null; // during a search: the events found
let view = spanOf(root);

function linkedRows() {
  for (const event of data.events) {
    event.rows = [];
    if (!event.days) continue;
    const [first, last] = event.days;
    event.from = momentOfDay(first, false);
    event.to = last === null ? Infinity : momentOfDay(last, true);
  }
  const path = [];
  data.rows.forEach((row, number) => {
    Object.assign(row, { number, event: data.events[row.event], parent: path[row.depth - 1], children: [], size: 0 });
    path.length = row.depth;
    row.cycle = row.repeated && path.some((above) => above.event === row.event);
    path.push(row);
    row.place = row.parent?.children.push(row) ?? 1;
    row.event.rows.push(row);
  });
  for (const row of data.rows.toReversed()) {
    const parent = row.parent;
    if (!parent) continue;
    parent.size += row.size + 1;
    const { from, to } = row.event.days ? row.event : (row.reach ?? {});
    if (from === undefined) continue;
    parent.reach = { from: Math.min(from, parent.reach?.from ?? from), to: Math.max(to, parent.reach?.to ?? to) };
  }
  return data.rows;
}

/** The years to show for a branch. A sub-event dated far outside its parent does not stretch them. */
function spanOf(row) {
  const now = new Date();
  const today = moment(now.getFullYear(), now.getMonth(), now.getDate());
  const end = (event) => (event.to < Infinity ? event.to : Math.max(today, event.from + 1));
  const top = row.event;
  const slack = top.days ? (end(top) - top.from) / 2 + 3 * DAY : 0;
  let [from, to] = [Infinity, -Infinity];
  for (const { event } of rows.slice(row.number, row.number + row.size + 1)) {
    if (!event.days) continue;
    if (!top.days || event.from >= top.from - slack) from = Math.min(from, event.from);
    if (!top.days || end(event) <= end(top) + slack) to = Math.max(to, end(event));
  }
  if (from > to) return null;
  const margin = (to - from) / 25;
  return around((from + to) / 2, to - from + 2 * margin, 0.5);
}

/** A view of this many years in which a moment lies at a fraction of the width. */
function around(at, years, fraction) {
  const length = Math.min(Math.max(years, SHORTEST_VIEW), LONGEST_VIEW);
  return { from: at - length * fraction, length };
}

function styled(element, pixels) {
  for (const [name, value] of Object.entries(pixels)) element.style[name] = `${value}px`;
  return element;
}

/** An event's bar and its dates. An undated event gets a line across its dated sub-events. */
function lane(row, width) {
  const event = row.event;
  const span = event.days ? event : row.reach;
  const text = event.dates ?? "undated";
  const when = make(event.days ? "span.when" : "span.when.undated", text);
  if (!span) return [styled(when, { left: 8 })];
  const [start, end] = [span.from, span.to].map((at) => ((at - view.from) / view.length) * width);
  if (end < 0) return [styled(fill(when, ["← ", text]), { left: 8 })];
  if (start > width) return [styled(fill(when, [text, " →"]), { right: 8 })];
  const left = Math.max(start, -NARROWEST_BAR);
  const right = Math.max(Math.min(end, width + NARROWEST_BAR), left + NARROWEST_BAR);
  const bar = styled(make(event.days ? "i.bar" : "i.reach"), { left, width: right - left });
  bar.classList.toggle("predicted", row.source === "predicted");
  bar.classList.toggle("approximate", Boolean(event.approximate));
  bar.classList.toggle("ongoing", span.to === Infinity);
  const needed = text.length * LETTER_WIDTH + 10;
  if (width - right > needed) return [bar, styled(when, { left: right + 6 })];
  if (left > needed) return [bar, styled(when, { right: width - left + 6 })];
  if (right - left < needed + 24) return [bar];
  when.classList.add("inside");
  return [bar, styled(when, { left: (left + right - needed) / 2 })];
}

function rails(row) {
  const drawn = [];
  for (let above = row; above.parent && drawn.length < MOST_RAILS; above = above.parent) {
    const goesOn = above.parent.lastShown !== above;
    drawn.unshift(make(`span.rail${goesOn ? ".through" : ""}${above === row ? ".branch" : ""}`));
  }
  return drawn;
}

function rowElement(row, width) {
  const event = row.event;
  const size = row.size > 0 && !row.open && make("span.size", row.size.toLocaleString("en"));
  const label = Object.assign(make("bdi.label", event.title), { title: event.title });
  const name = make("div.name", rails(row), make("span.fold"), label, size, badges(row));
  const element = Object.assign(make("div.row", name, make("div.lane", lane(row, width))), {
    id: `row-${row.number}`,
    role: "treeitem",
    ariaLevel: row.depth + 1,
    ariaPosInSet: row.place,
    ariaSetSize: row.parent?.children.length ?? 1,
    ariaSelected: row === selected,
    ariaExpanded: row.size ? Boolean(row.open) : null,
  });
  element.classList.toggle("predicted", row.source === "predicted");
  element.classList.toggle("stub", Boolean(event.stub));
  element.classList.toggle("context", Boolean(matches && !matches.has(event)));
  return element;
}

function draw() {
  const width = axis.clientWidth;
  const first = Math.max(0, Math.floor(tree.scrollTop / ROW) - SPARE_ROWS);
  const inSight = shown.slice(first, first + Math.ceil(tree.clientHeight / ROW) + 2 * SPARE_ROWS);
  styled(fill(byId("rows"), inSight.map((row) => rowElement(row, width))), { top: first * ROW });
  const ticks = view ? ticksBetween(view.from, view.from + view.length, width) : [];
  const placed = (element, tick) => styled(element, { left: ((tick.at - view.from) / view.length) * width });
  fill(byId("grid"), ticks.map((tick) => placed(make("i"), tick)));
  fill(axis, ticks.map((tick) => placed(make("span", tick.label), tick)));
  for (const label of axis.children) if (label.offsetLeft + label.offsetWidth > width) label.textContent = "";
}

/** List the rows that are neither folded away nor left out by the search. */
function layOut() {
  shown = [];
  for (let number = 0; number < rows.length; number++) {
    const row = rows[number];
    const wanted = !matches || row.found;
    if (wanted) shown.push(row);
    if (wanted && row.parent) row.parent.lastShown = row;
    if (!wanted || !row.open) number += row.size;
  }
  styled(byId("sheet"), { height: shown.length * ROW });
  draw();
}

function select(row) {
  if (!row) return;
  selected = row;
  const top = shown.indexOf(row) * ROW;
  const height = tree.clientHeight - byId("ruler").offsetHeight;
  tree.scrollTop = Math.min(top, Math.max(tree.scrollTop, top + ROW - height));
  tree.setAttribute("aria-activedescendant", `row-${row.number}`);
  fill(byId("details"), details(row, { goTo, zoomTo: () => show(spanOf(row)) }));
  draw();
}

function reveal(row) {
  for (let above = row.parent; above; above = above.parent) above.open = true;
  layOut();
  select(row);
}

function goTo(row) {
  if (matches && !row.found) find((search.value = ""));
  reveal(row);
  tree.focus();
}

function fold(row, open) {
  row.open = open;
  // Opening a search result by hand asks for all that is in it.
  if (open && matches) for (const child of row.children) child.found = true;
  layOut();
  select(row);
}

function foldAll(open) {
  for (const row of rows) row.open = open || row === root;
  let row = selected;
  while (!open && row.depth > 1) row = row.parent;
  reveal(row);
}

function find(query) {
  const test = matcher(query);
  if (!matches) for (const row of rows) row.openBeforeSearch = row.open;
  const text = ({ title, names, place, kind, dates }) => folded([title, names, place, kind, dates].join(" "));
  matches = test && new Set(data.events.filter((event) => test((event.text ??= text(event)))));
  for (const row of rows) Object.assign(row, { found: matches?.has(row.event), open: !matches && row.openBeforeSearch });
  for (const row of rows.toReversed()) {
    if (row.found && row.parent) row.parent.found = row.parent.open = true;
  }
  count();
  const found = matches ? rows.filter((row) => matches.has(row.event)) : [];
  const named = found.filter((row) => test(folded(row.event.title)));
  const typed = folded(query).trim();
  reveal(named.find((row) => folded(row.event.title).trim() === typed) ?? named[0] ?? found[0] ?? selected);
}

function count() {
  const predicted = rows.filter((row) => row.source === "predicted").length;
  const all = counted(data.events.length, "event");
  const whole = dotted(root.event.dates, all, counted(predicted, "predicted edge"));
  fill(byId("counts"), matches ? [`${matches.size.toLocaleString("en")} of ${all} found`] : whole);
}

function show(span) {
  view = span ?? view;
  draw();
}

function zoom(factor, fraction = 0.5) {
  if (view) show(around(view.from + view.length * fraction, view.length * factor, fraction));
}

function pan(pixels) {
  if (view) show({ ...view, from: view.from + (pixels / axis.clientWidth) * view.length });
}

function move(distance) {
  select(shown[Math.min(Math.max(shown.indexOf(selected) + distance, 0), shown.length - 1)]);
}

const KEYS = {
  ArrowDown: () => move(1),
  ArrowUp: () => move(-1),
  PageDown: () => move(Math.floor(tree.clientHeight / ROW) - 2),
  PageUp: () => move(2 - Math.floor(tree.clientHeight / ROW)),
  Home: () => move(-Infinity),
  End: () => move(Infinity),
  ArrowRight: () => selected.size && (selected.open ? move(1) : fold(selected, true)),
  ArrowLeft: () => (selected.size && selected.open ? fold(selected, false) : select(selected.parent)),
  Enter: () => fold(selected, !selected.open),
  " ": () => fold(selected, !selected.open),
  z: () => show(spanOf(selected)),
  0: () => show(spanOf(root)),
  "+": () => zoom(0.5),
  "=": () => zoom(0.5),
  "-": () => zoom(2),
};
const SHIFTED_KEYS = { ArrowLeft: () => pan(-80), ArrowRight: () => pan(80) };

tree.onkeydown = (press) => {
  const action = (press.shiftKey && SHIFTED_KEYS[press.key]) || KEYS[press.key];
  if (!action || press.ctrlKey || press.metaKey || press.altKey) return;
  press.preventDefault();
  action();
};
document.onkeydown = (press) => {
  if (press.key === "Escape" && matches) find((search.value = ""));
  const inSearch = press.target === search;
  const next = inSearch ? ["Enter", "ArrowDown"].includes(press.key) && tree : press.key === "/" && search;
  if (!next) return;
  press.preventDefault();
  next.focus();
};

// On the press, since drawing replaces the element that a click would need.
tree.onmousedown = (press) => {
  if (press.button !== 0 || press.target === tree) return;
  press.preventDefault();
  tree.focus({ focusVisible: false });
  const row = rows[press.target.closest(".row")?.id.replace("row-", "")];
  const onAxis = press.target.closest(".lane, #axis, #grid");
  const twice = press.detail === 2;
  if (row && (press.target.matches(".fold") || (twice && !onAxis))) fold(row, !row.open);
  else select(row);
  if (row && twice && onAxis) show(spanOf(row));
  let x = press.clientX;
  if (onAxis) window.onmousemove = (drag) => pan(x - (x = drag.clientX));
};
window.onmouseup = () => (window.onmousemove = null);
tree.addEventListener("wheel", (turn) => {
  const box = axis.getBoundingClientRect();
  const pinched = turn.ctrlKey || turn.metaKey;
  if (turn.clientX < box.left || !(pinched || Math.abs(turn.deltaX) > Math.abs(turn.deltaY))) return;
  turn.preventDefault();
  if (pinched) zoom(Math.exp(turn.deltaY / 250), (turn.clientX - box.left) / box.width);
  else pan(turn.deltaX);
}, { passive: false });
tree.onscroll = window.onresize = draw;
search.oninput = () => find(search.value);
byId("expand").onclick = () => foldAll(true);
byId("collapse").onclick = () => foldAll(false);
byId("zoom-in").onclick = KEYS["+"];
byId("zoom-out").onclick = KEYS["-"];
byId("fit").onclick = KEYS[0];

/** Open as many whole levels as make a list that can be taken in. */
function openFirstLevels() {
  let listed = 1;
  for (let level = [root]; level.length; ) {
    const below = level.flatMap((row) => row.children);
    listed += below.length;
    if (listed > ROWS_AT_FIRST && level[0] !== root) break;
    for (const row of level) row.open = true;
    level = below;
  }
}

tree.style.setProperty("--row", `${ROW}px`);
byId("title").textContent = root.event.title;
byId("cycle").hidden = !data.cycle.length;
byId("cycle").textContent = `These events form a cycle: ${data.cycle.join(" → ")}. “eventkb reject” removes the wrong edge.`;
openFirstLevels();
count();
reveal(root);
tree.focus({ focusVisible: false });
