// Build elements. Strings only ever become text nodes, so a document's words cannot become markup.
"use strict";

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function table(headings, rows) {
  const head = html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("div", { class: "scroll", tabindex: 0 },
    html("table", {}, html("thead", {}, head), html("tbody", {}, rows.map(tableRow))));
}

const tableRow = (cells) => html("tr", {}, cells.map((cell) => html("td", {}, cell)));

const empty = (words) => html("p", { class: "empty" }, words);

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const localName = (iri) => iri.split(/[#/:]/).pop();

// "person_in" and "postIn" as words.
const spelt = (name) => name.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ").toLowerCase();

function shortened(text, length) {
  const characters = Array.from(text.replace(/\s+/g, " ").trim());
  return characters.slice(0, length).join("") + (characters.length > length ? "…" : "");
}

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text) {
  ruler.font = `600 13px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

// Arrow keys move among the items, which together are one stop for Tab.
function roving(items, moved = () => {}) {
  items.forEach((item, at) => {
    item.tabIndex = at ? -1 : 0;
    item.addEventListener("keydown", (event) => {
      const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: items.length - 1 }[event.key];
      if (!items[to]) return;
      event.preventDefault();
      item.tabIndex = -1;
      items[to].tabIndex = 0;
      items[to].focus();
      moved(to);
    });
  });
}
