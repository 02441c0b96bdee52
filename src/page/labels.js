// Moves the names of neighbouring pins apart. Only the browser knows how wide they are.
{
  const meet = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
  const spread = (picture) => {
    const labels = [...picture.querySelectorAll(".pin b")];
    labels.forEach((label) => (label.style.transform = ""));
    const rings = [...picture.querySelectorAll(".pin")].map((pin) => pin.getBoundingClientRect());
    const room = picture.parentElement.getBoundingClientRect();
    const placed = [];
    for (const [label, box] of labels.map((label) => [label, label.getBoundingClientRect()])) {
      // Half a label at a time, the nearest first.
      const steps = Array.from({ length: 21 }, (_, step) => step - 10);
      const moves = steps.flatMap((x) => steps.map((y) => [(x * (box.width + 4)) / 2, (y * (box.height + 2)) / 2]));
      moves.sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
      const moved = ([x, y]) => new DOMRect(box.x + x, box.y + y, box.width, box.height);
      const isInside = (to, [x, y]) => (x >= 0 || to.left >= room.left) && (x <= 0 || to.right <= room.right) &&
        (y >= 0 || to.top >= room.top - 2 * box.height) && (y <= 0 || to.bottom <= picture.getBoundingClientRect().bottom + 1.5 * box.height);
      const fits = (taken) => (move) => isInside(moved(move), move) && !taken.some((other) => meet(moved(move), other));
      const move = moves.find(fits([...placed, ...rings])) ?? moves.find(fits(placed)) ?? [0, 0];
      label.style.transform = `translate(${move[0]}px, ${move[1]}px)`;
      placed.push(moved(move));
    }
  };
  const observer = new ResizeObserver((entries) => entries.forEach(({ target }) => spread(target)));
  for (const picture of document.querySelectorAll(".picture")) {
    if (picture.querySelectorAll(".pin b").length > 1) observer.observe(picture);
  }
}
