// The network of spider_widget/advice/model/column_rnn.py, and its gradient.
#pragma once
#include "network.h"

template <class Net, class Visit>
void each_input(Net& net, const Features& features, Run run, Visit visit) {
  int low = run.low(), head = run.head(), suit = suit_of(run.card);
  visit(net.stage[features.stage]), visit(net.seat[run.seat]);
  visit(net.head[head]), visit(net.low[low]), visit(net.length[run.length]);
  if (run.seat == BREAK) visit(net.step[std::clamp(run.rank_under - head, -5, 5) + 5]);
  visit(net.unseen_above[features.unseen[head + 1]]), visit(net.rivals[features.rivals[head]]);
  visit(net.unseen_below[features.unseen[low - 1]]),
      visit(net.rivals_below[features.rivals[low - 1]]);
  visit(net.partners[features.unseen_in_suit[suit][head + 1]]);
  visit(net.missing[features.missing[suit]]);
}

inline State bare_state(const ColumnRnn& net, const Features& features, int face_down) {
  State state = net.stage[features.stage];
  state.add(net.face_down[face_down]), state.clipped_relu();
  return state;
}

inline State next_state(const ColumnRnn& net, const Features& features, const State& below,
                        Run run) {
  State state = {};
  each_input(net, features, run, [&](const State& input) { state.add(input); });
  net.recurrent.apply(below, state), state.clipped_relu();
  return state;
}

inline float run_readout(const ColumnRnn& net, int stage, const State& state, Run run) {
  return state.dot(net.run_readout[stage]) + net.seat_bias[stage][run.seat];
}

inline float top_readout(const ColumnRnn& net, int stage, const State& top, bool shows,
                         int face_down) {
  return top.dot(net.top_readout[stage]) + net.column_bias[stage][shows][face_down];
}

// Takes the slope by a run's state back through `next_state`, to the slope by the state below.
inline State step_back(const Matrix<STATE, STATE>& recurrent_back, const Features& features,
                       Run run, const State& below, const State& state, State slope,
                       ColumnRnn& sum) {
  State result = {};
  slope.gate(state);
  each_input(sum, features, run, [&](State& input) { input.add(slope); });
  sum.recurrent.add_gradient(&below, &slope, 1), recurrent_back.apply(slope, result);
  return result;
}

inline void bare_step_back(const Features& features, int face_down, const State& state, State slope,
                           ColumnRnn& sum) {
  slope.gate(state), sum.stage[features.stage].add(slope), sum.face_down[face_down].add(slope);
}

class ColumnPass {
  const Network& net;
  const Matrix<STATE, STATE> recurrent_back = net.value.recurrent.transposed();
  State states[Layout::MOST_RUNS + COLUMNS];  // for each column the bare one, then one for each run

 public:
  explicit ColumnPass(const Network& net) : net(net) {}

  // The log-odds of winning.
  float forward(const Line& line) {
    const Layout& end = line.end;
    int stage = line.features.stage;
    float value = line.finished * net.set_value[stage] + line.deals * net.deal_value[stage];
    each_baseline(net, line.features, [&](float weight) { value += weight; });
    for (int c = 0; c < COLUMNS; c++) {
      State* state = states + c;
      int first = end.start[c], last = end.start[c + 1];
      state[first] = bare_state(net.value, line.features, end.face_down[c]);
      for (int i = first; i < last; i++) {
        state[i + 1] = next_state(net.value, line.features, state[i], end.runs[i]);
        value += run_readout(net.value, stage, state[i + 1], end.runs[i]);
      }
      value += top_readout(net.value, stage, state[last], last > first, end.face_down[c]);
    }
    return value;
  }

  // Adds the gradient of the last `forward`, times `error`, to `sum`.
  void backward(const Line& line, float error, Network& sum) const {
    const Layout& end = line.end;
    int stage = line.features.stage;
    sum.set_value[stage] += error * line.finished, sum.deal_value[stage] += error * line.deals;
    each_baseline(sum, line.features, [&](float& weight) { weight += error; });
    for (int c = 0; c < COLUMNS; c++) {
      const State* state = states + c;
      int first = end.start[c], last = end.start[c + 1];
      sum.value.top_readout[stage].add(state[last], error);
      sum.value.column_bias[stage][last > first][end.face_down[c]] += error;
      State slope = {};
      slope.add(net.value.top_readout[stage], error);
      for (int i = last - 1; i >= first; i--) {
        sum.value.run_readout[stage].add(state[i + 1], error);
        sum.value.seat_bias[stage][end.runs[i].seat] += error;
        slope.add(net.value.run_readout[stage], error);
        slope = step_back(recurrent_back, line.features, end.runs[i], state[i], state[i + 1], slope,
                          sum.value);
      }
      bare_step_back(line.features, end.face_down[c], state[first], slope, sum.value);
    }
  }
};
