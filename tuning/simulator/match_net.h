// The network of spider_widget/advice/model/graph_net.py, and its gradient.
#pragma once
#include "network.h"

// What the gradient passes back through.
struct Transposed {
  Matrix<4 * CELL, STATE> tell[ROUNDS + 1];
  Matrix<STATE, STATE + 2 * CELL> survey[ROUNDS + 1];
  Matrix<STATE, 2 * STATE + 4 * CELL> hear[ROUNDS];
  Matrix<STATE, STATE> announce[ROUNDS], revise[ROUNDS];

  explicit Transposed(const Network& net) {
    for (int r = 0; r <= ROUNDS; r++)
      tell[r] = net.tell[r].transposed(), survey[r] = net.survey[r].transposed();
    for (int r = 0; r < ROUNDS; r++) {
      hear[r] = net.hear[r].transposed(), revise[r] = net.revise[r].transposed();
      announce[r] = net.announce[r].transposed();
    }
  }
};

class MatchPass {
  static constexpr int PIECES = COLUMNS * Line::DEPTHS, CELLS = (1 + SUITS) * 14;
  static constexpr float POOLED = 1 / 16.f;
  using Told = Vector<4 * CELL>;
  using Heard = Vector<2 * STATE + 4 * CELL>;
  using Pool = Vector<STATE + 2 * CELL>;
  struct Round {
    State pieces[PIECES], thoughts[PIECES], table;
    Cell cells[CELLS];
    Heard heard[PIECES];
    Pool pool;
  } rounds[ROUNDS + 1] = {};
  Told told[PIECES] = {};

  // There is a row of 14 cells for the ranks, and then one for each suit in play.
  int row_of[SUITS], cell_count;
  int links[PIECES][4];  // the rank and the card that a run offers, and those that it wants

 public:
  // What to add to the planner's log-odds.
  float forward(const Network& net, const Line& line) {
    link(line);
    int n = line.count;
    Cell bare_cells[CELLS];
    State bare_table = {};
    std::fill_n(bare_cells, cell_count, Cell{}), std::fill_n(rounds[0].pieces, n, State{});
    each_input(net, line, rounds[0].pieces, bare_cells, bare_table,
               [](auto& sum, const auto& input, float times) { sum.add(input, times); });
    for (int i = 0; i < n; i++) rounds[0].pieces[i].activate();

    for (int r = 0;; r++) {
      Round& now = rounds[r];
      std::fill_n(told, n + (-n & (BLOCK - 1)), Told{}), net.tell[r].apply(now.pieces, told, n);
      std::copy_n(bare_cells, cell_count, now.cells);
      each_link(line, [&](int i, int k, int at) { now.cells[at].add(told[i].part<CELL>(k)); });
      for (int at = 0; at < cell_count; at++) now.cells[at].activate();
      now.pool = pooled(now, n), now.table = bare_table;
      net.survey[r].apply(now.pool, now.table), now.table.activate();
      if (r == ROUNDS) break;

      for (int i = 0; i < n; i++) {
        now.heard[i] = {}, now.heard[i].part<STATE>(0) = now.pieces[i];
        if (line.pieces[i].depth) now.heard[i].part<STATE>(1) = now.pieces[i - 1];
      }
      each_link(line,
                [&](int i, int k, int at) { now.heard[i].part<CELL>(4 + k) = now.cells[at]; });
      State news = {};
      net.announce[r].apply(now.table, news), std::fill_n(now.thoughts, PIECES, news);
      net.hear[r].apply(now.heard, now.thoughts, n);
      for (int i = 0; i < n; i++) now.thoughts[i].activate();
      std::copy_n(now.pieces, PIECES, rounds[r + 1].pieces);
      net.revise[r].apply(now.thoughts, rounds[r + 1].pieces, n);
    }
    return rounds[ROUNDS].table.dot(net.table_worth[line.deals]) +
           rounds[ROUNDS].pool.dot(net.pool_worth[line.deals]) +
           line.to_come * net.to_come_worth[line.sight.stage];
  }

  // Adds the gradient of the last `forward`, times `error`, to `sum`.
  void backward(const Network& net, const Transposed& back, const Line& line, float error,
                Network& sum) {
    int n = line.count, padded = n + (-n & (BLOCK - 1));
    sum.table_worth[line.deals].add(rounds[ROUNDS].table, error);
    sum.pool_worth[line.deals].add(rounds[ROUNDS].pool, error);
    sum.to_come_worth[line.sight.stage] += line.to_come * error;
    // From here on, a name stands for the slope by that value.
    State pieces[PIECES] = {}, bare_table = {};
    Cell bare_cells[CELLS] = {};
    for (int r = ROUNDS; r >= 0; r--) {
      const Round& now = rounds[r];
      Cell cells[CELLS];
      State table = {};
      Pool pool = {};
      std::fill_n(cells, cell_count, Cell{});
      if (r == ROUNDS) {
        table.add(net.table_worth[line.deals], error), pool.add(net.pool_worth[line.deals], error);
      } else {
        State thoughts[PIECES] = {}, news = {};
        Heard heard[PIECES];
        sum.revise[r].add_gradient(now.thoughts, pieces, n);
        back.revise[r].apply(pieces, thoughts, n);
        for (int i = 0; i < n; i++) thoughts[i].gate(now.thoughts[i]), news.add(thoughts[i]);
        sum.announce[r].add_gradient(&now.table, &news, 1), back.announce[r].apply(news, table);
        sum.hear[r].add_gradient(now.heard, thoughts, n);
        std::fill_n(heard, padded, Heard{}), back.hear[r].apply(thoughts, heard, n);
        for (int i = 0; i < n; i++) {
          pieces[i].add(heard[i].part<STATE>(0));
          if (line.pieces[i].depth) pieces[i - 1].add(heard[i].part<STATE>(1));
        }
        each_link(line, [&](int i, int k, int at) { cells[at].add(heard[i].part<CELL>(4 + k)); });
      }
      table.gate(now.table), bare_table.add(table);
      sum.survey[r].add_gradient(&now.pool, &table, 1), back.survey[r].apply(table, pool);
      for (int i = 0; i < n; i++) pieces[i].add(pool.part<STATE>(0), POOLED);
      for (int at = 0; at < cell_count; at++) {
        cells[at].add(pool.part<CELL>(at < 14 ? 2 : 3), POOLED), cells[at].gate(now.cells[at]);
        bare_cells[at].add(cells[at]);
      }
      std::fill_n(told, padded, Told{});
      each_link(line, [&](int i, int k, int at) { told[i].part<CELL>(k) = cells[at]; });
      sum.tell[r].add_gradient(now.pieces, told, n), back.tell[r].apply(told, pieces, n);
    }
    for (int i = 0; i < n; i++) pieces[i].gate(rounds[0].pieces[i]);
    each_input(sum, line, pieces, bare_cells, bare_table,
               [](const auto& slope, auto& input, float times) { input.add(slope, times); });
  }

 private:
  int cell_of(int kind, Run run, int rank) const {
    return kind * row_of[suit_of(run.card)] + rank - 1;
  }

  void link(const Line& line) {
    cell_count = 14;
    for (int s = 0; s < SUITS; s++) row_of[s] = cell_count, cell_count += 14 * !!line.sight.sets[s];
    for (int i = 0; i < line.count; i++) {
      Run run = line.pieces[i].run;
      for (int k = 0; k < 4; k++) links[i][k] = cell_of(k % 2, run, run.low() + k / 2 * run.length);
    }
  }

  template <class Visit>
  void each_link(const Line& line, Visit visit) const {
    for (int i = 0; i < line.count; i++)
      if (line.pieces[i].run.length)
        for (int k = 0; k < 4; k++) visit(i, k, links[i][k]);
  }

  Pool pooled(const Round& round, int count) const {
    State pieces = {};
    Cell ranks = {}, cards = {};
    for (int i = 0; i < count; i++) pieces.add(round.pieces[i], POOLED);
    for (int at = 0; at < 14; at++) ranks.add(round.cells[at], POOLED);
    for (int at = 14; at < cell_count; at++) cards.add(round.cells[at], POOLED);
    Pool pool;
    pool.part<STATE>(0) = pieces, pool.part<CELL>(2) = ranks, pool.part<CELL>(3) = cards;
    return pool;
  }

  // Calls visit(sum, input, times) for every term of the sums that the first round starts from.
  template <class Net, class Visit>
  void each_input(Net& net, const Line& line, State* pieces, Cell* cells, State& table,
                  Visit visit) const {
    const Sight& sight = line.sight;
    int empty = 0, emptied = 0, turned = 0;
    for (int i = 0; i < line.count; i++) {
      const auto& [run, depth, face_down, fate, worth, worth_below] = line.pieces[i];
      auto add = [&](auto& input, float times = 1) { visit(pieces[i], input, times); };
      add(net.piece_stage[sight.stage][line.deals]), add(net.piece_fate[depth][fate]);
      add(net.piece_seat[depth][run.length ? run.seat : 4]), add(net.piece_face_down[face_down]);
      add(net.piece_scales[0], worth);
      empty += !depth && !run.length && !face_down;
      if (!run.length) continue;
      add(net.piece_head[run.head()]), add(net.piece_low[run.low()]);
      add(net.piece_length[run.length]), add(net.piece_missing[sight.missing[suit_of(run.card)]]);
      add(net.piece_scales[1], worth_below);
    }
    for (int s = -1; s < SUITS; s++)
      for (int rank = 1, kind = s >= 0; rank < 15 && (!kind || sight.sets[s]); rank++) {
        const uint8_t* unseen = kind ? sight.unseen_in_suit[s] : sight.unseen;
        Cell& cell = cells[(kind ? row_of[s] : 0) + rank - 1];
        visit(cell, net.cell_stage[kind][sight.stage][line.deals], 1);
        visit(cell, net.cell_rank[kind][rank], 1);
        visit(cell, net.cell_unseen[kind][unseen[rank]], 1);
        visit(cell, net.cell_unseen_below[kind][unseen[rank - 1]], 1);
      }
    for (int c = 0; c < COLUMNS; c++) {
      if (line.end.start[c] == line.end.start[c + 1]) {
        (line.end.face_down[c] ? turned : emptied)++;
        continue;
      }
      Run top = line.end.runs[line.end.start[c + 1] - 1];
      for (int kind : {0, 1}) {
        visit(cells[cell_of(kind, top, top.low())], net.cell_offered[kind], 1);
        visit(cells[cell_of(kind, top, top.head() + 1)], net.cell_wanted[kind][top.seat], 1);
      }
    }
    visit(table, net.table_stage[sight.stage][line.deals], 1);
    visit(table, net.table_empty[0][std::min(empty, 3)], 1);
    visit(table, net.table_empty[1][std::min(emptied, 3)], 1);
    visit(table, net.table_turned[std::min(turned, 4)], 1);
    visit(table, net.table_to_come, line.to_come);
  }
};
