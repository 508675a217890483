// The guide's gradient. In each layer of a wide search, the positions that turned out to lead to
// the best line should have come first: the loss is the log of their share of a softmax.
#pragma once
#include "planner.h"

class GuidePass {
  static constexpr float MOST_AT_STAKE = 0.4f;  // in log-odds
  Planner& search;
  Network& sum;
  std::vector<float> by_node, by_stack;  // slopes of the loss, by their guides

 public:
  float loss = 0, weight = 0;

  // Adds the gradient for a search that kept its record, and found a plan, to `sum`.
  GuidePass(Planner& search, float stake, float sharpness, Network& sum)
      : search(search), sum(sum), by_node(search.nodes.size()), by_stack(search.stacks.size()) {
    const auto& nodes = search.nodes;
    std::vector<bool> leads_there(nodes.size());
    leads_there[nodes[search.best].end] = true;
    for (auto way = search.ways.rbegin(); way != search.ways.rend(); way++)
      if (leads_there[way->second]) leads_there[way->first] = true;

    float goal =
        search.outcome == Planner::WINS ? 1e9 : score_as_end(nodes[nodes[search.best].end]);
    float in_hand = -1e9;
    int node = 0;
    for (const auto& contest : search.contests) {
      for (const auto& child : contest)
        for (; node <= child.parent; node++) in_hand = std::max(in_hand, score_as_end(nodes[node]));
      float at_stake = stake * std::min(goal - in_hand, MOST_AT_STAKE);
      if (at_stake > 0) add_contest(contest, leads_there, at_stake, sharpness);
    }
    for (size_t i = 0; i < nodes.size(); i++)
      for (int stack : nodes[i].columns) by_stack[stack] += by_node[i];
    back_through_stacks();
  }

 private:
  float score_as_end(const Planner::Node& node) const {
    if (node.turned_at) return node.score;
    if (node.empty || !search.features.stage) return -1e9;
    return node.score + search.net->deal_value[search.features.stage] + search.style.deal;
  }

  void add_contest(const std::vector<Planner::Child>& contest, const std::vector<bool>& leads_there,
                   float at_stake, float sharpness) {
    float least = 1e9, total[2] = {};  // of all children, and of the good ones
    for (const auto& child : contest) least = std::min(least, child.cost);
    auto is_good = [&](auto& child) {
      return search.seen.has(child.key) && leads_there[search.seen[child.key]];
    };
    auto share = [&](auto& child) {
      return std::exp(std::max(sharpness * (least - child.cost), -60.f));
    };
    for (const auto& child : contest) total[is_good(child)] += share(child);
    if (!total[1]) return;
    total[0] += total[1], loss += at_stake * std::log(total[0] / total[1]), weight += at_stake;
    for (const auto& child : contest) {
      float slope = at_stake * share(child) * (1 / total[0] - is_good(child) / total[1]);
      if (std::abs(slope) < 1e-5f) continue;
      const int* columns = search.nodes[child.parent].columns;
      by_node[child.parent] += slope, by_stack[child.left] += slope,
          by_stack[child.landed] += slope;
      by_stack[columns[child.move.source]] -= slope, by_stack[columns[child.move.target]] -= slope;
      sum.guide_ranks[child.empty][child.ranks] += slope;
      sum.guide_matches[child.empty][child.matches] += slope;
    }
  }

  void back_through_stacks() {
    const ColumnRnn& net = search.net->guide;
    const Features& features = search.features;
    auto recurrent_back = net.recurrent.transposed();
    std::vector<State> by_state(by_stack.size());
    std::vector<float> by_run(by_stack.size());
    for (int i = by_stack.size() - 1, stage = features.stage; i >= 0; i--) {
      const auto& stack = search.stacks[i];
      const State& state = search.guide_states[i];
      if (!by_stack[i] && !by_run[i]) continue;
      sum.guide.top_readout[stage].add(state, by_stack[i]);
      sum.guide.column_bias[stage][stack.run.length > 0][stack.face_down] += by_stack[i];
      by_state[i].add(net.top_readout[stage], by_stack[i]);
      if (i < Planner::BARE) {
        bare_step_back(features, stack.face_down, state, by_state[i], sum.guide);
        continue;
      }
      float slope = by_run[i] + by_stack[i];
      sum.guide.run_readout[stage].add(state, slope),
          sum.guide.seat_bias[stage][stack.run.seat] += slope;
      by_state[i].add(net.run_readout[stage], slope), by_run[stack.below] += slope;
      by_state[stack.below].add(step_back(recurrent_back, features, stack.run,
                                          search.guide_states[stack.below], state, by_state[i],
                                          sum.guide));
    }
  }
};
