// Offers earlier comments under the box that is being written in.

const MOST_SUGGESTIONS = 5;

// Matches the box's last line, so that several earlier comments can follow one another.
function suggestFor(box) {
  const lines = box.value.split("\n").map((line) => line.trim());
  const words = fold(lines.at(-1)).split(/\s+/);
  const earlier = $("#earlier").dataset.comments.split("\n").filter(Boolean);
  const fitting = earlier.filter(
    (text) => !lines.includes(text) && !isOwnDraft(text, box) && words.every((word) => fold(text).includes(word)),
  );
  const list = document.createElement("div");
  list.className = "suggestions";
  list.append(...fitting.slice(0, MOST_SUGGESTIONS).map((text) => suggestion(text, box)));
  $(".suggestions")?.remove();
  if (fitting.length > 0) {
    box.after(list);
  }
}

// What was saved of this very box a moment ago is among the earlier comments too.
function isOwnDraft(text, box) {
  return box.dataset.was?.split("\n").at(-1).trim() === text;
}

function suggestion(text, box) {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = text;
  // Some browsers give a clicked button no focus, and the list would go before the click ends.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    box.value = [...box.value.split("\n").slice(0, -1), text].join("\n");
    focusAtEnd(box);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return button;
}

// Returns whether the key did anything.
function onKeyInSuggestions(button, key) {
  const box = button.parentNode.previousElementSibling;
  const targets = {
    ArrowDown: button.nextElementSibling ?? button,
    ArrowRight: button.nextElementSibling ?? button,
    ArrowUp: button.previousElementSibling ?? box,
    ArrowLeft: button.previousElementSibling ?? box,
    Escape: box,
  };
  targets[key]?.focus();
  return key in targets;
}

function enterSuggestions(box) {
  const first = $(".suggestions button", box.parentNode);
  const isAtTheEnd = box.selectionStart === box.value.length;
  if (first && isAtTheEnd) {
    first.focus();
  }
  return Boolean(first) && isAtTheEnd;
}

