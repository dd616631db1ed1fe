// Takes the luck of the draw out of a learning signal or a measured result.
//
// A draw hits some set of kinds (the drawer's waits, say) with a chance that
// follows exactly from the tiles left in the wall. Hit minus chance averages
// zero whatever anyone chose, so any multiple of it can be taken from a reward
// without changing what is maximized. The multiples that remove the most
// variance are fitted by least squares.

#ifndef ZIMO_ENV_CRITIC_DRAW_LUCK_H_
#define ZIMO_ENV_CRITIC_DRAW_LUCK_H_

#include <array>
#include <span>

#include "env/critic/prospects.h"
#include "env/table/table.h"

namespace zimo {

using SeatValues = std::array<float, kMaxPlayers>;

inline constexpr int kLuckTerms = 20;
using LuckWeights = std::array<float, kLuckTerms>;

// By absolute seat, how much better or worse than expected one draw was. Each
// term is what happened less its chance, such as 1 - 0.1 for a one-in-ten win.
using DrawLuck = std::array<LuckWeights, kMaxPlayers>;

// For the draw that the seat to act has just made; zero if there was none.
// `values` are the critic's before it, in which `unit` points count as 1.
DrawLuck LuckOfDraw(const Table& table, Prospects& prospects,
                    const SeatValues& values, float unit);

// Least squares, from the luck after each decision to its result.
class LuckFit {
 public:
  void Add(const LuckWeights& luck, float advantage);
  LuckWeights Solve() const;

  // All that it has learnt. Adding two fits' sums pools their samples.
  std::span<float> sums() { return sums_; }
  std::span<const float> sums() const { return sums_; }

 private:
  // The products of each pair of terms, and then of each with the advantage.
  static constexpr int kWithAdvantage = kLuckTerms * kLuckTerms;
  std::array<float, kWithAdvantage + kLuckTerms> sums_ = {};
};

}  // namespace zimo

#endif  // ZIMO_ENV_CRITIC_DRAW_LUCK_H_
