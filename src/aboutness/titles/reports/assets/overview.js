// The counts, charts and duplicate groups. Each is a button that filters the table.

function segments(some) {
  return standings.map((standing) => {
    const count = having(standing, some).length;
    return count && make(`span.${classOf(standing)}`, { style: `flex-grow: ${count}` });
  });
}

const track = (share, parts) =>
  make("span.track", {}, share && make("span.stack", { style: `--share: ${share}` }, parts));

// Fills a list a part at a time, so that its length never slows the page.
function showInParts(list, button, items, draw, first, noun) {
  const extend = (count) => {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + count).map(draw));
    const left = items.length - list.children.length;
    button.hidden = !left;
    button.textContent = counted(left, `more ${noun}`);
    markPressed();
    return list.children[shown];
  };
  button.onclick = () => extend(ROWS_SHOWN).querySelector("button").focus();
  addEventListener("beforeprint", () => extend(Math.max(0, ROWS_SHOWN - list.children.length)));
  extend(first);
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
  const groups = standings.map((standing) => [standing, having(standing, pages)]);
  addOptions("standing", groups, capitalised);
  for (const [standing, some] of groups) {
    const count = make("strong", {}, number(some.length));
    const label = make("span.label", {}, capitalised(standing));
    const warnings = standing === "passed" && some.filter((page) => page.findings.length).length;
    const meaning = make("span.note", {}, warnings ? `${number(warnings)} of them with warnings` : MEANINGS[standing]);
    byId("tiles").append(
      filterButton(`button.card.${classOf(standing)}`, "standing", standing, count, " ", label, " ", meaning),
    );
  }
}

function drawScores() {
  const found = grouped((page) => [page.band]);
  const groups = BANDS.map((band) => [band, found.get(band) ?? []]);
  const largest = Math.max(...groups.map(([, some]) => some.length));
  const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
  addOptions("band", groups);
  for (const [band, some] of groups) {
    const column = track(Math.sqrt(some.length / largest), segments(some));
    column.append(make("span.size", {}, some.length && compact(some.length)));
    const label = unseen(` ${some.length ? "pages" : "No pages"} scoring from `);
    const tick = make("span.tick", {}, String(parseInt(band)), unseen(band.replace(/^\d+/, "")));
    const button = filterButton("button", "band", band, column, label, tick);
    byId("scores").append(Object.assign(button, { disabled: !some.length }));
  }
}

function drawBars(list, name, groups, draw) {
  const largest = groups.reduce((most, [, some]) => Math.max(most, some.length), 0);
  const bar = ([key, some]) => {
    const label = make("bdi.name", { title: rules[key]?.summary ?? key }, key);
    return make("li", {}, filterButton("button", name, key, label, " ", draw(key, some, some.length / largest)));
  };
  const more = make("button.link", {});
  addOptions(name, groups);
  showInParts(list, more, groups, bar, BARS_SHOWN, name);
  list.after(groups.length ? more : make("p.note", {}, "Nothing was found."));
}

function drawRules() {
  const severityOf = (rule, [page]) => page.findings.find(([name]) => name === rule)?.[1] ?? "accepted";
  const kindOf = (rule, some) => (rules[rule]?.obstacle ? "skip" : severityOf(rule, some));
  const gravity = (group) => ["error", "review", "warning", "skip", "accepted"].indexOf(kindOf(...group));
  const groups = [...grouped(rulesOf)].sort((a, b) => gravity(a) - gravity(b) || b[1].length - a[1].length);
  drawBars(byId("by-rule"), "rule", groups, (rule, some, share) => [
    track(share, [make(`span.${kindOf(rule, some)}`, { style: "flex-grow: 1" })]),
    make("span.size", {}, number(some.length)),
  ]);
  for (const [rule] of groups) {
    const { summary, help } = rules[rule] ?? ACCEPTED;
    byId("definitions").append(make("dt", {}, rule), make("dd", {}, make("strong", {}, summary), make("p", {}, help)));
  }
  byId("glossary").hidden = !groups.length;
}

function drawSections() {
  const groups = [...grouped((page) => [page.section])];
  const failed = new Map(groups.map(([section, some]) => [section, having("failed", some).length]));
  groups.sort(([a, some], [b, others]) => failed.get(b) - failed.get(a) || others.length - some.length);
  drawBars(byId("by-section"), "section", groups, (section, some, share) => [
    track(share, segments(some)),
    make(
      "span.size",
      {},
      make("strong", {}, number(failed.get(section))),
      unseen(" failed"),
      ` of ${number(some.length)}`,
    ),
  ]);
}

function drawDuplicates() {
  const groups = [...grouped((page) => [page.group]).values()].sort((a, b) => b.length - a.length);
  const item = (some) => {
    const onclick = () => {
      byId("filters").reset();
      view.group = some[0];
      update();
      byId("pages").focus();
    };
    const addresses = some.slice(0, ADDRESSES_SHOWN).map((page) => make("li", {}, addressOf(page)));
    if (some.length > ADDRESSES_SHOWN)
      addresses.push(make("li", {}, `and ${number(some.length - ADDRESSES_SHOWN)} more`));
    const show = make(
      "button.link",
      { onclick },
      `Show ${counted(some.length, "page")}`,
      unseen(` titled ${some[0].title}`),
    );
    return make("li", {}, make("p.title", {}, quoted(some[0], some[0].title)), show, make("ul.address", {}, addresses));
  };
  showInParts(byId("groups"), byId("more-groups"), groups, item, GROUPS_SHOWN, "title");
  byId("duplicates").hidden = !groups.length;
}

drawVerdicts();
drawScores();
drawRules();
drawSections();
drawDuplicates();
