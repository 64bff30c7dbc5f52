"use strict";
// Text from pages reaches the document only as text nodes and attribute values, through `make`.

const ROWS_SHOWN = 50;
const ROWS_PRINTED = 1000;
const BARS_SHOWN = 7;
const GROUPS_SHOWN = 10;
const ADDRESSES_SHOWN = 4;
const BANDS = Array.from({ length: 10 }, (_, band) => `${band * 10} to ${band * 10 + 10}`);
const MEANINGS = {
  "failed": "The title must be fixed",
  "to review": "A person should look",
  "not judged": "Unreadable, or needs no title",
  "passed": "The title describes the page",
};

const byId = (id) => document.getElementById(id);
const { standings, rules, pages: rows } = JSON.parse(byId("results").textContent);
const pages = rows.map((row, rank) => {
  const [address, section, standing, score, title, marks, findings, accepted, suggestion, terms, group, language] = row;
  const band = score === null ? null : BANDS[Math.min(Math.floor(score / 10), 9)];
  return { address, section, standing, score, title, marks, findings, accepted, suggestion, terms, group, language, band, rank };
});

const filters = byId("filters").elements;
const view = { matches: pages, start: 0, sort: "verdict", descending: false, group: null };

// Small parts

const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const classOf = (standing) => standing.replace(" ", "-");
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const unseen = (text) => make("span.unseen", {}, text);
const failures = (some) => some.filter((page) => page.standing === "failed").length;

function make(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  if (classes.length) element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function grouped(keysOf) {
  const groups = new Map();
  for (const page of pages) {
    for (const key of keysOf(page)) {
      if (key !== null) (groups.get(key) ?? groups.set(key, []).get(key)).push(page);
    }
  }
  return groups;
}

const languageNames = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

// Screen readers choose a voice by `lang`, which must be a real language.
function quoted(page, ...text) {
  const known = /^[a-z]{2,3}$/.test(page.language ?? "") && languageNames.of(page.language);
  return make("bdi", known ? { lang: page.language } : {}, ...text);
}

function addressOf({ address }) {
  const web = /^https?:\/\//i;
  return web.test(address) ? make("a", { href: address }, address.replace(web, "")) : make("bdi", {}, address);
}

// The overview

function stack(some, largest) {
  const parts = standings.map((standing) => {
    const count = some.filter((page) => page.standing === standing).length;
    return count && make(`span.${classOf(standing)}`, { style: `flex-grow: ${count}` });
  });
  return make("span.track", {}, some.length && make("span.stack", { style: `--share: ${some.length / largest}` }, parts));
}

function filterButton(selector, name, value, ...children) {
  const onclick = () => {
    filters[name].value = filters[name].value === value ? "" : value;
    update();
  };
  const button = make(selector, { onclick, value }, ...children);
  button.dataset.filter = name;
  return button;
}

function addOptions(name, groups, label = (key) => key) {
  for (const [key, some] of groups) filters[name].add(new Option(`${label(key)} (${number(some.length)})`, key));
}

function drawVerdicts() {
  const groups = standings.map((standing) => [standing, pages.filter((page) => page.standing === standing)]);
  addOptions("standing", groups, capitalised);
  for (const [standing, some] of groups) {
    const count = make("strong", {}, number(some.length));
    const label = make("span.label", {}, capitalised(standing));
    const meaning = make("span.note", {}, MEANINGS[standing]);
    byId("tiles").append(filterButton(`button.card.${classOf(standing)}`, "standing", standing, count, " ", label, " ", meaning));
  }
}

function drawScores() {
  const found = grouped((page) => [page.band]);
  const groups = BANDS.map((band) => [band, found.get(band) ?? []]);
  const largest = Math.max(...groups.map(([, some]) => some.length));
  const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
  addOptions("band", groups);
  for (const [band, some] of groups) {
    const column = stack(some, largest);
    column.append(make("span.size", {}, some.length && compact(some.length)));
    const label = unseen(` ${some.length ? "pages" : "No pages"} scoring from `);
    const tick = make("span.tick", {}, String(parseInt(band)), unseen(band.replace(/^\d+/, "")));
    const button = filterButton("button", "band", band, column, label, tick);
    byId("scores").append(Object.assign(button, { disabled: !some.length }));
  }
}

function drawBars(list, name, groups, figure) {
  const largest = groups.reduce((most, [, some]) => Math.max(most, some.length), 0);
  const bar = ([key, some]) => {
    const label = make("bdi.name", { title: rules[key]?.summary ?? key }, key);
    return make("li", {}, filterButton("button", name, key, label, " ", stack(some, largest), make("span.size", {}, figure(some))));
  };
  addOptions(name, groups);
  list.append(...groups.slice(0, BARS_SHOWN).map(bar));
  if (!groups.length) list.append(make("li.note", {}, "Nothing was found."));
  if (groups.length <= BARS_SHOWN) return;
  const onclick = () => {
    list.lastChild.remove();
    for (const group of groups.slice(BARS_SHOWN)) list.append(bar(group));
    list.children[BARS_SHOWN].firstChild.focus();
    markPressed();
  };
  list.append(make("li", {}, make("button.link", { onclick }, `Show ${counted(groups.length - BARS_SHOWN, `more ${name}`)}`)));
}

const rulesOf = (page) => [...page.findings.map(([rule]) => rule), ...(page.accepted.length ? ["accepted"] : [])];
const gravestFirst = (groups) => {
  const failed = new Map([...groups].map(([key, some]) => [key, failures(some)]));
  return [...groups].sort(([a, some], [b, others]) => failed.get(b) - failed.get(a) || others.length - some.length);
};

function drawRules() {
  const isError = (rule, [page]) => page.findings.some(([name, severity]) => name === rule && severity === "error");
  const groups = [...grouped(rulesOf)].sort((a, b) => isError(...b) - isError(...a) || b[1].length - a[1].length);
  drawBars(byId("by-rule"), "rule", groups, (some) => number(some.length));
  const accepted = { summary: "Set aside by the project.", help: "A waiver or the baseline covers the finding, so it does not count in the verdict." };
  for (const [rule] of groups) {
    const { summary, help } = rules[rule] ?? accepted;
    byId("definitions").append(make("dt", {}, rule), make("dd", {}, make("strong", {}, summary), make("p", {}, help)));
  }
  byId("glossary").hidden = !groups.length;
}

function drawSections() {
  const figure = (some) => [make("strong", {}, number(failures(some))), unseen(" failed"), ` of ${number(some.length)}`];
  drawBars(byId("by-section"), "section", gravestFirst(grouped((page) => [page.section])), figure);
}

function drawDuplicates() {
  const groups = [...grouped((page) => [page.group]).values()].sort((a, b) => b.length - a.length);
  const list = byId("groups");
  const item = (some) => {
    const onclick = () => {
      byId("filters").reset();
      view.group = some[0];
      update();
      byId("pages").focus();
    };
    const addresses = some.slice(0, ADDRESSES_SHOWN).map((page) => make("li", {}, addressOf(page)));
    if (some.length > ADDRESSES_SHOWN) addresses.push(make("li", {}, `and ${number(some.length - ADDRESSES_SHOWN)} more`));
    const show = make("button.link", { onclick }, `Show ${counted(some.length, "page")}`, unseen(` titled ${some[0].title}`));
    return make("li", {}, make("p.title", {}, quoted(some[0], some[0].title)), show, make("ul.address", {}, addresses));
  };
  const extend = (count) => {
    const shown = list.children.length;
    list.append(...groups.slice(shown, shown + count).map(item));
    byId("more-groups").hidden = list.children.length === groups.length;
    byId("more-groups").textContent = `Show more: ${number(groups.length - list.children.length)} left`;
    return list.children[shown];
  };
  byId("more-groups").onclick = () => extend(ROWS_SHOWN).querySelector("button").focus();
  byId("duplicates").hidden = !groups.length;
  extend(GROUPS_SHOWN);
}

// The table

function markedTitle(page) {
  if (!page.title?.trim()) return make("em", {}, page.title === null ? "No title" : "Empty title");
  const characters = Array.from(page.title); // Marks count code points, not UTF-16 units.
  const between = (start, end) => characters.slice(start, end).join("");
  const parts = [];
  let position = 0;
  for (const [start, end, support] of page.marks) {
    if (start < position || start >= characters.length) continue;
    parts.push(between(position, start), make(`span.${support}`, {}, between(start, end)));
    position = end;
  }
  return quoted(page, parts, between(position));
}

function tableRow(page) {
  const absent = page.marks.filter(([, , support]) => support === "unsupported");
  const absentWords = absent.map(([start, end]) => Array.from(page.title).slice(start, end).join(""));
  const finding = (rule, severity, message) =>
    make("p.finding", {}, make(`span.rule.${severity}`, { title: rules[rule]?.summary ?? "" }, rule), " ", make("bdi", {}, capitalised(message)));
  const meter = make("span.meter", { style: `--share: ${page.score / 100}` });
  return make(`tr.${classOf(page.standing)}`, {},
    make("td", {}, make("span.verdict", {}, capitalised(page.standing))),
    make("td.score", {}, page.score === null ? unseen("No score") : [page.score.toFixed(1), meter]),
    make("th", { scope: "row" },
      make("p.title", {}, markedTitle(page)),
      absent.length && unseen(`Not in the page: ${absentWords.join(", ")}.`),
      make("p.address", {}, addressOf(page)),
      page.terms.length && make("p.terms", {}, unseen("Key terms: "), page.terms.flatMap((term) => [quoted(page, term), " "]))),
    make("td", {},
      page.findings.map((each) => finding(...each)),
      page.accepted.map(([rule, reason]) => finding(rule, "accepted", `Accepted: ${reason}`)),
      page.suggestion && make("p.suggestion", {}, make("span", {}, "Suggested title"), " ", quoted(page, page.suggestion))));
}

function drawRows(start = view.start, size = ROWS_SHOWN) {
  const { matches, group } = view;
  const shown = matches.slice(start, start + size);
  const total = matches.length === pages.length ? counted(pages.length, "page") : `${counted(matches.length, "matching page")}`;
  const range = shown.length < matches.length ? `${number(start + 1)} to ${number(start + shown.length)} of ` : "";
  byId("rows").replaceChildren(...shown.map(tableRow));
  byId("count").textContent = matches.length ? `Showing ${range}${total}${group ? ` titled “${group.title}”` : ""}` : "No page matches.";
  byId("pager").hidden = matches.length <= size;
  byId("position").textContent = `Part ${number(start / size + 1)} of ${number(Math.ceil(matches.length / size))}`;
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + size >= matches.length;
}

const collate = new Intl.Collator(undefined, { numeric: true }).compare;
const ORDERS = {
  verdict: (a, b) => a.rank - b.rank,
  score: (a, b) => a.score - b.score,
  title: (a, b) => collate(a.title ?? "", b.title ?? ""),
  address: (a, b) => collate(a.address, b.address),
  findings: (a, b) => a.findings.length - b.findings.length,
};
let sorted = pages;

function sortBy(button) {
  const { sort } = button.dataset;
  view.descending = view.sort === sort ? !view.descending : sort === "findings";
  view.sort = sort;
  const unscoredLast = (a, b) => sort === "score" && (a.score === null) - (b.score === null);
  sorted = [...pages].sort((a, b) => unscoredLast(a, b) || ORDERS[sort](a, b) * (view.descending ? -1 : 1));
  document.querySelector("[aria-sort]").removeAttribute("aria-sort");
  document.querySelector(".sorted").classList.remove("sorted");
  button.parentElement.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
  button.classList.add("sorted");
  update();
}

function searchText(page) {
  return (page.text ??= folded([page.address, page.title, page.suggestion, page.terms, page.findings, page.accepted].flat(2).join("\n")));
}

function markPressed() {
  for (const button of document.querySelectorAll("[data-filter]")) {
    button.setAttribute("aria-pressed", filters[button.dataset.filter].value === button.value);
  }
}

function update() {
  const words = folded(filters.search.value).split(/\s+/).filter(Boolean);
  const chosen = ["standing", "section", "band"].map((name) => [name, filters[name].value]).filter(([, value]) => value);
  const rule = filters.rule.value;
  view.matches = sorted.filter((page) =>
    chosen.every(([name, value]) => page[name] === value)
    && (!rule || rulesOf(page).includes(rule))
    && (!view.group || page.group === view.group.group)
    && words.every((word) => searchText(page).includes(word)));
  view.start = 0;
  markPressed();
  drawRows();
}

function turn(step) {
  view.start += step * ROWS_SHOWN;
  drawRows();
  byId("pages").focus();
}

byId("filters").oninput = update;
byId("filters").onsubmit = (event) => event.preventDefault();
byId("clear").onclick = () => {
  byId("filters").reset();
  view.group = null;
  update();
};
byId("previous").onclick = () => turn(-1);
byId("next").onclick = () => turn(1);
for (const button of document.querySelectorAll("[data-sort]")) button.onclick = () => sortBy(button);
addEventListener("beforeprint", () => drawRows(0, ROWS_PRINTED));
addEventListener("afterprint", () => drawRows());

drawVerdicts();
drawScores();
drawRules();
drawSections();
drawDuplicates();
update();
byId("report").hidden = false;
