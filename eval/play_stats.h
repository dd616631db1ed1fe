// How one agent fared over many hands. Every sum is a whole number, so the
// figures do not depend on how the hands were shared among threads.

#ifndef ZIMO_EVAL_PLAY_STATS_H_
#define ZIMO_EVAL_PLAY_STATS_H_

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "base/status.h"
#include "env/scoring/win.h"
#include "env/table/table.h"
#include "eval/ratio.h"

namespace zimo {

// Whether it is worth at least twice a plain win.
bool IsBigWin(const Room& room, const Score& score);

// What the agent did in all the hands that shared one draw of luck: a wall, or
// a match's walls.
struct DealTally {
  void AddDecision(const ActionSet& legal, Action chosen);
  // A finished hand in which the agent held `seat`. Where a seat can win more
  // than once, the figures about its win are of the last.
  void AddHand(const Table& table, Seat seat);
  // The totals of a finished match.
  void AddMatch(const Scores& totals, int players, Seat seat);

  // Seats that tie share their places evenly, so a match counts as this much.
  static constexpr int kWholePlace = 12;

  Points points = 0;
  std::int64_t hands = 0;
  std::int64_t wins = 0;
  std::int64_t self_draws = 0;
  std::int64_t early_wins = 0;
  std::int64_t big_wins = 0;
  std::int64_t deal_ins = 0;
  std::int64_t hands_with_calls = 0;
  std::int64_t drawn = 0;
  std::int64_t win_values = 0;
  std::int64_t legal_wins = 0;
  std::int64_t declined_wins = 0;
  std::array<std::int64_t, kMaxPlayers> places = {};
  std::map<std::string, std::int64_t> items = {};  // By name.
};

class PlayStats {
 public:
  void AddDeal(const DealTally& deal);
  PlayStats& operator+=(const PlayStats& other);

  std::int64_t hands() const { return ratios_.points.whole(); }
  std::int64_t deals() const { return ratios_.points.samples(); }
  double PointsPerHand() const { return ratios_.points.value(); }
  // The 95% interval's half-width; 0 with fewer than two deals.
  double Ci95() const { return ratios_.points.Ci95(); }

  // For another process of the same program. It is not a stored format.
  std::string Pack() const;
  static StatusOr<PlayStats> Unpack(std::string_view packed);

  Json ToJson() const;
  // How often it came first, second and so on in its matches.
  Json PlacingsJson(int players) const;

 private:
  static constexpr int kRates = 9;

  struct Ratios {
    Ratio points;
    std::array<Ratio, kRates> rates;
    std::array<Ratio, kMaxPlayers> places;
  };

  Ratios ratios_;
  std::map<std::string, std::int64_t> items_;
};

}  // namespace zimo

#endif  // ZIMO_EVAL_PLAY_STATS_H_
