// Self-play for the hints: games to fit the value on, and single stages to tune the prospects on.
#include "planner.h"

namespace {

constexpr int PATIENCE = 6;

// A row for regression: the features, then these, which are the same for all lines of one plan.
enum Extra { FINISHED = FEATURES, MISSING, RIVALRY = MISSING + 3, CONSTANT, ROW };

void describe(const Board& board, float* row) {
  Context context(board);
  auto count = [&](int feature) { row[feature]++; };
  for (int c = 0; c < COLUMNS; c++) {
    const auto& column = board.columns[c];
    Shape shape;
    shape.face_down = board.face_down[c];
    for (size_t start = shape.face_down, end = start; start < column.size(); start = ++end) {
      while (end + 1 < column.size() && column[end + 1] + 1 == column[end]) end++;
      shape = shape.with(column[end], end - start + 1);
      shape.run_features(context, count);
    }
    shape.column_features(count);
  }
  row[FINISHED] = SETS - board.sets_left(), row[CONSTANT] = 1;
  for (int s = 0; s < SUITS; s++) row[MISSING + context.missing[s]] += board.sets[s] > 0;
  for (int r = 1; r < RANKS; r++) row[RIVALRY] += std::max(context.rivals[r] - 2, 0);
}

// Weights and prospects come as one row for each number of deals left.
struct Player {
  const float* weights;
  const Prospects* prospects;
  Effort effort;

  // Plays up to the next deal, or to the end of the game. Returns whether a deal is due.
  bool play_stage(Board& board) const {
    static Planner planner;
    int stage = board.deals_left();
    while (board.sets_left()) {
      const float* table = weights + stage * ROW;
      planner.search(board, table, prospects[stage], effort);
      if (planner.best < 0) planner.search(board, table, prospects[stage], {effort.width * 6, effort.patience * 2});
      if (planner.best < 0) break;
      for (Move move : planner.plan()) board.play(move);
      if (planner.deals) return true;
    }
    return false;
  }
};

std::vector<Board> stage_starts;  // [game][deals left], kept from `play` for `replay_stages`

}  // namespace

extern "C" {

// Plays random games. rows[game][deals left - 1] describes the position just before that deal.
void play(const float* weights, const Prospects* prospects, int width, int suits, int seed, int games,
          float* rows, int* won) {
  Player player = {weights, prospects, {width, PATIENCE}};
  Random random(seed);
  stage_starts.assign(games * 6, {});
  for (int game = 0; game < games; game++) {
    Board board(suits, random);
    while (true) {
      stage_starts[game * 6 + board.deals_left()] = board;
      if (!player.play_stage(board)) break;
      describe(board, rows + (game * 5 + board.deals_left() - 1) * ROW);
      board.deal();
    }
    won[game] = !board.sets_left();
  }
}

// Plays some stages of the last `play` again. The outcome of each is the chance of winning, by the
// weights, when a deal is due; and else 1 for a win or 0 for a loss.
void replay_stages(const float* weights, const Prospects* prospects, int width,
                   const int* chosen, int count, float* outcomes) {
  Player player = {weights, prospects, {width, PATIENCE}};
  for (int i = 0; i < count; i++) {
    Board board = stage_starts[chosen[i]];
    int stage = board.deals_left();
    float row[ROW] = {};
    if (!player.play_stage(board)) {
      outcomes[i] = !board.sets_left();
      continue;
    }
    describe(board, row);
    outcomes[i] = 1 / (1 + std::exp(-std::inner_product(row, row + ROW, weights + stage * ROW, 0.f)));
  }
}
}
