// Sorts and filters the topics. Without it the page is whole, in the corpus's order.
const list = document.getElementById("list");
const topics = [...list.children];
const form = document.getElementById("filters");
const heads = [...document.querySelectorAll(".heads button")];
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searched = topics.map((topic) => fold(topic.dataset.words + " " + topic.querySelector(".summary").textContent));

const KINDS = {
  all: () => true,
  whole: (data) => Number(data.support) === 1,
  weak: (data) => Number(data.support) < 0.5,
  empty: (data) => Number(data.sources) === 0,
};

function filter() {
  const { words, genre, kind } = form.elements;
  const wanted = fold(words.value).split(/\s+/);
  topics.forEach((topic, place) => {
    topic.hidden = !(
      wanted.every((word) => searched[place].includes(word)) &&
      (!genre.value || JSON.parse(topic.dataset.genreNames).includes(genre.value)) &&
      KINDS[kind.value](topic.dataset)
    );
  });
  const shown = topics.filter((topic) => !topic.hidden).length;
  document.getElementById("shown").textContent = `Showing ${shown} of ${topics.length}`;
}

function sort(head) {
  const { key } = head.dataset;
  const first = key === "title" ? "ascending" : "descending";
  const other = key === "title" ? "descending" : "ascending";
  const order = head.dataset.order === first ? other : first;
  const collator = new Intl.Collator(undefined, { numeric: true });
  const compare = key === "title" ? collator.compare : (one, two) => one - two;
  const sign = order === "ascending" ? 1 : -1;
  for (const topic of topics.toSorted((one, two) => sign * compare(one.dataset[key], two.dataset[key]))) {
    list.append(topic);
  }
  for (const each of heads) {
    delete each.dataset.order;
    each.setAttribute("aria-label", `Sort by ${each.textContent}`);
  }
  head.dataset.order = order;
  head.setAttribute("aria-label", `Sorted by ${head.textContent}, ${order}`);
}

for (const head of heads) {
  head.disabled = false;
  head.addEventListener("click", () => sort(head));
}
form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
// A browser fills the form in again when one comes back to the page.
addEventListener("pageshow", filter);

// Browsers print a closed element closed.
let closed = [];
addEventListener("beforeprint", () => {
  closed.push(...document.querySelectorAll("details:not([open])"));
  for (const each of closed) each.open = true;
});
addEventListener("afterprint", () => {
  for (const each of closed) each.open = false;
  closed = [];
});
