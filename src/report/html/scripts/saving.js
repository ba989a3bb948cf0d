// Saves what is typed, one edit at a time. An edit that fails stays in sight, with its text.
//
// Each edit tells the server what the value was, so that it cannot overwrite a change that this
// tab has not seen.

const TYPING_PAUSE_MILLISECONDS = 300;
// The edits that are not saved yet, by student and field.
const edits = new Map();
let saving = Promise.resolve();
let typingTimer;

function savedValueOf(box) {
  return box.dataset.was ?? box.defaultValue ?? $("[selected]", box)?.value ?? "";
}

function noteEdit(box, field = box.dataset.field) {
  const id = JSON.stringify([openKey, field]);
  const edit = edits.get(id) ?? { id, student: openKey, field, was: savedValueOf(box) };
  if (!edits.has(id) && box.value === edit.was) {
    return;
  }
  Object.assign(edit, { box, value: box.value, code: $("#desk .desk").dataset.code, isRefused: false });
  edits.set(id, edit);
  showSaving();
}

function saveSoon() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(saveAll, TYPING_PAUSE_MILLISECONDS);
}

// Resolves when every edit so far has been tried.
function saveAll() {
  saving = saving.then(async () => {
    for (const edit of edits.values()) {
      if (!edit.isRefused) {
        await save(edit);
      }
    }
    showSaving();
  });
  return saving;
}

async function save(edit) {
  const { student, field, was, value, code } = edit;
  let reply;
  try {
    reply = await ask("save", { body: { student, field, was, value, code } });
  } catch (error) {
    edit.isRefused = !error.isOffline;
    edit.current = error.current;
    return showUnsaved(edit, error);
  }
  edit.was = edit.box.dataset.was = value;
  // More may have been typed while this was on its way.
  if (edit.value === value) {
    forget(edit);
  }
  takeReply(student, reply);
  $("#saved")?.setAttribute("data-has-saved", "");
}

function forget(edit) {
  edits.delete(edit.id);
  edit.notice?.remove();
  edit.box.ariaInvalid = null;
}

function showSaving() {
  const label = $("#saved");
  if (label) {
    const isWaiting = [...edits.values()].some((edit) => !edit.notice);
    const done = edits.size === 0 && "hasSaved" in label.dataset ? label.dataset.saved : "";
    label.textContent = isWaiting ? label.dataset.saving : done;
  }
}

function showUnsaved(edit, error) {
  if (!edit.notice) {
    edit.notice = $("#unsaved").content.firstElementChild.cloneNode(true);
    $(".retry", edit.notice).addEventListener("click", () => insist(edit));
    $(".discard", edit.notice).addEventListener("click", () => discard(edit));
    $("#troubles").append(edit.notice);
  }
  const name = rowOf(edit.student)?.querySelector("a").textContent ?? edit.student;
  $(".whose", edit.notice).textContent = `${name} · ${edit.box.ariaLabel ?? edit.field}.`;
  $(".why", edit.notice).textContent = error.message;
  $(".retry", edit.notice).hidden = error.isFinal;
  $(".text", edit.notice).textContent = edit.value;
  edit.box.ariaInvalid = true;
}

// The teacher has read what is there now, and wants their own value all the same.
function insist(edit) {
  Object.assign(edit, { was: edit.current ?? edit.was, code: null, isRefused: false });
  isDeskStale = true;
  saveAll();
}

function discard(edit) {
  edit.box.value = edit.box.dataset.was = edit.current ?? edit.was;
  forget(edit);
}

