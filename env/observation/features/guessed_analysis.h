// The distance to a legal win as `features` has always had it, which stored
// bots depend on. In a room with a minimum or conditions, a ready hand's waits
// are scored, and a hand further off is measured against a few fixed shapes.
// Nothing else should use it: env/look_ahead/ reads the room's rows.

#ifndef ZIMO_ENV_OBSERVATION_FEATURES_GUESSED_ANALYSIS_H_
#define ZIMO_ENV_OBSERVATION_FEATURES_GUESSED_ANALYSIS_H_

#include "env/hand/discard_lanes.h"
#include "env/hand/outlook.h"
#include "env/room.h"
#include "env/scoring/win.h"

namespace zimo {

// Its functions are those of HandAnalysis.
class GuessedAnalysis {
 public:
  // `holding.hand` is all the concealed tiles; its tile and way are ignored.
  GuessedAnalysis(const Room& room, const Win& holding)
      : room_(room),
        holding_(holding),
        has_least_(room.rules().min_value > 0 ||
                   !room.rules().conditions.empty()),
        shapes_(room, Hand(holding.hand, holding.melds, holding.wild_kinds,
                           holding.void_kinds)) {}

  const Hand& hand() const { return shapes_.hand(); }

  Outlook Now() { return Legal(holding_.hand, shapes_.Now()); }
  Outlook AfterDiscard(Tile tile) {
    return Legal(holding_.hand.Without(tile), shapes_.AfterDiscard(tile));
  }
  OutlookLanes AfterDiscards(const DiscardLanes& discards) {
    OutlookLanes each = shapes_.AfterDiscards(discards);
    if (has_least_) {
      each.win =
          discards.EachOf([this](Tile tile) { return AfterDiscard(tile).win; });
    }
    return each;
  }

 private:
  Outlook Legal(const TileBag& tiles, Outlook outlook) const {
    if (has_least_) outlook.win = ToLeastValue(tiles, outlook);
    return outlook;
  }
  Distance ToLeastValue(const TileBag& tiles, const Outlook& outlook) const;

  const Room& room_;
  const Win holding_;
  const bool has_least_;
  HandAnalysis shapes_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_FEATURES_GUESSED_ANALYSIS_H_
