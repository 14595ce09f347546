// Draw a sentence's parse tree from its Penn brackets.
"use strict";

const TREE = { row: 36, gap: 14, clearance: 9 };
const BRACKET_WORDS = new Map([["-LRB-", "("], ["-RRB-", ")"]]);

function readBrackets(brackets) {
  const open = [{ children: [] }];
  for (const token of brackets.match(/\([^\s()]*|\)|[^\s()]+/g)) {
    if (token === ")") {
      open.pop();
      continue;
    }
    const isPhrase = token[0] === "(";
    const node = { label: isPhrase ? token.slice(1) : BRACKET_WORDS.get(token) ?? token, children: [] };
    open.at(-1).children.push(node);
    if (isPhrase) open.push(node);
  }
  return open[0].children[0];
}

function treePicture(brackets) {
  const shapes = [];
  let right = 0, bottom = 0;
  const draw = (node, depth, room) => {
    const { label, children } = node, y = (depth + 0.5) * TREE.row;
    // A word needs room for each label that stands directly above it.
    const width = Math.max(room, textWidth(label) + TREE.gap);
    const below = children.map((child) => draw(child, depth + 1, children.length === 1 ? width : 0));
    const x = children.length ? (below[0] + below.at(-1)) / 2 : (right += width) - width / 2;
    for (const x2 of below) shapes.push(svg("line", { x1: x, y1: y + TREE.clearance, x2, y2: y + TREE.row - TREE.clearance }));
    const kind = !children.length ? "word" : children[0].children.length ? "phrase" : "tag";
    shapes.push(svg("text", { x, y, class: kind }, label));
    bottom = Math.max(bottom, y + TREE.row / 2);
    return x;
  };
  draw(readBrackets(brackets), 0, 0);
  return svg("svg", { class: "tree", width: right, height: bottom, role: "img", "aria-label": brackets }, shapes);
}

function treePanel(record, text) {
  const parsed = record.sentences.filter((sentence) => sentence.tree);
  if (!parsed.length) return empty("No sentence was parsed.");
  const picture = html("div", { class: "scroll", tabindex: 0 }, treePicture(parsed[0].tree));
  const change = (event) => picture.replaceChildren(treePicture(parsed[event.target.selectedIndex].tree));
  const options = parsed.map(({ begin, end }, at) => html("option", {}, `${at + 1}. ${shortened(text.slice(begin, end), 140)}`));
  return [html("select", { "aria-label": "Sentence", change }, options), picture];
}
