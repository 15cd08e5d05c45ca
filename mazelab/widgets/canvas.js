// Draws the frames that Python sends, and reports clicks and keys. It knows no rules.
// canvas.py describes the data.

const MARGIN = 20; // pixels around a grid, for the row and column numbers
const REPORT_EVERY = 280; // milliseconds between reports of the frame that is playing

function element(tag, parent, className = "") {
  const made = parent.appendChild(document.createElement(tag));
  made.className = className;
  return made;
}

// Call visit(row, column) for each cell that is set in one of the film's bit layers.
function eachCell(film, layer, visit) {
  const bytes = Math.ceil((film.rows * film.columns) / 8);
  for (let byte = 0; byte < bytes; byte++) {
    const bits = film.bits.getUint8(layer * bytes + byte);
    for (let bit = 0; bits >> bit; bit++) {
      const index = byte * 8 + bit;
      if ((bits >> bit) & 1) visit(Math.floor(index / film.columns), index % film.columns);
    }
  }
}

// A mark is drawn once, and then stamped wherever it is needed.
function sprite(mark, size, ratio) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.ceil(size + 4 * ratio);
  const pen = canvas.getContext("2d");
  pen.translate(canvas.width / 2, canvas.height / 2);
  for (const [x, y] of mark.outline) pen.lineTo(x * size, y * size);
  pen.closePath();
  pen.lineWidth = Math.min(size / 8, (mark.fill === "none" ? 2 : 1.2) * ratio);
  if (mark.fill !== "none") (pen.fillStyle = mark.fill), pen.fill();
  if (mark.edge !== "none") (pen.strokeStyle = mark.edge), pen.stroke();
  write(pen, mark.letter, 0, 0, size * 0.7, mark.edge);
  return canvas;
}

function write(pen, text, x, y, size, colour) {
  Object.assign(pen, { font: `${size}px sans-serif`, fillStyle: colour });
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, x, y + size * 0.06);
}

class Panel {
  constructor(parent, film, looks, width) {
    const box = element("div", parent, "mazelab-panel");
    this.title = element("div", box, "mazelab-title");
    this.canvas = element("canvas", box);
    this.canvas.setAttribute("role", "img");
    this.wheels = element("div", box, "mazelab-wheels");
    this.table = element("table", box);
    const ratio = window.devicePixelRatio || 1;
    const fit = Math.min((width - 2 * MARGIN) / film.columns, film.height / film.rows, 44);
    const cell = Math.max(1, Math.floor(fit * ratio));
    Object.assign(this, { film, looks, ratio, cell, margin: Math.round(MARGIN * ratio) });
    this.canvas.width = film.columns * cell + 2 * this.margin;
    this.canvas.height = film.rows * cell + 2 * this.margin;
    this.canvas.style.width = `${this.canvas.width / ratio}px`;
    this.pen = this.canvas.getContext("2d");
    this.sprites = {};
  }

  draw(scene) {
    const { pen, film, looks, cell } = this;
    pen.resetTransform();
    pen.fillStyle = looks.white;
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    pen.translate(this.margin, this.margin);
    pen.fillStyle = looks.green;
    eachCell(film, scene.green, (row, column) => pen.fillRect(column * cell, row * cell, cell, cell));
    this.drawGrid();
    this.drawNumbers(scene.numbers);
    for (const role of looks.order) {
      if (role in scene.marks) this.drawMarks(role, scene.marks[role]);
      if (role in scene.lines) this.drawLines(looks.lines[role], film.lines[scene.lines[role]]);
    }
    this.showText(scene);
  }

  drawGrid() {
    const { pen, film, looks, cell, ratio } = this;
    const [width, height] = [film.columns * cell, film.rows * cell];
    pen.fillStyle = looks.grid;
    if (cell >= 10 * ratio) {
      for (let x = cell; x < width; x += cell) pen.fillRect(x, 0, 1, height);
      for (let y = cell; y < height; y += cell) pen.fillRect(0, y, width, 1);
    }
    Object.assign(pen, { strokeStyle: looks.grey, lineWidth: 1 });
    pen.strokeRect(-0.5, -0.5, width + 1, height + 1);
    const every = [1, 2, 5, 10, 20, 50].find((n) => n * cell >= 20 * ratio) ?? 100;
    const label = (n, x, y) => write(pen, n, x, y, 10 * ratio, looks.grey);
    if (!film.numbered) return;
    for (let n = 0; n < film.columns; n += every) label(n, (n + 0.5) * cell, height + 12 * ratio);
    for (let n = 0; n < film.rows; n += every) label(n, -11 * ratio, (n + 0.5) * cell);
  }

  drawNumbers(numbers) {
    const { pen, film, cell } = this;
    (numbers ?? []).forEach((number, index) => {
      const [x, y] = [(index % film.columns) + 0.5, Math.floor(index / film.columns) + 0.5];
      write(pen, number, x * cell, y * cell, Math.max(cell * 0.42, 9), this.looks.ink);
    });
  }

  drawMarks(role, layer) {
    const { pen, film, cell } = this;
    const mark = this.looks.marks[role];
    const size = Math.max(mark.size, mark.least * Math.max(film.rows, film.columns)) * cell;
    const stamp = (this.sprites[role] ??= sprite(mark, size, this.ratio));
    const offset = Math.round((cell - stamp.width) / 2);
    eachCell(film, layer, (r, c) => pen.drawImage(stamp, c * cell + offset, r * cell + offset));
  }

  drawLines(look, lines) {
    const { pen, cell, ratio } = this;
    const at = (value) => (value + 0.5 + look.shift) * cell;
    Object.assign(pen, { strokeStyle: look.colour, lineJoin: "round" });
    pen.lineWidth = look.width * 1.4 * ratio;
    pen.setLineDash(look.dashed ? [5 * ratio, 3 * ratio] : []);
    pen.beginPath();
    for (const line of lines) {
      line.forEach(([r, c], n) => (n ? pen.lineTo(at(c), at(r)) : pen.moveTo(at(c), at(r))));
    }
    pen.stroke();
    pen.setLineDash([]);
  }

  showText(scene) {
    this.title.textContent = scene.title;
    this.canvas.setAttribute("aria-label", scene.title);
    this.wheels.replaceChildren();
    for (const digit of scene.wheels) element("span", this.wheels).textContent = digit;
    this.table.replaceChildren();
    scene.table.forEach((values, n) => {
      const row = element("tr", this.table);
      for (const value of values) element(n ? "td" : "th", row).textContent = value;
    });
  }

  // The [row, column] under the pointer, or null.
  cellAt(event) {
    const box = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / box.width;
    const index = (pixels) => Math.floor((pixels * scale - this.margin) / this.cell);
    const [row, column] = [index(event.clientY - box.top), index(event.clientX - box.left)];
    const inside = row >= 0 && column >= 0 && row < this.film.rows && column < this.film.columns;
    return inside ? [row, column] : null;
  }
}

function showLegend(legend, looks, roles) {
  legend.replaceChildren();
  for (const role of roles) {
    const [item, line] = [element("span", legend), looks.lines[role]];
    const key = element("i", item);
    if (line) element("b", key).style.borderTop = `2px ${line.dashed ? "dashed" : "solid"} ${line.colour}`;
    else key.append(sprite(looks.marks[role], 28, 2));
    item.append((line ?? looks.marks[role]).label);
  }
}

// A stroke is a "press", any number of "drag"s, and a "release".
function reportStrokes(model, root, panels) {
  let stroke = null;
  root.addEventListener("pointerdown", (event) => {
    const index = panels().findIndex((panel) => panel.canvas === event.target);
    const cell = panels()[index]?.cellAt(event);
    if (!cell || event.button) return;
    stroke = { index, cell };
    root.setPointerCapture(event.pointerId);
    model.send({ event: "press", cell });
  });
  root.addEventListener("pointermove", (event) => {
    const cell = stroke && panels()[stroke.index]?.cellAt(event);
    if (!cell || String(cell) === String(stroke.cell)) return;
    stroke.cell = cell;
    model.send({ event: "drag", cell });
  });
  root.addEventListener("lostpointercapture", () => {
    stroke = null;
    model.send({ event: "release" });
  });
}

function reportKeys(model, root) {
  root.tabIndex = 0;
  // Without this, JupyterLab takes the keys too, and "d d" deletes the cell.
  root.setAttribute("data-lm-suppress-shortcuts", "true");
  root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || !model.get("listen").includes(key)) return;
    event.preventDefault();
    event.stopPropagation();
    model.send({ event: "key", key });
  });
}

// Plays by the screen's own clock, one frame after another and never skipping one. Each report
// to the slider and to Python costs JupyterLab more than a frame does, so reports are few.
class Playback {
  constructor(model, draw) {
    Object.assign(this, { model, draw, index: 0, request: 0, drawnAt: 0, reportedAt: 0 });
  }

  get last() {
    return this.model.get("film").frames.length - 1;
  }

  goTo(index) {
    this.index = Math.min(index, this.last);
    this.draw(this.index);
  }

  report(playing = this.model.get("playing")) {
    this.model.set("frame", this.index);
    this.model.set("playing", playing);
    this.model.save_changes();
  }

  start() {
    this.stop();
    if (this.index === this.last) this.goTo(0);
    this.drawnAt = this.reportedAt = performance.now();
    this.request = requestAnimationFrame((now) => this.tick(now));
  }

  stop() {
    cancelAnimationFrame(this.request);
  }

  tick(now) {
    const interval = this.model.get("interval");
    if (now - this.drawnAt >= interval) {
      this.drawnAt = Math.max(this.drawnAt + interval, now - interval); // keep the beat, if we can
      this.goTo(this.index + 1);
      if (this.index === this.last) return this.report(false);
      if (now - this.reportedAt > REPORT_EVERY) (this.reportedAt = now), this.report();
    }
    this.request = requestAnimationFrame((later) => this.tick(later));
  }
}

function render({ model, el }) {
  const root = element("div", el, "mazelab-canvas");
  const [text, row, legend] = ["text", "row", "legend"].map((n) => element("div", root, `mazelab-${n}`));
  const looks = model.get("looks");
  let [panels, layout] = [[], ""];

  const playback = new Playback(model, (index) => {
    const frame = model.get("film").frames[index];
    text.textContent = frame.text;
    frame.scenes.forEach((scene, n) => panels[n].draw(scene));
    root.dataset.frame = index;
  });

  function show(index) {
    const film = model.get("film");
    if (!film.frames) return;
    const count = film.frames[0].scenes.length;
    const wanted = [count, film.rows, film.columns, film.height].join();
    if (wanted !== layout) {
      row.replaceChildren();
      panels = film.frames[0].scenes.map(() => new Panel(row, film, looks, count > 1 ? 760 / count : 560));
      layout = wanted;
    }
    for (const panel of panels) panel.film = film;
    text.hidden = !film.frames.some((frame) => frame.text);
    showLegend(legend, looks, film.roles);
    playback.goTo(index);
  }

  model.on("change:film", () => {
    const film = model.get("film");
    const autoplay = film.autoplay && !matchMedia("(prefers-reduced-motion)").matches;
    playback.stop();
    show(film.start);
    playback.report(autoplay);
    if (autoplay) playback.start();
  });
  model.on("change:frame", () => {
    if (!panels.length || model.get("frame") === playback.index) return;
    playback.goTo(model.get("frame"));
    playback.report(false); // choosing a frame pauses
  });
  model.on("change:playing", () => {
    if (!panels.length) return;
    if (model.get("playing")) return playback.start();
    playback.stop();
    playback.report(false);
  });
  model.on("msg:custom", () => root.focus({ preventScroll: true }));
  reportStrokes(model, root, () => panels);
  reportKeys(model, root);
  show(model.get("frame"));
  return () => playback.stop();
}

export default { render };
