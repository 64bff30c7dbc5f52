// The decisions as files: new titles for `aboutness fix`, waivers for the settings, and RGAA marks.

// Control characters, and where a spreadsheet would see a formula. csv.py escapes the same.
const CONTROLS = /[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const FORMULA_START = /(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])/g;

const hex = (character, length) => character.charCodeAt(0).toString(16).padStart(length, "0");
const speltOut = (character) =>
  ({ "\t": "\\t", "\n": "\\n", "\r": "\\r" })[character] ??
  (character > "\xff" ? `\\u${hex(character, 4)}` : `\\x${hex(character, 2)}`);

function csvCell(text) {
  const inert = text.replace(CONTROLS, speltOut).replace(FORMULA_START, "'");
  return `"${inert.replaceAll('"', '""')}"`;
}

const csvTable = (heading, rows) => `\ufeff${[heading, ...rows.map((row) => row.map(csvCell).join(","))].join("\n")}\n`;

function titlesTable() {
  const row = (page) => [page.source, page.path, page.wholeTitle ?? "", decisionOn(page).title];
  return csvTable("source,path,title,new_title", decidedPages("accepted", "edited").map(row));
}

function marksTable() {
  const row = (page) => {
    const marks = Object.keys(CRITERIA).map((criterion) => markOf(page, criterion));
    return [page.address, page.title ?? "", ...marks, ownMarks.has(page.source) ? "yes" : ""];
  };
  return csvTable("address,title,rgaa_8.5,rgaa_8.6,marked_by_reader", pages.map(row));
}

const tomlString = (text) => JSON.stringify(text.toWellFormed()).replace(CONTROLS, (one) => `\\u${hex(one, 4)}`);
// A waiver's path is a pattern, in which a backslash is read as a slash and spaces at the ends are dropped.
const literal = (path) => path.replace(/[*?[$]|^\s|\s$/g, "[$&]").replaceAll("\\", "?");

function waivers() {
  // Without a $, a path covers what lies below it, and itself with any query.
  const queried = new Set(pages.filter(({ path }) => path.includes("?")).map(({ path }) => path.split("?")[0]));
  const patternFor = (path) => literal(path) + (/\.html?$/.test(path) && !queried.has(path) ? "" : "$");
  const tables = decidedPages("rejected").flatMap((page) => {
    const [path, reason] = [patternFor(page.path), decisionOn(page).reason?.trim() || say("usual-reason")];
    const waived = page.findings.filter(([rule]) => !data.obstacles.includes(rule));
    return waived.map(
      ([rule]) => `[[waivers]]\npath = ${tomlString(path)}\nrule = "${rule}"\nreason = ${tomlString(reason)}\n`,
    );
  });
  return [`# ${say("waivers-note")}\n`, ...tables].join("\n");
}

function download(name, type, text) {
  make("a", { download: name, href: URL.createObjectURL(new Blob([text], { type })) }).click();
}

byId("download-titles").onclick = () => download("titles.csv", "text/csv", titlesTable());
byId("download-marks").onclick = () => download("rgaa.csv", "text/csv", marksTable());
byId("download-waivers").onclick = () => download("waivers.toml", "application/toml", waivers());
