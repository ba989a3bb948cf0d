// Comments on a line of the code, by a click or by the arrow keys.

const allLines = () => $$("#desk [data-file] > li");

function focusLine(line) {
  if (line) {
    line.tabIndex = -1;
    line.focus();
  }
}

function enterCode() {
  focusLine($("#desk [data-file] > .fault") ?? allLines()[0]);
}

function moveInCode(line, distance) {
  const lines = allLines();
  const index = lines.indexOf(line) + distance;
  focusLine(lines[Math.max(0, Math.min(index, lines.length - 1))]);
}

function commentOn(line) {
  let box = $("textarea", line);
  if (!box) {
    const number = [...line.parentNode.children].indexOf(line) + 1;
    box = $("#line-box").content.firstElementChild.cloneNode(true);
    box.dataset.field = `lines.${line.parentNode.dataset.file}:${number}`;
    line.append(box);
  }
  box.hidden = false;
  focusAtEnd(box);
}

function focusAtEnd(box) {
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

// An empty box is hidden and not removed, since it knows what was last saved.
function hideEmptyComments() {
  for (const box of $$("#desk [data-file] textarea")) {
    box.hidden = box.value === "" && !box.parentNode.querySelector(":focus");
  }
}

// Returns whether the key did anything.
function onKeyInCode(line, key) {
  const distances = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: 15, PageUp: -15 };
  if (key in distances) {
    moveInCode(line, distances[key]);
  } else if (key === "Enter" || key === "c") {
    commentOn(line);
  } else {
    return false;
  }
  return true;
}

