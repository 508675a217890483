// The network of spider_widget/advice/model/column_rnn.py.
#pragma once
#include "game_features.h"

// Calls visit(embedding) for each one that goes into the state of a run.
template <class Visit>
void each_input(const ColumnRnn& net, const Features& features, Run run, Visit visit) {
  int low = run.low(), head = run.head(), suit = suit_of(run.card);
  visit(net.stage[features.stage]), visit(net.seat[run.seat]);
  visit(net.head[head]), visit(net.low[low]), visit(net.length[run.length]);
  if (run.seat == BREAK) visit(net.step[std::clamp(run.rank_under - head, -5, 5) + 5]);
  visit(net.unseen_above[features.unseen[head + 1]]), visit(net.rivals[features.rivals[head]]);
  visit(net.unseen_below[features.unseen[low - 1]]);
  visit(net.rivals_below[features.rivals[low - 1]]);
  visit(net.partners[features.unseen_in_suit[suit][head + 1]]);
  visit(net.missing[features.missing[suit]]);
}

// The same for a column that shows no run.
template <class Visit>
void each_input(const ColumnRnn& net, const Features& features, int face_down, Visit visit) {
  visit(net.stage[features.stage]), visit(net.face_down[face_down]);
}

inline State bare_state(const ColumnRnn& net, const Features& features, int face_down) {
  State state = {};
  each_input(net, features, face_down, [&](const State& input) { state.add(input); });
  state.clipped_relu();
  return state;
}

inline State next_state(const ColumnRnn& net, const Features& features, const State& below,
                        Run run) {
  State state = {};
  each_input(net, features, run, [&](const State& input) { state.add(input); });
  add_product(state, below, net.recurrent), state.clipped_relu();
  return state;
}

inline float run_readout(const ColumnRnn& net, int stage, const State& state, Run run) {
  return state.dot(net.run_readout[stage]) + net.seat_bias[stage][run.seat];
}

inline float top_readout(const ColumnRnn& net, int stage, const State& top, bool shows,
                         int face_down) {
  return top.dot(net.top_readout[stage]) + net.column_bias[stage][shows][face_down];
}
