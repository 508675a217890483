// Self-play for the hints: plays games, remembers the lines that it chose, and learns from them.
#include <deque>

#include "planner.h"

namespace {

// A game, or part of one. If it was cut short, the value of its last line stands for the result.
struct Episode {
  std::vector<Line> lines;
  int result;
};
constexpr int CUT_SHORT = -1;

Random chance;
Planner planner;
std::deque<Episode> memory;
size_t remembered;
std::vector<Board> to_play_again, trials;

float uniform() { return (chance() >> 40) / float(1 << 24); }
float odds_to_chance(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

struct Player {
  const Network& net;
  const Style& style;
  Effort effort;
  ColumnPass columns{net};

  // Whether there is a plan that does not yet win.
  bool think(const Board& board) const {
    planner.search(board, net, style, effort);
    if (planner.outcome == Planner::NOTHING)
      planner.search(board, net, style, {effort.width * 6, effort.patience * 2, effort.finalists});
    return planner.outcome != Planner::NOTHING && planner.outcome != Planner::WINS;
  }

  // Plays on, and tells `decided` of each line that turns a card or deals, and of its chance to
  // win. The game is cut short if that returns false.
  template <class Decided>
  int play(Board board, Decided decided) {
    while (board.sets_left() && think(board)) {
      Board before = board;
      for (Move move : planner.plan()) board.play(move);
      if (planner.outcome == Planner::FINISHES) continue;
      Line line = planner.best_line();
      if (!decided(before, line, board, odds_to_chance(columns.forward(line)))) return CUT_SHORT;
      if (line.deals) board.deal();
    }
    return !board.sets_left() || planner.outcome == Planner::WINS;
  }
};

Board dealt_afresh(Board board) {
  std::vector<uint8_t*> hidden;
  for (uint8_t& card : board.stock) hidden.push_back(&card);
  for (int c = 0; c < COLUMNS; c++)
    for (int i = 0; i < board.face_down[c]; i++) hidden.push_back(&board.columns[c][i]);
  for (size_t i = hidden.size() - 1; i > 0; i--) std::swap(*hidden[i], *hidden[chance() % (i + 1)]);
  board.deal();
  return board;
}

}  // namespace

extern "C" {

int network_size() { return sizeof(Network) / sizeof(float); }

// Plays until it has `count` more lines, and then keeps only the newest `keep`. Games whose result
// is nearly `sure` are mostly cut short. Where a deal could go either way, it is played `again`
// times more with other hidden cards. Adds the new games and their wins to `tally`.
void play(const Network* net, const Style* style, const Effort* effort, int suits, int count,
          int keep, float sure, float again, double* tally) {
  Player player = {*net, *style, *effort};
  for (size_t goal = remembered + count; remembered < goal;) {
    bool is_new = to_play_again.empty(), to_the_end = uniform() < 0.05f;
    Board start = is_new ? Board(suits, chance) : dealt_afresh(to_play_again.back());
    if (!is_new) to_play_again.pop_back();
    Episode episode;
    float hope = 0;
    episode.result = player.play(start, [&](auto&, const Line& line, const Board& after, float p) {
      episode.lines.push_back(line), hope = p;
      if (!to_the_end && std::max(p, 1 - p) > sure && uniform() < 0.5f) return false;
      if (line.deals && uniform() < again * 4 * p * (1 - p)) to_play_again.push_back(after);
      return true;
    });
    if (is_new) tally[0]++, tally[1] += episode.result == CUT_SHORT ? hope : episode.result;
    remembered += episode.lines.size();
    episode.lines.shrink_to_fit(), memory.push_back(std::move(episode));
  }
  while (remembered > size_t(keep)) remembered -= memory.front().lines.size(), memory.pop_front();
}

// The gradient of the log loss over about `count` remembered lines. A line's target blends the
// next line's value with, by the share `trace`, that line's own target: TD(lambda).
void gradient(const Network* net, int count, float trace, Network* sum) {
  *sum = {};
  ColumnPass columns(*net);
  MatchPass matching;
  while (count > 0) {
    const Episode& episode = memory[chance() % memory.size()];
    float target = episode.result;
    for (auto line = episode.lines.rbegin(); line != episode.lines.rend(); line++, count--) {
      float log_odds = columns.forward(*line);
      float value = odds_to_chance(log_odds + matching.forward(*net, *line));
      if (target == CUT_SHORT) {
        target = value;
        continue;
      }
      columns.backward(*line, odds_to_chance(log_odds) - target, *sum);
      matching.backward(*net, *line, value - target, *sum);
      target = trace * target + (1 - trace) * value;
    }
  }
}

// Collects positions to try styles on: those with much to search and much at stake.
void collect_trials(const Network* net, const Style* style, const Effort* effort, int suits,
                    int count, float* weights) {
  Player player = {*net, *style, *effort};
  for (trials.clear(); int(trials.size()) < count;)
    player.play(Board(suits, chance), [&](const Board& before, auto&, auto&, float p) {
      float stake = std::sqrt(4 * p * (1 - p));
      if (planner.effort_spent() > 3 * effort->width && uniform() < stake / 2)
        weights[trials.size()] = stake, trials.push_back(before);
      return stake > 0.1f && int(trials.size()) < count;
    });
}

// The score of the best line found in each trial position; or 1000 for a win, -1000 for nothing.
void search_trials(const Network* net, const Style* style, const Effort* effort, float* scores) {
  for (const Board& board : trials) {
    planner.search(board, *net, *style, *effort);
    bool is_valued = planner.outcome == Planner::TURNS || planner.outcome == Planner::DEALS;
    *scores++ = is_valued ? planner.best_score : planner.outcome == Planner::WINS ? 1000 : -1000;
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
