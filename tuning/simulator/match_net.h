// The network of spider_widget/hints/match_net.py, and its gradient.
#pragma once
#include "network.h"

class MatchPass {
  enum Moment { END, FIRST, DEAL };
  Cell cells[1 + SUITS][15];  // a row for the ranks, and one for the cards of each suit

  template <class Visit>
  static void each_cell(const Line& line, Visit visit) {
    for (int row = 0; row <= SUITS; row++)
      if (!row || line.sight.sets[row - 1])
        for (int rank = 1; rank < 15; rank++) visit(row, rank);
  }

  template <class Net, class Visit>
  static void each_input(Net& net, const Line& line, Visit visit) {
    const Sight& sight = line.sight;
    int empty = 0, turned = 0;
    for (int c = 0; c < COLUMNS; c++)
      if (line.end.start[c] == line.end.start[c + 1]) (line.end.face_down[c] ? turned : empty)++;
    each_cell(line, [&](int row, int rank) {
      int kind = row > 0;
      const uint8_t* unseen = row ? sight.unseen_in_suit[row - 1] : sight.unseen;
      visit(row, rank, net.cell_stage[kind][sight.stage]);
      visit(row, rank, net.cell_rank[kind][rank]);
      visit(row, rank, net.cell_unseen[kind][unseen[rank]]);
      visit(row, rank, net.cell_unseen_below[kind][unseen[rank - 1]]);
      visit(row, rank, net.cell_empty[kind][std::min(empty, 3)]);
      visit(row, rank, net.cell_turned[kind][std::min(turned, 4)]);
    });
    auto add_runs = [&](const Layout& layout, Moment moment) {
      for (int c = 0; c < COLUMNS; c++)
        for (int i = layout.start[c]; i < layout.start[c + 1]; i++) {
          Run run = layout.runs[i];
          int depth = std::min(layout.start[c + 1] - 1 - i, 3);
          for (int kind : {0, 1}) {
            int row = kind * (1 + suit_of(run.card));
            visit(row, run.head() + 1, net.wants[kind][moment][depth][run.seat]);
            visit(row, run.low(), net.offers[kind][moment][depth]);
          }
        }
    };
    add_runs(line.end, line.deals ? DEAL : END);
    if (!line.deals) add_runs(line.first, FIRST);
  }

 public:
  // What to add to the column network's log-odds.
  float forward(const Network& net, const Line& line) {
    std::memset(cells, 0, sizeof cells);
    each_input(net, line, [&](int row, int rank, const Cell& in) { cells[row][rank].add(in); });
    Cell sums[2] = {};
    each_cell(line, [&](int row, int rank) {
      cells[row][rank].activate(), sums[row > 0].add(cells[row][rank]);
    });
    return sums[0].dot(net.cell_worth[0][line.deals]) + sums[1].dot(net.cell_worth[1][line.deals]);
  }

  // Adds the gradient of the last `forward`, times `error`, to `sum`.
  void backward(const Network& net, const Line& line, float error, Network& sum) {
    each_cell(line, [&](int row, int rank) {
      Cell slope = {}, &cell = cells[row][rank];
      sum.cell_worth[row > 0][line.deals].add(cell, error);
      slope.add(net.cell_worth[row > 0][line.deals], error), slope.gate(cell);
      cell = slope;
    });
    each_input(sum, line, [&](int row, int rank, Cell& input) { input.add(cells[row][rank]); });
  }
};
