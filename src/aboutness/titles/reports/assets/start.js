// Draws the report from its address, at first and whenever that changes.

let isPrinting = false;

function update() {
  choices = new URLSearchParams(location.hash.slice(1));
  const focused = document.activeElement;
  const view = filtered();
  if (fields.search.value !== chosen("search")) fields.search.value = chosen("search");
  if (byId("base").value !== chosen("base")) byId("base").value = chosen("base");
  drawOverview(view);
  drawChips();
  drawDecisions(view);
  drawOrder();
  drawRows(view);
  // Drawing replaced the button that had the focus, so give the focus to its replacement.
  if (focused?.dataset.filter && !focused.isConnected) {
    const buttons = document.querySelectorAll(`[data-filter="${focused.dataset.filter}"]`);
    [...buttons].find((button) => button.value === focused.value)?.focus({ preventScroll: true });
  }
}

// Back undoes a whole search, not each letter of it.
const typed = (name, value) => choose({ [name]: value }, { replaces: Boolean(chosen(name) && value) });

byId("filters").oninput = ({ target: { name, value } }) => (name === "search" ? typed(name, value) : choose({ [name]: value }));
byId("filters").onsubmit = (event) => event.preventDefault();
byId("base").oninput = ({ target }) => typed("base", target.value);
byId("dead").onchange = ({ target }) => choose({ dead: target.checked ? "listed" : "" });
byId("clear").onclick = () => choose(noFilters());
byId("partial").lastChild.onclick = () => {
  choose(noFilters());
  byId("tiles").firstChild.focus();
};
byId("jump").onclick = (event) => {
  event.preventDefault(); // Otherwise #pages would replace the filters in the address.
  byId("pages").focus();
};
addEventListener("popstate", update);
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    isPrinting = event === "beforeprint";
    update();
  });
}

byId("base-field").hidden = Boolean(data.folder) || pages.every((page) => page.url || WEB.test(page.address));
byId("decisions").hidden = !pages.some((page) => page.needsWork || Object.values(page.rgaa).includes("undecided"));
drawGlossary();
update();
byId("report").hidden = false;
