// Plays as advice/planning/choice.py does, but does not look ahead, tidy, rehearse or call the solver.
#pragma once
#include "planner.h"

// The networks for one, two and four suits.
struct Networks {
  Network by_suits[3];

  Network& operator[](int suits) { return by_suits[std::min(suits, 3) - 1]; }
  // As in the package, that goes by the suits still in play.
  Network& judging(const Board& board) {
    return (*this)[std::count_if(board.sets, board.sets + SUITS, [](int sets) { return sets; })];
  }
};

struct Player {
  Networks& networks;
  Effort effort;
  Planner planner = {};

  // Finishes any sets that come before a choice, and returns the chance to win.
  float think(Board& board) {
    while (board.sets_left()) {
      const Network& net = networks.judging(board);
      planner.search(board, net, effort);
      if (int width = effort.second_widths[board.deals_left()]; width && is_in_doubt())
        planner.search(board, net, {width, effort.second_idle_layers, effort.finalists});
      if (planner.outcome == Planner::NOTHING)
        planner.search(board, net, {effort.width * 5, effort.idle_layers * 2, effort.finalists});
      if (planner.outcome == Planner::NOTHING) return 0;
      if (planner.outcome == Planner::WINS) return 1;
      if (has_choice()) return 1 / (1 + std::exp(-planner.finalists[0].value));
      for (Move move : planner.plan()) board.play(move);
    }
    return 1;
  }

  bool has_choice() const { return !planner.finalists.empty(); }
  bool is_in_doubt() const {
    return has_choice() ? planner.finalists[0].value <= SURE : planner.outcome != Planner::WINS;
  }
  bool deals() const { return planner.outcome == Planner::DEALS; }
};

inline Board after(Board board, const std::vector<Move>& plan, bool deals) {
  for (Move move : plan) board.play(move);
  if (deals) board.deal();
  return board;
}

// The same to look at, with the hidden cards in another order.
inline Board shuffled(Board board, Random& random) {
  std::vector<uint8_t*> hidden;
  for (uint8_t& card : board.stock) hidden.push_back(&card);
  for (int c = 0; c < COLUMNS; c++)
    for (int i = 0; i < board.face_down[c]; i++) hidden.push_back(&board.columns[c][i]);
  for (size_t i = hidden.size() - 1; i > 0; i--) std::swap(*hidden[i], *hidden[random() % (i + 1)]);
  return board;
}

struct Result {
  float won, luck;
};

// A whole game. The luck of new cards is the judge's chance after them, less its mean after
// `samples` others that could have come. However poor the judge, that is 0 in the long run.
inline Result play_game(Board board, Player& player, Player& judge, int samples, Random& random) {
  Result result = {player.think(board), 0};
  while (player.has_choice()) {
    auto plan = player.planner.plan();
    Board next = after(board, plan, player.deals()), judged = next;
    // Where the result is all but sure, there is too little luck to be worth the time.
    if (samples && result.won > 0.01f && result.won < 0.99f) {
      result.luck += judge.think(judged);
      for (int i = 0; i < samples; i++)
        judged = after(shuffled(board, random), plan, player.deals()),
        result.luck -= judge.think(judged) / samples;
    }
    result.won = player.think(board = next);
  }
  return result;
}
