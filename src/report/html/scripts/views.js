// Shows the class or one student's desk, as the address says. `loadDesk` gives a desk's markup.

const TOAST_MILLISECONDS = 5000;
const classTitle = document.title;
// The key of the student whose desk is shown, and where the list was scrolled to before.
let openKey = "";
let listScroll = 0;
let toastTimer;

async function showAddress() {
  const address = readAddress();
  const key = rowOf(address.student) ? address.student : "";
  // The list stands still while the teacher goes from one student to the next.
  if (!key || !openKey) {
    showList(address);
  }
  if (key === openKey) {
    return;
  }
  if (!key) {
    return closeDesk();
  }
  const desk = await loadDesk(key);
  // The teacher may have moved on meanwhile.
  if (desk && readAddress().student === key) {
    openDesk(key, desk);
  }
}

function openDesk(key, desk) {
  if (!openKey) {
    listScroll = scrollY;
  }
  $("#class").hidden = true;
  $("#desk").hidden = false;
  putDesk(key, desk);
  document.title = $("a", rowOf(key)).textContent;
  scrollTo(0, 0);
  $("#desk h1").focus();
}

function putDesk(key, desk) {
  // This saves a box that is being typed in, while it is still its own student's.
  document.activeElement?.blur();
  openKey = key;
  $("#desk").replaceChildren(desk);
  const rows = shownRows();
  const position = rows.indexOf(rowOf(key)) + 1;
  $("#position").textContent = position ? `${position} / ${rows.length}` : "";
}

function closeDesk() {
  document.activeElement?.blur();
  const row = rowOf(openKey);
  openKey = "";
  $("#desk").hidden = true;
  $("#desk").replaceChildren();
  $("#class").hidden = false;
  document.title = classTitle;
  scrollTo(0, listScroll);
  row?.querySelector("a").focus();
}

// Lists the rows that are shown after the current one, or before it, the nearest first.
function rowsOnward(direction) {
  const rows = direction > 0 ? allRows() : allRows().reverse();
  const current = rowOf(readAddress().student) ?? document.activeElement.closest("tr");
  return rows.slice(rows.indexOf(current) + 1).filter((row) => !row.hidden);
}

function step(direction) {
  const [row] = rowsOnward(direction);
  if (row && openKey) {
    go({ student: row.dataset.student });
  } else if (row) {
    $("a", row).focus();
  }
}

// Goes round to the next student who needs the teacher: to mark first, then those with a problem.
function nextUnmarked() {
  const others = [...rowsOnward(1), ...shownRows()].filter((row) => row.dataset.student !== openKey);
  const unmarked = others.find((row) => hasTag(row, "unmarked"));
  const row = unmarked ?? others.find((row) => hasTag(row, "ungraded") || hasTag(row, "flagged"));
  return row ? go({ student: row.dataset.student }) : toast($("#toast").dataset.allMarked);
}

function toast(text) {
  $("#toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), TOAST_MILLISECONDS);
}

async function openTab(link) {
  await go({ tab: link.dataset.tab });
  const mistake = $$("#mistakes details")[link.dataset.mistake];
  if (mistake) {
    mistake.open = true;
    $("summary", mistake).focus();
  }
}

