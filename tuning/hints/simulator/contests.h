// What the guide learns from: the positions that competed for each layer of a wide search, and
// which of them turned out to lead to the best line. batches.py says what each array holds.
#pragma once
#include "batches.h"

struct Contests {
  static constexpr float MOST_AT_STAKE = 0.4f;  // in log-odds
  static constexpr float FAR_BEHIND = 2;        // such a rival has almost no share of the softmax
  StackBatch stacks;
  Floats at_stake, score;
  Ints contest, columns, empty, ranks, matches, is_good;

  // From a search that kept its record, and found a plan.
  void add(Planner& search, float stake) {
    const auto& nodes = search.nodes;
    std::vector<bool> leads_there(nodes.size());
    leads_there[nodes[search.best].end] = true;
    for (auto way = search.ways.rbegin(); way != search.ways.rend(); way++)
      if (leads_there[way->second]) leads_there[way->first] = true;
    auto leads = [&](const Planner::Child& child) {
      return search.seen.has(child.key) && leads_there[search.seen[child.key]];
    };

    numbers.assign(search.stacks.size(), -1);
    float goal = score_as_end(search, nodes[nodes[search.best].end]), in_hand = -1e9;
    int node = 0;
    for (const auto& children : search.contests) {
      for (const auto& child : children)
        for (; node <= child.parent; node++)
          in_hand = std::max(in_hand, score_as_end(search, nodes[node]));
      if (goal <= in_hand || std::none_of(children.begin(), children.end(), leads)) continue;
      float least = 1e9;
      for (const auto& child : children) least = std::min(least, child.cost);
      for (const auto& child : children)
        if (leads(child) || child.cost < least + FAR_BEHIND)
          add_child(search, child, least, leads(child));
      at_stake.push_back(stake * std::min(goal - in_hand, MOST_AT_STAKE));
    }
  }

  void clear() {
    stacks.clear(), at_stake.clear(), score.clear();
    for (Ints* array : {&contest, &columns, &empty, &ranks, &matches, &is_good}) array->clear();
  }
  void send_to(Receiver to) const {
    stacks.send_to(to);
    send(to, "at_stake", at_stake), send(to, "score", score), send(to, "contest", contest);
    send(to, "columns", columns), send(to, "empty", empty), send(to, "ranks", ranks);
    send(to, "matches", matches), send(to, "is_good", is_good);
  }

 private:
  std::vector<int> numbers;  // in the batch, of the search's stacks

  static float score_as_end(const Planner& search, const Planner::Node& node) {
    if (node.turned_at) return node.score;
    if (node.empty || !search.features.stage) return -1e9;
    return node.score + search.net->deal_value[search.features.stage] + search.style.deal;
  }

  void add_child(const Planner& search, const Planner::Child& child, float least, bool leads) {
    for (int c = 0; c < COLUMNS; c++) {
      int stack = search.nodes[child.parent].columns[c];
      if (c == child.move.source) stack = child.left;
      if (c == child.move.target) stack = child.landed;
      columns.push_back(number_of(search, stack));
    }
    contest.push_back(at_stake.size()), score.push_back(least - child.cost - child.guide);
    empty.push_back(child.empty), ranks.push_back(child.ranks), matches.push_back(child.matches);
    is_good.push_back(leads);
  }

  int number_of(const Planner& search, int index) {
    if (numbers[index] >= 0) return numbers[index];
    const auto& stack = search.stacks[index];
    if (!stack.run.length)
      return numbers[index] = stacks.add_bare(*search.net, search.features, stack.face_down);
    int below = number_of(search, stack.below);
    return numbers[index] = stacks.add_run(*search.net, search.features, stack.run, below);
  }
};
