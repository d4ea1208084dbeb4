// Far enough apart to tell, and from the central chain's red.
const HUES = [250, 150, 85, 305, 195, 55, 275, 120, 335, 220];
const REALIS = { Generic: "generic", Other: "not actual" };

let chains = [];
let picked = null; // the chain that the reader follows, and the mention reached

function painted(element, chain) {
  element.classList.add(chain.look);
  element.style.setProperty("--hue", chain.hue);
  return element;
}

function mark(text, chain, mention) {
  const element = painted(make("mark", text), chain);
  element.title = dotted(chain.name, counted(chain.places.length, "mention"), chain.note).join("");
  element.onclick = () => pick(picked?.chain === chain && picked.mention === mention ? null : { chain, mention });
  chain.marks.push({ element, mention });
  return element;
}

/** The lines of a field, each a list of text and marks. */
function lines(runs) {
  const found = [[]];
  for (const [text, chain, mention] of runs) {
    text.split("\n").forEach((part, number) => {
      if (number) found.push([]);
      if (part) found.at(-1).push(chain === undefined ? part : mark(part, chains[chain], mention));
    });
  }
  return found.filter((line) => line.some((part) => typeof part !== "string" || part.trim()));
}

function strip(chain) {
  const at = (element, from, length = 0) => {
    element.style.setProperty("--from", from);
    element.style.setProperty("--length", length);
    return element;
  };
  const ticks = chain.places.map((place) => at(make("i"), place));
  const stretch = at(make("b"), chain.places[0], chain.places.at(-1) - chain.places[0]);
  const follow = (click) => {
    const next = picked?.chain === chain ? picked.mention + 1 : 0;
    const mention = ticks.includes(click.target) ? ticks.indexOf(click.target) : next;
    pick(mention < ticks.length ? { chain, mention } : null);
  };
  const name = make("span.name", make("bdi", chain.name), chain.note && make("small", chain.note));
  chain.button = button("chain", follow, name, make("span.strip", stretch, ticks), make("span.count", `${ticks.length}`));
  const title = `${chain.name}: ${counted(ticks.length, "mention")}`;
  return Object.assign(painted(chain.button, chain), { title, ariaPressed: false });
}

function pick(next) {
  picked = next;
  byId("reader").classList.toggle("picking", Boolean(picked));
  for (const chain of chains) {
    const followed = chain === picked?.chain;
    chain.button.ariaPressed = followed;
    for (const { element, mention } of chain.marks) {
      element.classList.toggle("picked", followed);
      element.classList.toggle("current", followed && mention === picked.mention);
    }
  }
  if (picked?.chain.look === "single") byId("singles").open = true;
  picked?.chain.button.scrollIntoView({ block: "nearest" });
  document.querySelector("mark.current")?.scrollIntoView({ block: "nearest" });
}

/** The article's chains: the central ones first, then the longest. */
function rankChains(article) {
  chains = article.chains.map((chain) => ({ ...chain, marks: [], look: chain.places.length > 1 ? "coloured" : "single" }));
  for (const chain of chains) {
    const parent = chains[chain.parent];
    chain.note = dotted(parent && `part of ${parent.name}`, REALIS[chain.realis]).join("");
  }
  const central = article.central.map((choice) => Object.assign(chains[choice.chain], { look: "central" }));
  const others = chains.filter((chain) => chain.look !== "central").sort((a, b) => b.places.length - a.places.length);
  others.forEach((chain, number) => (chain.hue = HUES[number % HUES.length]));
  return [...central, ...others];
}

const centralNames = (article) => article.central.map((choice) => choice.name).join(", ");

function verdict(article) {
  const [best, second] = article.central;
  const method = data.method && `method: ${data.method}`;
  const facts = best && !second ? [counted(chains[best.chain].places.length, "mention"), `score ${best.score.toFixed(2)}`] : [];
  return [
    make("h3", second ? "Central events" : "Central event"),
    best ? make("h2", centralNames(article)) : make("p", "None was found."),
    make("p.muted", dotted(...facts, method)),
  ];
}

function showArticle() {
  const wanted = Number(location.hash.slice(1)) - 1;
  const number = data.articles[wanted] ? wanted : 0;
  const article = data.articles[number];
  const ranked = rankChains(article);
  fill(byId("source"), dotted(article.date, webLink(article.url, article.id) ?? article.id));
  fill(byId("headline"), lines(article.title).flatMap((line) => [...line, " "]));
  fill(byId("text"), lines(article.text).map((line) => make("p", line)));
  fill(byId("verdict"), verdict(article));
  const singles = ranked.filter((chain) => chain.look === "single");
  fill(byId("chains"), ranked.filter((chain) => chain.look !== "single").map(strip));
  fill(byId("single-chains"), singles.map(strip));
  byId("singles-count").textContent = `${counted(singles.length, "event")} mentioned once`;
  byId("singles").hidden = !singles.length;
  byId("scale").hidden = !ranked.length;
  links.forEach((link, other) => (link.ariaCurrent = other === number ? "page" : null));
  byId("reader").scrollTop = 0;
  pick(null);
}

const links = data.articles.map((article, number) =>
  Object.assign(make("a", article.name, make("b", centralNames(article))), { href: `#${number + 1}` }),
);
fill(byId("articles"), links.map((link) => make("li", link)));
byId("contents").hidden = links.length < 2;
byId("search").oninput = (input) => {
  const test = matcher(input.target.value);
  data.articles.forEach((article, number) => {
    article.words ??= folded([article.name, article.id, article.date, centralNames(article)].join(" "));
    links[number].parentElement.hidden = Boolean(test && !test(article.words));
  });
};
document.onkeydown = (press) => {
  if (press.key === "Escape") pick(null);
};
if (links.length) {
  window.onhashchange = showArticle;
  showArticle();
} else {
  fill(byId("reader"), [make("article", "No articles.")]);
  document.querySelector("aside").hidden = true;
}
