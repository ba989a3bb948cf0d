// The page's state lives in its address, so that Back, Forward and a reload all work.
// The scripts are joined into one, which ends with either offline.js or marking.js.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

// `student` is a key, `q` the search, `show` a tag, and `sort` a column, with `-` for descending.
function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const names = ["student", "tab", "q", "show", "sort"];
  return Object.fromEntries(names.map((name) => [name, parts.get(name) ?? ""]));
}

function addressWith(changes) {
  const parts = Object.entries({ ...readAddress(), ...changes });
  return "#" + new URLSearchParams(parts.filter(([, value]) => value));
}

// Makes a step that Back undoes.
function go(changes) {
  history.pushState(null, "", addressWith(changes));
  return showAddress();
}

// Changes the current step, as typing a search does.
function adjust(changes) {
  history.replaceState(null, "", addressWith(changes));
  return showAddress();
}

