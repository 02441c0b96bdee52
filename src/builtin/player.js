// Plays the story that a thumbnail carries. Text only ever goes in through `textContent`.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const dialog = document.querySelector("dialog");
  const thumbnails = [...document.querySelectorAll(".thumbnail")];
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
    board.style.maxWidth = `min(${width * 76}px, ${(62 * width) / height}vh)`;
    byId("stage").replaceChildren(board);
    byId("title").textContent = story.title;
    byId("summary").replaceChildren(
      ...story.summary.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
    );
    byId("slider").max = lastStep();
    for (const id of ["slider", "play"]) byId(id).disabled = lastStep() === 0;
    for (const other of thumbnails) other.classList.toggle("chosen", other === thumbnail);
    go(0);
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
      element.style.transform = `translate(${x}px,${y}px)`;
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
  for (const [id, [, action]] of Object.entries(actions)) byId(id).addEventListener("click", action);
  byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
  byId("trails").addEventListener("change", () => show(step));
  document.addEventListener("keydown", (event) => {
    const entry = Object.values(actions).find(([key]) => key === event.key);
    const isTaken = event.key === " " && event.target.matches("[type=checkbox], .thumbnail, form button");
    if (!entry || isTaken || event.altKey || event.ctrlKey || event.metaKey || dialog?.open === false) return;
    event.preventDefault();
    entry[1]();
  });

  for (const thumbnail of thumbnails) {
    thumbnail.addEventListener("click", () => {
      open(thumbnail);
      dialog?.showModal();
      byId("play").focus();
    });
  }
  if (dialog) {
    dialog.addEventListener("close", pause);
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  } else {
    open(thumbnails[0]);
  }
})();
