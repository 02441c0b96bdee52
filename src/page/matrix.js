// Makes each matrix one stop of the Tab key, and lets the arrow keys move among its links.
"use strict";
for (const table of document.querySelectorAll(".matrix")) {
  const rows = [...table.rows].map((row) => [...row.querySelectorAll("a")]).filter((links) => links.length);
  const links = rows.flat();
  const stopAt = (chosen) => links.forEach((link) => (link.tabIndex = link === chosen ? 0 : -1));
  stopAt(links[0]);
  table.addEventListener("focusin", (event) => stopAt(event.target));
  table.addEventListener("keydown", (event) => {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    const row = rows.findIndex((links) => links.includes(event.target));
    const next = rows[row + move[0]]?.[rows[row].indexOf(event.target) + move[1]];
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
