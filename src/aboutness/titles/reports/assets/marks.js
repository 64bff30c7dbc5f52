// RGAA marks: the audit's own, and those that the reader gives where the audit could not decide.

// Criterion 8.6 does not apply to a page that has no title, or needs none.
const isMoot = (page, criterion) => criterion === "8.6" && ["NC", "NA"].includes(markOf(page, "8.5"));

function markOf(page, criterion) {
  const mark = page.rgaa[criterion];
  if (mark !== "undecided") return mark;
  return isMoot(page, criterion) ? "NA" : (ownMarks.get(page.source)?.[criterion] ?? mark);
}

function giveMark(page, criterion, mark) {
  const given = { ...ownMarks.get(page.source), [criterion]: mark };
  if (Object.values(given).every((one) => one === "undecided")) ownMarks.delete(page.source);
  else ownMarks.set(page.source, given);
  store(MARKS_KEY, ownMarks);
  // The rows stay as they are, or one that a filter now leaves out would vanish with the focus in it.
  const view = filtered();
  drawOverview(view);
  drawDecisions(view);
}

function rowMarks(page) {
  const lists = new Map();
  const show = () => {
    for (const [criterion, list] of lists) {
      list.value = markOf(page, criterion);
      list.disabled = isMoot(page, criterion);
    }
  };
  const parts = Object.entries(page.rgaa).map(([criterion, mark]) => {
    if (mark !== "undecided") return make("p", {}, say("mark", { criterion, mark }));
    const list = make("select", {}, MARKS.map((one) => new Option(markName(one), one)));
    list.setAttribute("aria-describedby", `title-${page.rank} address-${page.rank}`);
    list.onchange = () => {
      giveMark(page, criterion, list.value);
      show();
    };
    lists.set(criterion, list);
    return make("label", {}, say("mark", { criterion, mark: "" }), list);
  });
  show();
  return make("div.marks", {}, parts);
}
