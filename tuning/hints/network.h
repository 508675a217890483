// The weights of the hints' two networks, in the order of TABLES in
// spider_widget/advice/model/weights.py.
#pragma once
#include <cstddef>

#include "algebra.h"
#include "game_features.h"

constexpr int STAGES = 6, STATE = 32, CARD_STATE = 16, ROUNDS = 2;
using State = Vector<STATE>;
using CardState = Vector<CARD_STATE>;

struct ColumnRnn {
  State stage[STAGES], face_down[6], seat[4], head[14], low[14], length[14], step[11];
  State unseen_above[9], rivals[7], unseen_below[9], rivals_below[7], partners[4], missing[6];
  Matrix<STATE, STATE> recurrent;
  State top_readout[STAGES], run_readout[STAGES];
  float seat_bias[STAGES][4], column_bias[STAGES][2][6];
};

struct Network {
  ColumnRnn value, guide;

  State run_stage[STAGES][2], run_seat[4][5], run_fate[4][4], run_face_down[6];
  State run_head[14], run_low[14], run_length[14], run_missing[6], run_scales[2];
  CardState card_rank[2][15], card_unseen[2][9], card_unseen_below[2][9], card_stage[2][STAGES][2];
  CardState card_offered[2], card_wanted[2][4];
  State global_stage[STAGES][2], global_empty[2][4], global_turned[5], global_to_come;
  Matrix<STATE, 4 * CARD_STATE> message[ROUNDS + 1];
  Matrix<STATE + 2 * CARD_STATE, STATE> pool[ROUNDS + 1];
  Matrix<STATE, STATE> broadcast[ROUNDS];
  Matrix<2 * STATE + 4 * CARD_STATE, STATE> update[ROUNDS];
  Matrix<STATE, STATE> update_out[ROUNDS];
  State global_readout[2];
  Vector<STATE + 2 * CARD_STATE> pool_readout[2];

  float to_come_readout[STAGES];

  float set_value[STAGES], deal_value[STAGES], guide_ranks[3][11], guide_matches[3][11];

  float by_stage[STAGES], by_sets[STAGES][9], by_rivals[STAGES][7], by_unseen[STAGES][9];
  float by_missing[STAGES][6];
};
constexpr int WEIGHTS =
    (offsetof(Network, by_missing) + sizeof Network::by_missing) / sizeof(float);

template <class Net, class Visit>
void each_baseline(Net& net, const Features& features, Visit visit) {
  int stage = features.stage;
  visit(net.by_stage[stage]);
  visit(net.by_sets[stage][std::accumulate(features.sets, features.sets + SUITS, 0)]);
  for (int r = 1; r <= RANKS; r++)
    visit(net.by_rivals[stage][features.rivals[r]]),
        visit(net.by_unseen[stage][features.unseen[r]]);
  for (int s = 0; s < SUITS; s++)
    if (features.sets[s]) visit(net.by_missing[stage][features.missing[s]]);
}
