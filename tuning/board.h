// A full-size game of Spider, for tuning only. Deals come from a generator of their own, so no
// numbered deal that a benchmark reports is ever tuned on.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

constexpr int COLUMNS = 10, RANKS = 13, SUITS = 4, SETS = 8;
using Random = std::mt19937_64;

// The engine's card codes.
constexpr int UNKNOWN = 64;
inline int rank_of(int card) { return card & 15; }
inline int suit_of(int card) { return card >> 4 & 3; }

inline uint64_t mixed(uint64_t bits) {
  bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15ull;
  return bits ^ bits >> 29;
}

struct Move {
  int8_t source, target, count;
};

struct Board {
  std::vector<uint8_t> columns[COLUMNS], stock;  // the stock is dealt from its end
  int face_down[COLUMNS] = {};
  int sets[SUITS] = {};  // still in play
  bool deal_on_empty = false;

  Board() = default;
  Board(int suits, Random& random) {
    for (int set = 0; set < SETS; set++) {
      sets[set % suits]++;
      for (int rank = 1; rank <= RANKS; rank++) stock.push_back(set % suits << 4 | rank);
    }
    std::shuffle(stock.begin(), stock.end(), random);
    for (int i = 0; i < 54; i++) draw(i % COLUMNS);
    for (int c = 0; c < COLUMNS; c++) face_down[c] = columns[c].size() - 1;
  }

  int deals_left() const { return stock.size() / COLUMNS; }
  int sets_left() const { return sets[0] + sets[1] + sets[2] + sets[3]; }
  int hidden() const { return std::accumulate(face_down, face_down + COLUMNS, 0); }

  void play(Move move) {
    auto &source = columns[move.source], &target = columns[move.target];
    target.insert(target.end(), source.end() - move.count, source.end());
    source.resize(source.size() - move.count);
    settle(move.target);
    settle(move.source);
  }

  void deal() {
    for (int c = 0; c < COLUMNS; c++) draw(c), settle(c);
  }

 private:
  void draw(int c) {
    columns[c].push_back(stock.back());
    stock.pop_back();
  }

  void settle(int c) {
    auto& column = columns[c];
    int size = column.size(), run = 1;
    while (size - run > face_down[c] && column[size - 1 - run] == column[size - 1] + run) run++;
    if (run == RANKS) {
      sets[suit_of(column.back())]--;
      column.resize(size -= RANKS);
    }
    if (size && face_down[c] == size) face_down[c]--;
  }
};

// A map from 64-bit keys to integers that is emptied in constant time.
class KeyTable {
  struct Slot {
    uint64_t key;
    uint32_t age;
    int value;
  };
  std::vector<Slot> slots;
  size_t mask;
  uint32_t age = 0;
  Slot& slot_of(uint64_t key) { return slots[key >> 20 & mask]; }

 public:
  KeyTable() : KeyTable(0) {}
  explicit KeyTable(int bits) { clear(bits); }
  void clear() { age++; }
  // From now on it uses 2^bits slots, however many it had before.
  void clear(int bits) {
    mask = (size_t(1) << bits) - 1, age++;
    if (slots.size() <= mask) slots.resize(mask + 1);
  }
  bool has(uint64_t key) { return slot_of(key).age == age && slot_of(key).key == key; }

  // The key's value, which is -1 for a new key. A collision forgets the older key.
  int& operator[](uint64_t key) {
    Slot& slot = slot_of(key);
    if (slot.age != age || slot.key != key) slot = {key, age, -1};
    return slot.value;
  }
};

// Keeps `width` items of low cost. Each pays for its better relatives, as in the package's beam.
// If there is a choice to make, all the items are copied to `priced`.
template <class Item>
void keep_varied(std::vector<Item>& items, size_t width, float crowding, KeyTable& relatives,
                 std::vector<Item>* priced = nullptr) {
  if (items.size() <= width) return;
  auto cheaper = [](const Item& a, const Item& b) { return a.cost < b.cost; };
  std::sort(items.begin(), items.end(), cheaper);
  relatives.clear();
  for (Item& item : items)
    item.cost += crowding * std::log2(1.f + ++relatives[mixed(item.family + 1)]);
  if (priced) *priced = items;
  std::nth_element(items.begin(), items.begin() + width, items.end(), cheaper);
  items.resize(width);
}
