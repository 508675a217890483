// What Python calls. Each function is explained at its caller in playing.py.
#include "contests.h"

namespace {

Networks learner, judge;
std::vector<Choice> choices;
PlanBatch plans;
Contests contests;

Board board_of(const int* cards, const int* face_down) {
  Board board;
  for (int c = 0; c <= COLUMNS; c++)
    for (auto& row = c < COLUMNS ? board.columns[c] : board.stock; int card = *cards++;)
      row.push_back(card), board.sets[suit_of(card)] += rank_of(card) == RANKS;
  std::copy_n(face_down, COLUMNS, board.face_down);
  return board;
}

void add_moves(Ints& numbers, const std::vector<Move>& moves, int finalist) {
  for (Move move : moves)
    numbers.insert(numbers.end(), {finalist, move.source, move.target, move.count});
}

}  // namespace

extern "C" {

void load(int is_judge, int suits, const float* weights) {
  read_network((is_judge ? judge : learner)[suits], weights);
}

void self_play(Receiver to, int seed, int suits, int count, const Effort* effort, float sure,
               float again) {
  Player player = {learner, *effort};
  SelfPlay games(player, seed);
  choices.clear(), games.play(suits, count, {sure, again}), choices.swap(games.choices);
  static Floats expected, chance, results;
  static Ints is_last;
  expected.clear(), chance.clear(), is_last.clear(), results = games.results;
  for (const Choice& choice : choices) {
    expected.push_back(choice.expected), chance.push_back(choice.chances[0]);
    is_last.push_back(choice.is_last);
  }
  send(to, "expected", expected), send(to, "chance", chance), send(to, "is_last", is_last);
  send(to, "results", results);
}

void plan_batch(Receiver to, int suits, const int* indices, int count) {
  static Floats chances;
  plans.clear(), chances.clear();
  for (int i = 0; i < count; i++) {
    const Choice& choice = choices[indices[i]];
    plans.add(learner[suits], choice.lines);
    chances.insert(chances.end(), choice.chances.begin(), choice.chances.end());
  }
  plans.send_to(to), send(to, "chance", chances);
}

void contest_batch(Receiver to, const int* indices, int count, const Effort* effort) {
  Player player = {learner, *effort};
  player.planner.keeps_record = true, contests.clear();
  for (int i = 0; i < count; i++) {
    Board board = choices[indices[i]].board;
    if (float chance = player.think(board); player.has_choice())
      contests.add(player.planner, stake_of(chance));
  }
  contests.send_to(to);
}

void held_out_game(int seed, int suits, const Effort* effort, const Effort* judge_effort,
                   int samples, Result* result) {
  Player player = {learner, *effort}, judging = {judge, *judge_effort};
  Random random(~uint64_t(seed));  // no seed of self-play has the high bits set
  Board board(suits, random);
  *result = play_game(board, player, judging, samples, random);
}

void search(Receiver to, const int* cards, const int* face_down, const Effort* effort) {
  static Planner planner;
  static Floats values, guides;
  static Ints to_stop, to_end, met;
  Board board = board_of(cards, face_down);
  planner.search(board, learner.judging(board), *effort);
  values.clear(), guides.clear(), to_stop.clear(), to_end.clear(), met = {planner.positions_met()};
  std::vector<Line> lines;
  for (int i = 0; i < int(planner.finalists.size()); i++) {
    lines.push_back(planner.line(i)), values.push_back(planner.finalists[i].value);
    guides.push_back(planner.guide_at_end(i));
    add_moves(to_stop, planner.plan(i), i), add_moves(to_end, planner.moves_to_end(i), i);
  }
  plans.clear(), plans.add(learner.judging(board), lines), plans.send_to(to);
  send(to, "chance", values), send(to, "to_stop", to_stop), send(to, "to_end", to_end);
  send(to, "guides", guides), send(to, "met", met);
}
}
