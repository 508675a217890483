// The network of spider_widget/advice/model/column_rnn.py, and its gradient.
#pragma once
#include "network.h"

template <class Net, class Visit>
void each_input(Net& net, const Sight& sight, Run run, Visit visit) {
  int low = run.low(), head = run.head(), suit = suit_of(run.card);
  visit(net.stage[sight.stage]), visit(net.seat[run.seat]);
  visit(net.head[head]), visit(net.low[low]), visit(net.length[run.length]);
  if (run.seat == BREAK) visit(net.step[std::clamp(run.rank_under - head, -5, 5) + 5]);
  visit(net.unseen_above[sight.unseen[head + 1]]), visit(net.rivals[sight.rivals[head]]);
  visit(net.unseen_below[sight.unseen[low - 1]]), visit(net.rivals_below[sight.rivals[low - 1]]);
  visit(net.partners[sight.unseen_in_suit[suit][head + 1]]);
  visit(net.missing[sight.missing[suit]]);
}

inline State bare_state(const ColumnNet& net, const Sight& sight, int face_down) {
  State state = net.stage[sight.stage];
  state.add(net.face_down[face_down]), state.activate();
  return state;
}

inline State next_state(const ColumnNet& net, const Sight& sight, const State& below, Run run) {
  State state = {};
  each_input(net, sight, run, [&](const State& input) { state.add(input); });
  net.carry.apply(below, state), state.activate();
  return state;
}

inline float run_worth(const ColumnNet& net, int stage, const State& state, Run run) {
  return state.dot(net.run_worth[stage]) + net.seat_worth[stage][run.seat];
}

inline float top_worth(const ColumnNet& net, int stage, const State& top, bool shows,
                       int face_down) {
  return top.dot(net.top_worth[stage]) + net.column_worth[stage][shows][face_down];
}

// Takes the slope by a run's state back through `next_state`, to the slope by the state below.
inline State step_back(const Matrix<STATE, STATE>& carry_back, const Sight& sight, Run run,
                       const State& below, const State& state, State slope, ColumnNet& sum) {
  State result = {};
  slope.gate(state);
  each_input(sum, sight, run, [&](State& input) { input.add(slope); });
  sum.carry.add_gradient(&below, &slope, 1), carry_back.apply(slope, result);
  return result;
}

inline void bare_step_back(const Sight& sight, int face_down, const State& state, State slope,
                           ColumnNet& sum) {
  slope.gate(state), sum.stage[sight.stage].add(slope), sum.face_down[face_down].add(slope);
}

class ColumnPass {
  const Network& net;
  const Matrix<STATE, STATE> carry_back = net.value.carry.transposed();
  State states[Layout::MOST_RUNS + COLUMNS];  // for each column the bare one, then one for each run

 public:
  explicit ColumnPass(const Network& net) : net(net) {}

  // The log-odds of winning.
  float forward(const Line& line) {
    const Layout& end = line.end;
    int stage = line.sight.stage;
    float worth = line.finished * net.set_worth[stage] + line.deals * net.deal_worth[stage];
    each_baseline(net, line.sight, [&](float weight) { worth += weight; });
    for (int c = 0; c < COLUMNS; c++) {
      State* state = states + c;
      int first = end.start[c], last = end.start[c + 1];
      state[first] = bare_state(net.value, line.sight, end.face_down[c]);
      for (int i = first; i < last; i++) {
        state[i + 1] = next_state(net.value, line.sight, state[i], end.runs[i]);
        worth += run_worth(net.value, stage, state[i + 1], end.runs[i]);
      }
      worth += top_worth(net.value, stage, state[last], last > first, end.face_down[c]);
    }
    return worth;
  }

  // Adds the gradient of the last `forward`, times `error`, to `sum`.
  void backward(const Line& line, float error, Network& sum) const {
    const Layout& end = line.end;
    int stage = line.sight.stage;
    sum.set_worth[stage] += error * line.finished, sum.deal_worth[stage] += error * line.deals;
    each_baseline(sum, line.sight, [&](float& weight) { weight += error; });
    for (int c = 0; c < COLUMNS; c++) {
      const State* state = states + c;
      int first = end.start[c], last = end.start[c + 1];
      sum.value.top_worth[stage].add(state[last], error);
      sum.value.column_worth[stage][last > first][end.face_down[c]] += error;
      State slope = {};
      slope.add(net.value.top_worth[stage], error);
      for (int i = last - 1; i >= first; i--) {
        sum.value.run_worth[stage].add(state[i + 1], error);
        sum.value.seat_worth[stage][end.runs[i].seat] += error;
        slope.add(net.value.run_worth[stage], error);
        slope = step_back(carry_back, line.sight, end.runs[i], state[i], state[i + 1], slope,
                          sum.value);
      }
      bare_step_back(line.sight, end.face_down[c], state[first], slope, sum.value);
    }
  }
};
