/** Runs before the page does, and notes what a viewer in the back row would meet. */

const drawn = new Map();
const { fillText, setTransform } = CanvasRenderingContext2D.prototype;

// Each repaint begins by setting the transform.
CanvasRenderingContext2D.prototype.setTransform = function (...matrix) {
  drawn.set(this.canvas, []);
  return setTransform.apply(this, matrix);
};

CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const size = Number(/([\d.]+)px/.exec(this.font)[1]);
  const ink = this.measureText(text);
  const [left, right] = [x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight];
  const [top, bottom] = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
  if (text) drawn.get(this.canvas).push({ text, size, left, right, top, bottom });
  return fillText.call(this, text, x, y);
};

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

function* canvasFaults(smallest) {
  for (const [canvas, texts] of drawn) {
    if (!canvas.checkVisibility()) continue;
    for (const [index, one] of texts.entries()) {
      if (one.size < smallest) yield `small: ${one.text}`;
      if (one.left < -2 || one.right > canvas.clientWidth + 2) yield `clipped: ${one.text}`;
      const other = texts.slice(index + 1).find((each) => overlap(one, each));
      if (other) yield `overlap: ${one.text} and ${other.text}`;
    }
  }
}

function* plotFaults() {
  for (const chart of document.querySelectorAll(".chart")) {
    if (!chart.checkVisibility()) continue;
    const labels = [...chart.querySelectorAll(".xtick text")];
    const boxes = labels.map((label) => label.getBoundingClientRect());
    for (let index = 1; index < boxes.length; index++) {
      if (boxes[index].left < boxes[index - 1].right + 2)
        yield `crowded: ${labels[index].textContent}`;
    }
  }
}

window.legibilityFaults = (smallest) => {
  const faults = [...canvasFaults(smallest), ...plotFaults()];
  for (const element of document.body.querySelectorAll("*")) {
    const ownText = [...element.childNodes].some(
      (node) => node instanceof Text && node.data.trim(),
    );
    if (!element.checkVisibility() || !(ownText || element.matches("input, select"))) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < smallest) faults.push(`small: ${element.textContent}`);
  }
  for (const box of document.querySelectorAll("html, .view, .prose, .chips, .column, .drawer")) {
    const spare = Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth);
    if (box.clientWidth && spare > 4) faults.push(`scrolls: ${box.className} by ${spare}`);
  }
  return faults;
};

/** The box in which an element can be seen: the window, less what its ancestors cut off. */
function visibleBox(element) {
  const box = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  for (let each = element; each !== document.body; each = each.parentElement) {
    if (!each.matches(".stage, .story-stage")) continue;
    const { top, bottom } = each.getBoundingClientRect();
    Object.assign(box, { top: Math.max(box.top, top), bottom: Math.min(box.bottom, bottom) });
  }
  return box;
}

/** A window onto a longer row, such as a tape, hides some of its words on purpose. */
function isInWindow(element) {
  for (let each = element; !each.matches(".view"); each = each.parentElement)
    if (getComputedStyle(each).overflow !== "visible") return true;
  return false;
}

function* wordBoxes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, new Range()];
    const element = node.parentElement;
    const isSeen = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!node.data.trim() || !isSeen || element.closest(".story-more, select")) continue;
    range.selectNodeContents(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const slack = (bottom - top) / 5;
      yield { element, text: node.data, left, right, top: top + slack, bottom: bottom - slack };
    }
  }
}

/** On a phone: what is cut off, covered or too small to be a picture, and any second row of controls. */
window.phoneFaults = () => {
  const view = document.querySelector(".view:not([hidden])");
  const faults = [...canvasFaults(0)];
  const words = [...wordBoxes(view)].filter(({ element }) => !isInWindow(element));
  for (const [index, word] of words.entries()) {
    const { left, right, top, bottom } = visibleBox(word.element);
    if (word.left < left || word.right > right || word.top < top - 2 || word.bottom > bottom + 2)
      faults.push(`clipped: ${word.text}`);
    const other = words.slice(index + 1).find((each) => overlap(word, each));
    if (other && !word.element.closest("math")) faults.push(`overlap: ${word.text} and ${other.text}`);
  }
  for (const picture of view.querySelectorAll(".stage, .story-stage, .chart, .paths")) {
    const { width, height } = picture.getBoundingClientRect();
    if (picture.checkVisibility() && (width < 300 || height < 100))
      faults.push(`small: ${picture.className} is ${width} by ${height}`);
  }
  const controls = view.querySelector(".turning") ?? view.querySelector(".transport");
  const { height, bottom } = controls.getBoundingClientRect();
  if (height > 50 || bottom > innerHeight + 1) faults.push(`controls: ${height} high, to ${bottom}`);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  return faults;
};
