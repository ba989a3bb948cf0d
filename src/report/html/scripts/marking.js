// The keys and events of the marking page, on top of those that index.html has.

const markBoxes = () => $$("#desk .mark");
const isStillToMark = (box) => box.classList.contains("manual") && box.value === "";

Object.assign(actions, {
  mark: () => (markBoxes().find(isStillToMark) ?? markBoxes()[0])?.select(),
  comment: () => openKey && focusAtEnd($("#comment")),
  line: enterCode,
  give: openGiving,
  nextUnmarked: async () => {
    document.activeElement.blur();
    await saveAll();
    const unsaved = [...edits.values()].find((edit) => edit.student === openKey && edit.box.isConnected);
    unsaved ? unsaved.box.focus() : nextUnmarked();
  },
});
Object.assign(shortcuts, { m: "mark", c: "comment", l: "line", g: "give" });

// Enter goes on to the next mark that is still to give, and from the last to the comment.
function leaveMark(box) {
  const later = markBoxes().slice(markBoxes().indexOf(box) + 1);
  const next = later.find(isStillToMark);
  next ? next.select() : actions.comment();
}

// Returns whether the key did anything.
function onMarkingKey({ key, target, ctrlKey, metaKey }) {
  if (key === "Enter" && (ctrlKey || metaKey)) {
    $("#give[open]") ? $("#give form").requestSubmit() : actions.nextUnmarked();
    return true;
  }
  if (target.closest(".suggestions")) {
    return onKeyInSuggestions(target, key);
  }
  if (key === "ArrowDown" && target.matches("textarea")) {
    return enterSuggestions(target);
  }
  if (key === "Escape" && target.matches("[data-field], [data-file] > li")) {
    const line = target.parentNode.closest("[data-file] > li");
    line ? focusLine(line) : $("#desk h1").focus({ preventScroll: true });
    return true;
  }
  if (target.matches(".mark") && (key === "ArrowDown" || key === "ArrowUp")) {
    markBoxes()[markBoxes().indexOf(target) + (key === "ArrowDown" ? 1 : -1)]?.select();
    return true;
  }
  if (/^[\d.,]$/.test(key) && !isTypedIn(target) && !ctrlKey && !metaKey) {
    // The key goes on to be typed there. It never starts an override.
    markBoxes().find(isStillToMark)?.focus();
    return false;
  }
  if (key === "Enter" && target.matches("input[data-field]")) {
    leaveMark(target);
    return true;
  }
  return target.matches("[data-file] > li") && !ctrlKey && !metaKey && onKeyInCode(target, key);
}

function onInput({ target }) {
  if (target.matches("textarea")) {
    suggestFor(target);
  }
  // Half of a number may be no number, so a mark waits until its box is left.
  if (target.matches("textarea[data-field]")) {
    noteEdit(target);
    saveSoon();
  }
}

function onChange({ target }) {
  if (target.matches("[data-field]")) {
    noteEdit(target);
    saveAll();
  } else if (target.name === "group") {
    listMarksToGive();
  }
}

function onFocus({ target }) {
  if (target.matches("textarea")) {
    suggestFor(target);
  } else if (!target.closest(".suggestions")) {
    $(".suggestions")?.remove();
  }
  hideEmptyComments();
}

function onMarkingClick({ target }) {
  const line = target.closest("[data-file] > li");
  if (target.dataset.confirms) {
    noteEdit(target, target.dataset.confirms);
    saveAll();
  } else if (line && !target.closest("textarea, .suggestions") && getSelection().isCollapsed) {
    commentOn(line);
  }
}

function warnOfUnsavedEdits(event) {
  document.activeElement?.blur();
  if (edits.size > 0) {
    saveAll();
    event.preventDefault();
  }
}

document.addEventListener("keydown", (event) => openKey && onMarkingKey(event) && event.preventDefault());
document.addEventListener("input", onInput);
document.addEventListener("change", onChange);
document.addEventListener("focusin", onFocus);
document.addEventListener("click", onMarkingClick);
document.addEventListener("submit", (event) => {
  if (event.target.closest("#give")) {
    event.preventDefault();
    give(event.target);
  }
});
addEventListener("beforeunload", warnOfUnsavedEdits);
start();
keepUp();
