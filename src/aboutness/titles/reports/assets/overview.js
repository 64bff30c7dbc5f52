// The causes, counts, charts and duplicate groups. Each is a button that filters the table.

const BARS_SHOWN = 7;
const CAUSES_SHOWN = 5;
const GROUPS_SHOWN = 10;
const ADDRESSES_SHOWN = 4;
const MORE_SHOWN = 50;
const MOST_OPTIONS = 500;

const countOf = (standing, some) => some.reduce((count, page) => count + (page.standing === standing), 0);
const largestFirst = (groups) =>
  [...groups].sort(([a, some], [b, others]) => others.length - some.length || (a < b ? -1 : 1));

function segments(some) {
  return data.standings.map((standing) => {
    const count = countOf(standing, some);
    return count && make(`span.${standing}`, { style: `flex-grow: ${count}` });
  });
}

const track = (share, parts) =>
  make("span.track", {}, share && make("span.stack", { style: `--share: ${share}` }, parts));

// How many items each list shows, once the reader has pressed "more".
const lengths = new Map();

// Fills a list a part at a time, so that its length never slows the page. The button after it shows more.
function showInParts(id, items, draw, first, moreKey) {
  const [list, button] = [byId(id), byId(id).nextElementSibling];
  const fill = () => {
    const length = Math.max(lengths.get(id) ?? first, isPrinting ? MORE_SHOWN : 0);
    list.replaceChildren(...items.slice(0, length).map(draw));
    button.hidden = items.length <= length;
    button.textContent = say(moreKey, { count: items.length - list.children.length });
  };
  button.onclick = () => {
    const shown = list.children.length;
    lengths.set(id, shown + MORE_SHOWN);
    fill();
    list.children[shown].querySelector("button").focus();
  };
  fill();
}

function drawVerdicts(found) {
  const groups = data.standings.map((standing) => [standing, found.get(standing) ?? []]);
  const tile = ([standing, some]) => {
    const count = standing === "passed" && some.filter((page) => page.findings.length).length;
    const meaning = count ? say("with-warnings", { count }) : say(`standing.${standing}.meaning`);
    const label = standingName(standing, plurals.select(some.length) === "one" ? "name" : "plural");
    const parts = [make("strong", {}, number(some.length)), " ", make("span.label", {}, label), " "];
    return filterButton(`button.card.${standing}`, "standing", standing, parts, make("span.note", {}, meaning));
  };
  drawOptions("standing", groups, (key) => (data.standings.includes(key) ? standingName(key, "plural") : key));
  byId("tiles").replaceChildren(...groups.map(tile));
}

function drawCauses(found) {
  const item = ([cause, some]) => {
    const [statement, remedy, severity] = data.causes[cause];
    const button = filterButton("button.link", "cause", cause, say("show", { count: some.length }));
    button.setAttribute("aria-describedby", `cause-${cause}`);
    button.addEventListener("click", () => chosen("cause") && byId("pages").focus());
    return make(
      "li",
      {},
      make(`span.verdict.${severity}`, {}, capitalised(say(`severity.${severity}`))),
      make("p", {}, make("strong", { id: `cause-${cause}` }, statement), " ", make("span.note", {}, remedy)),
      button,
    );
  };
  const causes = [...found].sort(([a], [b]) => a - b);
  const single = causes.filter(([cause]) => !data.causes[cause][3]);
  showInParts("shared-causes", causes.slice(0, causes.length - single.length), item, CAUSES_SHOWN, "more-causes");
  showInParts("single-causes", single, item, CAUSES_SHOWN, "more-rules");
  byId("singly-heading").hidden = !single.length;
  byId("causes").hidden = !causes.length;
}

function drawScores(found) {
  const groups = BANDS.map((band) => [band, found.get(band) ?? []]);
  const largest = Math.max(...groups.map(([, some]) => some.length));
  const compact = new Intl.NumberFormat(lang, { notation: "compact" }).format;
  const column = ([band, some]) => {
    const bar = track(Math.sqrt(some.length / largest), segments(some));
    bar.append(make("span.size", {}, some.length && compact(some.length)));
    bar.ariaHidden = "true";
    const label = unseen(say("band-count", { count: some.length, band: bandName(band) }));
    const button = filterButton("button", "band", band, bar, make("span.tick", { ariaHidden: "true" }, band), label);
    return Object.assign(button, { disabled: !some.length && chosen("band") !== band });
  };
  drawOptions("band", groups, bandName);
  byId("scores").replaceChildren(...groups.map(column));
}

function drawBars(name, groups, label, draw) {
  const largest = groups.reduce((most, [, some]) => Math.max(most, some.length), 0);
  const bar = ([key, some]) => {
    const text = make("bdi.name", { title: label(key) }, label(key));
    return make("li", {}, filterButton("button", name, key, text, " ", draw(key, some, some.length / largest)));
  };
  const offered = groups.filter(([key], place) => place < MOST_OPTIONS || key === chosen(name));
  drawOptions(name, offered, label);
  showInParts(`by-${name}`, groups, bar, BARS_SHOWN, `more-${name}s`);
}

function byGravity(found) {
  const gravity = (group) => ["error", "review", "warning", "skip", "accepted"].indexOf(kindOf(...group));
  return largestFirst(found).sort((a, b) => gravity(a) - gravity(b));
}

function kindOf(rule, [page]) {
  return data.obstacles.includes(rule) ? "skip" : (page.findings.find(([name]) => name === rule)?.[1] ?? "accepted");
}

function drawRules(found) {
  drawBars("rule", byGravity(found), ruleName, (rule, some, share) => [
    track(share, [make(`span.${kindOf(rule, some)}`, { style: "flex-grow: 1" })]),
    make("span.size", {}, number(some.length)),
  ]);
  byId("no-findings").hidden = found.size > 0;
}

function drawSections(found) {
  const failed = new Map(Array.from(found, ([section, some]) => [section, countOf("failed", some)]));
  const groups = largestFirst(found).sort(([a], [b]) => failed.get(b) - failed.get(a));
  drawBars("section", groups, sectionName, (section, some, share) => [
    track(share, segments(some)),
    make("span.size", {}, say("failed-of", { failed: failed.get(section), count: some.length })),
  ]);
}

function drawConformity(by) {
  const row = ([criterion, key]) => {
    const found = by(criterion);
    const cell = (mark) => {
      const count = found.get(mark)?.length ?? 0;
      const button = filterButton("button", criterion, mark, number(count), unseen(` ${say(mark)}, ${criterion}`));
      return make("td", {}, button);
    };
    return make("tr", {}, make("th", { scope: "row" }, say(key)), MARKS.map(cell));
  };
  byId("conformity").replaceChildren(...Object.entries(CRITERIA).map(row));
}

function drawDuplicates(found) {
  const item = ([group]) => {
    const some = twins.get(group);
    const addresses = some.slice(0, ADDRESSES_SHOWN).map((page) => make("li", {}, addressOf(page)));
    const rest = some.length - addresses.length;
    const title = make("p.title", { id: `group-${group}` }, quoted(some[0], some[0].title));
    const show = make("button.link", { onclick: () => showOnly("group", group) }, say("show", { count: some.length }));
    show.setAttribute("aria-describedby", title.id);
    const list = make("ul.address", {}, addresses, rest && make("li", {}, say("and-more", { count: rest })));
    return make("li", {}, title, show, list);
  };
  showInParts("groups", largestFirst(found), item, GROUPS_SHOWN, "more-groups");
  byId("duplicates").hidden = !found.size;
}

function drawGlossary() {
  const groups = byGravity(grouped(pages, FACETS.rule)).filter(([rule]) => rules[rule]);
  for (const [rule] of groups) {
    const [name, summary, help] = rules[rule];
    const term = make("dt", {}, name, rule !== "accepted" && make("code", { lang: "en" }, rule));
    byId("definitions").append(term, make("dd", {}, make("strong", {}, summary), make("p", {}, help)));
  }
  byId("glossary").hidden = !groups.length;
}

function drawOverview({ matches, by }) {
  byId("partial").classList.toggle("unneeded", matches.length === pages.length);
  byId("partial").firstChild.textContent = say("partial", { count: matches.length, all: pages.length });
  drawVerdicts(by("standing"));
  drawCauses(by("cause"));
  drawScores(by("band"));
  drawRules(by("rule"));
  drawSections(by("section"));
  drawConformity(by);
  drawDuplicates(by("group"));
}
