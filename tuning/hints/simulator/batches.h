// Stacks and plans as arrays for PyTorch. batches.py says what each array holds.
#pragma once
#include <map>
#include <type_traits>

#include "self_play.h"

using Ints = std::vector<int64_t>;
using Floats = std::vector<float>;

// Hands an array to Python, which reads it in place.
using Receiver = void (*)(const char* name, const void* data, int size, bool is_float);
template <class T>
void send(Receiver receive, const char* name, const std::vector<T>& array) {
  receive(name, array.data(), array.size(), std::is_floating_point_v<T>);
}

// Adds a row of zeros for each new node. Returns a function that notes an embedding there, by its
// place among those that begin at `first`.
template <class Embedding>
auto new_inputs(Floats& inputs, int nodes, int width, const Embedding& first) {
  inputs.resize(inputs.size() + nodes * width);
  float* rows = &inputs.back() + 1 - nodes * width;
  return [=, &first](int node, const Embedding& input, float times) {
    rows[node * width + (&input - &first)] += times;
  };
}

struct StackBatch {
  Floats inputs;
  Ints below, height, stage, seat, face_down;

  int add_bare(const Network& net, const Features& features, int hidden) {
    return add(net, features, hidden, -1, 0, hidden);
  }
  int add_run(const Network& net, const Features& features, Run run, int onto) {
    return add(net, features, run, onto, run.seat, face_down[onto]);
  }

  void clear() {
    inputs.clear();
    for (Ints* array : {&below, &height, &stage, &seat, &face_down}) array->clear();
  }
  void send_to(Receiver to) const {
    send(to, "inputs", inputs), send(to, "below", below), send(to, "height", height);
    send(to, "stage", stage), send(to, "seat", seat), send(to, "face_down", face_down);
  }

 private:
  template <class Top>
  int add(const Network& net, const Features& features, Top top, int onto, int on, int hidden) {
    auto note = new_inputs(inputs, 1, COLUMN_INPUTS, net.value.stage[0]);
    each_input(net.value, features, top, [&](const State& input) { note(0, input, 1); });
    below.push_back(onto), height.push_back(onto < 0 ? 0 : height[onto] + 1);
    stage.push_back(features.stage), seat.push_back(on), face_down.push_back(hidden);
    return below.size() - 1;
  }
};

struct PlanBatch {
  StackBatch stacks;
  Floats baseline_inputs, run_inputs, card_inputs, global_inputs, to_come, style;
  Ints choice, plan_stage, deals, finished, end, run_plan, run_depth, is_run, edges, row_pool;

  void add(const Network& net, const std::vector<Line>& lines) {
    int number = choice.empty() ? 0 : choice.back() + 1;
    known.clear();
    for (const Line& line : lines) {
      add_end(net, line), add_graph(net, line, choice.size());
      auto note = new_inputs(baseline_inputs, 1, BASELINE_INPUTS, net.by_stage[0]);
      each_baseline(net, line.features, [&](const float& weight) { note(0, weight, 1); });
      choice.push_back(number), plan_stage.push_back(line.features.stage);
      deals.push_back(line.deals), finished.push_back(line.finished);
      to_come.push_back(line.to_come), style.push_back(line.style);
    }
  }

  void clear() {
    stacks.clear();
    for (Floats* array :
         {&baseline_inputs, &run_inputs, &card_inputs, &global_inputs, &to_come, &style})
      array->clear();
    for (Ints* array : {&choice, &plan_stage, &deals, &finished, &end, &run_plan, &run_depth,
                        &is_run, &edges, &row_pool})
      array->clear();
  }
  void send_to(Receiver to) const {
    stacks.send_to(to);
    send(to, "baseline_inputs", baseline_inputs), send(to, "run_inputs", run_inputs);
    send(to, "card_inputs", card_inputs), send(to, "global_inputs", global_inputs);
    send(to, "to_come", to_come), send(to, "style", style), send(to, "choice", choice);
    send(to, "plan_stage", plan_stage), send(to, "deals", deals), send(to, "finished", finished);
    send(to, "end", end), send(to, "run_plan", run_plan), send(to, "run_depth", run_depth);
    send(to, "is_run", is_run), send(to, "edges", edges), send(to, "row_pool", row_pool);
  }

 private:
  std::map<std::pair<int, int>, int> known;  // the plans of one choice share most of their stacks

  void add_end(const Network& net, const Line& line) {
    for (int c = 0; c < COLUMNS; c++) {
      auto [bare, is_new] = known.try_emplace({-1, line.end.face_down[c]});
      if (is_new) bare->second = stacks.add_bare(net, line.features, line.end.face_down[c]);
      int stack = bare->second;
      for (int i = line.end.start[c]; i < line.end.start[c + 1]; i++) {
        Run run = line.end.runs[i];
        auto [top, is_new] = known.try_emplace({stack, run.card << 4 | run.length});
        if (is_new) top->second = stacks.add_run(net, line.features, run, stack);
        stack = top->second;
      }
      end.push_back(stack);
    }
  }

  void add_graph(const Network& net, const Line& line, int plan) {
    Graph graph(line);
    int first_card = row_pool.size() * Graph::ROW;
    graph.each_run_input(net, new_inputs(run_inputs, line.count, RUN_INPUTS, net.run_stage[0][0]));
    graph.each_card_input(
        net, new_inputs(card_inputs, graph.card_nodes, CARD_INPUTS, net.card_rank[0][0]));
    graph.each_global_input(net,
                            new_inputs(global_inputs, 1, GLOBAL_INPUTS, net.global_stage[0][0]));
    for (int row = 0; row < graph.card_nodes / Graph::ROW; row++)
      row_pool.push_back(2 * plan + (row > 0));
    for (int i = 0; i < line.count; i++) {
      Run run = line.runs[i].run;
      run_plan.push_back(plan), run_depth.push_back(line.runs[i].depth);
      is_run.push_back(run.length > 0);
      for (int k = 0; k < 4; k++) edges.push_back(run.length ? first_card + graph.edge(run, k) : 0);
    }
  }
};
