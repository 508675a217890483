// What the hints' networks are told about a line of play. See
// spider_widget/advice/model/features.py.
#pragma once
#include "../../board.h"
#include "algebra.h"
#include "tables.h"  // written by header.py

inline int seat_of(int rank_under, int head, int face_down) {
  if (!rank_under) return face_down ? FACE_DOWN : FLOOR;
  return rank_under == head + 1 ? FITS : BREAK;
}

// What no move changes until a card turns up. Ranks 0 and 14 stand for "no such card".
struct Features {
  uint8_t stage = 0, sets[SUITS] = {};
  uint8_t unseen[15] = {}, unseen_in_suit[SUITS][15] = {}, rivals[15] = {}, missing[SUITS] = {};

  Features() = default;
  explicit Features(const Board& board) : stage(board.deals_left()) {
    int ranks[15] = {}, cards[SUITS][15] = {};
    for (int c = 0; c < COLUMNS; c++)
      for (size_t i = board.face_down[c]; i < board.columns[c].size(); i++) {
        int card = board.columns[c][i];
        ranks[rank_of(card)]++, cards[suit_of(card)][rank_of(card)]++;
      }
    std::copy_n(board.sets, SUITS, sets);
    std::fill_n(rivals, 15, 3);
    for (int r = 1; r <= RANKS; r++) {
      unseen[r] = board.sets_left() - ranks[r];
      if (r < RANKS) rivals[r] += std::clamp(ranks[r] - ranks[r + 1], -3, 3);
      for (int s = 0; s < SUITS; s++) {
        unseen_in_suit[s][r] = std::min(sets[s] - cards[s][r], 3);
        missing[s] += !cards[s][r] && missing[s] < 5;
      }
    }
  }
};

// Calls visit(weight) for each term that the counts add to the log-odds of winning.
template <class Visit>
void each_baseline(const Network& net, const Features& features, Visit visit) {
  int stage = features.stage;
  visit(net.by_stage[stage]);
  visit(net.by_sets[stage][std::accumulate(features.sets, features.sets + SUITS, 0)]);
  for (int r = 1; r <= RANKS; r++) {
    visit(net.by_rivals[stage][features.rivals[r]]);
    visit(net.by_unseen[stage][features.unseen[r]]);
  }
  for (int s = 0; s < SUITS; s++)
    if (features.sets[s]) visit(net.by_missing[stage][features.missing[s]]);
}

struct Run {
  uint8_t card, length, seat, rank_under;  // the card is the run's lowest
  int low() const { return rank_of(card); }
  int head() const { return low() + length - 1; }
};

// Column c has runs start[c] to start[c + 1], buried one first. A card just turned is face down.
struct Layout {
  static constexpr int MOST_RUNS = SETS * RANKS;
  uint8_t face_down[COLUMNS], start[COLUMNS + 1];
  Run runs[MOST_RUNS];
};

// A run, or with no length the floor or face-down card beneath the runs.
struct RunNode {
  Run run;
  uint8_t depth, face_down, fate;  // of its column
  float value, value_below;        // of the column with and without it, less an empty one's
};

// A plan, and the best that is sure to be possible after it.
struct Line {
  Features features;
  bool deals;
  uint8_t finished;  // sets, on the way
  Layout end;
  float to_come;  // gained between the plan's stop and the line's end
  float style;    // what the planner's style adds, the price of moves apart
  int count;
  RunNode runs[COLUMNS * DEPTHS];  // where the plan stops: each column from its top down
};
