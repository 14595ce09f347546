// Draw the events, the entities that take part in them, and the links between those entities.
"use strict";

const GRAPH = { nodes: 80, across: 195, down: 100, height: 28, margin: 16, rounds: 150, starts: 6, width: 1150 };

function graphOf(record) {
  const types = new Map(record.names.map((name) => [name.text, name.type]));
  const entities = new Map(record.entities.map((entity) => [entity.iri, entity]));
  const nodes = new Map(), edges = new Map();
  const node = (key, label, more) => {
    if (!nodes.has(key) && nodes.size < GRAPH.nodes) {
      const words = shortened(label, 30);
      nodes.set(key, { key, label: words, width: textWidth(words) + 22, near: new Set(), ...more });
    }
    return nodes.get(key);
  };
  const entityNode = (iri, words) => {
    const { name, mentions } = entities.get(iri);
    return node(iri, name ?? words ?? mentions[0].text, { type: types.get(name) ?? "", spans: mentions });
  };
  const link = (from, to, role, relation) => {
    if (!from || !to || from === to || from.near.has(to) && !edges.has(`${from.key} ${to.key}`)) return;
    const roles = edges.get(`${from.key} ${to.key}`)?.roles ?? new Set();
    edges.set(`${from.key} ${to.key}`, { from, to, relation, roles: roles.add(spelt(role)) });
    from.near.add(to);
    to.near.add(from);
  };
  for (const { iri, scenario, slots, evidence } of record.templates) {
    const event = node(iri, spelt(scenario), { event: true, spans: evidence });
    for (const [slot, fills] of Object.entries(slots)) {
      for (const fill of fills) if (entities.has(fill.entity)) link(event, entityNode(fill.entity, fill.text), slot);
    }
  }
  // Two things in the same event are already joined by it.
  const together = (a, b) => [...(nodes.get(a)?.near ?? [])].some((n) => n.event && n.near.has(nodes.get(b)));
  // A nameless thing with a single link, such as a post that nobody holds, would only be clutter.
  const ends = Map.groupBy(record.relations.flatMap(({ subject, object }) => [subject, object]), (iri) => iri);
  const matters = (iri) => entities.has(iri) && (nodes.has(iri) || entities.get(iri).name || ends.get(iri).length > 1);
  for (const { subject, relation, object, subject_text: from, object_text: to } of record.relations) {
    if (matters(subject) && matters(object) && !together(subject, object)) {
      link(entityNode(subject, from), entityNode(object, to), localName(relation), true);
    }
  }
  for (const { iri, name } of record.entities) {
    if (["PERSON", "ORGANIZATION", "LOCATION"].includes(types.get(name))) entityNode(iri);
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

function stepsFrom(start) {
  const steps = new Map([[start, 0]]);
  for (const [node, count] of steps) for (const next of node.near) if (!steps.has(next)) steps.set(next, count + 1);
  return steps;
}

// Stress majorisation: distances on the page should be like distances in the graph.
function settled(steps, seed) {
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const points = steps.map(() => ({ x: random() * 6, y: random() * 2 }));
  let stress = 0;
  for (let round = 0; round < GRAPH.rounds && points.length > 1; round++) {
    stress = 0;
    points.forEach((point, i) => {
      let x = 0, y = 0, weights = 0;
      points.forEach((other, j) => {
        if (i === j) return;
        const wanted = steps[i][j], weight = wanted ** -2, apart = Math.hypot(point.x - other.x, point.y - other.y) || 1e-6;
        x += weight * (other.x + (wanted * (point.x - other.x)) / apart);
        y += weight * (other.y + (wanted * (point.y - other.y)) / apart);
        weights += weight;
        stress += weight * (apart - wanted) ** 2;
      });
      Object.assign(point, { x: x / weights, y: y / weights });
    });
  }
  return { points, stress };
}

// Lay out one connected group with its long side across, and return its size.
function arrange(group) {
  const steps = group.map(stepsFrom).map((found) => group.map((node) => found.get(node)));
  const tries = Array.from({ length: GRAPH.starts }, (_, at) => settled(steps, 104729 * (at + 1)));
  const { points } = tries.reduce((best, next) => (next.stress < best.stress ? next : best));
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [cx, cy] = [mean((p) => p.x), mean((p) => p.y)];
  const angle = Math.atan2(2 * mean((p) => (p.x - cx) * (p.y - cy)), mean((p) => (p.x - cx) ** 2 - (p.y - cy) ** 2)) / 2;
  group.forEach((node, at) => {
    const { x, y } = points[at];
    node.x = (x * Math.cos(angle) + y * Math.sin(angle)) * GRAPH.across;
    node.y = (y * Math.cos(angle) - x * Math.sin(angle)) * GRAPH.down;
  });
  // Whatever still overlaps moves down.
  const placed = [];
  for (const node of group.toSorted((a, b) => a.y - b.y)) {
    for (const above of placed.toSorted((a, b) => a.y - b.y)) {
      const beside = Math.abs(node.x - above.x) > (node.width + above.width) / 2 + 8;
      if (!beside && Math.abs(node.y - above.y) < GRAPH.height + 8) node.y = above.y + GRAPH.height + 8;
    }
    placed.push(node);
  }
  const left = Math.min(...group.map((n) => n.x - n.width / 2)), top = Math.min(...group.map((n) => n.y));
  for (const node of group) Object.assign(node, { x: node.x - left, y: node.y - top + GRAPH.height / 2 });
  const width = Math.max(...group.map((n) => n.x + n.width / 2));
  return { group, width, height: Math.max(...group.map((n) => n.y)) + GRAPH.height / 2 };
}

// Set the connected groups in rows, the largest first.
function layOut(nodes) {
  const waiting = new Set(nodes), groups = [];
  for (const node of waiting) {
    groups.push([...stepsFrom(node).keys()]);
    for (const member of groups.at(-1)) waiting.delete(member);
  }
  let x = GRAPH.margin, y = GRAPH.margin, right = 0, bottom = 0;
  for (const { group, width, height } of groups.sort((a, b) => b.length - a.length).map(arrange)) {
    const firstAlone = group.length === 1 && bottom - y > GRAPH.height;
    if (x > GRAPH.margin && (firstAlone || x + width > GRAPH.width)) [x, y] = [GRAPH.margin, bottom + GRAPH.margin];
    for (const node of group) Object.assign(node, { x: node.x + x, y: node.y + y });
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
    x += width + GRAPH.margin;
  }
  return { width: right + GRAPH.margin, height: bottom + GRAPH.margin };
}

function rim(node, towards) {
  const dx = towards.x - node.x, dy = towards.y - node.y;
  const share = Math.min((node.width / 2 + 2) / Math.abs(dx), (GRAPH.height / 2 + 2) / Math.abs(dy));
  return { x: node.x + dx * share, y: node.y + dy * share };
}

function graphPanel(record, text) {
  const { nodes, edges } = graphOf(record);
  if (!nodes.length) return empty("There are no events or named entities to draw.");
  const { width, height } = layOut(nodes), lines = [], roles = [];
  for (const edge of edges) {
    const a = rim(edge.from, edge.to), b = rim(edge.to, edge.from);
    const turn = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
    lines.push(
      svg("path", { d: `M${a.x} ${a.y}L${b.x} ${b.y}`, class: edge.relation && "relation" }),
      svg("polygon", { points: "0,0 -8,3.5 -8,-3.5", class: "arrow", transform: `translate(${b.x} ${b.y}) rotate(${turn})` }));
    roles.push(svg("text", { x: a.x * 0.45 + b.x * 0.55, y: a.y * 0.45 + b.y * 0.55, class: "role" }, [...edge.roles].join(", ")));
  }
  const boxes = nodes.map(({ key, label, x, y, width: across, event, type, spans }) => {
    const click = () => text.show(spans), keydown = ({ key: pressed }) => pressed === "Enter" && click();
    return svg("g", { class: event ? "node event" : "node", "data-type": type, role: "button", click, keydown, ...text.lighting(key) },
      svg("rect", { x: x - across / 2, y: y - GRAPH.height / 2, width: across, height: GRAPH.height, rx: event ? 14 : 5 }),
      svg("text", { x, y }, label));
  });
  roving(boxes);
  // A wide graph shrinks to fit, but not so far that it cannot be read.
  const picture = svg("svg", { class: "graph", viewBox: `0 0 ${width} ${height}`, "aria-label": "Entities and events" }, lines, roles, boxes);
  picture.style.width = `clamp(${width * 0.72}px, 100%, ${width}px)`;
  const note = nodes.length === GRAPH.nodes && html("p", { class: "aside" }, `The first ${GRAPH.nodes} are drawn. SPARQL has them all.`);
  const frame = html("div", { class: "scroll" }, picture);
  requestAnimationFrame(() => (frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2));
  return [frame, note];
}
