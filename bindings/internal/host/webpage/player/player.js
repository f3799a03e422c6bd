/* global Stage, element, fromTemplate, legendOf, part */
/* exported Player */
// Plays one figure, under the control of its buttons, keys and pointers.

/** In CSS pixels: the narrowest that a panel gets before panels are stacked, and the largest that zooming makes a cell. */
const NARROWEST_PANEL = 240;
const LARGEST_CELL = 96;

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

/** @param {Stage} stage */
function captionOf(stage) {
  return /** @type {HTMLElement} */ (stage.canvas.nextElementSibling);
}

/** @param {Panel} panel */
function reduction({shrink}) {
  return shrink === 0 ? "" : ` (at 1:${shrink > 13 ? `2^${shrink}` : 2 ** shrink})`;
}

class Player {
  /**
   * @param {HTMLElement} figure
   * @param {Reel} reel
   */
  constructor(figure, reel) {
    this.figure = figure;
    this.header = reel.header;
    this.last = reel.header.frames - 1;
    this.position = 0;
    /** @type {View} */
    this.view = {zoom: 1, x: 0.5, y: 0.5};
    /** The request for the next frame, or 0 while paused. */
    this.request = 0;
    /** @type {Map<number, PointerEvent>} The latest event of each pointer that is down. */
    this.pointers = new Map();

    this.grid = figure.appendChild(element("div", "panels"));
    this.stages = reel.tracks.map(track => {
      const panel = this.grid.appendChild(fromTemplate("panel"));
      part(panel, ".label", HTMLElement).textContent = track.panel.label ?? "";
      return new Stage(part(panel, "canvas", HTMLCanvasElement), track);
    });
    if (reel.header.legend) figure.append(legendOf(reel.header.legend));
    this.controls = figure.appendChild(fromTemplate("controls"));
    this.slider = part(this.controls, "[name=frame]", HTMLInputElement);
    this.speed = part(this.controls, "[name=speed]", HTMLSelectElement);
    this.count = part(this.controls, ".count", HTMLElement);
    this.slider.max = String(this.last);
    this.count.style.minWidth = `${2 * String(this.last).length + 2}ch`;
    this.speed.hidden = part(this.controls, ".transport", HTMLElement).hidden = this.last === 0;
    this.grid.tabIndex = 0;
    this.grid.setAttribute("role", "group");
    this.grid.ariaLabel = "Picture. Space plays, the arrows step, Z and X zoom, and Shift with the arrows pans.";
    this.listen();
    this.resize();
  }

  listen() {
    /** @type {Record<string, string>} The key that each button stands for. */
    const buttons = {play: " ", step: "n", back: "b", in: "z", out: "x", fit: "f"};
    for (const button of this.controls.querySelectorAll("button")) button.onclick = () => this.press(buttons[button.name]);
    this.slider.oninput = () => this.goTo(this.slider.valueAsNumber);
    for (const {canvas} of this.stages) {
      canvas.onpointerdown = event => {
        canvas.setPointerCapture(event.pointerId);
        this.pointers.set(event.pointerId, event);
      };
      canvas.onpointermove = event => this.drag(canvas, event);
      canvas.onpointerup = canvas.onpointercancel = event => this.pointers.delete(event.pointerId);
      canvas.ondblclick = event => this.zoomAt(canvas, event, 2);
      // The wheel alone scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl.
      canvas.addEventListener("wheel", event => {
        if (!event.ctrlKey) return;
        event.preventDefault();
        this.zoomAt(canvas, event, 2 ** clamp(-event.deltaY / 50, -0.5, 0.5));
      }, {passive: false});
    }
    addEventListener("resize", () => this.resize());
  }

  /** @param {KeyboardEvent} event */
  hear(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const named = event.key.length > 1 || event.key === " ";
    // The focused control keeps the keys that it has a use for.
    if (named && event.target instanceof HTMLSelectElement) return;
    if (event.key === " " && event.target instanceof HTMLButtonElement) return;
    const key = named ? (event.shiftKey ? "Shift+" : "") + event.key : event.key.toLowerCase();
    if (this.press(key)) event.preventDefault();
  }

  /**
   * Acts on a key, and reports whether it has a meaning.
   * @param {string} key
   */
  press(key) {
    const {zoom, x, y} = this.view;
    const stride = 0.125 / zoom;
    switch (key) {
      case " ": if (this.request) this.pause(); else this.play(); break;
      case "n": case "ArrowRight": this.goTo(this.position + 1); break;
      case "b": case "ArrowLeft": this.goTo(this.position - 1); break;
      case "Home": this.goTo(0); break;
      case "End": this.goTo(this.last); break;
      case "+": case "=": this.speed.selectedIndex = Math.min(this.speed.selectedIndex + 1, this.speed.length - 1); break;
      case "-": this.speed.selectedIndex = Math.max(this.speed.selectedIndex - 1, 0); break;
      case "z": this.aim(zoom * 2, x, y); break;
      case "x": this.aim(zoom / 2, x, y); break;
      case "f": this.aim(1, x, y); break;
      case "Shift+ArrowLeft": this.aim(zoom, x - stride, y); break;
      case "Shift+ArrowRight": this.aim(zoom, x + stride, y); break;
      case "Shift+ArrowUp": this.aim(zoom, x, y - stride); break;
      case "Shift+ArrowDown": this.aim(zoom, x, y + stride); break;
      default: return false;
    }
    return true;
  }

  /** Shares the figure's width among the panels, and keeps them and the controls within the window's height. */
  resize() {
    const width = this.figure.clientWidth;
    if (width === 0) return;
    const gap = parseFloat(getComputedStyle(this.grid).columnGap);
    const panels = this.header.panels;
    const narrowest = Math.min(NARROWEST_PANEL, Math.max(150, ...panels.map(panel => panel.width * 8)));
    const columns = clamp(Math.floor((width + gap) / (narrowest + gap)), 1, this.header.columns);
    this.grid.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    const across = (width + gap) / columns - gap;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const down = Math.max(NARROWEST_PANEL, (innerHeight - 11 * rem) / Math.ceil(panels.length / this.header.columns));
    const usual = this.figure.closest(".alone") ? LARGEST_CELL : 2 * rem;
    /** @param {Panel} panel */
    const fitting = panel => Math.min(panel.scale ?? usual, across / panel.width, down / panel.height);
    // Pictures that are not reduced share a size of cell, so that they can be compared.
    const shared = Math.min(...panels.filter(panel => panel.shrink === 0).map(fitting));
    for (const stage of this.stages) stage.resize(stage.panel.shrink === 0 ? shared : fitting(stage.panel));
    const closest = Math.min(...this.stages.map(stage => stage.canvas.clientWidth / stage.panel.width));
    // A still picture whose cells are plain to see needs no controls.
    this.controls.hidden = this.last === 0 && closest >= 8 && panels.every(panel => closest >= 6 * panel.labelWidth);
    for (const stage of this.stages) this.makeRoomForCaptions(stage);
    this.draw();
  }

  /**
   * Keeps the controls from moving when a caption takes another line.
   * @param {Stage} stage
   */
  makeRoomForCaptions(stage) {
    const box = captionOf(stage);
    const longest = stage.track.frames.reduce((a, b) => b.caption.length > a.caption.length ? b : a);
    box.style.minHeight = "";
    box.textContent = longest.caption + reduction(stage.panel);
    box.style.minHeight = `${box.offsetHeight}px`;
  }

  draw() {
    for (const stage of this.stages) {
      stage.track.seek(this.position);
      stage.draw(this.view);
      const caption = stage.track.frames[this.position].caption + reduction(stage.panel);
      stage.canvas.ariaLabel = caption || "Picture";
      captionOf(stage).textContent = caption;
    }
    this.slider.value = String(this.position);
    this.count.textContent = `${this.position} / ${this.last}`;
  }

  /** @param {number} position */
  goTo(position) {
    this.pause();
    this.position = clamp(position, 0, this.last);
    this.draw();
  }

  /** Plays to the last frame, from the first if it is there already. Frames that come too fast to draw are passed over. */
  play() {
    if (this.position === this.last) this.goTo(0);
    let then = performance.now();
    let due = 0;
    /** @param {number} now */
    const tick = now => {
      // The clock runs on while the page is hidden.
      due += clamp(now - then, 0, 250) / 1000 * this.header.fps * Number(this.speed.value);
      then = now;
      if (due >= 1) {
        this.position = Math.min(this.position + Math.floor(due), this.last);
        due %= 1;
        this.draw();
      }
      if (this.position === this.last) this.pause();
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
    part(this.controls, "[name=play]", HTMLElement).ariaLabel = "Pause";
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    part(this.controls, "[name=play]", HTMLElement).ariaLabel = "Play";
  }

  /** @param {number} zoom */
  allowedZoom(zoom) {
    const smallest = Math.min(...this.stages.map(stage => stage.canvas.clientWidth / stage.panel.width));
    return clamp(zoom, 1, Math.max(2, LARGEST_CELL / smallest));
  }

  /**
   * Moves the view, as far as the pictures still fill their canvases.
   * @param {number} zoom
   * @param {number} x
   * @param {number} y
   */
  aim(zoom, x, y) {
    const allowed = this.allowedZoom(zoom);
    const edge = 0.5 / allowed;
    this.view = {zoom: allowed, x: clamp(x, edge, 1 - edge), y: clamp(y, edge, 1 - edge)};
    this.figure.classList.toggle("zoomed", allowed > 1);
    this.draw();
  }

  /**
   * Zooms so that what lies under a point stays there.
   * @param {HTMLCanvasElement} canvas
   * @param {MouseEvent} point
   * @param {number} factor
   */
  zoomAt(canvas, point, factor) {
    const box = canvas.getBoundingClientRect();
    const zoom = this.allowedZoom(this.view.zoom * factor);
    const shift = 1 / this.view.zoom - 1 / zoom;
    this.aim(zoom,
      this.view.x + ((point.x - box.left) / box.width - 0.5) * shift,
      this.view.y + ((point.y - box.top) / box.height - 0.5) * shift);
  }

  /**
   * One pointer pans, and two pinch.
   * @param {HTMLCanvasElement} canvas
   * @param {PointerEvent} event
   */
  drag(canvas, event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find(pointer => pointer !== event);
    if (other) {
      /** @param {PointerEvent} pointer */
      const reach = pointer => Math.max(1, Math.hypot(pointer.x - other.x, pointer.y - other.y));
      this.zoomAt(canvas, other, reach(event) / reach(before));
      return;
    }
    const {zoom, x, y} = this.view;
    this.aim(zoom, x - (event.x - before.x) / canvas.clientWidth / zoom, y - (event.y - before.y) / canvas.clientHeight / zoom);
  }
}
