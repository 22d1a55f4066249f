// Where the viewer is: at a move of the game, in a line beside it, or trying a move again.

import { Board } from "../board/board.js";
import { written } from "../board/moves.js";
import { after, readFen, samePieces, walk } from "../board/positions.js";
import { rulesOf } from "../board/rules.js";
import { announce } from "../board/voice.js";

const WRONG_MOVE_MS = 900;

export class Study {
  /** The review's note for each ply, from the first; empty until there is a review. */
  notes = [];
  /** A line that replaces the move `ply`: `{title, text, positions, at}`, with `trying` in Try again. */
  aside = null;
  /** Whether the viewer has asked for this move's better one. Until then they can still look for it. */
  revealed = false;
  #timer;

  /** `frame` and `parts` are the board's. `onChange` is called after every step. */
  constructor(frame, parts, { start, paths, effects, ply }, onChange) {
    this.rules = rulesOf(frame);
    this.positions = walk(this.rules, readFen(this.rules, start), paths, effects);
    this.ply = ply;
    this.onChange = onChange;
    this.board = new Board(frame, this.position, { ...parts, onMove: (path) => this.#judge(path) });
  }

  get note() {
    return this.notes[this.ply - 1];
  }

  get position() {
    return this.aside ? this.aside.positions[this.aside.at] : this.positions[this.ply];
  }

  /** The place in the game or the line, whichever is on the board, and its last place. */
  get at() {
    return this.aside?.at ?? this.ply;
  }

  get end() {
    return (this.aside ?? this).positions.length - 1;
  }

  get title() {
    if (this.aside) return this.aside.title;
    if (!this.ply) return "Starting position";
    const number = Math.floor((this.ply + (this.positions[0].toMove === "first" ? 1 : 2)) / 2);
    return `${number}${this.position.toMove === "first" ? "…" : "."} ${written(this.position.last)}`;
  }

  get text() {
    if (this.aside) return this.aside.text;
    const { text = "", line } = this.note ?? {};
    return line && this.revealed ? `${text} Better was ${written(line[0])}.` : text;
  }

  /** Go to a place in whatever is on the board. */
  seek(at) {
    if (at < 0 || at > this.end || at === this.at) return;
    if (!this.aside) return this.goTo(at);
    const stepped = at === this.aside.at + 1;
    this.aside.at = at;
    announce(this.draw(stepped) || written(this.position.last));
  }

  goTo(ply, revealed = false) {
    const stepped = !this.aside && ply === this.ply + 1;
    this.revealed = revealed;
    this.aside = null;
    this.ply = ply;
    const spoken = this.draw(stepped) || `${this.title}.`;
    announce(this.note ? `${spoken} ${this.note.verdict}. ${this.text}` : spoken);
  }

  showBetterLine() {
    this.#open({ title: "The better line", text: `${this.#mover} could have played ${written(this.note.line[0])}.` }, this.note.line);
  }

  showReply() {
    const path = this.positions[this.ply].last;
    this.#open({ title: `The reply to ${written(path)}`, text: this.note.text }, [path, ...this.note.reply]);
  }

  tryAgain(ply = this.ply, text = "") {
    this.ply = ply;
    text ||= `${this.#mover} played ${written(this.positions[ply].last)}. Find a better move.`;
    this.#open({ title: "Try again", text, trying: true }, []);
  }

  /** Show where the viewer is, and give the move in words if it was played out. */
  draw(stepped = false) {
    clearTimeout(this.#timer);
    const { aside, note } = this;
    const input = aside?.trying ? { legal: note.legal, effects: note.effects, duty: note.duty } : {};
    const arrow = aside ? aside.positions[aside.at + 1]?.last : this.revealed ? note?.line?.[0] : undefined;
    this.board.skipAnimation();
    this.board.show({ ...this.position, ...input }, { plies: stepped ? 1 : 0, arrow });
    this.onChange();
    return stepped ? this.board.spokenMove : "";
  }

  get #mover() {
    return this.rules.colours[this.positions[this.ply - 1].toMove];
  }

  #open(words, paths, at = 0) {
    this.aside = { ...words, positions: walk(this.rules, this.positions[this.ply - 1], paths), at };
    this.draw(at > 0);
    announce(`${words.title}. ${words.text}`);
  }

  #judge(path) {
    const { good, line, winning } = this.note;
    if (good.includes(path)) {
      const isLine = samePieces(this.rules, ...[path, line[0]].map((move) => after(this.rules, this.position, move)));
      const other = winning ? `${written(path)} is winning too, as is ${written(line[0])}.` : `${written(path)} is as good as ${written(line[0])}.`;
      const text = isLine ? `${written(path)} is the best move. Step on to see how it goes.` : other;
      this.#open({ title: "You found it", text, solved: true }, isLine ? [path, ...line.slice(1)] : [path], 1);
      return;
    }
    const why = path === this.positions[this.ply].last ? "That is the move from the game." : `There is better than ${written(path)}.`;
    this.#timer = setTimeout(() => this.tryAgain(this.ply, `${why} Try another.`), WRONG_MOVE_MS);
  }
}
