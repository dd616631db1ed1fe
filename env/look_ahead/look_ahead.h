// How far a hand is from a win that its room allows, which tiles bring it
// nearer, and what it would pay: for each discard at once, one in each lane.
// Hints, the scripted agents and the `routes` encoder all ask here.
//
//   const LookAhead ahead(room, view.Holding(), discards, kEffortToPlay);
//   const Distance after = ahead.win()[ahead.LaneOf(tile)];
//
// It measures each of the room's routes (env/routes/route_book.h), and keeps
// the nearest in each tier of value. Where a route's hands may or may not be
// legal, those a few tiles away are listed and scored (near_wins.h). Further
// off, such a route counts as it looks. docs/look-ahead.md works through a
// hand.

#ifndef ZIMO_ENV_LOOK_AHEAD_LOOK_AHEAD_H_
#define ZIMO_ENV_LOOK_AHEAD_LOOK_AHEAD_H_

#include <array>
#include <cstdint>
#include <span>

#include "env/hand/discard_lanes.h"
#include "env/look_ahead/goals.h"
#include "env/room.h"
#include "env/routes/route_book.h"
#include "env/scoring/win.h"

namespace zimo {

struct SearchEffort {
  bool finds_tiers;
  // As in GoalFinder.
  int detours;
  // Completions are listed up to this many tiles away, within NearWins' `work`.
  int reach;
  int work;
  // Whether it misses nothing within reach: the worse discards get all their
  // accepting tiles, every wait is scored, and each route is appraised with the
  // tiles of the seat's melds. A tier then has the tiles of its one route.
  bool is_thorough = false;
};

inline constexpr SearchEffort kEffortToGlance = {false, 0, 1, 0};
inline constexpr SearchEffort kEffortToEncode = {true, 1, 2, 1000};
inline constexpr SearchEffort kEffortToPlan = {true, 2, 2, 500};
inline constexpr SearchEffort kEffortToPlay = {false, 3, 3, 4000};
inline constexpr SearchEffort kEffortToHint = {true, 6, 4, 50000, true};

// The nearest route of one tier.
struct TierLanes {
  // As an aggregate it would be cleared slowly: see ClearBytes.
  TierLanes() : route{}, pay{} {}

  int RouteIn(int lane) const { return static_cast<std::uint8_t>(route[lane]); }

  DistanceLanes distance;
  ByteVector route;  // Its place in the book, to be read as unsigned.
  ByteVector pay;    // As AmountByte gives it, and likewise unsigned.
};

// Every kind of a hand that is due a discard, and none of one that is not.
inline KindSet DiscardsIfDue(const TileBag& tiles) {
  return tiles.size() % 3 == 1 ? 0 : tiles.kinds();
}

class LookAhead {
 public:
  // `holding.hand` is all the concealed tiles; its tile and way are ignored.
  // For a hand that is due a draw, `discards` is empty and only kWholeHandLane
  // has a meaning. With `unseen`, a route is given up once a tile that it
  // requires can no longer come. `holding` and `unseen` are read only here.
  LookAhead(const Room& room, const Win& holding, KindSet discards,
            const SearchEffort& effort, const TileBag* unseen = nullptr);
  LookAhead(const LookAhead&) = delete;
  LookAhead& operator=(const LookAhead&) = delete;

  const Hand& hand() const { return hand_; }
  const DiscardLanes& discards() const { return discards_; }
  int LaneOf(Tile discard) const {
    return CountKinds(discards_.kinds() & (Kind(discard) - 1));
  }

  // To any legal win, and to any complete hand.
  const DistanceLanes& win() const { return bars_wins_ ? win_ : complete_; }
  const DistanceLanes& complete() const { return complete_; }
  // To a legal win that needs no call.
  const DistanceLanes& by_draws() const {
    return bars_wins_ ? by_draws_ : complete_;
  }
  // Of the hand as it is. If that is due a discard, it is 0 for a legal win and
  // otherwise that of the best discard.
  Distance WinNow() const;
  // To the nearest route that calls can help along, since it is of sets.
  const DistanceLanes& sets() const { return sets_; }
  // Only with SearchEffort::finds_tiers. A route that is far off is left out.
  const TierLanes& tier(int tier) const { return tiers_[tier]; }

  const Facts& seat() const { return seat_; }
  const Appraisal& appraisal(int route) const { return appraisals_[route]; }

 private:
  // What a goal has beside the rest of the hand.
  struct Beside {
    int pairs;
    int lacking = 0;
    KindSet lacking_kinds = 0;
    KindSet required_kinds = 0;
    KindSet required_fours = 0;
    KindSet barred = 0;
  };

  bool IsOpen(const Route& route) const;
  void PlanCallsIfMeldsBarEveryWin();
  void MeasureRoutes();
  int MeasureRoute(int index, int least_missing, int most_missing);
  int MostMissingFor(const Route& route, const Appraisal& appraisal) const;
  int MeasureGoal(int index, const RouteGoal& goal, int most_missing);
  int MeasurePart(int index, const DiscardLanes& part, const Beside& beside,
                  int most_missing);
  bool Measure(const Route& route, const DiscardLanes& part,
               const Beside& beside, int most_missing,
               DistanceLanes& out) const;
  void Keep(int index, const DistanceLanes& distance);
  void KeepInTier(int index, const DistanceLanes& distance);
  DistanceLanes AfterCalls(const Appraisal& appraisal,
                           const DistanceLanes& distance) const;
  void SettleDoubts();

  const Room& room_;
  const Win& holding_;
  const SearchEffort effort_;
  const bool bars_wins_;
  const Hand hand_;
  const DiscardLanes discards_;
  GoalFinder goals_;
  Facts seat_;
  std::span<const Appraisal> appraisals_;  // By route.

  // Until the doubts are settled, only by the routes that are surely legal.
  DistanceLanes by_draws_;
  // Until the end, only by the routes that need a call.
  DistanceLanes win_;
  DistanceLanes complete_;
  DistanceLanes sets_;
  // By the other routes; the unlikely ones count as a tile further.
  DistanceLanes doubtful_;
  int least_doubtful_ = Distance::kNever;  // With no such tile added.
  std::array<TierLanes, kTiers> tiers_;

  RouteBook::Scratch scratch_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_LOOK_AHEAD_LOOK_AHEAD_H_
