// Which pages are in view. All of that is kept in the address, after the #, so that reload, Back and a link work.

// Each filter, with what a page has for it.
const FACETS = {
  standing: (page) => page.standing,
  rule: (page) => page.rules,
  section: (page) => (page.isDead ? null : page.section),
  band: (page) => page.band,
  decision: (page) => (page.needsWork ? decisionOn(page).state : null),
  cause: (page) => page.causes,
  group: (page) => page.group,
  "8.5": (page) => markOf(page, "8.5"),
  "8.6": (page) => markOf(page, "8.6"),
};
const NUMBERED = ["cause", "group"];
const fields = byId("filters").elements;

let choices = new URLSearchParams();
const chosen = (name) => choices.get(name) ?? "";

// Changes filters, and draws the report again. The table goes back to its first part unless `part` is given.
function choose(changes, { replaces = false } = {}) {
  const next = new URLSearchParams(choices);
  for (const [name, value] of Object.entries({ part: "", ...changes })) {
    if (value === "") next.delete(name);
    else next.set(name, value);
  }
  if (String(next) !== String(choices)) history[replaces ? "replaceState" : "pushState"](null, "", `#${next}`);
  update();
}

const noFilters = () => Object.fromEntries(["search", ...Object.keys(FACETS)].map((name) => [name, ""]));

function showOnly(name, value) {
  choose({ ...noFilters(), [name]: value });
  byId("pages").focus();
}

function searchText(page) {
  const { address, title, suggestion, heading, sentence, origin, terms, findings, accepted } = page;
  const found = findings.map(([rule, , message]) => `${rule} ${ruleName(rule)} ${message}`);
  const spelt = address.includes("%") ? readable(address) : "";
  return folded([address, spelt, title, suggestion, heading, sentence, origin, terms, found, accepted].join("\n"));
}

const collate = new Intl.Collator(lang, { numeric: true }).compare;
const ORDERS = {
  verdict: (a, b) => a.rank - b.rank,
  score: (a, b) => a.score - b.score,
  title: (a, b) => collate(a.title ?? "", b.title ?? ""),
  address: (a, b) => collate(a.address, b.address),
  findings: (a, b) => a.findings.length - b.findings.length,
};
const sortings = new Map([["verdict", pages]]);

// As in "score", or "-score" for the highest first.
function order() {
  const name = chosen("sort").replace(/^-/, "");
  return Object.hasOwn(ORDERS, name) ? { name, descending: name !== chosen("sort") } : { name: "verdict" };
}

function sortedPages() {
  const { name, descending } = order();
  const key = descending ? `-${name}` : name;
  const unscoredLast = (a, b) => name === "score" && (a.score === null) - (b.score === null);
  const compare = (a, b) => unscoredLast(a, b) || ORDERS[name](a, b) * (descending ? -1 : 1);
  return sortings.get(key) ?? sortings.set(key, [...pages].sort(compare)).get(key);
}

// `matches` are the pages that pass every filter. `by(name)` gives the counts to show beside one filter's choices:
// it groups, by that filter, the pages that pass all the other filters.
function filtered() {
  const words = folded(chosen("search")).split(/\s+/).filter(Boolean);
  const isFound = (page) => words.every((word) => (page.searched ??= searchText(page)).includes(word));
  const tests = Object.keys(FACETS)
    .filter(chosen)
    .map((name) => ({ name, wanted: NUMBERED.includes(name) ? Number(chosen(name)) : chosen(name), failingOnly: [] }));
  const matches = [];
  for (const page of words.length ? sortedPages().filter(isFound) : sortedPages()) {
    const failed = tests.filter(({ name, wanted }) => {
      const keys = FACETS[name](page);
      return Array.isArray(keys) ? !keys.includes(wanted) : keys !== wanted;
    });
    if (!failed.length) matches.push(page);
    else if (failed.length === 1) failed[0].failingOnly.push(page);
  }
  const failingOnly = (name) => tests.find((test) => test.name === name)?.failingOnly ?? [];
  return { matches, by: (name) => grouped(matches.concat(failingOnly(name)), FACETS[name]) };
}

function filterButton(selector, name, value, ...children) {
  const pressed = chosen(name) === String(value);
  const onclick = () => choose({ [name]: pressed ? "" : value });
  const button = make(selector, { onclick, value, ariaPressed: String(pressed) }, ...children);
  button.dataset.filter = name;
  return button;
}

// Fills a drop-down list from pairs of a key and its pages. The chosen key stays in it even with no pages.
function drawOptions(name, groups, label) {
  const counts = new Map(groups.map(([key, some]) => [key, some.length]));
  if (chosen(name) && !counts.has(chosen(name))) counts.set(chosen(name), 0);
  const options = document.createDocumentFragment();
  options.append(new Option(say("all"), ""));
  for (const [key, count] of counts) options.append(new Option(`${label(key)} (${number(count)})`, key));
  fields[name].replaceChildren(options);
  fields[name].value = chosen(name);
}

// A removable label for each active filter that has no field in the form.
function drawChips() {
  const labels = {
    cause: (cause) => say("cause-filter", { text: data.causes[Number(cause)]?.[0] ?? cause }),
    group: (group) => say("group-filter", { text: twins.get(Number(group))?.[0].title ?? group }),
    "8.5": (mark) => say("mark", { criterion: "8.5", mark: markName(mark) }),
    "8.6": (mark) => say("mark", { criterion: "8.6", mark: markName(mark) }),
  };
  const chip = (name) => {
    const onclick = () => {
      choose({ [name]: "" });
      byId("pages").focus();
    };
    return make("button", { onclick }, make("bdi", {}, labels[name](chosen(name))), unseen(`. ${say("remove-filter")}`));
  };
  byId("chips").replaceChildren(...Object.keys(labels).filter(chosen).map(chip));
}

const markName = (mark) => (mark === "undecided" ? say(mark) : mark);
