// The search of advice/planning/beam.py and planner.py, one position at a time instead of layer by layer.
#pragma once
#include "column_rnn.h"
#include "graph_net.h"

struct Effort {
  int width, idle_layers, finalists;
  int second_idle_layers, second_widths[STAGES];  // see playing.py
};

class Planner {
  friend struct Contests;
  static constexpr int BARE = 6;  // stacks 0 to 5 have that many face-down cards, and no others
  struct Stack {
    Run run;
    int below, face_down;
    unsigned offers, wants;  // a bit for a rank
    float runs_value, value, runs_guide, guide;
    uint64_t key, family;
  };
  struct Node {
    int columns[COLUMNS], parent, turned_at;
    Move move;
    uint8_t length, finished, empty;
    float score, value, guide;
    int end;  // the best node that is sure to be within reach
  };
  struct Child {
    float cost, score;
    uint64_t family, key;
    int parent, left, landed;
    Move move;
    bool finishes;
    uint8_t empty, ranks, matches;  // for the guide
    float value, guide;
  };
  struct Stop {
    float cost, score;
    uint64_t family;
    int node;
  };

  const Network* net;
  Style style;
  Effort effort;
  Features features;
  std::vector<Stack> stacks;
  std::vector<State> states, guide_states;
  std::vector<std::vector<Child>> contests;  // the children that each layer was chosen from
  std::vector<Node> nodes;
  std::vector<Child> children;
  std::vector<Stop> stops;
  std::vector<std::pair<int, uint64_t>> steps;  // from a node past a turned card, to a key
  std::vector<std::pair<int, int>> ways;        // those that reached a node, layer by layer
  KeyTable stack_at, seen, in_layer, relatives;
  GraphNet graph;
  int spare_sets, sets_left, best;

 public:
  enum Outcome { NOTHING, FINISHES, TURNS, DEALS, WINS } outcome;
  bool keeps_record = false;  // of contests and of all ways, for training the guide
  struct Finalist {
    float score, value;  // with the price of moves, and without
    int node;
  };
  std::vector<Finalist> finalists;  // best first, if the outcome is TURNS or DEALS

  void search(const Board& board, const Network& weights, Effort how) {
    net = &weights, style = weights.style, effort = how, features = Features(board);
    stacks.clear(), states.clear(), nodes.clear(), stops.clear(), ways.clear();
    finalists.clear(), guide_states.clear(), contests.clear();
    // A table that is too small forgets positions, and the beam fills up with their copies.
    int bits = std::max(std::ilogb(effort.width) + 1, 6);
    stack_at.clear(bits + 6), seen.clear(bits + 7), in_layer.clear(bits + 6);
    relatives.clear(bits + 4);
    outcome = NOTHING, sets_left = board.sets_left();
    int to_spare = sets_left * RANKS - int(board.stock.size()) - COLUMNS;
    spare_sets = features.stage ? to_spare / RANKS : SETS;

    std::vector<int> layer = {add(root_of(board))};
    std::vector<Child> unfilled;
    float record = -1e9;
    for (int idle = 0, depth = 0; !layer.empty() && outcome != WINS; idle++, depth++) {
      for (int index : layer) {
        const Node& node = nodes[index];
        if (node.score > record) record = node.score, idle = 0;
        if (node.empty && !node.turned_at && features.stage)
          unfilled.push_back({-node.score, node.score, sum(node, &Stack::family), 0, index});
      }
      if (idle >= idle_layers_allowed(record) || depth == MOST_LAYERS) break;
      layer = expanded(layer, false);
    }
    keep_varied(unfilled, effort.width, style.crowding, relatives);
    layer.clear();
    for (Child& child : unfilled) layer.push_back(child.parent);
    while (!layer.empty()) layer = expanded(layer, true);
    if (outcome != WINS && !stops.empty()) judge_finalists();
  }

  std::vector<Move> plan(int finalist = 0) const {
    return moves_to(finalist ? finalists[finalist].node : best);
  }
  std::vector<Move> moves_to_end(int finalist) const {
    return moves_to(nodes[finalists[finalist].node].end);
  }

  Line line(int finalist = 0) const { return line_through(nodes[finalists[finalist].node]); }
  float guide_at_end(int finalist) const {
    return nodes[nodes[finalists[finalist].node].end].guide;
  }
  int positions_met() const { return nodes.size(); }

 private:
  std::vector<Move> moves_to(int node) const {
    std::vector<Move> moves;
    for (; node; node = nodes[node].parent) moves.insert(moves.begin(), nodes[node].move);
    return moves;
  }

  int idle_layers_allowed(float record) const {
    if (stops.empty()) return 3 * effort.idle_layers;
    return record > SURE ? std::min(effort.idle_layers, IDLE_LAYERS_WHEN_SURE) : effort.idle_layers;
  }

  template <class T>
  T sum(const Node& node, T Stack::* field) const {
    T total = 0;
    for (int column : node.columns) total += stacks[column].*field;
    return total;
  }

  Node root_of(const Board& board) {
    for (int face_down = 0; face_down < BARE; face_down++) {
      Stack stack = {};
      stack.face_down = face_down;
      stack.key = stack.family = face_down ? mixed(1000 + face_down) : 0;
      store(stack, bare_state(net->value, features, face_down),
            bare_state(net->guide, features, face_down));
    }
    Node root = {};
    each_baseline(*net, features, [&](float weight) { root.score += weight; });
    for (int c = 0; c < COLUMNS; c++) {
      const auto& column = board.columns[c];
      int stack = board.face_down[c];
      for (size_t start = stack, end = start; start < column.size(); start = ++end) {
        while (end + 1 < column.size() && column[end + 1] + 1 == column[end]) end++;
        stack = pushed(stack, column[end], end - start + 1);
      }
      root.columns[c] = stack, root.score += stacks[stack].value + !stack * style.empty;
    }
    seen[sum(root, &Stack::key)] = 0;
    return root;
  }

  int store(Stack stack, const State& state, const State& guide_state) {
    auto on_top = [&](const ColumnRnn& reader, const State& read) {
      return top_readout(reader, features.stage, read, stack.run.length, stack.face_down);
    };
    stack.value = stack.runs_value + on_top(net->value, state);
    stack.guide = stack.runs_guide + on_top(net->guide, guide_state);
    stacks.push_back(stack), states.push_back(state), guide_states.push_back(guide_state);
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
    State state = next_state(net->value, features, states[onto], run);
    State guide_state = next_state(net->guide, features, guide_states[onto], run);
    stack.runs_value += run_readout(net->value, features.stage, state, run);
    stack.runs_guide += run_readout(net->guide, features.stage, guide_state, run);
    return known = store(stack, state, guide_state);
  }

  int add(Node node) {
    int index = nodes.size();
    node.empty = std::count(node.columns, node.columns + COLUMNS, 0), node.end = index;
    if (node.turned_at < 0) node.turned_at = index;
    nodes.push_back(node);
    if (outcome == WINS) return index;
    if (node.finished == sets_left)
      best = index, outcome = WINS;
    else if (node.turned_at) {
      if (node.turned_at == index)
        stops.push_back({0, node.score, 1u + (node.move.source << 4 | node.move.target), index});
    } else if (features.stage && !node.empty)
      stops.push_back({0, node.score + net->deal_value[features.stage] + style.deal, 0, index});
    else if (node.finished && (outcome == NOTHING || node.score > nodes[best].score))
      best = index, outcome = FINISHES;
    return index;
  }

  float to_come(const Node& node) const { return nodes[node.end].value - node.value; }

  void judge_finalists() {
    for (auto way = ways.rbegin(); way != ways.rend(); way++) {
      int &end = nodes[way->first].end, other = nodes[way->second].end;
      if (nodes[way->first].turned_at && nodes[other].value > nodes[end].value) end = other;
    }
    float top = -1e9;
    for (Stop& stop : stops) {
      stop.score += (1 - style.discount) * to_come(nodes[stop.node]);
      stop.cost = -stop.score, top = std::max(top, stop.score);
    }
    auto is_behind = [&](const Stop& stop) { return stop.score <= top - NEAR_BEST; };
    stops.erase(std::remove_if(stops.begin(), stops.end(), is_behind), stops.end());
    keep_varied(stops, effort.finalists, FINALIST_CROWDING, relatives);
    for (const Stop& stop : stops) {
      const Node& node = nodes[stop.node];
      float score = stop.score + graph.value(*net, line_through(node));
      float price = node.length * style.move + nodes[node.end].length * style.move / 4;
      finalists.push_back({score, score + price, stop.node});
    }
    std::sort(finalists.begin(), finalists.end(), [](auto a, auto b) { return a.score > b.score; });
    best = finalists[0].node, outcome = nodes[best].turned_at ? TURNS : DEALS;
  }

  Line line_through(const Node& stop) const {
    const Node& end = nodes[stop.end];
    Line line;
    line.features = features, line.deals = !stop.turned_at, line.finished = end.finished;
    line.to_come = to_come(stop), line.count = 0;
    line.style = stop.empty * style.empty + line.deals * style.deal;
    line.style -= style.discount * line.to_come;
    lay_out(end, line.end);
    for (int c = 0; c < COLUMNS; c++) {
      int at = stop.columns[c], last = end.columns[c];
      uint8_t fate = last == at ? SAME : last >= BARE ? CHANGED : last ? TURNED : EMPTIED;
      for (uint8_t depth = 0; depth < DEPTHS; depth++, at = stacks[at].below) {
        const Stack& stack = stacks[at];
        line.runs[line.count++] = {stack.run,
                                   depth,
                                   uint8_t(stack.face_down),
                                   fate,
                                   stack.value - stacks[0].value,
                                   stacks[stack.below].value - stacks[0].value};
        if (at < BARE) break;
      }
    }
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
    children.clear(), in_layer.clear(), steps.clear();
    for (int parent : layer)
      if (!filling || !nodes[parent].turned_at) add_children(parent, filling);
    keep_varied(children, effort.width, style.crowding, relatives,
                keeps_record && !filling ? &contests.emplace_back() : nullptr);
    std::vector<int> next;
    for (const Child& child : children) {
      Node node = nodes[child.parent];
      node.columns[child.move.source] = child.left, node.columns[child.move.target] = child.landed;
      node.parent = child.parent, node.move = child.move, node.length++;
      node.finished += child.finishes, node.score = child.score, node.value = child.value;
      node.guide = child.guide;
      for (int stack : {child.left, child.landed})
        if (stack && stack < BARE && !node.turned_at) node.turned_at = -1;
      next.push_back(seen[child.key] = add(node));
    }
    for (auto [from, key] : steps)
      if (seen.has(key)) ways.push_back({from, seen[key]});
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
      if (node.turned_at || keeps_record) steps.push_back({parent, child_key});

      float gain = change(&Stack::value) + finishes * net->set_value[features.stage];
      float score = node.score - style.move / 4;
      if (node.turned_at)
        score += gain * (1 - style.discount);
      else
        score += gain - style.move + style.empty * (!left + !landed - !onto);
      unsigned offered = stacks[left].offers | stacks[landed].offers;
      unsigned wanted = stacks[left].wants | stacks[landed].wants;
      for (int c = 0; c < COLUMNS; c++)
        if (c != source && c != target) offered |= offers[c], wanted |= wants[c];
      uint8_t empty = std::min(node.empty + !left + !landed - !onto, 2);
      uint8_t ranks = __builtin_popcount(offered >> 2),
              matches = __builtin_popcount(offered & wanted);
      float promise = guide + change(&Stack::guide) + net->guide_ranks[empty][ranks] +
                      net->guide_matches[empty][matches];
      Child child = {-score - promise,
                     score,
                     family + change(&Stack::family),
                     child_key,
                     parent,
                     left,
                     landed,
                     {int8_t(source), int8_t(target), int8_t(count)},
                     finishes,
                     empty,
                     ranks,
                     matches,
                     node.value + gain - style.move / 4,
                     promise};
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
