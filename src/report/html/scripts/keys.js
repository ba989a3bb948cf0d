// What each click and key does. The marking page adds to `actions` and `shortcuts`.

// A button names its action in `data-do`.
const actions = {
  next: () => step(1),
  previous: () => step(-1),
  nextUnmarked: () => nextUnmarked(),
  help: () => $("#help").showModal(),
  closeDialog: () => $("dialog[open]").close(),
  search: async () => {
    await (openKey || readAddress().tab ? go({ student: "", tab: "" }) : null);
    $("#search").select();
  },
};
const shortcuts = { j: "next", k: "previous", n: "nextUnmarked", "?": "help", "/": "search" };

const isTypedIn = (element) => element.matches("input, textarea, select");

function onClick(event) {
  const target = event.target.closest("[data-do], [data-student], [data-tab], [data-sort], [data-show]");
  if (!target) {
    return;
  }
  const { student, tab, sort, show } = target.dataset;
  const link = event.target.closest("a");
  if (link && student && (event.ctrlKey || event.metaKey || event.type === "auxclick")) {
    // The browser opens it in a new tab.
    link.href = addressWith({ student });
    return;
  }
  if (event.type === "auxclick") {
    return;
  }
  event.preventDefault();
  if (student !== undefined) {
    go({ student });
  } else if (tab !== undefined) {
    openTab(target);
  } else if (sort) {
    sortBy(target);
  } else if (show) {
    adjust({ show: readAddress().show === show ? "" : show });
  } else {
    actions[target.dataset.do]();
  }
}

function onKey(event) {
  const { key, target } = event;
  const isChord = event.ctrlKey !== event.altKey || event.metaKey;
  if (event.defaultPrevented || isChord || $("dialog[open]")) {
    return;
  }
  if (target.id === "search" && (key === "Enter" || key === "ArrowDown")) {
    const link = shownRows()[0]?.querySelector("a");
    key === "Enter" ? link?.click() : link?.focus();
  } else if (key === "Escape" && openKey) {
    go({ student: "" });
  } else if (target.closest("#students tbody") && (key === "ArrowDown" || key === "ArrowUp")) {
    step(key === "ArrowDown" ? 1 : -1);
  } else if (key in shortcuts && !isTypedIn(target)) {
    actions[shortcuts[key]]();
  } else {
    return;
  }
  event.preventDefault();
}

function start() {
  history.scrollRestoration = "manual";
  addEventListener("click", onClick);
  addEventListener("auxclick", onClick);
  addEventListener("keydown", onKey);
  addEventListener("input", ({ target }) => target.id === "search" && adjust({ q: target.value }));
  addEventListener("popstate", showAddress);
  showAddress();
}

