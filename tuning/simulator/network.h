// The weights of the hints' two networks, in the order of TABLES in spider_widget/hints/weights.py.
#pragma once
#include "sight.h"

constexpr int STAGES = 6, STATE = 32, CELL = 16;

template <int N>
struct Vector {
  using Lanes = float __attribute__((vector_size(32), aligned(4)));
  union {
    float at[N];
    Lanes lanes[N / 8];
  };

  void add(const Vector& other, float times = 1) {
    for (int i = 0; i < N / 8; i++) lanes[i] += other.lanes[i] * times;
  }
  float dot(const Vector& other) const {
    Lanes sum = {};
    for (int i = 0; i < N / 8; i++) sum += lanes[i] * other.lanes[i];
    return sum[0] + sum[1] + sum[2] + sum[3] + sum[4] + sum[5] + sum[6] + sum[7];
  }
  void activate() {
    for (float& value : at) value = std::min(std::max(value, 0.f), 4.f);
  }
  // Takes a gradient back through `activate`.
  void gate(const Vector& output) {
    for (int i = 0; i < N; i++) at[i] *= (output.at[i] > 0) & (output.at[i] < 4);
  }
};
using State = Vector<STATE>;
using Cell = Vector<CELL>;

struct Network {
  State stage[STAGES], face_down[6], seat[4], head[14], low[14], length[14], step[11];
  State unseen_above[9], rivals[7], unseen_below[9], rivals_below[7], partners[4], missing[6];
  State carry[STATE], top_worth[STAGES], run_worth[STAGES];
  float seat_worth[STAGES][4], column_worth[STAGES][2][6], set_worth[STAGES], deal_worth[STAGES];

  Cell cell_stage[2][STAGES], cell_rank[2][15], cell_unseen[2][9], cell_unseen_below[2][9];
  Cell cell_empty[2][4], cell_turned[2][5], wants[2][3][4][4], offers[2][3][4], cell_worth[2][2];

  // The same for all lines from one position, so the package needs none of these.
  float by_stage[STAGES], by_sets[STAGES][9], by_rivals[STAGES][7], by_unseen[STAGES][9];
  float by_missing[STAGES][6];
};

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
