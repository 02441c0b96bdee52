// Plays the story that a thumbnail carries. Text only ever goes in through `textContent`.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const dialog = document.querySelector("dialog");
  const thumbnails = [...document.querySelectorAll(".thumbnail")];
  const ROUTES = {
    true: "✓ The route shown is mazesmith’s own: a right route, and a shortest one.",
    false: "✕ The route shown is a wrong route, which the mistake allows.",
    null: "There is no right route.",
  };
  let story, board, step = 0, timer = null;
  const lastStep = () => story.positions.length - 1;

  function open(thumbnail) {
    story = JSON.parse(thumbnail.dataset.story);
    board = thumbnail.querySelector("svg").cloneNode(true);
    const { width, height } = board.viewBox.baseVal;
    let lines = "";
    for (let x = 1; x < width; x++) lines += `M${x} 0v${height}`;
    for (let y = 1; y < height; y++) lines += `M0 ${y}h${width}`;
    board.querySelector(".floor").after(shape("path", { class: "lines", d: lines }));
    board.style.maxWidth = `min(${width * 76}px, ${width / height} * var(--board-height))`;
    byId("stage").replaceChildren(board);
    byId("title").textContent = story.title;
    byId("route").textContent = ROUTES[story.isRight];
    byId("route").classList.toggle("wrong", story.isRight === false);
    byId("summary").replaceChildren(...story.summary.map(paragraph));
    byId("slider").max = lastStep();
    for (const id of ["slider", ...Object.keys(actions)]) byId(id).disabled = lastStep() === 0;
    for (const other of thumbnails) other.ariaCurrent = other === thumbnail ? "true" : null;
    go(0);
  }

  /** What stands between backticks becomes code. */
  function paragraph(sentence) {
    const code = (textContent) => Object.assign(document.createElement("code"), { textContent });
    const element = document.createElement("p");
    element.append(...sentence.split(/`([^`]*)`/).map((part, index) => (index % 2 ? code(part) : part)));
    return element;
  }

  function shape(name, attributes) {
    const element = document.createElementNS(board.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  }

  function show(wanted) {
    step = Math.max(0, Math.min(lastStep(), wanted));
    const trails = [...board.querySelectorAll(".piece")].map((element, piece) => {
      const [x, y] = story.positions[step][piece];
      // Pieces in one cell shrink into its corners, so that all can be seen.
      const isMerged = story.positions[step].filter((cell) => cell[0] === x && cell[1] === y).length > 1;
      const [right, down] = [[-0.05, -0.05], [0.43, 0.43], [0.43, -0.05]][piece];
      element.style.transform = isMerged ? `translate(${x + right}px,${y + down}px) scale(.62)` : `translate(${x}px,${y}px)`;
      // Each trail has a lane of its own, so that none hides another.
      const lane = 0.5 + [0, -0.2, 0.2][piece];
      const points = story.positions.slice(0, step + 1).map((cells) => cells[piece].map((v) => v + lane));
      return shape("polyline", { class: `p${piece}`, points: points.join(" ") });
    });
    board.querySelector(".trails").replaceChildren(...(byId("trails").checked ? trails : []));

    const isFoul = story.foul?.step === step;
    const unit = story.unit[0].toUpperCase() + story.unit.slice(1);
    const moment = step === 0 ? "Start" : `${unit} ${step} of ${lastStep()}: ${story.moves[step]}`;
    byId("caption").textContent = isFoul ? `${moment}. Illegal: ${story.foul.reason}.` : moment;
    byId("player").classList.toggle("foul", isFoul);
    byId("slider").value = step;
    if (isFoul || step === lastStep()) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    byId("play").textContent = "Play";
  }

  function go(wanted) {
    pause();
    show(wanted);
  }

  function playOrPause() {
    if (timer || lastStep() === 0) return pause();
    if (step === lastStep()) show(0);
    byId("play").textContent = "Pause";
    timer = setInterval(() => show(step + 1), lastStep() > 40 ? 140 : 500);
  }

  const actions = {
    first: ["Home", () => go(0)],
    back: ["ArrowLeft", () => go(step - 1)],
    play: [" ", playOrPause],
    next: ["ArrowRight", () => go(step + 1)],
    last: ["End", () => go(lastStep())],
  };
  for (const [id, [, action]] of Object.entries(actions)) {
    byId(id).addEventListener("click", (event) => {
      action();
      // After a click of the mouse, Space is to play. Who came by Tab means it to press this button.
      if (event.detail > 0) byId("play").focus({ preventScroll: true });
    });
  }
  byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
  byId("trails").addEventListener("change", () => show(step));
  document.addEventListener("keydown", (event) => {
    const entry = Object.values(actions).find(([key]) => key === event.key);
    const isTaken = event.target.matches(event.key === " " ? "button, [type=checkbox], pre" : "pre");
    if (!entry || isTaken || event.altKey || event.ctrlKey || event.metaKey || dialog?.open === false) return;
    event.preventDefault();
    entry[1]();
  });

  for (const [index, thumbnail] of thumbnails.entries()) {
    thumbnail.addEventListener("click", () => {
      if (dialog) {
        // An entry of its own, so that the browser's Back closes the dialog and stays in the report.
        history.pushState({ thumbnail: index }, "");
        followHistory();
      } else {
        open(thumbnail);
        byId("player").scrollIntoView({ block: "start" });
        byId("play").focus({ preventScroll: true });
      }
    });
  }
  if (!dialog) return open(thumbnails[0]);

  // `wasPressed`: a click of its own has begun since the dialog opened, not just the second half of
  // the double click that opened it. `isOutside`: that click began on the backdrop.
  let wasPressed = false, isOutside = false;

  function followHistory() {
    const thumbnail = thumbnails[history.state?.thumbnail];
    if (!thumbnail) return dialog.close();
    open(thumbnail);
    wasPressed = isOutside = false;
    dialog.showModal();
    byId(lastStep() === 0 ? "close" : "play").focus({ preventScroll: true });
    dialog.scrollTop = 0;
  }

  function ignoreSecondHalf(event) {
    if (event.detail < 2 || wasPressed) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("popstate", followHistory);
  for (const kind of ["mousedown", "click"]) dialog.addEventListener(kind, ignoreSecondHalf, true);
  dialog.addEventListener("mousedown", (event) => {
    wasPressed = true;
    isOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => isOutside && event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    pause();
    if (history.state && !dialog.open) history.back();
  });
  followHistory();
})();
