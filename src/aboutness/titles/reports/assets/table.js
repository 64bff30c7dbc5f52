// The table of pages. Only the rows in view are in the document.

function markedTitle(page) {
  if (page.title === null && page.standing === "not judged") return make("em", {}, "Title not read");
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
    make(
      "p.finding",
      {},
      make(`span.rule.${severity}`, { title: rules[rule]?.summary ?? "" }, rule),
      " ",
      make("bdi", {}, message),
    );
  const meter = make("span.meter", { style: `--share: ${page.score / 100}` });
  return make(
    `tr.${classOf(page.standing)}`,
    {},
    make("td", {}, make("span.verdict", {}, capitalised(page.standing))),
    make("td.score", {}, page.score === null ? unseen("No score") : [page.score.toFixed(1), meter]),
    make(
      "th",
      { scope: "row" },
      make("p.title", {}, markedTitle(page)),
      absent.length && unseen(`Not in the page: ${absentWords.join(", ")}.`),
      make("p.address", {}, addressOf(page)),
      page.terms.length &&
        make(
          "p.terms",
          {},
          make("span", {}, "Key terms "),
          page.terms.flatMap((term) => [quoted(page, term), " "]),
        ),
    ),
    make(
      "td",
      {},
      page.findings.map((each) => finding(...each)),
      page.accepted.map(([rule, reason]) => finding(rule, "accepted", `Accepted: ${reason}`)),
      page.suggestion &&
        make("p.suggestion", {}, make("span", {}, "Suggested title"), " ", quoted(page, page.suggestion)),
    ),
  );
}

function drawRows(start = view.start, size = ROWS_SHOWN) {
  const { matches, group } = view;
  const shown = matches.slice(start, start + size);
  const total =
    matches.length === pages.length ? counted(pages.length, "page") : counted(matches.length, "matching page");
  const range = shown.length < matches.length ? `${number(start + 1)} to ${number(start + shown.length)} of ` : "";
  byId("rows").replaceChildren(...shown.map(tableRow));
  byId("count").textContent = matches.length
    ? `Showing ${range}${total}${group ? ` titled “${group.title}”` : ""}`
    : "No page matches.";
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
  return (page.text ??= folded(
    [page.address, page.address.includes("%") ? readable(page.address) : "", page.title, page.suggestion, page.terms, page.findings, page.accepted].flat(2).join("\n"),
  ));
}

function markPressed() {
  for (const button of document.querySelectorAll("[data-filter]")) {
    button.setAttribute("aria-pressed", filters[button.dataset.filter].value === button.value);
  }
}

function update() {
  const words = folded(filters.search.value).split(/\s+/).filter(Boolean);
  const chosen = ["standing", "section", "band"]
    .map((name) => [name, filters[name].value])
    .filter(([, value]) => value);
  const rule = filters.rule.value;
  view.matches = sorted.filter(
    (page) =>
      chosen.every(([name, value]) => page[name] === value) &&
      (!rule || rulesOf(page).includes(rule)) &&
      (!view.group || page.group === view.group.group) &&
      words.every((word) => searchText(page).includes(word)),
  );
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

update();
byId("report").hidden = false;
