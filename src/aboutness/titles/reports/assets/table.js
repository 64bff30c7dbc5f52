// The table of pages. Only the rows in view are in the document.

const ROWS_SHOWN = 50;
const ROWS_PRINTED = 1000;
const TWINS_SHOWN = 2;

const decimal = new Intl.NumberFormat(lang, { minimumFractionDigits: 1 }).format;

function markedTitle(page) {
  if (page.title === null) return make("em", {}, say(page.standing === "not-judged" ? "title-not-read" : "no-title"));
  if (!page.title.trim()) return make("em", {}, say("empty-title"));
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

function twinLinks(page) {
  const group = twins.get(page.group) ?? [];
  const others = group.slice(0, TWINS_SHOWN + 1).filter((twin) => twin !== page);
  const onclick = () => showOnly("group", page.group);
  const all = make("button.link", { onclick }, say("show", { count: group.length }));
  return others.length && [others.slice(0, TWINS_SHOWN).map((twin) => [addressOf(twin), " "]).flat(), all].flat();
}

function facts(page) {
  const fact = (key, content) => content && [make("dt", {}, say(key)), make(`dd.${key}`, {}, content)];
  const own = (text) => text && quoted(page, text);
  const isRead = page.needsWork && page.sentence;
  const listed = [
    fact("origin", page.origin && make("bdi", {}, page.origin)),
    fact("heading", own(page.heading) || (isRead && make("em", {}, say("no-heading")))),
    fact("first-sentence", own(page.sentence)),
    fact("key-terms", own(page.terms.join(", "))),
    fact("twins", twinLinks(page)),
  ].filter(Boolean);
  return listed.length && make("dl.facts", {}, listed);
}

function findings(page) {
  const finding = (rule, severity, message) =>
    make("p.finding", {}, make(`span.rule.${severity}`, {}, ruleName(rule)), " ", make("bdi", {}, message));
  const remedy = (text) => text && make("p.remedy", {}, make("span", {}, say("remedy")), " ", text);
  return [
    ...page.findings.map(([rule, severity, message, cure]) => [finding(rule, severity, message), remedy(data.remedies[cure])]),
    ...page.accepted.map(([rule, reason]) => finding(rule, "accepted", say("accepted-finding", { reason }))),
  ];
}

function tableRow(page) {
  const absent = page.marks.filter(([, , support]) => support === "unsupported");
  const words = absent.map(([start, end]) => Array.from(page.title).slice(start, end).join("")).join(", ");
  const meter = make("span.meter", { style: `--share: ${page.score / 100}` });
  return make(
    `tr.${page.standing}`,
    {},
    make("td", {}, make("span.verdict", {}, standingName(page.standing)), rowMarks(page)),
    make("td.score", {}, page.score === null ? unseen(say("no-score")) : [decimal(page.score), meter]),
    make(
      "th",
      { scope: "row" },
      make("p.title", { id: `title-${page.rank}` }, markedTitle(page)),
      absent.length && unseen(say("absent", { words })),
      make("p.address", { id: `address-${page.rank}` }, addressOf(page)),
      facts(page),
    ),
    make("td", {}, findings(page), page.needsWork && editor(page)),
  );
}

// A site can have more dead links than pages, so they are listed only on request, or when nothing else matches.
function withoutDeadLinks(matches) {
  const live = matches.filter((page) => !page.isDead);
  const count = live.length && matches.length - live.length;
  byId("dead-field").hidden = !count;
  byId("dead-field").lastChild.textContent = say("list-dead-links", { count });
  byId("dead").checked = Boolean(chosen("dead"));
  return count && !chosen("dead") ? live : matches;
}

function drawRows(view) {
  const matches = withoutDeadLinks(view.matches);
  const size = isPrinting ? ROWS_PRINTED : ROWS_SHOWN;
  const parts = Math.ceil(matches.length / size);
  const part = isPrinting ? 1 : Math.max(Math.min(parseInt(chosen("part")) || 1, parts), 1);
  const start = (part - 1) * size;
  const shown = matches.slice(start, start + size);
  const [whole, cut] = view.matches.length < pages.length ? ["showing-matches", "showing-part-of-matches"] : ["showing", "showing-part"];
  const range = { from: start + 1, to: start + shown.length, count: matches.length };
  byId("rows").replaceChildren(...shown.map(tableRow));
  byId("count").textContent = say(parts > 1 ? cut : parts ? whole : "no-match", range);
  byId("pager").hidden = parts < 2;
  byId("position").textContent = say("part", { part, count: parts });
  for (const [id, target] of [["previous", part - 1], ["next", part + 1]]) {
    byId(id).disabled = target < 1 || target > parts;
    byId(id).onclick = () => {
      choose({ part: target });
      byId("pages").focus();
    };
  }
}

function drawOrder() {
  const { name, descending } = order();
  for (const heading of byId("listing").tHead.rows[0].cells) heading.ariaSort = null;
  for (const button of document.querySelectorAll("[data-sort]")) {
    const { sort } = button.dataset;
    button.classList.toggle("sorted", sort === name);
    if (sort === name) button.parentElement.ariaSort = descending ? "descending" : "ascending";
    button.onclick = () => choose({ sort: (sort === name ? !descending : sort === "findings") ? `-${sort}` : sort });
  }
}
