// Self-play for the hints: plays games, tries out the plans that it chose among, and learns.
#include <deque>

#include "guide.h"

namespace {

// Plans from one position, the chosen one first, each with the chance to win one step later.
struct Choice {
  static constexpr int MOST = 4;
  std::vector<Line> lines;
  float chances[MOST];
  float expected;   // of the chosen plan
  float hindsight;  // what the rest of the game adds to those chances
};

Network net;
Random chance;
Planner planner;
std::deque<Choice> memory;
std::vector<Board> to_play_again, trials;

float uniform() { return ((chance() >> 41) + 0.5f) / float(1 << 23); }
float odds_to_chance(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }
float stake_of(float p) { return std::sqrt(4 * p * (1 - p)); }
void load(const float* weights) { std::memcpy(&net, weights, WEIGHTS * sizeof(float)); }

struct Player {
  const Style& style;
  Effort effort;
  ColumnPass columns{net};

  // Finishes any sets that come before a choice, and returns the chance to win.
  float think(Board& board) {
    while (board.sets_left()) {
      planner.search(board, net, style, effort);
      if (planner.outcome == Planner::NOTHING)
        planner.search(board, net, style,
                       {effort.width * 6, effort.idle_layers * 2, effort.finalists});
      if (planner.outcome == Planner::NOTHING) return 0;
      if (planner.outcome == Planner::WINS) return 1;
      if (has_choice()) {
        Line line = planner.line();
        return odds_to_chance(columns.forward(line) + line.style +
                              planner.finalists[0].graph_value);
      }
      for (Move move : planner.plan()) board.play(move);
    }
    return 1;
  }

  static bool has_choice() { return !planner.finalists.empty(); }
};

Board after(Board board, const std::vector<Move>& plan, bool deals) {
  for (Move move : plan) board.play(move);
  if (deals) board.deal();
  return board;
}

Board shuffled(Board board) {
  std::vector<uint8_t*> hidden;
  for (uint8_t& card : board.stock) hidden.push_back(&card);
  for (int c = 0; c < COLUMNS; c++)
    for (int i = 0; i < board.face_down[c]; i++) hidden.push_back(&board.columns[c][i]);
  for (size_t i = hidden.size() - 1; i > 0; i--) std::swap(*hidden[i], *hidden[chance() % (i + 1)]);
  return board;
}

int turned_column(const Line& line) {
  for (int i = 0, c = -1;; i++) {
    const RunNode& node = line.runs[i];
    c += !node.depth;
    if (!node.depth && !node.run.length && node.face_down) return c;
  }
}

// The best finalist and a few others, more likely the good ones.
std::vector<int> sample_of_finalists(size_t count) {
  std::vector<int> sample(planner.finalists.size());
  std::vector<float> luck;
  for (auto& each : planner.finalists)
    luck.push_back(each.score - 0.25f * std::log(-std::log(uniform())));
  std::iota(sample.begin(), sample.end(), 0);
  std::sort(sample.begin() + 1, sample.end(), [&](int a, int b) { return luck[a] > luck[b]; });
  sample.resize(std::min(count, sample.size()));
  return sample;
}

// Tries several plans, and plays the best. They all turn the same card or get the same deal, so
// that luck hardly touches their differences.
Choice step(Player& player, Board& board, float expected) {
  Choice choice = {.expected = expected};
  std::vector<Board> boards;
  int first_turned = -1;
  for (int finalist : sample_of_finalists(uniform() < 2 * stake_of(expected) ? Choice::MOST : 1)) {
    const Line& line = choice.lines.emplace_back(planner.line(finalist));
    Board start = board;
    if (!line.deals) {
      auto card = [&](int c) { return &start.columns[c][start.face_down[c] - 1]; };
      if (first_turned < 0) first_turned = turned_column(line);
      std::swap(*card(first_turned), *card(turned_column(line)));
    }
    boards.push_back(after(start, planner.plan(finalist), line.deals));
  }
  for (int i = boards.size() - 1; i >= 0; i--) choice.chances[i] = player.think(boards[i]);
  board = boards[0];
  return choice;
}

}  // namespace

extern "C" {

int network_size() { return WEIGHTS; }

// Plays until it has `count` more choices, and then keeps only the newest `keep`. Games whose
// result is nearly `sure` are mostly cut short. Where a deal could go either way, it is played
// `again` times more with other hidden cards. Each later surprise counts `trace` times less than
// the one before: TD(lambda). Adds the new games and their wins to `tally`.
void play(const float* weights, const Style* style, const Effort* effort, int suits, int count,
          int keep, float sure, float again, float trace, double* tally) {
  load(weights);
  Player player = {*style, *effort};
  for (size_t goal = memory.size() + count; memory.size() < goal;) {
    bool is_new = to_play_again.empty(), to_the_end = uniform() < 0.05f;
    Board board = is_new ? Board(suits, chance) : to_play_again.back();
    if (!is_new) to_play_again.pop_back();
    size_t first = memory.size();
    float p = player.think(board);
    while (board.sets_left() && player.has_choice()) {
      if (!to_the_end && std::max(p, 1 - p) > sure && uniform() < 0.5f) break;
      if (planner.outcome == Planner::DEALS && uniform() < again * 4 * p * (1 - p))
        to_play_again.push_back(after(shuffled(board), planner.plan(), true));
      p = memory.emplace_back(step(player, board, p)).chances[0];
    }
    if (is_new) tally[0]++, tally[1] += p;
    float hindsight = 0;
    for (size_t i = memory.size(); i-- > first;) {
      memory[i].hindsight = hindsight;
      hindsight = trace * (hindsight + memory[i].chances[0] - memory[i].expected);
    }
  }
  while (memory.size() > size_t(keep)) memory.pop_front();
}

// The gradient over `count` remembered choices. The error that a choice's turning plans share, or
// its dealing plans, is mostly luck. So it counts only `level` times as much as their differences.
void gradient(const float* weights, int count, float level, float* out) {
  constexpr float DEAL_GAPS = 0.6f;  // count less: one deal tells less about them than one card
  load(weights);
  static Network sum;
  static GraphPass graph[Choice::MOST];
  std::vector<ColumnPass> columns(Choice::MOST, ColumnPass(net));
  Transposed back(net);
  for (sum = {}; count > 0; count--) {
    const Choice& choice = memory[chance() % memory.size()];
    int n = choice.lines.size(), of_kind[2] = {};
    // The errors of the column network alone, and of both networks.
    float alone[Choice::MOST], errors[Choice::MOST], mean_alone[2] = {}, mean[2] = {};
    for (const Line& line : choice.lines) of_kind[line.deals]++;
    for (int i = 0; i < n; i++) {
      const Line& line = choice.lines[i];
      float log_odds = columns[i].forward(line), target = choice.chances[i] + choice.hindsight;
      alone[i] = odds_to_chance(log_odds) - target;
      errors[i] = odds_to_chance(log_odds + line.style + graph[i].forward(net, line)) - target;
      mean_alone[line.deals] += alone[i] / of_kind[line.deals];
      mean[line.deals] += errors[i] / of_kind[line.deals];
    }
    for (int i = 0; i < n; i++) {
      const Line& line = choice.lines[i];
      float gap = (errors[i] - mean[line.deals]) * (line.deals ? DEAL_GAPS : 1);
      float shared = level * mean[line.deals] / of_kind[line.deals];
      graph[i].backward(net, back, line, gap + shared, sum);
      // The end of a turning plan's line is never reached as it stands, so its gaps would mislead.
      float error = (i ? 0 : 4 * level * alone[i]) + (line.deals ? alone[i] - mean_alone[1] : 0);
      if (error) columns[i].backward(line, error, sum);
    }
  }
  std::memcpy(out, &sum, WEIGHTS * sizeof(float));
}

// The guide's gradient over the next `count` choices of some games that are played side by side.
// Adds the loss and its weight to `tally`.
void guide_gradient(const float* weights, const Style* style, const Effort* effort, int suits,
                    int count, float sharpness, float* out, double* tally) {
  load(weights);
  static Network sum;
  static Board games[256];
  Player player = {*style, *effort};
  for (sum = {}, planner.keeps_record = true; count > 0;) {
    Board& board = games[chance() % std::size(games)];
    float stake = stake_of(player.think(board));
    if (stake > 0) {
      GuidePass pass(planner, stake, sharpness, sum);
      tally[0] += pass.loss, tally[1] += pass.weight, count--;
    }
    bool goes_on = stake > 0.15f || (stake > 0 && uniform() < 0.7f);
    board = goes_on ? after(board, planner.plan(), planner.outcome == Planner::DEALS)
                    : Board(suits, chance);
  }
  planner.keeps_record = false;
  std::memcpy(out, &sum, WEIGHTS * sizeof(float));
}

// Both networks' log-odds for a remembered plan, and their gradient, to check one by the other.
void show_slope(const float* weights, int index, float* log_odds, float* out) {
  load(weights);
  static Network sum;
  static GraphPass graph;
  ColumnPass columns(net);
  const Line& line = memory[index].lines[0];
  *log_odds = columns.forward(line) + graph.forward(net, line);
  sum = {}, columns.backward(line, 1, sum), graph.backward(net, Transposed(net), line, 1, sum);
  std::memcpy(out, &sum, WEIGHTS * sizeof(float));
}

// Collects positions to try searches on: those with much to search and much at stake.
void collect_trials(const float* weights, const Style* style, const Effort* effort, int suits,
                    int count) {
  load(weights);
  Player player = {*style, *effort};
  for (trials.clear(); int(trials.size()) < count;)
    for (Board board(suits, chance); int(trials.size()) < count;) {
      float stake = stake_of(player.think(board));
      if (stake > 0 && planner.effort_spent() > 3 * effort->width && uniform() < stake / 2)
        trials.push_back(board);
      if (stake <= 0.1f) break;
      board = after(board, planner.plan(), planner.outcome == Planner::DEALS);
    }
}

// The score of the best line found in each trial position; or 1000 for a win, -1000 for nothing.
void search_trials(const float* weights, const Style* style, const Effort* effort, float* scores) {
  load(weights);
  for (const Board& board : trials) {
    planner.search(board, net, *style, *effort);
    float no_choice = planner.outcome == Planner::WINS ? 1000 : -1000;
    *scores++ = Player::has_choice() ? planner.finalists[0].score : no_choice;
  }
}

// A trial position, to compare with the package: rows of 104 cards, for the columns and the stock.
void show_trial(int index, int* cards, int* face_down) {
  const Board& board = trials[index];
  for (int c = 0; c <= COLUMNS; c++) {
    const auto& row = c < COLUMNS ? board.columns[c] : board.stock;
    std::copy(row.begin(), row.end(), cards + c * SETS * RANKS);
  }
  std::copy_n(board.face_down, COLUMNS, face_down);
}
}
