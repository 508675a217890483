// Games to learn from. At each choice, several plans are tried and the best is played.
#pragma once
#include "player.h"

// Plans from one position, the chosen one first, each with the chance to win one step later.
struct Choice {
  Board board;
  float expected;  // of the chosen plan, before its new cards
  std::vector<Line> lines;
  std::vector<float> chances;
  bool is_last = false;  // of its game
};

struct Exploration {
  float sure;   // games are mostly cut short at this chance to win or to lose
  float again;  // how often a deal that could go either way is played with other hidden cards
};

// 1 in an even game, and 0 in one that is decided.
inline float stake_of(float chance) { return std::sqrt(4 * chance * (1 - chance)); }

class SelfPlay {
  static constexpr size_t MOST_TRIED = 4;
  Player& player;
  Random random;

 public:
  std::vector<Choice> choices;
  std::vector<float> results;  // of new deals; for those cut short, the chance by then

  SelfPlay(Player& player, int seed) : player(player), random(seed) {}

  void play(int suits, size_t count, Exploration exploration) {
    std::vector<Board> to_play_again;
    while (choices.size() < count) {
      bool is_new = to_play_again.empty(), to_the_end = uniform() < 0.05f;
      Board board = is_new ? Board(suits, random) : to_play_again.back();
      if (!is_new) to_play_again.pop_back();
      float p = player.think(board);
      // Once other networks take over, their chance stands for the rest of the game.
      while (player.has_choice() && &player.networks.judging(board) == &player.networks[suits]) {
        if (!to_the_end && std::max(p, 1 - p) > exploration.sure && uniform() < 0.5f) break;
        if (player.deals() && uniform() < exploration.again * 4 * p * (1 - p))
          to_play_again.push_back(after(shuffled(board, random), player.planner.plan(), true));
        p = choices.emplace_back(step(board, p)).chances[0];
      }
      if (!choices.empty()) choices.back().is_last = true;
      if (is_new) results.push_back(p);
    }
  }

 private:
  float uniform() { return ((random() >> 41) + 0.5f) / float(1 << 23); }

  // The plans all turn the same card or get the same deal, so that luck hardly touches their
  // differences.
  Choice step(Board& board, float expected) {
    Choice choice = {board, expected};
    std::vector<Board> boards;
    int first_turned = -1;
    for (int finalist : sample_of_finalists(uniform() < 2 * stake_of(expected) ? MOST_TRIED : 1)) {
      const Line& line = choice.lines.emplace_back(player.planner.line(finalist));
      Board start = board;
      if (!line.deals) {
        auto card = [&](int c) { return &start.columns[c][start.face_down[c] - 1]; };
        if (first_turned < 0) first_turned = turned_column(line);
        std::swap(*card(first_turned), *card(turned_column(line)));
      }
      boards.push_back(after(start, player.planner.plan(finalist), line.deals));
    }
    choice.chances.resize(boards.size());
    for (int i = boards.size() - 1; i >= 0; i--) choice.chances[i] = player.think(boards[i]);
    board = boards[0];
    return choice;
  }

  // The best finalist and a few others, more likely the good ones.
  std::vector<int> sample_of_finalists(size_t count) {
    std::vector<float> noisy;
    for (auto& each : player.planner.finalists)
      noisy.push_back(each.score - 0.25f * std::log(-std::log(uniform())));
    std::vector<int> sample(noisy.size());
    std::iota(sample.begin(), sample.end(), 0);
    std::sort(sample.begin() + 1, sample.end(), [&](int a, int b) { return noisy[a] > noisy[b]; });
    sample.resize(std::min(count, sample.size()));
    return sample;
  }

  static int turned_column(const Line& line) {
    for (int i = 0, c = -1;; i++) {
      const RunNode& node = line.runs[i];
      c += !node.depth;
      if (!node.depth && !node.run.length && node.face_down) return c;
    }
  }
};
