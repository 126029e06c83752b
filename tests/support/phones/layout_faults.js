// Returns a sentence for each thing that scrolls sideways, is cut off, overlaps or is too small.
() => {
  const LEAST = 44;
  const SLACK = 1.5; // pixels, for rounding
  const CONTROLS = "button, a[href], input, select, textarea, summary, [role=button]";
  const root = document.documentElement;
  const top = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  const faults = new Set();

  const name = (element) =>
    `<${element.localName} class="${element.getAttribute("class") ?? ""}">` +
    `${element.dataset.action ?? ""} "${element.textContent.trim().slice(0, 40)}"`;
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const style = (element) => getComputedStyle(element);
  const box = (element) => element.getBoundingClientRect();
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const isForScreenReaders = (element) =>
    style(element).overflowX !== "visible" && box(element).width <= 2 && box(element).height <= 2;
  const isSeen = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !lineage(element).some(isForScreenReaders);
  /** The elements whose edges can hide a part of this one, innermost first. */
  const frames = (element) => {
    const all = lineage(element).filter((each) => each !== root && each !== document.body);
    const fixed = all.findIndex((each) => style(each).position === "fixed");
    return all
      .slice(0, fixed < 0 ? all.length : fixed + 1)
      .filter((each) => style(each).overflowY !== "visible" || style(each).overflowX !== "visible");
  };
  const pageScrolls = [root, document.body].every(
    (each) => !/hidden|clip/.test(style(each).overflowY),
  );
  const pinnedBy = (element) =>
    lineage(element).find((each) => /fixed|sticky/.test(style(each).position));

  function isCutOff(part, element) {
    let canScroll = false;
    for (const frame of frames(element)) {
      const [edge, { overflowX, overflowY }] = [box(frame), style(frame)];
      if (
        overflowX !== "visible" &&
        (part.left < edge.left - SLACK || part.right > edge.right + SLACK)
      )
        return true;
      canScroll ||= scrolls(overflowY);
      if (
        !canScroll &&
        overflowY !== "visible" &&
        (part.top < edge.top - SLACK || part.bottom > edge.bottom + SLACK)
      )
        return true;
    }
    canScroll ||= pageScrolls && !lineage(element).some((each) => style(each).position === "fixed");
    const isBeyond = part.top < -SLACK || part.bottom > root.clientHeight + SLACK;
    return part.left < -SLACK || part.right > root.clientWidth + SLACK || (isBeyond && !canScroll);
  }

  for (const element of [root, ...top.querySelectorAll("*")]) {
    const canScroll = element === root || (scrolls(style(element).overflowX) && isSeen(element));
    if (canScroll && element.scrollWidth > element.clientWidth + 1 && !element.matches("input")) {
      faults.add(`${name(element)} scrolls sideways`);
    }
  }

  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, range] = [texts.currentNode, document.createRange()];
    if (!text.data.trim() || !isSeen(text.parentElement)) continue;
    range.setStart(text, text.data.search(/\S/));
    range.setEnd(text, text.data.trimEnd().length);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      const letters = { left, right, top: top + height / 6, bottom: bottom - height / 6 };
      if (isCutOff(letters, text.parentElement))
        faults.add(`${name(text.parentElement)} is cut off`);
    }
  }

  const controls = [...top.querySelectorAll(CONTROLS)]
    .map((each) => (each.matches("[type=radio], [type=checkbox]") && each.labels[0]) || each)
    .filter((each) => isSeen(each) && !each.closest("[inert]") && style(each).display !== "inline");
  const inSight = (control) =>
    frames(control)
      .map(box)
      .reduce((part, edge) => shared(part, edge), box(control));
  function shared(one, other) {
    const [left, right] = [Math.max(one.left, other.left), Math.min(one.right, other.right)];
    return {
      left,
      right,
      top: Math.max(one.top, other.top),
      bottom: Math.min(one.bottom, other.bottom),
    };
  }
  controls.forEach((control, at) => {
    const { width, height } = box(control);
    if (Math.min(width, height) < LEAST - 0.5) {
      faults.add(`${name(control)} is only ${Math.round(width)}x${Math.round(height)}`);
    }
    if (isCutOff(box(control), control)) faults.add(`${name(control)} is cut off`);
    for (const other of controls.slice(0, at)) {
      const passesUnder =
        pinnedBy(control) !== pinnedBy(other) && root.scrollHeight > root.clientHeight;
      const liesOver = control.closest("[role=note]") !== other.closest("[role=note]");
      const both = shared(inSight(control), inSight(other));
      if (
        !passesUnder &&
        !liesOver &&
        Math.min(both.right - both.left, both.bottom - both.top) > SLACK
      ) {
        faults.add(`${name(control)} overlaps ${name(other)}`);
      }
    }
  });
  return [...faults];
};
