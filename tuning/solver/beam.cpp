// One pass of spider_widget/solver/beam.py, one position at a time instead of layer by layer.
#include <map>

#include "../board.h"

namespace {

// In the order of cost.py's Weights.
struct Weights {
  float other_suit, gap, inversion, king_on_card, floor, king_on_floor, face_down;
  float long_run, unfinished_set, exposed_ace, deal_join, move;
};
constexpr int FACE_DOWN_BIT = 128;
constexpr float CROWDING = 5;
constexpr float MARGIN = 6;  // as in short_pass.py

class Beam {
  // A column: its top run on the column below. Stack 0 is the empty column.
  struct Stack {
    float cost[2];
    uint64_t key, family;
    int below;
    uint8_t card, length, under;
  };
  struct State {
    float cost;
    uint64_t family;
    int columns[COLUMNS], moves;
  };
  struct Child {
    float cost;
    uint64_t family, key;
    int parent, source, target, left, landed;
  };
  using Layer = std::vector<State>;

  const Weights* weights;  // while stock remains, then after the last deal
  const uint8_t* stock;
  size_t width;
  int idle_layers, deals_left;
  std::vector<Stack> stacks;
  KeyTable stack_at{14}, seen{16}, in_layer{13}, relatives{12};

 public:
  int layers, fewest_cards;

  Beam(const Weights* weights, int width, int idle_layers)
      : weights(weights), width(width), idle_layers(idle_layers) {}

  // The length of the win that was found, or 0.
  int solve(const Board& board) {
    stacks.assign(1, {}), stack_at.clear();
    stock = board.stock.data(), layers = 0, fewest_cards = SETS * RANKS;
    Layer layer(1);
    for (int c = 0; c < COLUMNS; c++)
      for (int i = 0; i < int(board.columns[c].size()); i++)
        layer[0].columns[c] =
            pushed(layer[0].columns[c], board.columns[c][i] | (i ? FACE_DOWN_BIT : 0), 1);
    for (deals_left = board.deals_left(); deals_left;) {
      Layer ready, unfilled;
      auto sort_out = [&](const Layer& met, Layer& with_gap) {
        for (const State& state : met) (first_empty(state) < 0 ? ready : with_gap).push_back(state);
      };
      sort_out(stage(layer, idle_layers), unfilled);
      keep_varied(unfilled, width, CROWDING, relatives);
      while (!unfilled.empty()) {
        Layer filled = expanded(unfilled, true);
        unfilled.clear();
        sort_out(filled, unfilled);
      }
      const uint8_t* row = &board.stock[deals_left-- * COLUMNS - 1];
      for (State& state : ready) {
        for (int c = 0; c < COLUMNS; c++) state.columns[c] = pushed(state.columns[c], row[-c], 1);
        state.moves++;
      }
      layer = ready;
    }
    int shortest = 0;
    for (const State& state : stage(layer, 2 * idle_layers))
      if (!cards(state) && (!shortest || state.moves < shortest)) shortest = state.moves;
    return shortest;
  }

 private:
  static float price(const Weights& w, int under, int head, int length) {
    int upper = rank_of(under), lower = rank_of(head);
    float seat = !under ? (lower == RANKS ? w.king_on_floor : w.floor)
                 : (under & ~FACE_DOWN_BIT) == head + 1 ? 0
                 : upper == lower + 1                   ? w.other_suit
                 : upper > lower ? w.gap
                                 : w.inversion + w.king_on_card * (lower == RANKS);
    return seat + w.face_down * (under >= FACE_DOWN_BIT) + w.unfinished_set * length / RANKS -
           w.long_run * length * (length - 1) / 20;
  }

  int pushed(int onto, int card, int length) {
    int& known = stack_at[mixed(uint64_t(onto) << 12 | card << 4 | length)];
    if (known >= 0) return known;
    int under = stacks[onto].card | (card & FACE_DOWN_BIT);
    card &= ~FACE_DOWN_BIT;
    if (under == card + length)
      length += stacks[onto].length, under = stacks[onto].under, onto = stacks[onto].below;
    if (length == RANKS) return known = onto;
    Stack stack = stacks[onto];
    int head = card + length - 1, more_aces = (rank_of(card) == 1) - (rank_of(stack.card) == 1);
    for (int i = 0; i < 2; i++)
      stack.cost[i] += price(weights[i], under, head, length) + more_aces * weights[i].exposed_ace;
    stack.key = mixed(stack.key + (under << 12 | card << 4 | length));
    if (under && (under & (FACE_DOWN_BIT | 15)) != rank_of(head) + 1)
      stack.family = mixed(stack.family + rank_of(head));
    stack.below = onto, stack.card = card, stack.length = length, stack.under = under;
    stacks.push_back(stack);
    return known = stacks.size() - 1;
  }

  // The order of the columns matters only while stock remains.
  uint64_t key(int stack, int column) const {
    return stacks[stack].key * (deals_left ? 2 * column * column + 1 : 1);
  }
  float cost(int stack, int column) const {
    bool joins = deals_left && stacks[stack].card == stock[deals_left * COLUMNS - 1 - column] + 1;
    return stacks[stack].cost[!deals_left] - joins * weights[0].deal_join;
  }
  float move_price() const { return weights[!deals_left].move; }

  uint64_t rate(State& state) const {
    uint64_t sum = state.family = 0;
    state.cost = state.moves * move_price();
    for (int c = 0; c < COLUMNS; c++)
      state.cost += cost(state.columns[c], c), state.family += stacks[state.columns[c]].family,
          sum += key(state.columns[c], c);
    return sum;
  }

  int cards(const State& state) const {
    int count = 0;
    for (int stack : state.columns)
      for (; stack; stack = stacks[stack].below) count += stacks[stack].length;
    return count;
  }

  static int first_empty(const State& state) {
    int column = std::find(state.columns, state.columns + COLUMNS, 0) - state.columns;
    return column < COLUMNS ? column : -1;
  }

  // All positions met, or in the last stage those of the last layer.
  Layer stage(const Layer& start, int most_idle) {
    return move_price() ? descend_by_moves(start, most_idle) : descend(start, most_idle);
  }

  // As in short_pass.py: each position waits for the layer with its number of moves.
  Layer descend_by_moves(Layer start, int most_idle) {
    float least = 1e9, best = 1e9;
    for (State& state : start) rate(state), least = std::min(least, state.cost);
    std::map<int, Layer> waiting;
    for (const State& state : start)
      if (state.cost < least + MARGIN * move_price()) waiting[state.moves].push_back(state);
    if (waiting.empty()) return {};
    seen.clear();
    Layer layer, met;
    for (int moves = waiting.begin()->first, last = waiting.rbegin()->first, idle = 0;; moves++) {
      for (State& state : layer) rate(state);
      for (State& state : waiting[moves])
        if (!++seen[rate(state)]) layer.push_back(state);
      keep_varied(layer, width, CROWDING, relatives);
      if (!deals_left) met.clear();
      float cost = 1e9;
      for (State& state : layer) {
        rate(state), met.push_back(state), cost = std::min(cost, state.cost);
        if (!deals_left) fewest_cards = std::min(fewest_cards, cards(state));
      }
      idle = cost - moves * move_price() < best - 0.01f ? 0 : idle + 1;
      best = std::min(best, cost - moves * move_price()), least = std::min(least, cost);
      bool is_behind = deals_left && cost > least + MARGIN * move_price();
      if (!fewest_cards || (moves >= last && (idle >= most_idle || is_behind))) return met;
      layer = expanded(layer, false);
    }
  }

  Layer descend(Layer layer, int most_idle) {
    for (State& state : layer) rate(state);
    keep_varied(layer, width, CROWDING, relatives);
    seen.clear();
    Layer met;
    float best = 1e9;
    for (int idle = 0; !layer.empty(); idle++) {
      if (!deals_left) met.clear();
      for (State& state : layer) {
        seen[rate(state)] = 0;
        met.push_back(state);
        if (float bare = state.cost - state.moves * move_price(); bare < best - 0.01f) {
          best = bare, idle = 0;
          if (!deals_left) fewest_cards = std::min(fewest_cards, cards(state));
        }
      }
      if (idle >= most_idle || !fewest_cards) break;
      layer = expanded(layer, false);
    }
    return met;
  }

  // When filling, only moves that leave one empty column fewer are tried, splits included.
  Layer expanded(Layer& layer, bool filling) {
    std::vector<Child> children;
    in_layer.clear(), layers++;
    for (int parent = 0; parent < int(layer.size()); parent++) {
      State& state = layer[parent];
      uint64_t parent_key = rate(state);
      auto try_move = [&](int source, int target, int count) {
        int from = state.columns[source], onto = state.columns[target];
        Stack run = stacks[from], top = stacks[onto];
        bool finishes = top.card == run.card + count && top.length + count == RANKS;
        if (finishes && deals_left && cards(state) - RANKS < COLUMNS) return;
        int rest = (run.card + count) | (run.under & FACE_DOWN_BIT);
        int left = count == run.length ? run.below : pushed(run.below, rest, run.length - count);
        int landed = pushed(onto, run.card, count);
        uint64_t child_key = parent_key + key(left, source) - key(from, source) +
                             key(landed, target) - key(onto, target);
        if (seen.has(child_key) || ++in_layer[child_key]) return;
        children.push_back(
            {state.cost + cost(left, source) + cost(landed, target) - cost(from, source) -
                 cost(onto, target),
             state.family + stacks[left].family + stacks[landed].family - run.family - top.family,
             child_key, parent, source, target, left, landed});
      };
      int empty = first_empty(state), ranks[COLUMNS];
      for (int c = 0; c < COLUMNS; c++) ranks[c] = rank_of(stacks[state.columns[c]].card);
      for (int source = 0; source < COLUMNS; source++) {
        Stack run = stacks[state.columns[source]];
        if (!run.length) continue;
        for (int target = 0; target < COLUMNS && !filling; target++)
          if (ranks[target] == ranks[source] + run.length) try_move(source, target, run.length);
        for (int count = filling ? 1 : run.length; empty >= 0 && count <= run.length - !run.below;
             count++)
          try_move(source, empty, count);
      }
    }
    keep_varied(children, width, CROWDING, relatives);
    Layer next;
    for (const Child& child : children) {
      State& state = next.emplace_back(layer[child.parent]);
      state.columns[child.source] = child.left, state.columns[child.target] = child.landed,
      state.moves++;
      seen[child.key] = 0;
    }
    return next;
  }
};

}  // namespace

// For each random deal: the length of the win or 0, the layers expanded, the fewest cards left.
extern "C" void solve(const Weights* weights, int width, int idle_layers, int suits, int seed,
                      int games, int* results) {
  Beam beam(weights, width, idle_layers);
  Random random(seed);
  for (int game = 0; game < games; game++) {
    *results++ = beam.solve(Board(suits, random));
    *results++ = beam.layers, *results++ = beam.fewest_cards;
  }
}
