// What spider_widget/hints/stacks.py sees in a column.
#pragma once
#include "board.h"

enum Seat { FITS, BREAK, FLOOR, FACE_DOWN };

// Where each table of weights starts, in the order of weights.py's TABLES.
enum Table {
  SEAT = 0,                    // [seat]
  HEAD = SEAT + 4,             // [seat][rank of the run's highest card]
  LENGTH = HEAD + 4 * 14,      // [ranks of the suit not in sight, 0..2][length]
  SUPPLY = LENGTH + 3 * 14,    // [seat][unseen cards that the run could go on, 0..4]
  RIVALS = SUPPLY + 4 * 5,     // [seat][cards in sight of the head's rank, less of the next, -2..2]
  STEP = RIVALS + 4 * 5,       // [at a break: the rank beneath less the head's, -3..4]
  DEPTH = STEP + 8,            // [face-down cards, 0..5][piles, 0..5]
  RUNS = DEPTH + 6 * 6,        // [whether any card is face down][runs, 0..9]
  PILE = RUNS + 2 * 10,        // [seat of the top pile][runs in it, 0..4]
  EXPOSED = PILE + 4 * 5,      // [rank]
  UNDER_KING = EXPOSED + 14,   // [runs and face-down cards under the topmost king, 0..8]
  FEATURES = UNDER_KING + 9
};

// What no move changes until a card turns up.
struct Context {
  uint8_t supply[14] = {}, rivals[14] = {}, missing[SUITS] = {};

  Context() = default;
  explicit Context(const Board& board) {
    int visible[15] = {}, ranks_seen[SUITS] = {};
    for (int c = 0; c < COLUMNS; c++)
      for (size_t i = board.face_down[c]; i < board.columns[c].size(); i++) {
        int card = board.columns[c][i];
        visible[rank_of(card)]++;
        ranks_seen[suit_of(card)] |= 1 << rank_of(card);
      }
    for (int r = 1; r < RANKS; r++) {
      supply[r] = std::min(board.sets_left() - visible[r + 1], 4);
      rivals[r] = std::clamp(visible[r] - visible[r + 1], -2, 2) + 2;
    }
    rivals[RANKS] = 2;
    for (int s = 0; s < SUITS; s++) missing[s] = std::min(RANKS - __builtin_popcount(ranks_seen[s]), 2);
  }
};

// A column, told by its top run and by counts of what lies beneath.
struct Shape {
  uint8_t card = 0, length = 0, under = 0, seat = FLOOR, pile_seat = FLOOR;
  uint8_t face_down = 0, runs = 0, piles = 0, pile_runs = 0, under_king = 0;

  int head() const { return rank_of(card) + length - 1; }

  Shape with(int low, int count) const {
    Shape top = *this;
    top.card = low, top.length = count, top.under = rank_of(card), top.runs++;
    top.seat = !length ? (face_down ? FACE_DOWN : FLOOR) : top.under == top.head() + 1 ? FITS : BREAK;
    if (top.seat == FITS) top.pile_runs++;
    else top.piles++, top.pile_runs = 1, top.pile_seat = top.seat;
    if (top.head() == RANKS) top.under_king = runs + face_down;
    return top;
  }

  template <class Visit>
  void run_features(const Context& context, Visit visit) const {
    int rank = head();
    visit(SEAT + seat);
    visit(HEAD + seat * 14 + rank);
    if (length > 1) visit(LENGTH + context.missing[suit_of(card)] * 14 + length);
    visit(SUPPLY + seat * 5 + context.supply[rank]);
    visit(RIVALS + seat * 5 + context.rivals[rank]);
    if (seat == BREAK) visit(STEP + std::clamp(under - rank, -3, 4) + 3);
  }

  template <class Visit>
  void column_features(Visit visit) const {
    visit(DEPTH + std::min<int>(face_down, 5) * 6 + std::min<int>(piles, 5));
    visit(RUNS + (face_down > 0) * 10 + std::min<int>(runs, 9));
    visit(PILE + pile_seat * 5 + std::min<int>(pile_runs, 4));
    visit(EXPOSED + rank_of(card));
    visit(UNDER_KING + std::min<int>(under_king, 8));
  }
};
