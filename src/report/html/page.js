// Searches and sorts the table of students, and opens one student's details.
// One student's own page has no such table, and then nothing here runs.
"use strict";

const table = document.getElementById("students");
if (table) {
  const rows = [...table.tBodies[0].rows];
  const texts = rows.map(searchableText);
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  document.getElementById("search").addEventListener("input", ({ target }) => search(rows, texts, target.value));
  table.tHead.addEventListener("click", ({ target }) => sortBy(target.closest("th"), rows, collator));
  document.addEventListener("click", ({ target }) => openStudentAt(target));
}

// Lower case without accents.
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

// The student's name, id and status.
function searchableText(row) {
  return fold(row.cells[0].textContent + " " + row.lastElementChild.textContent);
}

// Leaves only the rows whose text holds every word of the query.
function search(rows, texts, query) {
  const words = fold(query).split(/\s+/);
  for (const [at, row] of rows.entries()) {
    row.hidden = !words.every((word) => texts[at].includes(word));
  }
  document.getElementById("count").textContent = rows.filter((row) => !row.hidden).length;
}

// A second click on the same heading turns the order round.
function sortBy(heading, rows, collator) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) {
    other.removeAttribute("aria-sort");
  }
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const column = heading.cellIndex;
  const sorted = [...rows].sort((a, b) => sign * compareCells(a.cells[column], b.cells[column], collator));
  table.tBodies[0].replaceChildren(...sorted);
}

// Scores have a number to be sorted by.
function compareCells(a, b, collator) {
  if ("key" in a.dataset) {
    return a.dataset.key - b.dataset.key;
  }
  return collator.compare(a.textContent, b.textContent);
}

// A click on a student's name, or on any of their scores, opens their details.
function openStudentAt(target) {
  const row = document.getElementById("s" + target.dataset.open) || target.closest("#students .score")?.parentNode;
  if (!row) {
    return;
  }
  const numbers = row.dataset.parts.split(" ").filter(Boolean);
  const fragments = numbers.map((number) => document.getElementById("p" + number).content.cloneNode(true));
  document.getElementById("who").textContent = row.cells[0].textContent;
  document.getElementById("detail").replaceChildren(...fragments);
  document.querySelector("dialog").showModal();
}
