"use strict";
// The report's data and words, and small parts to draw them with. `html.py` joins all the scripts into one.
// Text from pages reaches the document only as text nodes and attribute values, through `make`.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("results").textContent);
const { lang } = document.documentElement;

const number = new Intl.NumberFormat(lang).format;
const plurals = new Intl.PluralRules(lang);
const capitalised = (text) => text.charAt(0).toLocaleUpperCase(lang) + text.slice(1);

// As much of ICU's message format as the catalogues use here: {name} and {name, plural, one {#…} other {#…}}.
function say(key, values = {}) {
  const pattern = data.patterns[key] ?? data.patterns[`html.${key}`];
  return pattern.replace(/\{(\w+)(?:, *plural,((?:[^{}]+\{[^{}]*\})+))?\}/g, (_, name, forms) => {
    const value = values[name];
    if (!forms) return typeof value === "number" ? number(value) : value;
    const choices = new Map(Array.from(forms.matchAll(/(\S+) *\{(.*?)\}/g), ([, when, text]) => [when, text]));
    const form = choices.get(`=${value}`) ?? choices.get(plurals.select(value)) ?? choices.get("other");
    return form.replaceAll("#", number(value));
  });
}

// The form in which text is searched: as one would type it, with no accents, ligatures or curly marks.
const TYPED = { œ: "oe", æ: "ae", ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const folded = (text) =>
  /^[\0-\x7f]*$/.test(text)
    ? text.toLowerCase()
    : text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/[\u0300-\u036f\xad]/g, "")
        .replace(/[œæßøłđıς]/g, (letter) => TYPED[letter])
        .replace(/[‘’ʼ′]/g, "'")
        .replace(/[“”„«»]/g, '"')
        .replace(/[‐–—−]/g, "-");

// An element: make("p.note", { id }, ...children). Children that are empty, false or 0 are left out.
function make(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  if (classes.length) element.classList.add(...classes);
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

// Text for screen readers only.
const unseen = (text) => make("span.unseen", {}, text);
const languageNames = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

// Text from a page, marked with its language so that a screen reader picks the right voice.
function quoted(page, ...text) {
  const known = /^[a-z]{2,3}$/.test(page.language ?? "") && languageNames.of(page.language);
  return make("bdi", known ? { lang: page.language } : {}, ...text);
}
