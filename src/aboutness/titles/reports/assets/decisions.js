// What the reader has decided on each title. It is kept in the browser, so that a reload loses nothing.

const STATES = ["open", "accepted", "edited", "rejected"];
const UNDECIDED = { state: "open" };
const DECISIONS_KEY = `aboutness-decisions-${data.identity}`;
const MARKS_KEY = `aboutness-marks-${data.identity}`;

function stored(key) {
  try {
    return new Map(JSON.parse(localStorage.getItem(key)));
  } catch {
    return null; // A preview in a mail program may allow no storage.
  }
}

// By a page's source: { state, title, reason }.
let decisions = stored(DECISIONS_KEY) ?? new Map();
// By a page's source: the reader's RGAA mark for each criterion that the audit left undecided.
let ownMarks = stored(MARKS_KEY) ?? new Map();
let isStored = true;

function store(key, entries) {
  try {
    localStorage.setItem(key, JSON.stringify([...entries]));
    isStored = true;
  } catch {
    isStored = false;
  }
}

const decisionOn = (page) => decisions.get(page.source) ?? UNDECIDED;
const decidedPages = (...states) => pages.filter((page) => page.needsWork && states.includes(decisionOn(page).state));

function decide(changes) {
  for (const [page, decision] of changes) {
    if (decision === UNDECIDED) decisions.delete(page.source);
    else decisions.set(page.source, decision);
  }
  store(DECISIONS_KEY, decisions);
  drawDecisions(filtered());
}

const acceptance = (page) => ({ state: "accepted", title: page.suggestion });

function drawDecisions({ matches, by }) {
  const groups = by("decision");
  const label = (state) => (STATES.includes(state) ? say(state) : state);
  drawOptions("decision", STATES.map((state) => [state, groups.get(state) ?? []]), label);

  const all = [...decisions.values()];
  const kept = all.filter(({ state }) => state === "rejected").length;
  const open = matches.filter((page) => page.suggestion && decisionOn(page) === UNDECIDED);
  byId("decided").textContent = say("decisions", { titles: all.length - kept, kept });
  byId("download-titles").disabled = all.length === kept;
  byId("download-waivers").disabled = !kept;
  byId("forget").disabled = !all.length && !ownMarks.size;
  byId("accept-all").hidden = !open.length;
  byId("accept-all").textContent = say("accept-all", { count: open.length });
  byId("accept-all").onclick = () => {
    decide(open.map((page) => [page, acceptance(page)]));
    update();
    byId("download-titles").focus();
  };
}

byId("forget").onclick = () => {
  if (!confirm(say("forget-question"))) return;
  ownMarks.clear();
  store(MARKS_KEY, ownMarks);
  decide(decidedPages(...STATES).map((page) => [page, UNDECIDED]));
  update();
  byId("pages").focus();
};

addEventListener("beforeunload", (event) => isStored || event.preventDefault());
// The report may be open in two tabs, and neither must write over the other's decisions.
addEventListener("storage", ({ key }) => {
  if (key !== DECISIONS_KEY && key !== MARKS_KEY) return;
  decisions = stored(DECISIONS_KEY) ?? decisions;
  ownMarks = stored(MARKS_KEY) ?? ownMarks;
  update();
});
