// Finds the facts that a room's tests read, for each reading of a win.

#ifndef ZIMO_ENV_SCORING_WIN_FACTS_H_
#define ZIMO_ENV_SCORING_WIN_FACTS_H_

#include "base/bits.h"
#include "env/meld.h"
#include "env/room.h"
#include "env/rules/facts.h"
#include "env/scoring/readings.h"
#include "env/scoring/win.h"
#include "env/tile.h"
#include "env/tile_bag.h"

namespace zimo {

// Each sets all the facts of one topic.
void SetWayFacts(const WinWay& way, Facts& facts);
void SetSeatFacts(const Melds& melds, const SeatSetting& setting, Facts& facts);

class WinFacts {
 public:
  // `discard_waits` are the kinds that would have won if discarded to the hand.
  // They are read only if the room tests for a single wait.
  WinFacts(const Room& room, const Win& win, KindSet discard_waits);

  // Calls visit(facts) for each place of the winning tile that differs. Only a
  // wild tile that the seat drew can have more than one.
  template <typename Visit>
  void ForEachPlacing(const Reading& reading, Visit visit) {
    SetReadingFacts(reading);
    for (const Tile tile :
         SetBits(place_matters_ ? reading.stood_for : Kind(win_.tile))) {
      facts_[Fact::kSingleWait] = (live_waits_ & ~Kind(tile)) == 0;
      facts_[Fact::kWinsOnFour] = reading.counts[tile] >= kCopies;
      facts_[Fact::kTileRank] = RankValue(tile);
      facts_[Fact::kClosedWait] = Contains(run_middles_, tile);
      facts_[Fact::kEdgeWait] = Contains(run_edges_, tile);
      facts_[Fact::kPairWait] = Contains(pairs_, tile);
      visit(facts_);
    }
  }

 private:
  // The shapes in which a hand waits on anything.
  struct AnyWaits {
    bool sets = false;
    bool all_pungs = false;
    bool seven_pairs = false;
  };

  void FindAnyWaits(const TileBag& concealed);
  void SetReadingFacts(const Reading& reading);

  const Room& room_;
  const Win& win_;
  KindSet live_waits_ = 0;
  bool place_matters_ = false;
  AnyWaits any_waits_;
  Facts facts_;
  Fact shape_ = Fact::kSets;  // The one that is set among those.
  // Where the reading's concealed groups have these places.
  KindSet run_middles_ = 0;
  KindSet run_edges_ = 0;
  KindSet pairs_ = 0;
  // The melds' share of what a reading holds.
  TileBag outside_kongs_;
  KindSet melded_ = 0;
  KindSet melded_triplets_ = 0;
  KindSet chows_ = 0;  // By name.
};

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_WIN_FACTS_H_
