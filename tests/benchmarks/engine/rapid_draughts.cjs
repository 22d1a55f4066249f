// Answers each line (a position, as JSON) with rapid-draughts' move: [start, end, ...captured].
const readline = require("node:readline");
const { EnglishDraughts, EnglishDraughtsComputerFactory } = require("rapid-draughts/english");

const computer = EnglishDraughtsComputerFactory.alphaBeta({ maxDepth: Number(process.argv[2]) });

// Its bit order is its own affair, so ask it where each bit stands. Its squares count from 0.
const bitOf = new Map();
for (let bit = 0; bit < 32; bit++) {
  const { board } = EnglishDraughts.setup({ board: { dark: 1 << bit, light: 0, king: 0 } });
  bitOf.set(board.find((square) => square.piece).position + 1, 1 << bit);
}
const bitboard = (squares) => squares.reduce((bits, square) => bits | bitOf.get(square), 0);

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { player, dark, light, king } = JSON.parse(line);
    const board = { dark: bitboard(dark), light: bitboard(light), king: bitboard(king) };
    const move = await computer(EnglishDraughts.setup({ player, board }));
    const squares = [move.origin, move.destination, ...move.captures];
    console.log(JSON.stringify(squares.map((square) => square + 1)));
  }
}

main();
