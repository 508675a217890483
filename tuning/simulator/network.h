// The weights of the hints' two networks, in the order of TABLES in spider_widget/advice/model/weights.py.
#pragma once
#include <cstddef>

#include "algebra.h"
#include "sight.h"

constexpr int STAGES = 6, STATE = 32, CELL = 16, ROUNDS = 2;
using State = Vector<STATE>;
using Cell = Vector<CELL>;

struct ColumnNet {
  State stage[STAGES], face_down[6], seat[4], head[14], low[14], length[14], step[11];
  State unseen_above[9], rivals[7], unseen_below[9], rivals_below[7], partners[4], missing[6];
  Matrix<STATE, STATE> carry;
  State top_worth[STAGES], run_worth[STAGES];
  float seat_worth[STAGES][4], column_worth[STAGES][2][6];
};

struct Network {
  ColumnNet value, guide;

  State piece_stage[STAGES][2], piece_seat[4][5], piece_fate[4][4], piece_face_down[6];
  State piece_head[14], piece_low[14], piece_length[14], piece_missing[6], piece_scales[2];
  Cell cell_rank[2][15], cell_unseen[2][9], cell_unseen_below[2][9], cell_stage[2][STAGES][2];
  Cell cell_offered[2], cell_wanted[2][4];
  State table_stage[STAGES][2], table_empty[2][4], table_turned[5], table_to_come;
  Matrix<STATE, 4 * CELL> tell[ROUNDS + 1];
  Matrix<STATE + 2 * CELL, STATE> survey[ROUNDS + 1];
  Matrix<STATE, STATE> announce[ROUNDS];
  Matrix<2 * STATE + 4 * CELL, STATE> hear[ROUNDS];
  Matrix<STATE, STATE> revise[ROUNDS];
  State table_worth[2];
  Vector<STATE + 2 * CELL> pool_worth[2];

  float to_come_worth[STAGES];

  float set_worth[STAGES], deal_worth[STAGES], guide_ranks[3][11], guide_matches[3][11];

  float by_stage[STAGES], by_sets[STAGES][9], by_rivals[STAGES][7], by_unseen[STAGES][9];
  float by_missing[STAGES][6];
};
constexpr int WEIGHTS =
    (offsetof(Network, by_missing) + sizeof Network::by_missing) / sizeof(float);

template <class Net, class Visit>
void each_baseline(Net& net, const Sight& sight, Visit visit) {
  int stage = sight.stage;
  visit(net.by_stage[stage]);
  visit(net.by_sets[stage][std::accumulate(sight.sets, sight.sets + SUITS, 0)]);
  for (int r = 1; r <= RANKS; r++)
    visit(net.by_rivals[stage][sight.rivals[r]]), visit(net.by_unseen[stage][sight.unseen[r]]);
  for (int s = 0; s < SUITS; s++)
    if (sight.sets[s]) visit(net.by_missing[stage][sight.missing[s]]);
}
