// The rules in words, with a diagram for each piece.

import { byId, capitalised, html, setChildren, withCode } from "./dom.js";
import { icon } from "./pieces.js";

function piece(host, { name, letter }, kind, text) {
  const summary = html("summary", {}, icon(0, kind), html("b", {}, capitalised(name)), html("kbd", {}, letter));
  const details = html("details", { class: "kind", open: "" }, summary, text);
  // Diagrams take a moment each, so they wait until they are scrolled to.
  const watcher = new IntersectionObserver(async ([{ isIntersecting }]) => {
    if (!isIntersecting) return;
    watcher.disconnect();
    const picture = await host.diagram(kind).catch(() => null);
    const src = picture && `data:image/svg+xml,${encodeURIComponent(picture)}`;
    if (src) details.append(html("img", { src, alt: `How the ${name} moves` }));
  });
  watcher.observe(details);
  return details;
}

export function showRules(host) {
  setChildren(byId("rules-panel"), Object.entries(host.variant.rules).flatMap(([heading, entries]) => [
    html("h2", {}, heading),
    ...entries.map((entry, index) => {
      const words = withCode(entry.sentences.join(" "));
      if (heading === "pieces") return piece(host, entry, index + 1, html("p", {}, words));
      return html("p", {}, html("b", {}, `${capitalised(entry.name)}. `), words);
    }),
  ]));
}
