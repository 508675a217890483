// The network of spider_widget/advice/model/graph_net.py.
#pragma once
#include "game_features.h"

// The nodes and edges of a line.
struct Graph {
  static constexpr int ROW = RANKS + 1;  // card nodes for the ranks, and for each suit in play
  const Line& line;
  int row_of[SUITS], card_nodes = ROW;

  explicit Graph(const Line& line) : line(line) {
    for (int s = 0; s < SUITS; s++)
      row_of[s] = card_nodes, card_nodes += ROW * !!line.features.sets[s];
  }

  // A run has four edges: to the rank and the card that it offers, and to those that it wants.
  int edge(Run run, int k) const {
    return k % 2 * row_of[suit_of(run.card)] + run.low() + k / 2 * run.length - 1;
  }

  // These three call visit(node, embedding, times) for every term of the nodes' inputs.
  template <class Visit>
  void each_run_input(const Network& net, Visit visit) const {
    for (int i = 0; i < line.count; i++) {
      const auto& [run, depth, face_down, fate, value, value_below] = line.runs[i];
      auto add = [&](const State& input, float times = 1) { visit(i, input, times); };
      add(net.run_stage[line.features.stage][line.deals]), add(net.run_fate[depth][fate]);
      add(net.run_seat[depth][run.length ? int(run.seat) : NO_RUN]);
      add(net.run_face_down[face_down]), add(net.run_scales[0], value);
      if (!run.length) continue;
      add(net.run_head[run.head()]), add(net.run_low[run.low()]), add(net.run_length[run.length]);
      add(net.run_missing[line.features.missing[suit_of(run.card)]]);
      add(net.run_scales[1], value_below);
    }
  }

  template <class Visit>
  void each_card_input(const Network& net, Visit visit) const {
    const Features& features = line.features;
    for (int s = -1; s < SUITS; s++)
      for (int rank = 1, kind = s >= 0; rank <= ROW && (!kind || features.sets[s]); rank++) {
        const uint8_t* unseen = kind ? features.unseen_in_suit[s] : features.unseen;
        int node = (kind ? row_of[s] : 0) + rank - 1;
        visit(node, net.card_stage[kind][features.stage][line.deals], 1);
        visit(node, net.card_rank[kind][rank], 1);
        visit(node, net.card_unseen[kind][unseen[rank]], 1);
        visit(node, net.card_unseen_below[kind][unseen[rank - 1]], 1);
      }
    for (int c = 0; c < COLUMNS; c++) {
      if (line.end.start[c] == line.end.start[c + 1]) continue;
      Run top = line.end.runs[line.end.start[c + 1] - 1];
      for (int kind : {0, 1}) {
        visit(edge(top, kind), net.card_offered[kind], 1);
        visit(edge(top, 2 + kind), net.card_wanted[kind][top.seat], 1);
      }
    }
  }

  template <class Visit>
  void each_global_input(const Network& net, Visit visit) const {
    int empty = 0, emptied = 0, turned = 0;
    for (int i = 0; i < line.count; i++)
      empty += !line.runs[i].depth && !line.runs[i].run.length && !line.runs[i].face_down;
    for (int c = 0; c < COLUMNS; c++)
      if (line.end.start[c] == line.end.start[c + 1]) (line.end.face_down[c] ? turned : emptied)++;
    visit(0, net.global_stage[line.features.stage][line.deals], 1);
    visit(0, net.global_empty[0][std::min(empty, 3)], 1);
    visit(0, net.global_empty[1][std::min(emptied, 3)], 1);
    visit(0, net.global_turned[std::min(turned, 4)], 1);
    visit(0, net.global_to_come, line.to_come);
  }
};

class GraphNet {
  static constexpr int CARD_NODES = (1 + SUITS) * Graph::ROW;
  static constexpr int AFTER_RUN = STATE / CARD_STATE;  // where card states start, behind a run's
  static_assert(STATE % CARD_STATE == 0);
  using Pool = Vector<STATE + 2 * CARD_STATE>;
  State runs[COLUMNS * DEPTHS];
  CardState card_inputs[CARD_NODES], cards[CARD_NODES];

 public:
  // What to add to the planner's log-odds.
  float value(const Network& net, const Line& line) {
    Graph graph(line);
    State global_input = {};
    auto add_to = [](auto* nodes) {
      return [=](int node, const auto& input, float times) { nodes[node].add(input, times); };
    };
    std::fill_n(runs, line.count, State{}), std::fill_n(card_inputs, graph.card_nodes, CardState{});
    graph.each_run_input(net, add_to(runs)), graph.each_card_input(net, add_to(card_inputs));
    graph.each_global_input(net, add_to(&global_input));
    for (int i = 0; i < line.count; i++) runs[i].clipped_relu();

    for (int round = 0;; round++) {
      send_messages(net, graph, round);
      Pool pool = pooled(graph);
      State global = global_input;
      add_product(global, pool, net.pool[round]), global.clipped_relu();
      if (round == ROUNDS)
        return global.dot(net.global_readout[line.deals]) + pool.dot(net.pool_readout[line.deals]) +
               line.to_come * net.to_come_readout[line.features.stage];
      update_runs(net, graph, round, global);
    }
  }

 private:
  void send_messages(const Network& net, const Graph& graph, int round) {
    std::copy_n(card_inputs, graph.card_nodes, cards);
    for (int i = 0; i < graph.line.count; i++)
      if (Run run = graph.line.runs[i].run; run.length) {
        Vector<4 * CARD_STATE> messages = {};
        add_product(messages, runs[i], net.message[round]);
        for (int k = 0; k < 4; k++) cards[graph.edge(run, k)].add(messages.part<CARD_STATE>(k));
      }
    for (int at = 0; at < graph.card_nodes; at++) cards[at].clipped_relu();
  }

  Pool pooled(const Graph& graph) const {
    Pool pool = {};
    for (int i = 0; i < graph.line.count; i++) pool.part<STATE>(0).add(runs[i], 1.f / POOLED);
    for (int at = 0; at < graph.card_nodes; at++)
      pool.part<CARD_STATE>(AFTER_RUN + (at >= Graph::ROW)).add(cards[at], 1.f / POOLED);
    return pool;
  }

  void update_runs(const Network& net, const Graph& graph, int round, const State& global) {
    State broadcast = {};
    add_product(broadcast, global, net.broadcast[round]);
    // Backwards, so that the run above is still as it was.
    for (int i = graph.line.count - 1; i >= 0; i--) {
      const RunNode& node = graph.line.runs[i];
      Vector<2 * STATE + 4 * CARD_STATE> neighbours = {};
      neighbours.part<STATE>(0) = runs[i];
      if (node.depth) neighbours.part<STATE>(1) = runs[i - 1];
      for (int k = 0; k < 4 && node.run.length; k++)
        neighbours.part<CARD_STATE>(2 * AFTER_RUN + k) = cards[graph.edge(node.run, k)];
      State hidden = broadcast;
      add_product(hidden, neighbours, net.update[round]), hidden.clipped_relu();
      add_product(runs[i], hidden, net.update_out[round]);
    }
  }
};
