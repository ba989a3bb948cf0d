// Talks to `gabarito mark`, and keeps up with what changes elsewhere: in another tab, by hand, or
// by a regrade. The server counts those changes in a version.

const POLL_MILLISECONDS = 1500;
const token = new URLSearchParams(location.search).get("token");
// The version that the rows of the list are right for, and that which the whole class was drawn at.
let rowsVersion = Number($("#troubles").dataset.version);
let classVersion = rowsVersion;
let isDeskStale = false;

// Throws an error that has the server's words and, after a clash, the value that is there now.
async function ask(path, { query = {}, body } = {}) {
  const url = `${path}?${new URLSearchParams({ ...query, token })}`;
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let reply;
  try {
    reply = await (await fetch(url, body ? post : {})).json();
  } catch {
    throw Object.assign(new Error($("#troubles").dataset.offline), { isOffline: true });
  }
  if (reply.error) {
    throw Object.assign(new Error(reply.error), { current: reply.current, isFinal: reply.is_final });
  }
  return reply;
}

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

async function loadDesk(key) {
  document.activeElement?.blur();
  await saveAll();
  try {
    return parsed((await ask("student", { query: { key } })).desk);
  } catch (error) {
    toast(error.message);
    return null;
  }
}

// Takes in the answer to a change of this tab's own.
function takeReply(key, reply) {
  for (const row of $$("tr", parsed(reply.rows))) {
    const old = rowOf(row.dataset.student);
    row.hidden = old?.hidden;
    old?.replaceWith(row);
  }
  if (rowsVersion === reply.before) {
    rowsVersion = reply.version;
  }
  if (!openKey) {
    showList(readAddress());
  } else if (key === openKey) {
    updateResults(parsed(reply.desk));
  }
}

// Redraws the points and notes of the open desk, and leaves its boxes as they are.
function updateResults(desk) {
  if ($(".desk", desk).dataset.code !== $("#desk .desk").dataset.code) {
    return;
  }
  const fresh = $$("[data-live]", desk);
  for (const [index, old] of $$("#desk [data-live]").entries()) {
    if (fresh[index] && !old.isEqualNode(fresh[index])) {
      old.replaceWith(fresh[index]);
    }
  }
}

async function keepUp() {
  try {
    await saveAll();
    const { version, trouble } = await ask("version");
    showFileTrouble(trouble);
    if (version !== rowsVersion || (version !== classVersion && !openKey)) {
      await redrawClass();
    }
    await redrawDesk();
  } catch (error) {
    showFileTrouble(error.message);
  }
  setTimeout(keepUp, POLL_MILLISECONDS);
}

function showFileTrouble(text) {
  $("#file-trouble").hidden = !text;
  if ($("#file-trouble").textContent !== text) {
    $("#file-trouble").textContent = text;
  }
}

async function redrawClass() {
  const reply = await ask("class");
  const focused = document.activeElement;
  const focusedKey = focused.closest("#students tr")?.dataset.student;
  const fresh = $("#class", parsed(reply.class));
  for (const [index, details] of $$("details", fresh).entries()) {
    details.open = $$("#class details")[index]?.open;
  }
  fresh.hidden = Boolean(openKey);
  $("#class").replaceWith(fresh);
  if (rowsVersion !== reply.version) {
    isDeskStale = true;
  }
  rowsVersion = classVersion = reply.version;
  showList(readAddress());
  if (focused.id === "search") {
    $("#search").focus({ preventScroll: true });
  }
  rowOf(focusedKey)?.querySelector("a").focus({ preventScroll: true });
}

// Waits while the teacher is at work in the desk. A value that changed meanwhile is then a clash.
async function redrawDesk() {
  if (!isDeskStale || !openKey || isAtWork()) {
    return;
  }
  const key = openKey;
  const { desk } = await ask("student", { query: { key } });
  if (key === openKey && !isAtWork()) {
    isDeskStale = false;
    putDesk(key, parsed(desk));
  }
}

function isAtWork() {
  const isInABox = document.hasFocus() && document.activeElement.closest("[data-field], .listing, .suggestions");
  return isInABox || edits.size > 0 || $("dialog[open]");
}

