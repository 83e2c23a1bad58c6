"use strict";
const form = document.getElementById("filter");
const { words, paper, status: verdict, shown } = form.elements;
const sections = [...document.querySelectorAll("section")].map((element) => ({
  element,
  claims: [...element.querySelectorAll("details")],
}));

function textOf(claim) {
  claim.searchText ??= [...claim.querySelectorAll("summary, .note")]
    .map((part) => part.textContent).join(" ").toLowerCase();
  return claim.searchText;
}

function filter() {
  const wanted = words.value.toLowerCase().split(/\s+/).filter(Boolean);
  const narrowed = wanted.length > 0 || verdict.value !== "";
  let count = 0;
  let total = 0;
  for (const { element, claims } of sections) {
    const inPaper = paper.value === "" || paper.value === element.dataset.paper;
    const before = count;
    for (const claim of claims) {
      claim.hidden = !(inPaper && (verdict.value === "" || verdict.value === claim.dataset.status) &&
        wanted.every((word) => textOf(claim).includes(word)));
      if (!claim.hidden) ++count;
    }
    total += claims.length;
    element.hidden = !inPaper || (narrowed && count === before);
  }
  document.body.classList.toggle("filtered", narrowed);
  shown.value = `${count} of ${total} shown`;
}

// A link's target is opened, and shown even if the filter hides it.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden]")) {
    form.reset();
    filter();
  }
  target.open = true;
  target.scrollIntoView();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (target.matches("a")) reveal(target.hash);
  if (!target.matches("button")) return;
  words.value = "";
  paper.value = target.dataset.paper;
  verdict.value = target.dataset.status;
  filter();
});

// In a large report, a claim's body is only text until it is wanted.
function unpack(claim) {
  const packed = claim.querySelector("script");
  if (packed) packed.outerHTML = packed.text;
}

// Lets each formula wrap that is wider than its place, or than this many pixels.
function wrapFormulas(within, most) {
  const lines = [...within.querySelectorAll(".statement > div")];
  const wide = lines.filter((line) =>
    line.firstChild.getBoundingClientRect().width > Math.min(line.clientWidth, most));
  for (const line of wide) {
    line.classList.add("wide");
    for (let row; (row = line.querySelector("math > mrow")); ) row.replaceWith(...row.childNodes);
  }
}
document.addEventListener("toggle", ({ target }) => {
  unpack(target);
  wrapFormulas(target, Infinity);
}, true);

const printWidth = 800;
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("details:not([open], [hidden])")];
  for (const claim of openedForPrint) {
    unpack(claim);
    claim.open = true;
  }
  wrapFormulas(document, printWidth);
});
addEventListener("afterprint", () => {
  for (const claim of openedForPrint) claim.open = false;
});

filter();
reveal(location.hash);
