/* exported Stage, cssColor */
// Draws one panel on a canvas, in the proportions that engine/picture gives to files.

/**
 * What part of each picture shows: how many times it is enlarged, and the shares of its width and height at which
 * the middle of the canvas lies.
 * @typedef {{zoom: number, x: number, y: number}} View
 */

/** The pixels that a cell must have for each kind of detail. */
const SMALLEST = {lined: 5, ruled: 8, marked: 10};
/** Text on cells: the smallest em in pixels, a digit's width in ems, and the share of a cell that a label may take. */
const LABEL = {smallest: 8, digit: 0.56, share: 0.88};

/** @param {number} color */
function cssColor(color) {
  return "#" + color.toString(16).padStart(6, "0");
}

/** @param {number} ground */
function contrastWith(ground) {
  const light = 299 * (ground >> 16) + 587 * (ground >> 8 & 255) + 114 * (ground & 255);
  return light < 125000 ? "#ffffff" : "#14182a";
}

/** @param {Style} style */
function groundOf(style) {
  return style.mark ? style.ground ?? 0 : style.color;
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Track} track
   */
  constructor(canvas, track) {
    this.canvas = canvas;
    this.track = track;
    this.panel = track.panel;
    this.pen = contextOf(canvas);
    /** A pixel for each block. */
    this.image = new ImageData(this.panel.width, this.panel.height);
    this.sheet = Object.assign(document.createElement("canvas"), {width: this.panel.width, height: this.panel.height});
    /** The size of a cell, and the corner of the picture, in the canvas's pixels. */
    this.cell = 1;
    this.left = 0;
    this.top = 0;
  }

  /**
   * Sizes the canvas for cells of at most so many CSS pixels.
   * @param {number} cell
   */
  resize(cell) {
    const exact = cell * devicePixelRatio;
    // Small cells of unequal sizes would show as stripes, but rounding must not cost much of the room.
    const pixels = exact >= 1 && Math.floor(exact) > 0.85 * exact ? Math.floor(exact) : exact;
    this.canvas.width = Math.max(1, Math.round(this.panel.width * pixels));
    this.canvas.height = Math.max(1, Math.round(this.panel.height * pixels));
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
  }

  /** @param {View} view */
  draw(view) {
    const {width, height} = this.panel;
    this.cell = view.zoom * this.canvas.width / width;
    this.left = Math.round(this.canvas.width / 2 - view.x * width * this.cell);
    this.top = Math.round(this.canvas.height / 2 - view.y * height * this.cell);
    const size = this.cell / devicePixelRatio;
    // A dense screen can show a mark, though not a label, on a smaller cell.
    const marked = size >= SMALLEST.marked || this.cell >= 1.5 * SMALLEST.marked;
    this.drawBlocks(marked);
    if (this.panel.rule && size >= SMALLEST.ruled) this.drawRules(this.panel.rule);
    if (size >= SMALLEST.lined) this.drawLines();
    const room = size >= SMALLEST.marked ? Math.floor(size * LABEL.share / (LABEL.smallest * LABEL.digit)) : 0;
    if (marked) this.drawNotes(room);
  }

  /** Gives the blocks that are in sight: from left and top, up to but not including right and bottom. */
  sight() {
    return {
      left: Math.max(0, Math.floor(-this.left / this.cell)),
      top: Math.max(0, Math.floor(-this.top / this.cell)),
      right: Math.min(this.panel.width, Math.ceil((this.canvas.width - this.left) / this.cell)),
      bottom: Math.min(this.panel.height, Math.ceil((this.canvas.height - this.top) / this.cell)),
    };
  }

  /** @param {boolean} marked */
  drawBlocks(marked) {
    const {width, height, styles} = this.panel;
    const colors = styles.map(style => (marked ? groundOf(style) : style.color) << 8 | 255);
    const pixels = new DataView(this.image.data.buffer);
    const {left, top, right, bottom} = this.sight();
    for (let y = top; y < bottom; y++) {
      for (let block = y * width + left; block < y * width + right; block++) {
        pixels.setInt32(4 * block, colors[this.track.ink(block)]);
      }
    }
    contextOf(this.sheet).putImageData(this.image, 0, 0);
    this.pen.imageSmoothingEnabled = this.cell < 1;
    this.pen.imageSmoothingQuality = "high";
    this.pen.drawImage(this.sheet, this.left, this.top, width * this.cell, height * this.cell);
  }

  /** @param {string} color */
  drawRules(color) {
    const {left, top, right, bottom} = this.sight();
    const thickness = Math.max(1, Math.floor(devicePixelRatio));
    this.pen.fillStyle = color;
    for (let x = left + 1; x < right; x++) {
      this.pen.fillRect(Math.round(this.left + x * this.cell) - thickness, 0, thickness, this.canvas.height);
    }
    for (let y = top + 1; y < bottom; y++) {
      this.pen.fillRect(0, Math.round(this.top + y * this.cell) - thickness, this.canvas.width, thickness);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  middleOf(x, y) {
    return [this.left + (x + 0.5) * this.cell, this.top + (y + 0.5) * this.cell];
  }

  drawLines() {
    const pen = this.pen;
    pen.lineWidth = Math.max(2, this.cell / 5);
    pen.lineCap = pen.lineJoin = "round";
    for (const line of this.track.frames[this.track.position].lines ?? []) {
      let {x, y} = line;
      pen.strokeStyle = pen.fillStyle = cssColor(line.color);
      pen.beginPath();
      pen.arc(...this.middleOf(x, y), line.dotted ? 1.1 * pen.lineWidth : 0, 0, 2 * Math.PI);
      pen.fill();
      pen.beginPath();
      pen.moveTo(...this.middleOf(x, y));
      for (const move of line.moves) {
        x += Number(move) % 3 - 1;
        y += Math.floor(Number(move) / 3) - 1;
        pen.lineTo(...this.middleOf(x, y));
      }
      pen.stroke();
    }
  }

  /**
   * Writes the labels and marks. A mark gives way to a label only if every label fits.
   * @param {number} room the characters that fit on a cell
   */
  drawNotes(room) {
    const {width, styles, labelWidth} = this.panel;
    const {left, top, right, bottom} = this.sight();
    this.pen.textAlign = "center";
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const style = styles[this.track.ink(y * width + x)];
        const label = this.track.labels.get(y * width + x);
        if (label && label.length <= room && (!style.mark || labelWidth <= room)) {
          this.drawLabel(x, y, label, groundOf(style), Math.max(label.length, Math.min(labelWidth, room)));
        } else if (style.mark) {
          this.drawMark(x, y, style.mark, style);
        }
      }
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} label
   * @param {number} ground
   * @param {number} characters how many to size the text for
   */
  drawLabel(x, y, label, ground, characters) {
    const em = this.cell * Math.min(0.56, LABEL.share / (LABEL.digit * characters));
    const [across, down] = this.middleOf(x, y);
    const pen = this.pen;
    pen.font = `${em}px Helvetica, Arial, sans-serif`;
    if (this.track.frames[this.track.position].lines) {
      pen.strokeStyle = cssColor(ground);
      pen.lineWidth = em / 2;
      pen.strokeText(label, across, down + 0.36 * em, this.cell);
    }
    pen.fillStyle = contrastWith(ground);
    pen.fillText(label, across, down + 0.36 * em, this.cell);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} mark
   * @param {Style} style
   */
  drawMark(x, y, mark, style) {
    const em = 0.8 * this.cell;
    const [across, down] = this.middleOf(x, y);
    const pen = this.pen;
    pen.fillStyle = cssColor(groundOf(style));
    pen.fillRect(across - this.cell / 2, down - this.cell / 2, this.cell, this.cell);
    pen.font = `bold ${em}px Helvetica, Arial, sans-serif`;
    pen.fillStyle = cssColor(style.markColor ?? 0);
    pen.fillText(mark, across, down + 0.36 * em);
  }
}
