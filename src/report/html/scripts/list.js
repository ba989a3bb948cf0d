// Searches, filters and sorts the table of students.

// These letters have no accent to take off.
const PLAIN_LETTERS = { ø: "o", ł: "l", ß: "ss", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ħ: "h" };
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// Lower case, without accents or apostrophes.
function fold(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’‘ʼ`´]/gu, "");
  return bare.replace(/[^ -~]/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

const allRows = () => [...$("#students tbody").children];
const shownRows = () => allRows().filter((row) => !row.hidden);
const rowOf = (key) => $(`#students tr[data-student="${CSS.escape(key ?? "")}"]`);
const hasTag = (row, tag) => row.dataset.tags.split(" ").includes(tag);

function showList({ tab, q, show, sort }) {
  for (const panel of $$("[data-panel]")) {
    panel.hidden = panel.dataset.panel !== tab;
  }
  for (const link of $$(".tabs a")) {
    link.ariaCurrent = link.dataset.tab === tab ? "page" : null;
  }
  if ($("#search").value !== q) {
    $("#search").value = q;
  }
  sortRows(sort || "name");
  filterRows(q, show);
}

// Leaves the rows that have the tag, and every word of the query in their name, id or status.
function filterRows(query, tag) {
  const words = fold(query).split(/\s+/);
  const rows = allRows();
  for (const row of rows) {
    const text = query && fold(`${row.cells[0].textContent} ${row.cells[2].textContent}`);
    row.hidden = !words.every((word) => text.includes(word)) || (tag !== "" && !hasTag(row, tag));
  }
  for (const button of $$(".filter")) {
    const count = rows.filter((row) => hasTag(row, button.dataset.show)).length;
    $("small", button).textContent = count;
    button.ariaPressed = button.dataset.show === tag;
    button.hidden = count === 0 && button.dataset.show !== tag;
  }
  $("#count").textContent = shownRows().length;
}

function sortRows(sort) {
  const order = sort.startsWith("-") ? "descending" : "ascending";
  const headings = $$("#students thead th");
  const heading = headings.find((it) => it.dataset.sort === sort.replace(/^-/, ""));
  // Rows stay where they are while the teacher changes the scores that they are sorted by.
  if (!heading || heading.ariaSort === order) {
    return;
  }
  for (const other of headings) {
    other.ariaSort = other === heading ? order : null;
  }
  const sign = order === "ascending" ? 1 : -1;
  const column = heading.cellIndex;
  const sorted = allRows().sort(
    (a, b) => sign * compareCells(a.cells[column], b.cells[column]) || compareCells(a.cells[0], b.cells[0]),
  );
  $("#students tbody").replaceChildren(...sorted);
}

// Scores have a number to be sorted by.
function compareCells(a, b) {
  return "key" in a.dataset ? a.dataset.key - b.dataset.key : collator.compare(a.textContent, b.textContent);
}

// A second click on the same heading turns the order round.
function sortBy(heading) {
  const minus = heading.ariaSort === "ascending" ? "-" : "";
  adjust({ sort: minus + heading.dataset.sort });
}

