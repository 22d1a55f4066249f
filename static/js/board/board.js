// The board: it shows a position, takes a move by finger, mouse or key, and says all of it in words.
// It knows no room, socket or game. Its element is the frame in `templates/games/board.html`.
//
//   const board = new Board(frame, position, { advice, undo, routes, onMove: (path) => … });
//   board.show(next, { plies: 1 }); // a move that was entered stays pending until this,
//   board.putBack();                // or this
//
// A position is `{pieces, toMove, last}`. To take a move it adds the `legal` paths, and the `duty`
// to jump as a sentence.

import { beside, Entry, rulesOf, spokenMove, spokenPosition, squaresOf } from "./moves.js";
import { drawArrow, Pieces } from "./pieces.js";
import { announce, listed } from "./voice.js";

const DRAG_FROM_PX = 7;
/** In squares: how far from a marked square's centre a finger on a light square still counts. */
const REACH = 0.85;
const SECOND_DIGIT_MS = 900;

const MARKS = {
  selected: "selected",
  target: "move here",
  path: "the jump can end here",
  forced: "must jump",
  movable: "can move",
  hint: "hint",
  last: "last move",
};

export class Board {
  #frame;
  #options;
  #rules;
  #buttons;
  #pieces;
  #position;
  #before;
  #entry;
  /** The route that has been reported, until the page says what became of it. */
  #pending = null;
  #arrow = [];
  #isHint = false;
  /** The board is one stop for the Tab key. */
  #tabStop;

  /**
   * The frame already holds the position's pieces. The options are `onMove(path)`, and three elements
   * that the page lays out: a line of `advice`, an `undo` button and a holder for `routes`. It may add
   * advice `whilePending`, `whyIdle()` for a tap when no move is legal, and more `keys`.
   */
  constructor(frame, position, options) {
    this.#frame = frame;
    this.#options = { whilePending: "", whyIdle: () => "", ...options };
    this.#rules = rulesOf(frame);
    this.#buttons = [...frame.querySelectorAll("[data-square]")];
    this.#pieces = new Pieces(frame);
    this.#take(position);
    this.#reset();
    this.#makeTabStop(this.#button(this.#entry.movable[0] ?? 1));
    this.#listenToPointer();
    this.#listenToKeys();
    options.undo.addEventListener("click", () => this.#keepingFocus(() => this.#undo()));
    frame.querySelector(".squares").inert = false;
  }

  /** `plies` is how far this position is past the one before. Its move is played out if that is all that is new. */
  show(position, { plies = 0, arrow = "" } = {}) {
    if (plies === (this.#pending ? 2 : 1)) {
      if (this.#entry.jumping) this.#pieces.show(this.#position.pieces);
      this.#pieces.play(squaresOf(position.last));
    }
    this.#take(position);
    this.#arrow = squaresOf(arrow);
    this.#isHint = false;
    this.putBack();
  }

  /** Take back whatever has been entered, whole or not. */
  putBack() {
    this.#pieces.show(this.#position.pieces);
    this.#reset();
  }

  hint(path) {
    if (this.#pending) return;
    this.#arrow = squaresOf(path);
    this.#isHint = true;
    this.putBack();
    announce(this.#advice());
  }

  skipAnimation() {
    this.#pieces.finish();
  }

  /** Turn the board so that a side is nearest. */
  face(side) {
    this.#frame.classList.toggle("is-flipped", side === this.#rules.topSide);
  }

  showNumbers(on) {
    this.#frame.classList.toggle("show-numbers", on);
  }

  /** Focus the first piece that can move. */
  focus() {
    this.#frame.querySelector(".is-movable, .is-forced")?.focus({ preventScroll: true });
  }

  /** Take the focus, if the control that had it has gone and nothing else has taken it. */
  catchFocus(focused) {
    if (focused === document.body || (focused.isConnected && focused.getClientRects().length)) return;
    if ([focused, document.body].includes(document.activeElement)) this.#tabStop.focus({ preventScroll: true });
  }

  get spokenMove() {
    return spokenMove(this.#rules, this.#position, this.#before);
  }

  get spokenPosition() {
    return spokenPosition(this.#rules, this.#position);
  }

  // Entering a move.

  #take(position) {
    this.#before = this.#position;
    this.#position = { legal: [], duty: "", ...position };
  }

  #reset() {
    this.#pending = null;
    this.#entry = new Entry(this.#rules, this.#position);
    this.#draw();
  }

  #tap(square) {
    if (this.#pending) return;
    this.#pieces.finish();
    const entry = this.#entry;
    const entered = entry.path.length;
    const { route, refused } = entry.routes.length ? entry.tap(square) : { refused: this.#options.whyIdle() };
    if (route) return this.#play(route, entered);
    if (entry.path.length < entered) this.#pieces.show(this.#position.pieces);
    else if (entered) this.#pieces.play(entry.path.slice(entered - 1));
    if (refused && !entry.jumping) this.#pointAtMovable();
    this.#draw(refused);
    announce(refused ?? entry.spoken);
  }

  #undo() {
    if (this.#pending || !this.#entry.path.length) return;
    this.putBack();
    announce("Put back.");
  }

  /** `entered` is how many of the route's squares the piece has already stood on. */
  #play(route, entered) {
    this.#pending = route;
    this.#arrow = [];
    this.#isHint = false;
    this.#entry.clear();
    this.#pieces.play(route.squares.slice(entered - 1));
    this.#pieces.lift();
    this.#draw();
    this.#options.onMove(route.text);
  }

  // Marks and advice.

  #draw(refused) {
    const { advice, undo, routes } = this.#options;
    const { jumping, choices, goal } = this.#entry;
    advice.textContent = refused || this.#advice();
    advice.classList.toggle("is-refusal", Boolean(refused));
    for (const part of [this.#frame, advice]) part.classList.toggle("is-pending", Boolean(this.#pending));
    undo.hidden = !jumping;
    routes.replaceChildren(...choices.map((route) => this.#routeButton(route)));
    routes.hidden = !goal;
    drawArrow(this.#frame, this.#arrow);
    this.#markSquares([advice.textContent, ...choices.map(({ text }) => text)].join(" "));
  }

  /** Each square that `text` names shows its number. A count of pieces names none. */
  #markSquares(text) {
    const { colours, manWord, pieceWord } = this.#rules;
    const { targets, ends, movable, head, path, jumping } = this.#entry;
    const named = text.match(new RegExp(`\\d+(?!\\d| ${pieceWord})`, "g")) ?? [];
    const pieceOn = new Map(this.#entry.pieceOn);
    if (jumping) {
      const piece = pieceOn.get(path[0]);
      pieceOn.delete(path[0]);
      pieceOn.set(head, piece);
    }
    const marks = this.#pending ? { last: this.#pending.squares } : {
      last: squaresOf(this.#position.last),
      hint: this.#isHint ? this.#arrow.slice(-1) : [],
      selected: [head],
      target: targets,
      path: ends.filter((square) => !targets.includes(square)),
      [this.#position.duty ? "forced" : "movable"]: movable,
    };
    for (const button of this.#buttons) {
      const square = this.#squareOf(button);
      const piece = pieceOn.get(square);
      const words = [square, piece ? `${colours[piece.side].toLowerCase()} ${piece.king ? "king" : manWord}` : "empty"];
      for (const [mark, word] of Object.entries(MARKS)) {
        if (button.classList.toggle(`is-${mark}`, marks[mark]?.includes(square) ?? false)) words.push(word);
      }
      const label = words.join(", ");
      if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
      button.classList.toggle("is-named", named.includes(String(square)));
    }
  }

  #advice() {
    const { goal, jumping, routes } = this.#entry;
    if (this.#pending) return this.#options.whilePending;
    if (goal) return `Which way to ${goal}? Tap the next square, or choose a route.`;
    if (jumping) return "Keep jumping.";
    if (this.#isHint) return `Hint: ${this.#arrow.join(" to ")}.`;
    return routes.length ? this.#position.duty : "";
  }

  #routeButton(route) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button button-small" });
    button.textContent = route.text;
    button.title = `Takes ${listed(route.taken, "and")}`;
    for (const look of ["pointerenter", "focus"]) button.addEventListener(look, () => drawArrow(this.#frame, route.squares));
    button.addEventListener("click", () => this.#keepingFocus(() => this.#play(route, this.#entry.path.length)));
    return button;
  }

  /** Draw the eye to the pieces that may move, after a tap on one that may not. */
  #pointAtMovable() {
    const { classList } = this.#frame;
    classList.remove("is-pointing");
    void this.#frame.offsetWidth; // Restarts the animation.
    classList.add("is-pointing");
    this.#frame.onanimationend = ({ animationName }) => void (animationName === "point" && classList.remove("is-pointing"));
  }

  // Taps and drags. A tap is a click, so screen readers and keys take the same way in.

  #button(square) {
    return this.#buttons[square - 1];
  }

  #squareOf(element) {
    return this.#buttons.indexOf(element) + 1 || null;
  }

  #offset(square, { clientX, clientY }) {
    const { left, top, width } = this.#button(square).getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - width / 2, width };
  }

  #nearest(squares, event) {
    const distances = squares.map((square) => this.#offset(square, event)).map(({ x, y, width }) => Math.hypot(x, y) / width);
    const least = Math.min(...distances);
    return least < REACH ? squares[distances.indexOf(least)] : null;
  }

  /** Where the piece in hand can go, or with none in hand the pieces that can move. */
  get #marked() {
    const { targets, movable } = this.#entry;
    return targets.length ? targets : movable;
  }

  #canLift(square) {
    return !this.#pending && (square === this.#entry.head || this.#entry.movable.includes(square));
  }

  #lift(square) {
    this.#pieces.finish();
    if (square !== this.#entry.head) {
      this.#entry.clear([square]);
      this.#draw();
    }
    return this.#pieces.at(square);
  }

  #listenToPointer() {
    let press = null;
    let dragged = false;

    const letGo = () => {
      void this.#frame.offsetWidth; // The piece lands where it is dropped, rather than sliding there.
      press?.piece?.classList.remove("is-dragging");
      press = null;
    };

    this.#frame.addEventListener("click", (event) => {
      if (dragged && event.detail) return;
      const square = this.#squareOf(event.target) ?? this.#nearest(this.#marked, event);
      if (square) this.#tap(square);
    });

    this.#frame.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button) return;
      letGo();
      dragged = false;
      const square = this.#squareOf(event.target);
      if (square) press = { square, id: event.pointerId, x: event.clientX, y: event.clientY };
    });

    addEventListener("pointermove", (event) => {
      if (event.pointerId !== press?.id) return;
      if (!dragged) {
        if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_FROM_PX) return;
        if (!this.#canLift(press.square)) return;
        dragged = true;
        press.piece = this.#lift(press.square);
        press.piece.classList.add("is-dragging");
      }
      if (this.#entry.head !== press.square) return letGo();
      const { x, y } = this.#offset(press.square, event);
      press.piece.style.setProperty("--drag-x", `${x}px`);
      press.piece.style.setProperty("--drag-y", `${y}px`);
    });

    addEventListener("pointerup", (event) => {
      if (event.pointerId !== press?.id) return;
      const { targets, ends, head, pieceOn } = this.#entry;
      const under = this.#squareOf(document.elementFromPoint(event.clientX, event.clientY));
      if (dragged && head === press.square) {
        const square = under ?? this.#nearest([...targets, ...ends], event);
        const wanted = targets.includes(square) || !this.#canLift(square);
        if (square && square !== head && wanted) this.#tap(square);
      } else if (!dragged && under !== press.square && pieceOn.has(press.square) && !this.#canLift(press.square)) {
        // Pulling at a piece that cannot move deserves the same explanation as tapping it.
        dragged = true;
        this.#tap(press.square);
      }
      letGo();
    });

    addEventListener("pointercancel", letGo);
  }

  // Keys and focus. Enter and Space need nothing here, since each square is a button.

  #makeTabStop(button) {
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    this.#tabStop = button;
    button.tabIndex = 0;
  }

  #keepingFocus(change) {
    const focused = document.activeElement;
    change();
    this.catchFocus(focused);
  }

  #listenToKeys() {
    let digit = { key: "", at: 0 };

    const typed = (key) => {
      const both = performance.now() - digit.at < SECOND_DIGIT_MS ? Number(digit.key + key) : 0;
      const joined = digit.key !== "" && this.#button(both);
      digit = { key: joined ? "" : key, at: performance.now() };
      return joined ? both : Number(key);
    };

    // Arrows follow the screen, however the board is turned.
    const towards = (right, down) => (square) => {
      const [flipped, mirrored] = ["is-flipped", "is-mirrored"].map((name) => this.#frame.classList.contains(name));
      return beside(square, flipped === mirrored ? right : -right, flipped ? -down : down, this.#rules.size);
    };

    // Each gives the square to go to, if any.
    const keys = {
      arrowleft: towards(-1, 0),
      arrowright: towards(1, 0),
      arrowup: towards(0, -1),
      arrowdown: towards(0, 1),
      home: towards(-Infinity, 0),
      end: towards(Infinity, 0),
      m: (square) => {
        const marked = [...this.#marked].sort((a, b) => a - b);
        return marked.find((each) => each > square) ?? marked[0];
      },
      escape: () => this.#undo(),
      backspace: () => this.#undo(),
      p: () => announce(this.spokenPosition),
      ...this.#options.keys,
    };

    this.#frame.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const isDigit = /^\d$/.test(event.key);
      if (!isDigit) digit.key = "";
      const act = isDigit ? () => typed(event.key) : keys[event.key.toLowerCase()];
      if (!act) return;
      event.preventDefault();
      this.#button(act(this.#squareOf(event.target)))?.focus();
    });
    this.#frame.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
  }
}
