"use strict";
// The results, and small parts to draw them with. `html.py` joins this, overview.js and table.js into one script.
// Text from pages reaches the document only as text nodes and attribute values, through `make`.

const ROWS_SHOWN = 50;
const ROWS_PRINTED = 1000;
const BARS_SHOWN = 7;
const GROUPS_SHOWN = 10;
const ADDRESSES_SHOWN = 4;
const BANDS = Array.from({ length: 10 }, (_, band) => `${band * 10} to ${band * 10 + 10}`);
const MEANINGS = {
  failed: "The title must be fixed",
  "to review": "A person should look",
  "not judged": "Not read, or needs no title",
  passed: "The title describes the page",
};

const ACCEPTED = {
  summary: "The project has set the finding aside.",
  help: "A waiver or the baseline covers it, so it does not count in the verdict.",
};

const byId = (id) => document.getElementById(id);
const { standings, rules, pages: rows } = JSON.parse(byId("results").textContent);
const pages = rows.map((row, rank) => {
  const [address, section, standing, score, title, marks, findings, accepted, suggestion, terms, group, language] = row;
  const band = score === null ? null : BANDS[Math.min(Math.floor(score / 10), 9)];
  return {
    address,
    section,
    standing,
    score,
    title,
    marks,
    findings,
    accepted,
    suggestion,
    terms,
    group,
    language,
    band,
    rank,
  };
});

const filters = byId("filters").elements;
const view = { matches: pages, start: 0, sort: "verdict", descending: false, group: null };

const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const classOf = (standing) => standing.replace(" ", "-");
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
const unseen = (text) => make("span.unseen", {}, text);
const having = (standing, some) => some.filter((page) => page.standing === standing);
const rulesOf = (page) => [...page.findings.map(([rule]) => rule), ...(page.accepted.length ? ["accepted"] : [])];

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

// Only letters and digits are unescaped, since a control character could make one address look like another.
function readable(address) {
  return address.replace(/(%[89a-f][\da-f])+/gi, (escaped) => {
    const text = new URLSearchParams(`=${escaped}`).get("");
    return /^[\p{L}\p{M}\p{N}]+$/u.test(text) ? text : escaped;
  });
}

function addressOf({ address }) {
  const web = /^https?:\/\//i;
  return web.test(address) ? make("a", { href: address }, readable(address).replace(web, "")) : make("bdi", {}, address);
}
