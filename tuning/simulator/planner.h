// The search of spider_widget/hints/planner.py, one position at a time instead of layer by layer.
#pragma once
#include "column_net.h"
#include "match_net.h"

// In the order of weights.py's Style.
struct Style {
  float move, deal, first, first_empty;
  float crowding, turned, empty, mixed, broken, floor, ranks, matches;
};

struct Effort {
  int width, patience, finalists;
};

class Planner {
  static constexpr int BARE = 6;  // stacks 0 to 5 have that many face-down cards, and no others
  struct Stack {
    Run run;
    int below, face_down;
    unsigned offers, wants;  // a bit for a rank
    float runs_worth, worth, guide;
    uint64_t key, family;
  };
  struct Node {
    int columns[COLUMNS], parent, turned_at;
    Move move;
    uint8_t finished, empty;
    float score;
  };
  struct Child {
    float cost, score;
    uint64_t family, key;
    int parent, left, landed;
    Move move;
    bool finishes;
  };
  struct End {
    float score;
    int node;
  };

  const Network* net;
  Style style;
  Effort effort;
  Sight sight;
  std::vector<Stack> stacks;
  std::vector<State> states;
  std::vector<Node> nodes;
  std::vector<Child> children;
  std::vector<End> ends;
  KeyTable stack_at{13}, seen{14}, in_layer{12}, relatives{10};
  MatchPass matching;
  int spare_sets, sets_left, best;

 public:
  enum Outcome { NOTHING, FINISHES, TURNS, DEALS, WINS } outcome;
  float best_score;

  void search(const Board& board, const Network& weights, const Style& chosen, Effort how) {
    net = &weights, style = chosen, effort = how, sight = Sight(board);
    stacks.clear(), states.clear(), nodes.clear(), ends.clear(), stack_at.clear(), seen.clear();
    outcome = NOTHING, sets_left = board.sets_left();
    int to_spare = sets_left * RANKS - int(board.stock.size()) - COLUMNS;
    spare_sets = sight.stage ? to_spare / RANKS : SETS;

    std::vector<int> layer = {add(root_of(board))};
    std::vector<Child> unfilled;
    float record = -1e9;
    for (int idle = 0; !layer.empty() && outcome != WINS; idle++) {
      for (int index : layer) {
        const Node& node = nodes[index];
        if (node.score > record) record = node.score, idle = 0;
        if (node.empty && !node.turned_at && sight.stage)
          unfilled.push_back({-node.score, node.score, sum(node, &Stack::family), 0, index});
      }
      if (idle >= effort.patience * (ends.empty() ? 3 : 1)) break;
      layer = expanded(layer, false);
    }
    keep_varied(unfilled, effort.width, style.crowding, relatives);
    layer.clear();
    for (Child& child : unfilled) layer.push_back(child.parent);
    while (!layer.empty()) layer = expanded(layer, true);
    if (outcome != WINS && !ends.empty()) choose_among_finalists();
  }

  // The best line's moves, as far as its first card turned.
  std::vector<Move> plan() const {
    std::vector<Move> moves;
    for (int at = nodes[best].turned_at ? nodes[best].turned_at : best; at; at = nodes[at].parent)
      moves.insert(moves.begin(), nodes[at].move);
    return moves;
  }

  Line best_line() const { return line_to(nodes[best]); }
  int effort_spent() const { return nodes.size(); }

 private:
  template <class T>
  T sum(const Node& node, T Stack::* field) const {
    T total = 0;
    for (int column : node.columns) total += stacks[column].*field;
    return total;
  }

  Node root_of(const Board& board) {
    for (int face_down = 0; face_down < BARE; face_down++) {
      Stack stack = {};
      stack.face_down = face_down, stack.guide = face_down ? style.turned : style.empty;
      stack.key = stack.family = face_down ? mixed(1000 + face_down) : 0;
      store(stack, bare_state(*net, sight, face_down));
    }
    Node root = {};
    for (int c = 0; c < COLUMNS; c++) {
      const auto& column = board.columns[c];
      int stack = board.face_down[c];
      for (size_t start = stack, end = start; start < column.size(); start = ++end) {
        while (end + 1 < column.size() && column[end + 1] + 1 == column[end]) end++;
        stack = pushed(stack, column[end], end - start + 1);
      }
      root.columns[c] = stack, root.score += stacks[stack].worth + !stack * style.first_empty;
    }
    seen[sum(root, &Stack::key)] = 0;
    return root;
  }

  int store(Stack stack, const State& state) {
    stack.worth = stack.runs_worth;
    stack.worth += top_worth(*net, sight.stage, state, stack.run.length, stack.face_down);
    stacks.push_back(stack), states.push_back(state);
    return stacks.size() - 1;
  }

  int pushed(int onto, int low, int length) {
    if (Run top = stacks[onto].run; top.length && top.card == low + length)
      length += top.length, onto = stacks[onto].below;
    if (length == RANKS) return onto;
    uint64_t key = mixed(stacks[onto].key + (low << 4 | length));
    int& known = stack_at[key];
    if (known >= 0) return known;

    Stack stack = stacks[onto];
    Run& run = stack.run = {uint8_t(low), uint8_t(length), 0, uint8_t(stack.run.low())};
    run.seat = seat_of(run.rank_under, run.head(), stack.face_down);
    stack.below = onto, stack.key = key;
    if (run.seat == BREAK || run.seat == FACE_DOWN) stack.family = mixed(stack.family + run.head());
    stack.offers = 1 << run.low(), stack.wants = run.seat == FITS ? 0 : 2 << run.head();
    float seat_guide[] = {style.mixed, style.broken, style.floor, 0};
    stack.guide = (onto < BARE ? 0 : stack.guide) + seat_guide[run.seat];
    State state = next_state(*net, sight, states[onto], run);
    stack.runs_worth += run_worth(*net, sight.stage, state, run);
    return known = store(stack, state);
  }

  int add(Node node) {
    int index = nodes.size();
    node.empty = std::count(node.columns, node.columns + COLUMNS, 0);
    if (node.turned_at < 0) node.turned_at = index;
    nodes.push_back(node);
    if (outcome == WINS) return index;
    if (node.finished == sets_left)
      best = index, outcome = WINS;
    else if (node.turned_at)
      ends.push_back({node.score, index});
    else if (sight.stage && !node.empty)
      ends.push_back({node.score + net->deal_worth[sight.stage] + style.deal, index});
    else if (node.finished && (outcome == NOTHING || node.score > nodes[best].score))
      best = index, outcome = FINISHES;
    return index;
  }

  void choose_among_finalists() {
    auto last = ends.begin() + std::min<int>(std::max(effort.finalists, 1), ends.size());
    std::partial_sort(ends.begin(), last, ends.end(),
                      [](End a, End b) { return a.score > b.score; });
    best_score = -1e9;
    for (auto end = ends.begin(); end != last && end->score > ends[0].score - 0.5f; end++) {
      float score = end->score;
      if (effort.finalists) score += matching.forward(*net, line_to(nodes[end->node]));
      if (score > best_score) best = end->node, best_score = score;
    }
    outcome = nodes[best].turned_at ? TURNS : DEALS;
  }

  Line line_to(const Node& node) const {
    Line line = {sight, !node.turned_at, node.finished};
    lay_out(node, line.end);
    if (node.turned_at) lay_out(nodes[node.turned_at], line.first);
    return line;
  }

  void lay_out(const Node& node, Layout& layout) const {
    int count = 0;
    for (int c = 0; c < COLUMNS; c++) {
      int stack = node.columns[c];
      layout.start[c] = count, layout.face_down[c] = stacks[stack].face_down;
      for (; stack >= BARE && count < Layout::MOST_RUNS; stack = stacks[stack].below)
        layout.runs[count++] = stacks[stack].run;
      std::reverse(layout.runs + layout.start[c], layout.runs + count);
    }
    layout.start[COLUMNS] = count;
  }

  std::vector<int> expanded(const std::vector<int>& layer, bool filling) {
    children.clear(), in_layer.clear();
    for (int parent : layer)
      if (!filling || !nodes[parent].turned_at) add_children(parent, filling);
    keep_varied(children, effort.width, style.crowding, relatives);
    std::vector<int> next;
    for (const Child& child : children) {
      Node node = nodes[child.parent];
      node.columns[child.move.source] = child.left, node.columns[child.move.target] = child.landed;
      node.parent = child.parent, node.move = child.move;
      node.finished += child.finishes, node.score = child.score;
      for (int stack : {child.left, child.landed})
        if (stack && stack < BARE && !node.turned_at) node.turned_at = -1;
      seen[child.key] = 0;
      next.push_back(add(node));
    }
    return next;
  }

  // When filling, only moves that leave one empty column fewer are tried, splits included.
  void add_children(int parent, bool filling) {
    const Node& node = nodes[parent];
    uint64_t key = sum(node, &Stack::key), family = sum(node, &Stack::family);
    float guide = sum(node, &Stack::guide);
    unsigned offers[COLUMNS], wants[COLUMNS], columns_showing[16] = {};
    for (int c = 0; c < COLUMNS; c++) {
      const Stack& stack = stacks[node.columns[c]];
      offers[c] = stack.offers, wants[c] = stack.wants, columns_showing[stack.run.low()] |= 1 << c;
    }
    auto try_move = [&](int source, int target, int count) {
      int from = node.columns[source], onto = node.columns[target];
      Run run = stacks[from].run, top = stacks[onto].run;
      bool finishes = top.card == run.card + count && top.length + count == RANKS;
      if (node.finished + finishes > spare_sets) return;
      int left = stacks[from].below, landed = pushed(onto, run.card, count);
      if (count < run.length) left = pushed(left, run.card + count, run.length - count);
      auto change = [&](auto field) {
        return stacks[left].*field + stacks[landed].*field - stacks[from].*field -
               stacks[onto].*field;
      };
      uint64_t child_key = key + change(&Stack::key);
      if (seen.has(child_key)) return;

      float gain = change(&Stack::worth) + finishes * net->set_worth[sight.stage];
      float score = node.score - style.move / 4;
      if (node.turned_at)
        score += gain * (1 - style.first);
      else
        score += gain - style.move + style.first_empty * (!left + !landed - !onto);
      unsigned offered = stacks[left].offers | stacks[landed].offers;
      unsigned wanted = stacks[left].wants | stacks[landed].wants;
      for (int c = 0; c < COLUMNS; c++)
        if (c != source && c != target) offered |= offers[c], wanted |= wants[c];
      float promise = guide + change(&Stack::guide) +
                      style.ranks * __builtin_popcount(offered >> 2) +
                      style.matches * __builtin_popcount(offered & wanted);
      Child child = {-score - promise,
                     score,
                     family + change(&Stack::family),
                     child_key,
                     parent,
                     left,
                     landed,
                     {int8_t(source), int8_t(target), int8_t(count)},
                     finishes};
      int& twin = in_layer[child_key];
      if (twin < 0)
        twin = children.size(), children.push_back(child);
      else if (child.cost < children[twin].cost)
        children[twin] = child;
    };
    int empty = std::find(node.columns, node.columns + COLUMNS, 0) - node.columns;
    for (int source = 0; source < COLUMNS; source++) {
      Run run = stacks[node.columns[source]].run;
      for (int count = 1; count <= run.length; count++) {
        unsigned targets = filling ? 0 : columns_showing[run.low() + count];
        for (; targets; targets &= targets - 1) try_move(source, __builtin_ctz(targets), count);
        bool is_whole = count == run.length;
        if (empty < COLUMNS && (is_whole ? run.seat != FLOOR : filling))
          try_move(source, empty, count);
      }
    }
  }
};
