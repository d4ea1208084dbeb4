// The panel beside the tree: one event, and the evidence for its place.
function badges(row) {
  return [
    row.source === "predicted" && make("span.badge.predicted", `predicted ${row.confidence.toFixed(2)}`),
    row.source === "user" && make("span.badge.confirmed", "confirmed"),
    row.event.stub && make("span.badge", "stub"),
    row.repeated && make(row.cycle ? "span.badge.cycle" : "span.badge", row.cycle ? "cycle" : "repeated"),
  ];
}

function evidence(row, goTo) {
  const verdict = {
    infobox: "Stated in this event’s infobox.",
    user: "Confirmed by a user.",
    predicted: `Predicted with confidence ${row.confidence?.toFixed(2)}. No infobox states it.`,
  }[row.source];
  const article = row.url?.split("/wiki/")[1];
  const source = webLink(row.url, article ? readableTitle(article) : "Source");
  return make(
    `section.evidence.${row.source}`,
    make("h3", row.source === "predicted" ? "Likely part of" : "Part of"),
    button("link", () => goTo(row.parent), row.parent.event.title),
    make("p", verdict),
    row.sentence && make("blockquote", row.sentence),
    row.sentence && make("p.muted", dotted(source, row.section)),
  );
}

function readableTitle(path) {
  try {
    return decodeURIComponent(path).replaceAll("_", " ");
  } catch {
    return path;
  }
}

function otherPlaces(row, goTo) {
  const others = row.event.rows.filter((other) => other !== row && other.parent);
  const entry = (other) =>
    make("li", button("link", () => goTo(other), other.parent.event.title), " ", badges(other)[0]);
  return others.length > 0 && make("section", make("h3", "Also listed under"), make("ul", others.map(entry)));
}

function repetition(row, goTo) {
  const opened = row.event.rows.find((other) => other.children.length);
  const reason = row.cycle ? "This event is listed as part of itself. " : "Each branch is drawn once. ";
  return make("p", reason, button("link", () => goTo(opened), "Go to its sub-events"));
}

function details(row, { goTo, zoomTo }) {
  const event = row.event;
  return [
    make("p.eyebrow", event.kind),
    make("h2", event.title),
    make("p.muted", dotted(event.dates ?? "Undated", event.place)),
    row.parent && evidence(row, goTo),
    event.stub && make("p", "A stub: other articles name this event, but its own has not been ingested."),
    row.repeated && repetition(row, goTo),
    event.summary && make("section", make("h3", "Summary"), make("p", event.summary)),
    otherPlaces(row, goTo),
    make("p", dotted(webLink(event.url, "Open the article"), event.days && button("link", zoomTo, "Zoom to its dates"))),
  ];
}
