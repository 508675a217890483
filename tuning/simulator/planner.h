// The search of spider_widget/hints/planner.py, one position at a time instead of layer by layer.
#pragma once
#include "features.h"

// In the order of weights.py's Prospects.
struct Prospects {
  float turn, turn_per_face_down, turn_last, empty, deal, set, move, mixed, long_run;
  float first, first_empty, first_mixed, first_break, first_ace, first_face_down, first_last;
  float guide_turn, guide_empty, guide_mixed, guide_break, guide_digging, guide_pile, guide_ace;
};

struct Effort { int width, patience; };
constexpr float CROWDING = 0.1;

class Planner {
  // `leaf` is the column's worth where a line ends; `first` is added where its first card turns;
  // `guide` only while choosing what stays in the beam.
  struct Stack {
    Shape shape;
    int below;
    float runs_value, runs_leaf, runs_first, runs_guide, leaf, first, guide;
    uint64_t key, family;
  };
  struct State {
    int columns[COLUMNS], parent, turned_at;
    Move move;
    uint8_t finished, empty;
    float score;
  };
  struct Child { float cost, score; uint64_t family, key; int parent, left, landed; Move move; bool finishes, turns; };

  const float* weights;
  Prospects prospects;
  Effort effort;
  Context context;
  std::vector<Stack> stacks;
  std::vector<State> states;
  std::vector<Child> children;
  KeyTable stack_at{13}, seen{14}, in_layer{12}, relatives{10};
  int spare_sets, sets_left, best_finish;
  bool must_fill, has_stock;

 public:
  int best;  // the state where the best line ends; -1 if there is none
  bool deals;
  float best_score;

  void search(const Board& board, const float* table, const Prospects& chosen, Effort how) {
    weights = table, prospects = chosen, effort = how, context = Context(board);
    stacks.clear(), states.clear(), stack_at.clear(), seen.clear();
    best = best_finish = -1, best_score = -1e9, sets_left = board.sets_left();
    has_stock = board.deals_left(), must_fill = has_stock && !board.deal_on_empty;
    spare_sets = must_fill ? (sets_left * RANKS - int(board.stock.size()) - COLUMNS) / RANKS : SETS;

    State root = {};
    uint64_t key = 0;
    for (int c = 0; c < COLUMNS; c++) {
      int stack = bare(board.face_down[c]);
      for (size_t i = board.face_down[c]; i < board.columns[c].size(); i++) stack = pushed(stack, board.columns[c][i], 1);
      root.columns[c] = stack, key += stacks[stack].key;
      root.score += stacks[stack].leaf + stacks[stack].first;
    }
    seen[key] = 0;
    std::vector<int> layer = {add(root)};
    std::vector<Child> unfilled;
    float record = -1e9;
    for (int idle = 0; !layer.empty() && best_score < 500; idle++) {
      for (int index : layer) {
        const State& state = states[index];
        if (state.score > record) record = state.score, idle = 0;
        if (state.empty && !state.turned_at) unfilled.push_back({-state.score, state.score, sum(state, &Stack::family), 0, index});
      }
      if (idle >= effort.patience * (best < 0 ? 3 : 1)) break;
      layer = expanded(layer, false);
    }
    if (must_fill) {
      keep_varied(unfilled, effort.width, CROWDING, relatives);
      layer.clear();
      for (Child& child : unfilled) layer.push_back(child.parent);
      while (!layer.empty()) layer = expanded(layer, true);
    }
    if (best < 0) best = best_finish, deals = false;
  }

  // The moves as far as the first card turned.
  std::vector<Move> plan() const {
    std::vector<Move> moves;
    for (int at = states[best].turned_at ? states[best].turned_at : best; at; at = states[at].parent)
      moves.insert(moves.begin(), states[at].move);
    return moves;
  }

 private:
  template <class T>
  T sum(const State& state, T Stack::*field) const {
    T total = 0;
    for (int column : state.columns) total += stacks[column].*field;
    return total;
  }

  // An empty column, or one whose top card has just turned up. Both are valued as a lone card.
  int bare(int face_down) {
    Shape beneath;
    beneath.face_down = std::max(face_down - 1, 0);
    Shape lone = beneath.with(0, 1);
    Stack stack = {};
    float value = weights[SEAT + lone.seat];
    lone.column_features([&](int feature) { value += weights[feature]; });
    const Prospects& p = prospects;
    stack.shape.face_down = face_down;
    stack.leaf = value + (face_down ? p.turn + p.turn_per_face_down * (face_down - 1) + p.turn_last * (face_down == 1) : p.empty);
    stack.first = p.first * value + (face_down ? p.first_face_down * (face_down - 1) + p.first_last * (face_down == 1) : p.first_empty);
    stack.guide = face_down ? p.guide_turn : p.guide_empty;
    stack.key = stack.family = face_down ? mixed(1000 + face_down) : 0;
    stacks.push_back(stack);
    return stacks.size() - 1;
  }

  int pushed(int onto, int low, int length) {
    if (Shape top = stacks[onto].shape; top.length && top.card == low + length) length += top.length, onto = stacks[onto].below;
    if (length == RANKS) return onto;
    uint64_t key = mixed(stacks[onto].key + (low << 4 | length));
    int& known = stack_at[key];
    if (known >= 0) return known;

    Stack stack = stacks[onto];
    const Prospects& p = prospects;
    Shape shape = stack.shape = stack.shape.with(low, length);
    stack.below = onto, stack.key = key;
    if (shape.seat == BREAK || shape.seat == FACE_DOWN) stack.family = mixed(stack.family + shape.head());
    shape.run_features(context, [&](int feature) { stack.runs_value += weights[feature]; });
    stack.runs_leaf += p.mixed * (shape.seat == FITS) + p.long_run * length * (length - 1) / 20;
    stack.runs_first += p.first_mixed * (shape.seat == FITS) + p.first_break * (shape.seat == BREAK);
    float value = stack.runs_value;
    shape.column_features([&](int feature) { value += weights[feature]; });
    stack.leaf = value + stack.runs_leaf;
    stack.first = p.first * value + stack.runs_first + p.first_ace * (rank_of(low) == 1);
    stack.runs_guide += p.guide_mixed * (shape.seat == FITS) + p.guide_break * (shape.seat == BREAK);
    stack.guide = stack.runs_guide + p.guide_digging / shape.piles + p.guide_pile / shape.pile_runs + p.guide_ace * (rank_of(low) == 1);
    stacks.push_back(stack);
    return known = stacks.size() - 1;
  }

  bool is_empty(int stack) const { return !stacks[stack].shape.length && !stacks[stack].shape.face_down; }

  int add(State state) {
    int index = states.size();
    state.empty = std::count_if(state.columns, state.columns + COLUMNS, [&](int stack) { return is_empty(stack); });
    if (state.turned_at < 0) state.turned_at = index;
    states.push_back(state);
    bool may_deal = has_stock && !state.turned_at && !(must_fill && state.empty), won = state.finished == sets_left;
    float score = won ? 1000 : state.score + may_deal * prospects.deal;
    if ((may_deal || won || state.turned_at) && score > best_score) best = index, best_score = score, deals = may_deal;
    if (state.finished && (best_finish < 0 || state.score > states[best_finish].score)) best_finish = index;
    return index;
  }

  // When filling, only moves that leave one empty column fewer are tried, splits included.
  std::vector<int> expanded(const std::vector<int>& layer, bool filling) {
    children.clear(), in_layer.clear();
    for (int parent : layer) {
      const State state = states[parent];
      if (filling && state.turned_at) continue;
      uint64_t key = sum(state, &Stack::key), family = sum(state, &Stack::family);
      float guide = sum(state, &Stack::guide);
      auto try_move = [&](int source, int target, int count) {
        int from = state.columns[source], onto = state.columns[target];
        Shape run = stacks[from].shape, top = stacks[onto].shape;
        bool finishes = top.card == run.card + count && top.length + count == RANKS;
        if (state.finished + finishes > spare_sets) return;
        int left = count == run.length ? stacks[from].below : pushed(stacks[from].below, run.card + count, run.length - count);
        int landed = pushed(onto, run.card, count);
        auto change = [&](auto field) { return stacks[left].*field + stacks[landed].*field - stacks[from].*field - stacks[onto].*field; };
        uint64_t child_key = key + change(&Stack::key);
        if (seen.has(child_key)) return;
        auto is_turned = [&](int stack) { return !stacks[stack].shape.length && stacks[stack].shape.face_down; };
        float first = state.turned_at ? 0 : change(&Stack::first) + finishes * prospects.set * prospects.first - prospects.move;
        float score = state.score + change(&Stack::leaf) + first + finishes * prospects.set - prospects.move / 4;
        Child child = {-score - guide - change(&Stack::guide), score, family + change(&Stack::family), child_key, parent, left, landed,
                       {int8_t(source), int8_t(target), int8_t(count)}, finishes, is_turned(left) || is_turned(landed)};
        int& twin = in_layer[child_key];
        if (twin < 0) twin = children.size(), children.push_back(child);
        else if (child.cost < children[twin].cost) children[twin] = child;
      };
      int empty = -1, ranks[COLUMNS];
      for (int c = COLUMNS - 1; c >= 0; c--) {
        ranks[c] = rank_of(stacks[state.columns[c]].shape.card);
        if (is_empty(state.columns[c])) empty = c;
      }
      for (int source = 0; source < COLUMNS; source++) {
        Shape run = stacks[state.columns[source]].shape;
        if (!run.length) continue;
        for (int target = 0; target < COLUMNS && !filling; target++)
          if (int count = ranks[target] - ranks[source]; count >= 1 && count <= run.length) try_move(source, target, count);
        for (int count = filling ? 1 : run.length; empty >= 0 && count <= run.length - (run.seat == FLOOR); count++)
          try_move(source, empty, count);
      }
    }
    keep_varied(children, effort.width, CROWDING, relatives);
    std::vector<int> next;
    for (const Child& child : children) {
      State state = states[child.parent];
      state.columns[child.move.source] = child.left, state.columns[child.move.target] = child.landed;
      state.parent = child.parent, state.move = child.move, state.finished += child.finishes, state.score = child.score;
      if (child.turns && !state.turned_at) state.turned_at = -1;
      seen[child.key] = 0;
      next.push_back(add(state));
    }
    return next;
  }
};
