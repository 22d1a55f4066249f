// A step whose every move has its answer in the page. See `games/lessons/answers.py`.

import { readFen } from "../board/positions.js";

export function runScripted(coach, { fen, turns }, onDone) {
  function ask(at, position) {
    const turn = turns[at];
    coach.ask(position, turn, { hint: () => coach.board.hint(turn.hint) });
    coach.onMove = async (path) => {
      const { verdict, why, line } = turn.answers[path];
      coach.offer({});
      await coach.play(line, { arrows: verdict === "wrong" });
      if (verdict === "right") return turns[at + 1] ? ask(at + 1, coach.position) : onDone();
      coach.tell(why, verdict);
      coach.offer({ retry: () => ask(at, position) });
    };
  }
  ask(0, readFen(coach.rules, fen));
}
