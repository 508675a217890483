// The network of spider_widget/advice/model/graph_net.py, and its gradient.
#pragma once
#include "network.h"

// What the gradient passes back through.
struct Transposed {
  Matrix<4 * CARD_STATE, STATE> message[ROUNDS + 1];
  Matrix<STATE, STATE + 2 * CARD_STATE> pool[ROUNDS + 1];
  Matrix<STATE, 2 * STATE + 4 * CARD_STATE> update[ROUNDS];
  Matrix<STATE, STATE> broadcast[ROUNDS], update_out[ROUNDS];

  explicit Transposed(const Network& net) {
    for (int r = 0; r <= ROUNDS; r++)
      message[r] = net.message[r].transposed(), pool[r] = net.pool[r].transposed();
    for (int r = 0; r < ROUNDS; r++) {
      update[r] = net.update[r].transposed(), update_out[r] = net.update_out[r].transposed();
      broadcast[r] = net.broadcast[r].transposed();
    }
  }
};

class GraphPass {
  static constexpr int RUN_NODES = COLUMNS * Line::DEPTHS, CARD_NODES = (1 + SUITS) * 14;
  static constexpr float POOLED = 1 / 16.f;
  using Messages = Vector<4 * CARD_STATE>;
  using Neighbourhood = Vector<2 * STATE + 4 * CARD_STATE>;
  using Pool = Vector<STATE + 2 * CARD_STATE>;
  struct Round {
    State runs[RUN_NODES], hidden[RUN_NODES], global;
    CardState card_nodes[CARD_NODES];
    Neighbourhood neighbours[RUN_NODES];
    Pool pool;
  } rounds[ROUNDS + 1] = {};
  Messages messages[RUN_NODES] = {};

  // There is a row of 14 card nodes for the ranks, and then one for each suit in play.
  int row_of[SUITS], node_count;
  int edges[RUN_NODES][4];  // the rank and the card that a run offers, and those that it wants

 public:
  // What to add to the planner's log-odds.
  float forward(const Network& net, const Line& line) {
    connect(line);
    int n = line.count;
    CardState card_inputs[CARD_NODES];
    State global_input = {};
    std::fill_n(card_inputs, node_count, CardState{}), std::fill_n(rounds[0].runs, n, State{});
    each_input(net, line, rounds[0].runs, card_inputs, global_input,
               [](auto& sum, const auto& input, float times) { sum.add(input, times); });
    for (int i = 0; i < n; i++) rounds[0].runs[i].clipped_relu();

    for (int r = 0;; r++) {
      Round& now = rounds[r];
      std::fill_n(messages, n + (-n & (BLOCK - 1)), Messages{}),
          net.message[r].apply(now.runs, messages, n);
      std::copy_n(card_inputs, node_count, now.card_nodes);
      each_edge(line, [&](int i, int k, int at) {
        now.card_nodes[at].add(messages[i].part<CARD_STATE>(k));
      });
      for (int at = 0; at < node_count; at++) now.card_nodes[at].clipped_relu();
      now.pool = pooled(now, n), now.global = global_input;
      net.pool[r].apply(now.pool, now.global), now.global.clipped_relu();
      if (r == ROUNDS) break;

      for (int i = 0; i < n; i++) {
        now.neighbours[i] = {}, now.neighbours[i].part<STATE>(0) = now.runs[i];
        if (line.runs[i].depth) now.neighbours[i].part<STATE>(1) = now.runs[i - 1];
      }
      each_edge(line, [&](int i, int k, int at) {
        now.neighbours[i].part<CARD_STATE>(4 + k) = now.card_nodes[at];
      });
      State broadcast = {};
      net.broadcast[r].apply(now.global, broadcast), std::fill_n(now.hidden, RUN_NODES, broadcast);
      net.update[r].apply(now.neighbours, now.hidden, n);
      for (int i = 0; i < n; i++) now.hidden[i].clipped_relu();
      std::copy_n(now.runs, RUN_NODES, rounds[r + 1].runs);
      net.update_out[r].apply(now.hidden, rounds[r + 1].runs, n);
    }
    return rounds[ROUNDS].global.dot(net.global_readout[line.deals]) +
           rounds[ROUNDS].pool.dot(net.pool_readout[line.deals]) +
           line.to_come * net.to_come_readout[line.features.stage];
  }

  // Adds the gradient of the last `forward`, times `error`, to `sum`.
  void backward(const Network& net, const Transposed& back, const Line& line, float error,
                Network& sum) {
    int n = line.count, padded = n + (-n & (BLOCK - 1));
    sum.global_readout[line.deals].add(rounds[ROUNDS].global, error);
    sum.pool_readout[line.deals].add(rounds[ROUNDS].pool, error);
    sum.to_come_readout[line.features.stage] += line.to_come * error;
    // From here on, a name stands for the slope by that value.
    State runs[RUN_NODES] = {}, global_input = {};
    CardState card_inputs[CARD_NODES] = {};
    for (int r = ROUNDS; r >= 0; r--) {
      const Round& now = rounds[r];
      CardState card_nodes[CARD_NODES];
      State global = {};
      Pool pool = {};
      std::fill_n(card_nodes, node_count, CardState{});
      if (r == ROUNDS) {
        global.add(net.global_readout[line.deals], error),
            pool.add(net.pool_readout[line.deals], error);
      } else {
        State hidden[RUN_NODES] = {}, broadcast = {};
        Neighbourhood neighbours[RUN_NODES];
        sum.update_out[r].add_gradient(now.hidden, runs, n);
        back.update_out[r].apply(runs, hidden, n);
        for (int i = 0; i < n; i++) hidden[i].gate(now.hidden[i]), broadcast.add(hidden[i]);
        sum.broadcast[r].add_gradient(&now.global, &broadcast, 1),
            back.broadcast[r].apply(broadcast, global);
        sum.update[r].add_gradient(now.neighbours, hidden, n);
        std::fill_n(neighbours, padded, Neighbourhood{}),
            back.update[r].apply(hidden, neighbours, n);
        for (int i = 0; i < n; i++) {
          runs[i].add(neighbours[i].part<STATE>(0));
          if (line.runs[i].depth) runs[i - 1].add(neighbours[i].part<STATE>(1));
        }
        each_edge(line, [&](int i, int k, int at) {
          card_nodes[at].add(neighbours[i].part<CARD_STATE>(4 + k));
        });
      }
      global.gate(now.global), global_input.add(global);
      sum.pool[r].add_gradient(&now.pool, &global, 1), back.pool[r].apply(global, pool);
      for (int i = 0; i < n; i++) runs[i].add(pool.part<STATE>(0), POOLED);
      for (int at = 0; at < node_count; at++) {
        card_nodes[at].add(pool.part<CARD_STATE>(at < 14 ? 2 : 3), POOLED),
            card_nodes[at].gate(now.card_nodes[at]);
        card_inputs[at].add(card_nodes[at]);
      }
      std::fill_n(messages, padded, Messages{});
      each_edge(line,
                [&](int i, int k, int at) { messages[i].part<CARD_STATE>(k) = card_nodes[at]; });
      sum.message[r].add_gradient(now.runs, messages, n), back.message[r].apply(messages, runs, n);
    }
    for (int i = 0; i < n; i++) runs[i].gate(rounds[0].runs[i]);
    each_input(sum, line, runs, card_inputs, global_input,
               [](const auto& slope, auto& input, float times) { input.add(slope, times); });
  }

 private:
  int node_of(int kind, Run run, int rank) const {
    return kind * row_of[suit_of(run.card)] + rank - 1;
  }

  void connect(const Line& line) {
    node_count = 14;
    for (int s = 0; s < SUITS; s++)
      row_of[s] = node_count, node_count += 14 * !!line.features.sets[s];
    for (int i = 0; i < line.count; i++) {
      Run run = line.runs[i].run;
      for (int k = 0; k < 4; k++) edges[i][k] = node_of(k % 2, run, run.low() + k / 2 * run.length);
    }
  }

  template <class Visit>
  void each_edge(const Line& line, Visit visit) const {
    for (int i = 0; i < line.count; i++)
      if (line.runs[i].run.length)
        for (int k = 0; k < 4; k++) visit(i, k, edges[i][k]);
  }

  Pool pooled(const Round& round, int count) const {
    State runs = {};
    CardState ranks = {}, cards = {};
    for (int i = 0; i < count; i++) runs.add(round.runs[i], POOLED);
    for (int at = 0; at < 14; at++) ranks.add(round.card_nodes[at], POOLED);
    for (int at = 14; at < node_count; at++) cards.add(round.card_nodes[at], POOLED);
    Pool pool;
    pool.part<STATE>(0) = runs, pool.part<CARD_STATE>(2) = ranks, pool.part<CARD_STATE>(3) = cards;
    return pool;
  }

  // Calls visit(sum, input, times) for every term of the sums that the first round starts from.
  template <class Net, class Visit>
  void each_input(Net& net, const Line& line, State* runs, CardState* card_nodes, State& global,
                  Visit visit) const {
    const Features& features = line.features;
    int empty = 0, emptied = 0, turned = 0;
    for (int i = 0; i < line.count; i++) {
      const auto& [run, depth, face_down, fate, value, value_below] = line.runs[i];
      auto add = [&](auto& input, float times = 1) { visit(runs[i], input, times); };
      add(net.run_stage[features.stage][line.deals]), add(net.run_fate[depth][fate]);
      add(net.run_seat[depth][run.length ? run.seat : 4]), add(net.run_face_down[face_down]);
      add(net.run_scales[0], value);
      empty += !depth && !run.length && !face_down;
      if (!run.length) continue;
      add(net.run_head[run.head()]), add(net.run_low[run.low()]);
      add(net.run_length[run.length]), add(net.run_missing[features.missing[suit_of(run.card)]]);
      add(net.run_scales[1], value_below);
    }
    for (int s = -1; s < SUITS; s++)
      for (int rank = 1, kind = s >= 0; rank < 15 && (!kind || features.sets[s]); rank++) {
        const uint8_t* unseen = kind ? features.unseen_in_suit[s] : features.unseen;
        CardState& node = card_nodes[(kind ? row_of[s] : 0) + rank - 1];
        visit(node, net.card_stage[kind][features.stage][line.deals], 1);
        visit(node, net.card_rank[kind][rank], 1);
        visit(node, net.card_unseen[kind][unseen[rank]], 1);
        visit(node, net.card_unseen_below[kind][unseen[rank - 1]], 1);
      }
    for (int c = 0; c < COLUMNS; c++) {
      if (line.end.start[c] == line.end.start[c + 1]) {
        (line.end.face_down[c] ? turned : emptied)++;
        continue;
      }
      Run top = line.end.runs[line.end.start[c + 1] - 1];
      for (int kind : {0, 1}) {
        visit(card_nodes[node_of(kind, top, top.low())], net.card_offered[kind], 1);
        visit(card_nodes[node_of(kind, top, top.head() + 1)], net.card_wanted[kind][top.seat], 1);
      }
    }
    visit(global, net.global_stage[features.stage][line.deals], 1);
    visit(global, net.global_empty[0][std::min(empty, 3)], 1);
    visit(global, net.global_empty[1][std::min(emptied, 3)], 1);
    visit(global, net.global_turned[std::min(turned, 4)], 1);
    visit(global, net.global_to_come, line.to_come);
  }
};
