// Unpacks the pages' results, and makes the links to the pages.

// An unclosed title element swallows its page. Only the downloads need all of it.
const LONGEST_SHOWN = 500;
const NOTHING = [];
const BANDS = Array.from({ length: 10 }, (_, band) => String(band * 10));
const CRITERIA = { "8.5": "has-title", "8.6": "is-relevant" };
const MARKS = ["C", "NC", "NA", "undecided"];
const WEB = /^https?:\/\//i;

const pages = data.pages.map((row, rank) => {
  const [address, section, standing, score, whole, marks, findings, accepted, terms, group, language, rgaa, url] = row;
  const [isDead, causes = NOTHING, suggestion, heading, sentence, description, origin, source, path] = row.slice(13);
  const rules = findings.map(([rule]) => rule);
  if (accepted.length) rules.push("accepted");
  return {
    rank,
    address,
    source: source ?? address,
    path: path ?? address,
    url,
    isDead,
    origin,
    section,
    language,
    standing,
    score,
    band: score === null ? null : BANDS[Math.min(Math.floor(score / 10), 9)],
    rgaa: { "8.5": rgaa[0], "8.6": rgaa[1] },
    wholeTitle: whole,
    title: whole?.length > LONGEST_SHOWN ? `${whole.slice(0, LONGEST_SHOWN)}…` : whole,
    marks,
    findings,
    rules,
    accepted,
    causes,
    needsWork: causes.length > 0,
    group,
    suggestion,
    heading,
    sentence,
    description,
    terms,
    searched: null,
  };
});
delete data.pages;

const rules = { ...data.rules, accepted: ["set-aside", "set-aside-summary", "set-aside-help"].map((key) => say(key)) };
const ruleName = (rule) => rules[rule]?.[0] ?? rule;
const standingName = (standing, form = "name") => capitalised(say(`standing.${standing}.${form}`));
const bandName = (band) => say("band", { from: Number(band), to: Number(band) + 10 });
const sectionName = (section) => (section.endsWith("/") ? section : say("top-level"));

// `keysOf` gives a page's key, a list of them, or null.
function grouped(some, keysOf) {
  const groups = new Map();
  const add = (key, page) => (groups.get(key) ?? groups.set(key, []).get(key)).push(page);
  for (const page of some) {
    const keys = keysOf(page);
    if (Array.isArray(keys)) for (const key of keys) add(key, page);
    else if (keys !== null) add(keys, page);
  }
  return groups;
}

// The pages that share a title, by their duplicate group.
const twins = grouped(pages, (page) => page.group);

// Only letters and digits are unescaped, since a control character could make one address look like another.
function readable(address) {
  return address.replace(/(%[89a-f][\da-f])+/gi, (escaped) => {
    const text = new URLSearchParams(`=${escaped}`).get("");
    return /^[\p{L}\p{M}\p{N}]+$/u.test(text) ? text : escaped;
  });
}

// The address or folder that the reader typed for the site, or else the relative link from this report.
function folderLink() {
  const base = chosen("base").trim().replaceAll("\\", "/").replace(/\/?$/, "/");
  if (WEB.test(base) || /^file:/i.test(base)) return base;
  if (/^(\/.|[a-z]:\/)/i.test(base)) return `file:///${base.replace(/^\/+/, "").replace(/[%?#]/g, encodeURIComponent)}`;
  return /^[\w.-]+\.[a-z]{2,}\//i.test(base) ? `https://${base}` : data.folder;
}

function linkTo({ address, url }) {
  if (WEB.test(address)) return address;
  const folder = folderLink();
  return folder ? folder + address.toWellFormed().split("/").map(encodeURIComponent).join("/") : url;
}

const shownAddress = (address) => (WEB.test(address) ? readable(address).replace(WEB, "") : address);

function addressOf(page) {
  const [href, text] = [linkTo(page), make("bdi", {}, shownAddress(page.address))];
  return href ? make("a", { href, target: "_blank" }, text) : text;
}
