// The network of spider_widget/hints/column_net.py, and its gradient.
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

inline State bare_state(const Network& net, const Sight& sight, int face_down) {
  State state = net.stage[sight.stage];
  state.add(net.face_down[face_down]), state.activate();
  return state;
}

inline State next_state(const Network& net, const Sight& sight, const State& below, Run run) {
  State state = {}, odd = {};  // two sums, which the processor can work on at once
  each_input(net, sight, run, [&](const State& input) { state.add(input); });
  for (int i = 0; i < STATE; i += 2)
    state.add(net.carry[i], below.at[i]), odd.add(net.carry[i + 1], below.at[i + 1]);
  state.add(odd), state.activate();
  return state;
}

inline float run_worth(const Network& net, int stage, const State& state, Run run) {
  return state.dot(net.run_worth[stage]) + net.seat_worth[stage][run.seat];
}

inline float top_worth(const Network& net, int stage, const State& top, bool shows, int face_down) {
  return top.dot(net.top_worth[stage]) + net.column_worth[stage][shows][face_down];
}

class ColumnPass {
  const Network& net;
  State carry_back[STATE];
  State states[Layout::MOST_RUNS + COLUMNS];  // for each column the bare one, then one for each run

 public:
  explicit ColumnPass(const Network& net) : net(net) {
    for (int i = 0; i < STATE; i++)
      for (int j = 0; j < STATE; j++) carry_back[i].at[j] = net.carry[j].at[i];
  }

  // The log-odds of winning.
  float forward(const Line& line) {
    const Layout& end = line.end;
    int stage = line.sight.stage;
    float worth = line.finished * net.set_worth[stage] + line.deals * net.deal_worth[stage];
    each_baseline(net, line.sight, [&](float weight) { worth += weight; });
    for (int c = 0; c < COLUMNS; c++) {
      State* state = states + c;
      int first = end.start[c], last = end.start[c + 1];
      state[first] = bare_state(net, line.sight, end.face_down[c]);
      for (int i = first; i < last; i++) {
        state[i + 1] = next_state(net, line.sight, state[i], end.runs[i]);
        worth += run_worth(net, stage, state[i + 1], end.runs[i]);
      }
      worth += top_worth(net, stage, state[last], last > first, end.face_down[c]);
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
      sum.top_worth[stage].add(state[last], error);
      sum.column_worth[stage][last > first][end.face_down[c]] += error;
      State slope = {};
      slope.add(net.top_worth[stage], error);
      for (int i = last - 1; i >= first; i--) {
        sum.run_worth[stage].add(state[i + 1], error);
        sum.seat_worth[stage][end.runs[i].seat] += error;
        slope.add(net.run_worth[stage], error), slope.gate(state[i + 1]);
        each_input(sum, line.sight, end.runs[i], [&](State& input) { input.add(slope); });
        State below = {};
        for (int j = 0; j < STATE; j++)
          sum.carry[j].add(slope, state[i].at[j]), below.add(carry_back[j], slope.at[j]);
        slope = below;
      }
      slope.gate(state[first]);
      sum.stage[stage].add(slope), sum.face_down[end.face_down[c]].add(slope);
    }
  }
};
