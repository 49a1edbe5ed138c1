// Navigation for the page. Users' text is only ever read and written as textContent.
"use strict";

const byId = (id) => document.getElementById(id);
const all = (root, selector) => [...root.querySelectorAll(selector)];
const documents = all(document, ".document");
const [picker, keyButton, tip, map] = ["documents", "show-key", "tip", "map"].map(byId);

let view = null; // the response or the key of one document
let current = null; // the first part of the chosen mention
let chain = []; // the first parts of its entity's mentions
let lastError = -1;

// A mention with gaps, or one that crosses another, is drawn in several parts.
const mentions = (filter = "") => all(view, `mark${filter}:not(.continued)`);
const partsOf = (mark) => all(view, `mark[data-mark="${mark.dataset.mark}"]`);
const rowOf = (mark) => view.querySelector(`button[data-entity="${mark.dataset.entity}"]`);
const nameOf = (mark) => rowOf(mark)?.querySelector(".name").textContent ?? "Only in the key";
const startOf = (mark) => parseInt(mark.dataset.at, 10);
const shownRows = (list) => all(list, "button:not([hidden])");
const wrapped = (items, index) => items[(index + items.length) % items.length];

function showView(next) {
  if (view) clear();
  view?.classList.remove("shown");
  view = next;
  view.classList.add("shown");
  lastError = -1;
  keyButton.hidden = view.parentElement.children.length < 2;
  keyButton.setAttribute("aria-pressed", view.previousElementSibling !== null);
  for (const list of all(view, ".rows")) setTabStop(list, shownRows(list)[0]);
  clear();
}

function showDocument(index) {
  if (!documents[index]) return;
  picker.selectedIndex = index;
  showView(documents[index].firstElementChild);
}

function switchSides() {
  const other = view.nextElementSibling ?? view.previousElementSibling;
  if (!other) return;
  const chosen = current !== null;
  const place = current ?? firstOnScreen();
  const share = place ? startOf(place) / view.dataset.length : 0;
  showView(other);
  const candidates = mentions();
  const same = candidates.find((mark) => mark.dataset.at === place?.dataset.at);
  const near = same ?? nearest(candidates, share);
  if (near && chosen) choose(near);
  else if (near) reveal(near, view.querySelector(".text"));
}

function nearest(marks, share) {
  const distance = (mark) => Math.abs(startOf(mark) - share * view.dataset.length);
  return marks.reduce((best, mark) => (distance(mark) < distance(best) ? mark : best), marks[0]);
}

function firstOnScreen() {
  const text = view.querySelector(".text");
  const { top } = text.getBoundingClientRect();
  const below = (element) => element.getBoundingClientRect().bottom > top;
  // Block by block, because measuring a mention lays out the block that it is in.
  for (const block of [...text.children].filter(below)) {
    const found = all(block, "mark:not(.continued)").find(below);
    if (found) return found;
  }
  return null;
}

function clear() {
  for (const mark of all(view, ".followed, .current")) mark.classList.remove("followed", "current");
  view.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", false);
  view.classList.remove("following");
  current = null;
  chain = [];
  tip.hidden = map.hidden = byId("next").disabled = byId("previous").disabled = true;
  byId("status").textContent = view.querySelector("mark")
    ? "Click a mention or an entity to follow its chain, or press j."
    : "This text has no entities.";
}

function choose(mark, { focus = true, scroll = true } = {}) {
  if (!mark) return;
  clear();
  const parts = partsOf(mark);
  const row = rowOf(mark);
  current = parts[0];
  for (const part of parts) part.classList.add("current");
  let place = "";
  if (row) {
    const filter = `[data-entity="${mark.dataset.entity}"]`;
    chain = mentions(filter);
    for (const part of all(view, `mark${filter}`)) part.classList.add("followed");
    view.classList.add("following");
    row.setAttribute("aria-pressed", true);
    reveal(row, row.closest(".rows"));
    if (!row.hidden) setTabStop(row.closest(".rows"), row);
    byId("next").disabled = byId("previous").disabled = false;
    drawMap(row);
    place = `: mention ${chain.indexOf(current) + 1} of ${chain.length}`;
  }
  byId("status").textContent = [nameOf(mark) + place, ...factsOf(mark), ...errorsOf(mark)].join(" · ");
  if (scroll) reveal(current, view.querySelector(".text"));
  if (focus) {
    current.tabIndex = -1;
    current.focus({ preventScroll: true });
  }
}

// Unlike scrollIntoView, this leaves alone the notebook that the page may be in.
function reveal(element, pane) {
  const settle = () => {
    const inner = element.getBoundingClientRect();
    const outer = pane.getBoundingClientRect();
    if (inner.height && (inner.top < outer.top || inner.bottom > outer.bottom)) {
      pane.scrollTop += inner.top - outer.top - outer.height / 3;
    }
  };
  settle();
  // The blocks around it had only a guessed height until they came near the screen.
  requestAnimationFrame(() => requestAnimationFrame(settle));
}

function drawMap(row) {
  map.hidden = false;
  map.style.cssText = row.style.cssText;
  const pen = map.getContext("2d");
  const across = (mark) => (startOf(mark) / view.dataset.length) * (map.width - 4);
  pen.clearRect(0, 0, map.width, map.height);
  pen.fillStyle = getComputedStyle(map).color;
  for (const mark of chain) pen.fillRect(across(mark) + 1, 5, 2, map.height - 10);
  pen.fillStyle = getComputedStyle(document.body).color;
  pen.fillRect(across(current), 0, 4, map.height);
}

function step(marks, by, options) {
  if (!current) choose(firstOnScreen(), options);
  else if (marks.length) choose(wrapped(marks, marks.indexOf(current) + by), options);
}

function showError(row, options) {
  if (!row) return;
  lastError = Number(row.dataset.error);
  choose(view.querySelector(`mark[data-errors~="${lastError}"]`), options);
  reveal(row, row.closest(".rows"));
}

function stepError(by) {
  const rows = all(view, "[data-error]:not([hidden])");
  if (by < 0) rows.reverse();
  showError(rows.find((row) => (row.dataset.error - lastError) * by > 0) ?? rows[0]);
}

function factsOf(mark) {
  const { kind, confidence } = mark.dataset;
  return [kind, confidence && `confidence ${confidence}`].filter(Boolean);
}

function errorsOf(mark) {
  const numbers = mark.dataset.errors?.split(" ") ?? [];
  return numbers.map((number) => view.querySelector(`[data-error="${number}"]`).textContent);
}

function showTip(mark, pointerY) {
  tip.hidden = !mark;
  if (!mark) return;
  const line = (textContent, className = "") =>
    Object.assign(document.createElement("div"), { textContent, className });
  const row = rowOf(mark);
  const facts = factsOf(mark).join(" · ");
  tip.replaceChildren(
    line(nameOf(mark)),
    line(facts),
    line(row ? `entity ${row.dataset.id} · characters ${mark.dataset.at}` : ""),
    ...errorsOf(mark).map((error) => line(error, "wrong")),
  );
  const lines = [...mark.getClientRects()];
  const box = lines.find((each) => each.bottom >= pointerY) ?? lines[0];
  const under = box.bottom + tip.offsetHeight + 6 < innerHeight;
  tip.style.left = "0";
  tip.style.left = `${Math.max(4, Math.min(box.left, innerWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${Math.max(0, under ? box.bottom + 6 : box.top - tip.offsetHeight - 6)}px`;
}

// A list is one stop for Tab, however long it is.
function setTabStop(list, row) {
  for (const other of all(list, "button:not([tabindex='-1'])")) other.tabIndex = -1;
  if (row) row.tabIndex = 0;
}

function filterRows(control) {
  const list = control.closest(".panel").querySelector(".rows");
  const wanted = control.value.trim().toLowerCase();
  const has = (element) => element.textContent.replace(/\s+/g, " ").toLowerCase().includes(wanted);
  let keep = (row) => row.dataset.type === wanted;
  if (wanted && control.matches("input")) {
    const found = new Set(all(view, "mark").filter(has).map((mark) => mark.dataset.entity));
    keep = (row) => found.has(row.dataset.entity) || all(row, ".name, i").some(has);
  }
  for (const row of all(list, "button")) row.hidden = wanted !== "" && !keep(row);
  for (const block of list.children) block.hidden = !shownRows(block).length;
  setTabStop(list, shownRows(list)[0]);
}

function moveInList(target, key) {
  const list = target.closest(".panel")?.querySelector(".rows");
  if (!list || target.matches("select")) return false;
  const rows = shownRows(list);
  const index = rows.indexOf(target);
  const moves = target.matches("input")
    ? { ArrowDown: 0, Enter: 0 }
    : { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: rows.length - 1 };
  const row = rows[moves[key]];
  if (!row) return false;
  setTabStop(list, row);
  row.focus();
  if (key === "Enter") row.click();
  return true;
}

const SHORTCUTS = {
  n: () => step(chain, 1),
  p: () => step(chain, -1),
  j: () => step(mentions(), 1),
  k: () => step(mentions(), -1),
  e: () => stepError(1),
  E: () => stepError(-1),
  g: switchSides,
  "]": () => showDocument(picker.selectedIndex + 1),
  "[": () => showDocument(picker.selectedIndex - 1),
  "/": () => view.querySelector("input").focus(),
  "?": () => byId("help").toggleAttribute("open"),
  Escape: () => {
    byId("help").open = false;
    clear();
    view.querySelector(".text").focus();
  },
};

function onKey(event) {
  const { target, key } = event;
  // Some keyboards type brackets with AltGr, which is reported as Control and Alt together.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
  if (event.altKey && !event.ctrlKey && /^\w/.test(key)) return;
  if (moveInList(target, key)) return event.preventDefault();
  const typing = target.matches("input, select") && key !== "Escape";
  if (typing || !Object.hasOwn(SHORTCUTS, key)) return;
  event.preventDefault();
  SHORTCUTS[key]();
}

function onClick({ target }) {
  const mark = target.closest("mark");
  const row = target.closest(".rows button");
  if (row?.dataset.error) showError(row, { focus: false });
  else if (row && row.dataset.entity === current?.dataset.entity) step(chain, 1, { focus: false });
  else if (row) choose(mentions(`[data-entity="${row.dataset.entity}"]`)[0], { focus: false });
  else if (!getSelection().isCollapsed) return; // the reader is copying text
  else if (mark) choose(mark, { scroll: false });
  else if (target.closest(".text")) clear();
}

if (documents.length) {
  const main = document.querySelector("main");
  main.addEventListener("click", onClick);
  main.addEventListener("input", (event) => filterRows(event.target));
  main.addEventListener("mouseover", (event) => showTip(event.target.closest("mark"), event.clientY));
  main.addEventListener("mouseleave", () => showTip(null));
  main.addEventListener("scroll", () => showTip(null), true);
  document.addEventListener("keydown", onKey);
  picker.addEventListener("change", () => showDocument(picker.selectedIndex));
  keyButton.addEventListener("click", switchSides);
  byId("next").addEventListener("click", () => step(chain, 1, { focus: false }));
  byId("previous").addEventListener("click", () => step(chain, -1, { focus: false }));
  map.addEventListener("click", (event) => choose(nearest(chain, event.offsetX / map.clientWidth)));
  picker.hidden = documents.length < 2;
  showDocument(0);
}
