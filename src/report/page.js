"use strict";
const table = document.getElementById("students");
if (table) {
  const rows = [...table.tBodies[0].rows];
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const texts = rows.map((row) => fold(row.cells[0].textContent + " " + row.lastElementChild.textContent));
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

  document.getElementById("search").addEventListener("input", ({ target }) => {
    const words = fold(target.value).split(/\s+/);
    rows.forEach((row, at) => (row.hidden = !words.every((word) => texts[at].includes(word))));
    document.getElementById("count").textContent = rows.filter((row) => !row.hidden).length;
  });

  table.tHead.addEventListener("click", ({ target }) => {
    const heading = target.closest("th");
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = (a, b) =>
      "key" in a.dataset ? a.dataset.key - b.dataset.key : collator.compare(a.textContent, b.textContent);
    const sorted = [...rows].sort((a, b) => sign * compare(a.cells[heading.cellIndex], b.cells[heading.cellIndex]));
    table.tBodies[0].replaceChildren(...sorted);
  });

  document.addEventListener("click", ({ target }) => {
    const row = document.getElementById("s" + target.dataset.open) || target.closest("#students .score")?.parentNode;
    if (!row) return;
    const parts = row.dataset.parts.split(" ").filter(Boolean);
    document.getElementById("who").textContent = row.cells[0].textContent;
    document.getElementById("detail").replaceChildren(...parts.map((id) => document.getElementById(id).content.cloneNode(true)));
    document.querySelector("dialog").showModal();
  });
}
