// A document's text, with its names marked and its chains ready to light.
"use strict";

class MarkedText {
  constructor(record) {
    // Offsets count code points, and JavaScript's strings do not.
    this.characters = Array.from(record.text);
    this.element = html("div", { class: "text" });
    this.pieces = [];
    this.chains = new Map(record.entities.map((entity) => [entity.iri, []]));
    this.lit = [];
    this.shown = [];
    this.build(record);
    this.element.addEventListener("mouseleave", () => this.light(null));
  }

  slice(begin, end) {
    return this.characters.slice(begin, end).join("");
  }

  // Cut the text wherever anything begins or ends, and sweep through the pieces once.
  build(record) {
    const mentions = record.entities.flatMap((entity) => entity.mentions.map((m) => ({ ...m, entity })));
    const spans = [...record.sentences, ...record.names, ...mentions];
    const cuts = [...new Set([0, this.characters.length, ...spans.flatMap((s) => [s.begin, s.end])])];
    cuts.sort((a, b) => a - b);
    const starting = (list) => Map.groupBy(list, (span) => span.begin);
    const [sentences, names, opening] = [record.sentences, record.names, mentions].map(starting);
    const stops = [];
    let sentence, name, open = [];
    cuts.slice(0, -1).forEach((begin, at) => {
      if (sentence?.end <= begin) sentence = null;
      if (name?.end <= begin) name = null;
      for (const { end, section } of sentences.get(begin) ?? []) {
        sentence = { end, element: html("span", { class: section === "headline" && "headline" }) };
        this.element.append(sentence.element);
      }
      open = [...open.filter((mention) => mention.end > begin), ...(opening.get(begin) ?? [])];
      const nearest = innermost(open);
      const piece = html("span", {}, this.slice(begin, cuts[at + 1]));
      for (const { end, type, value, currency } of name ? [] : (names.get(begin) ?? []).slice(0, 1)) {
        const title = [spelt(type), value, currency].filter((part) => part != null).join(" ");
        name = { end, element: html("mark", { "data-type": type, title }) };
        (sentence ?? this).element.append(name.element);
        stops.push(filled(name.element, this.lighting(nearest?.entity.iri), []));
      }
      if (nearest?.entity.mentions.length > 1) {
        piece.classList.add("chained", nearest.kind);
        if (!name && nearest.begin === begin) stops.push(filled(piece, this.lighting(nearest.entity.iri), []));
      }
      piece.addEventListener("mouseover", () => this.light(piece.matches(".chained, mark *") && nearest?.entity.iri));
      for (const mention of open) this.chains.get(mention.entity.iri).push(piece);
      this.pieces.push({ begin, end: cuts[at + 1], piece });
      (name ?? sentence ?? this).element.append(piece);
    });
    roving(stops);
  }

  // The listeners that make any element light an entity's chain.
  lighting(iri) {
    const on = () => this.light(iri), off = () => this.light(null);
    return { mouseenter: on, focus: on, mouseleave: off, blur: off };
  }

  light(iri) {
    for (const piece of this.lit) piece.classList.remove("lit");
    this.lit = this.chains.get(iri) ?? [];
    for (const piece of this.lit) piece.classList.add("lit");
  }

  show(spans) {
    for (const piece of this.shown) piece.classList.remove("shown");
    const inside = ({ begin, end }) => spans.some((span) => begin < span.end && span.begin < end);
    this.shown = this.pieces.filter(inside).map(({ piece }) => piece);
    for (const piece of this.shown) piece.classList.add("shown");
    this.shown[0]?.scrollIntoView({ block: "nearest" });
  }
}

// Of mentions with the same words, such as a person and their post, take the longer chain.
function innermost(mentions) {
  const size = (mention) => mention.end - mention.begin;
  return mentions.toSorted((a, b) => size(a) - size(b) || b.entity.mentions.length - a.entity.mentions.length)[0];
}

function legend(record) {
  const types = [...new Set(record.names.map((name) => name.type))];
  return html("div", { class: "legend" },
    types.map((type) => html("span", { class: "chip", "data-type": type }, spelt(type))),
    html("span", { class: "spring" }),
    types.length > 0 && html("span", { class: "aside" }, "Point at a name, or use Tab and ← →, to light its chain"));
}
