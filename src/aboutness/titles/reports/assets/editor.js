// The part of a row in which the reader accepts, edits or rejects a suggestion, and sees it as a search result.

// `aboutness fix` refuses a longer title.
const LONGEST_NEW_TITLE = 400;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = '20px Arial, "Liberation Sans", sans-serif';
const pixels = (text) => Math.round(ruler.measureText(text).width);

// Search engines cut a title after the last word that fits.
function asListed(title) {
  if (pixels(title) <= data.mostPixels) return title;
  let kept = "";
  for (const { segment } of new Intl.Segmenter(lang, { granularity: "word" }).segment(title)) {
    if (kept && pixels(`${kept}${segment} …`) > data.mostPixels) break;
    kept += segment;
  }
  return `${kept.trim()} …`;
}

function searchResult(page, title) {
  const link = linkTo(page);
  const trail = shownAddress(WEB.test(link ?? "") ? link : page.address).replace(/\/(index\.html?)?$/, "");
  const measure = { length: Array.from(title).length, width: pixels(title), most: data.mostPixels };
  return [
    make("p.site", {}, make("bdi", {}, trail.replaceAll("/", " › "))),
    make("p.headline", {}, quoted(page, asListed(title))),
    make("p.snippet", {}, quoted(page, page.description ?? page.sentence)),
    make("p.note", {}, say("measure", measure)),
  ];
}

function editor(page) {
  const titleId = `title-${page.rank}`;
  const state = () => decisionOn(page).state;
  const proposed = () => (state() === "rejected" ? null : (decisionOn(page).title ?? page.suggestion));
  const action = (key, onclick) => {
    const button = make("button.plain.small", { onclick }, say(key));
    button.setAttribute("aria-describedby", titleId);
    return button;
  };
  const field = (key, input) => make("label", { hidden: true }, say(key), input);
  const set = (decision) => {
    decide([[page, decision]]);
    show();
  };

  const suggestion = make("p.suggestion", {});
  const input = make("input", { maxLength: LONGEST_NEW_TITLE, dir: "auto" });
  const reason = make("input", { placeholder: say("usual-reason"), value: decisionOn(page).reason ?? "" });
  const [titleField, reasonField] = [field("new-title", input), field("reason", reason)];
  const preview = make("div.preview", { hidden: true, role: "group", ariaLabel: say("preview") });
  const status = make("span.decision", { role: "status" });

  // Pressing a button again takes its decision back. An edited title is accepted already.
  const accept = action("accept", () => {
    titleField.hidden = true;
    set(state() === "accepted" ? UNDECIDED : state() === "edited" ? decisionOn(page) : acceptance(page));
  });
  const reject = action(page.suggestion ? "reject" : "keep", () => {
    titleField.hidden = true;
    set(state() === "rejected" ? UNDECIDED : { state: "rejected", reason: reason.value });
  });
  const edit = action(page.suggestion ? "edit" : "write", () => {
    titleField.hidden = preview.hidden = !titleField.hidden;
    input.value = proposed() ?? page.suggestion ?? page.title ?? "";
    show();
    input.focus();
  });
  const look = action("preview", () => {
    preview.hidden = !preview.hidden;
    show();
  });
  const copy = action("copy", async () => {
    try {
      await navigator.clipboard.writeText(proposed());
      status.textContent = say("copied");
    } catch {
      // Browsers keep the clipboard from a report that is served over plain HTTP.
      getSelection().selectAllChildren(suggestion.lastChild);
      status.textContent = say("copy-by-hand");
    }
  });

  input.oninput = () => {
    const title = input.value.replace(CONTROLS, " ").trim();
    if (!title || title === page.wholeTitle) set(UNDECIDED);
    else set(title === page.suggestion ? acceptance(page) : { state: "edited", title });
  };
  input.onkeydown = ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    input.oninput();
    edit.click();
    setTimeout(() => edit.focus()); // If it got the focus at once, this same Enter would press it.
  };
  reason.oninput = () => decide([[page, { state: "rejected", reason: reason.value }]]);

  const buttons = make("div.actions", {}, page.suggestion && accept, edit, reject, look, copy, status);
  const element = make("div.editor", {}, suggestion, buttons, titleField, reasonField, preview);

  function show() {
    const title = proposed() ?? page.suggestion;
    element.className = `editor is-${state()}`;
    suggestion.hidden = !title;
    suggestion.replaceChildren(make("span", {}, say(state() === "edited" ? "new-title" : "suggestion")), " ", quoted(page, title));
    accept.ariaPressed = String(["accepted", "edited"].includes(state()));
    reject.ariaPressed = String(state() === "rejected");
    edit.ariaExpanded = String(!titleField.hidden);
    look.ariaExpanded = String(!preview.hidden);
    copy.hidden = !proposed();
    reasonField.hidden = state() !== "rejected";
    status.textContent = state() === "open" ? "" : say(state());
    if (!preview.hidden) preview.replaceChildren(...searchResult(page, proposed() ?? page.title ?? ""));
  }

  show();
  return element;
}
